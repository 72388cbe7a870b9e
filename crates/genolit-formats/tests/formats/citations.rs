use super::*;

pub const MEDLINE: &str = "\
PMID- 7
TI  - Two
      sisters.
AB  - AIMS: We typed
      ABC1 - a gene. PTEN: none. MAIN OUTCOME MEASURES: Gout at p < 0.05.
AU  - Doe J
PT  - Retracted Publication
";

pub const RIS: &str = "\
Provider: invented

TY  - JOUR
T1  - Two sisters.
AB  - AIMS: We typed <i>ABC1</i> - a gene.
PTEN: none. MAIN OUTCOME MEASURES: Gout at p < 0.05.
UR  - https://pubmed.ncbi.nlm.nih.gov/7/
ER  -
";

pub const PUBMED_TEXT: &str = "\
1. J Invent. 2020;1:1.

RETRACTED ARTICLE

Two
sisters.

[Article in French]

Doe J(1), van der Roe K.

Author information:
(1)A place.

Comment in
    J Invent. 2021;2:2.

AIMS: We typed ABC1 - a gene. PTEN: none.
MAIN OUTCOME MEASURES: Gout at p < 0.05.

2020 A publisher.

DOI: 10.1/x
PMID: 7 [Indexed for MEDLINE]

Conflict of interest statement: None.
";

#[test]
fn each_export_gives_the_same_paper() {
    for (file, is_retracted) in [(MEDLINE, true), (RIS, false), (PUBMED_TEXT, true)] {
        let document = read(file).expect_document();
        assert_eq!((document.id(), document.record_status().is_retracted), ("7", is_retracted));
        assert_eq!(
            list_passages(&document),
            [
                ("title", None, "Two sisters."),
                ("abstract", Some("AIMS"), "We typed ABC1 - a gene. PTEN: none."),
                ("abstract", Some("MAIN OUTCOME MEASURES"), "Gout at p < 0.05."),
            ]
        );
        assert_eq!(read(format!("{file}\n{file}")).ids(), ["7", "7"]);
    }
}

#[test]
fn reports_a_truncated_record() {
    for (file, end) in [(RIS, "ER  -"), (PUBMED_TEXT, "PMID")] {
        let outcome = read(format!("{file}\n{}", file.split(end).next().unwrap()));
        assert_eq!(outcome.ids(), ["7"]);
        assert!(matches!(&outcome.errors[..], [error] if error.contains("truncated")));
    }
}

#[test]
fn recovers_after_a_malformed_record() {
    let outcome = read([b"PMID- 1\nTI  - na\xefve\nAB  - A.\n", MEDLINE.as_bytes()].concat());
    assert_eq!(
        outcome.errors,
        [
            "line 2 (record 1): the text is not UTF-8; save the file as UTF-8, or name its encoding, as in --encoding windows-1252"
        ]
    );
    assert_eq!(outcome.ids(), ["7"]);
}

#[test]
fn reads_chapters_and_papers_without_abstracts_in_pubmed_text() {
    let outcome = read(
        "1. J Invent. 2020.\n\nA letter.\n\nDoe J.\n\nPMID: 1\n\n\n\
         2. A chapter.\n\nDoe J(1).\n\nIn: Roe K, editor. A book.\n\nIt is short.\n\nPMID: 2\n",
    );
    assert!(
        outcome.documents.iter().map(Document::text).eq(["A letter.", "A chapter. It is short."])
    );
}

#[test]
fn accepts_substituted_spaces_and_dashes_in_tags() {
    for file in [MEDLINE, RIS] {
        for changed in ["\u{a0}\u{a0}-\u{a0}", "  – ", " - "] {
            assert_eq!(
                read(file.replace("  - ", changed)).expect_document(),
                read(file).expect_document()
            );
        }
    }
}
