use super::*;

pub const SAMPLE: &str = "id,title,abstract\n7,\"A, b\",\"The \"\"C\"\" gene.\"\n";

#[test]
fn every_dialect_gives_the_same_paper() {
    for file in [
        "sep=;\nPMID;Article Title;Year;ABSTRACT;;\n7.0;A, b;2020;The \"C\" gene.;;\n;;;;;\n",
        "Abstracts\t\t\n\t\t\n\"Abstract \"\tID\tTitle\nThe \"C\" gene.\t7\tA, b\nAbstract\tID\tTitle",
        "id, title, abstract\n7, \"A, b\", \"The \"\"C\"\" gene.\"",
    ] {
        let (actual, expected) = (read(file).expect_document(), read(SAMPLE).expect_document());
        assert_eq!(
            (actual.id(), list_passages(&actual)),
            ("7", list_passages(&expected)),
            "{file}"
        );
    }
    assert_eq!(read(SAMPLE).expect_document().text(), "A, b The \"C\" gene.");
}

#[test]
fn reads_leading_quotations_and_multiline_cells() {
    let outcome = read("title\tabstract\n\"Silent\" sites\t\"One.\n\nTwo.\"\nB\tNA\n");
    let actual = outcome.documents.iter().map(|document| (document.id(), document.text()));
    assert!(actual.eq([("input:2", "\"Silent\" sites One.\n\nTwo."), ("input:5", "B")]));
}

#[test]
fn recovers_after_a_malformed_row() {
    let outcome = read("id,title,abstract\n1,\"A,B\n2,C,D\n3,E,F,G\n4,\"H\",I\n5,\"J\n6,K,L");
    assert_eq!(outcome.ids(), ["2", "4", "6"]);
    assert_eq!(outcome.errors[0], "line 2: expected a closing quote");
    assert!(outcome.errors[1].starts_with("line 4 (record 3): expected 3 cells, not 4"));
    assert_eq!(outcome.errors.len(), 3);
}

#[test]
fn warns_about_a_table_without_abstracts() {
    let outcome = read("PMID,Title,Summary\n1,A,B\n2,C,D\n");
    assert_eq!(
        outcome.warnings,
        ["line 2: no column is named abstract or text; only titles are read"]
    );
}

#[test]
fn accepts_cr_terminators_with_lf_inside_cells() {
    let outcome = read("id,abstract\r1,\"One.\nTwo.\"\r2,B\r");
    assert!(outcome.documents.iter().map(Document::text).eq(["One.\nTwo.", "B"]));
}

#[test]
fn any_space_may_follow_a_label() {
    let document = read("id,abstract\n1,\"AIMS:\u{a0}A. RESULTS:\nB.\"").expect_document();
    assert_eq!(
        list_passages(&document),
        [("abstract", Some("AIMS"), "A."), ("abstract", Some("RESULTS"), "B.")]
    );
}

#[test]
fn reports_one_error_per_row_with_an_unclosed_quote() {
    let malformed = "1\",\"title\",\"abstract\n".repeat(20_000);
    let outcome = read(format!("id,title,abstract\n{malformed}2,A,B\n"));
    assert_eq!((outcome.ids(), outcome.errors.len()), (vec!["2"], 20_000));
}

#[test]
fn placeholders_and_rounded_numbers_never_become_ids() {
    let ids = ["n/a", "#REF!", "None", "1.2345678E+07", "7,00e+00", "1.23457E+07", "12E+x"];
    let outcome =
        read(format!("pmid;title;abstract\n{}", ids.map(|id| format!("{id};A;B\n")).concat()));
    assert_eq!(
        outcome.ids(),
        ["input:2", "input:3", "input:4", "12345678", "7", "input:7", "12E+x"]
    );
    assert!(
        matches!(&outcome.warnings[..], [warning] if warning.contains("1.23457E+07 was rounded"))
    );
}

#[test]
fn a_pubmed_id_survives_a_spreadsheets_number_format() {
    let ids = ["12345678.0", "1.2345678E+07", "12,345,678", "12.345.678", "12\u{a0}345\u{a0}678"];
    for id in ids {
        let outcome = read(format!("pmid;title;abstract\n-;;\n{id};A;B\n"));
        assert_eq!(outcome.ids(), ["12345678"], "{id}");
        assert_eq!(outcome.documents[0].paper_ids().pmid, Some(12_345_678), "{id}");
    }
}
