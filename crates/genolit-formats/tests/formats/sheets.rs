//! Tables of data in delimited text.

use super::*;

pub const TABLE: &str = "\
Table S1. Invented variants,,,
,,,
Gene,Variant,,P
,DNA,Protein,
MLH1,c.350C>T,p.T117M,3e-8
,c.676C>T,p.R226*,0.25
\"NA, not available\",,,
";

/// Describes each passage: a caption by its text, and a cell also by its rows and columns.
pub fn describe_tables(document: &Document) -> Vec<String> {
    let describe = |passage: &genolit_core::Passage| {
        let (table, text) = (passage.table?, &document.text()[passage.span]);
        Some(passage.cell.as_ref().map_or(format!("{table} {text}"), |cell| {
            let mark = if cell.is_header { "#" } else { "" };
            format!("{table} {:?} {:?} {mark}{text}", cell.rows, cell.columns)
        }))
    };
    document.passages().iter().filter_map(describe).collect()
}

pub fn read_named(name: &str, content: impl Into<Vec<u8>>) -> ReadOutcome {
    ReadOutcome::collect(Reader::new(name, Cursor::new(content.into()), ReadOptions::default()))
}

#[test]
fn finds_the_title_headers_and_notes() {
    let document = read_named("s.csv", TABLE).expect_document();
    #[rustfmt::skip]
    assert_eq!(describe_tables(&document), [
        "0 Table S1. Invented variants",
        "0 0..1 0..1 #Gene", "0 0..1 1..3 #Variant", "0 0..1 3..4 #P",
        "0 1..2 1..2 #DNA", "0 1..2 2..3 #Protein",
        "0 2..3 0..1 MLH1", "0 2..3 1..2 c.350C>T", "0 2..3 2..3 p.T117M", "0 2..3 3..4 3e-8",
        "0 3..4 1..2 c.676C>T", "0 3..4 2..3 p.R226*", "0 3..4 3..4 0.25",
        "0 NA, not available",
    ]);
}

#[test]
fn a_list_of_papers_may_have_a_gene_column() {
    let table = "PMID,Title,Gene\n1,First paper,ABC1\n2,Second paper,ABC2\n";
    assert_eq!(read_named("papers.csv", table).ids(), ["1", "2"]);
}

#[test]
fn rejects_a_table_of_extraction_results() {
    let outcome = read_named("out.tsv", "document\ttype\tassertion\tnovel\tscore\n");
    assert!(outcome.errors[0].contains("a table of extraction results"));
}

#[test]
fn every_separator_gives_the_same_table() {
    let table = "Patient,Title,Gene\nP1,A,MLH1\nP2,AB,MSH2\n";
    let expected = read_named("s.csv", table).expect_document();
    assert_eq!(describe_tables(&expected).len(), 9);
    for (name, content) in [
        ("s.csv", table.replace(',', ";")),
        ("s.csv", format!("sep=;\n{}", table.replace(',', ";"))),
        ("s.txt", table.replace(',', "\t")),
    ] {
        assert_eq!(read_named(name, content).expect_document(), expected);
    }
}

#[test]
fn a_label_or_a_header_below_an_empty_row_starts_another_table() {
    for separator in ["Table 2. Others\nA,B\n", ",\nGene,Change\n"] {
        let table = format!("Gene,Variant\nMLH1,c.1A>G\n,\nMLH1,c.2T>C\n{separator}MSH2,c.3G>A\n");
        let cells = describe_tables(&read_named("s.csv", table).expect_document());
        assert_eq!(
            (&*cells[5], &*cells[cells.len() - 1]),
            ("0 2..3 1..2 c.2T>C", "1 1..2 1..2 c.3G>A")
        );
    }
}

#[test]
fn abstracts_under_unknown_names_are_not_read_as_one_paper() {
    let outcome = read_named("s.csv", format!("Key,Resumen\n1,{0}\n2,{0}\n", "Gota. ".repeat(80)));
    assert!(outcome.documents.is_empty() && outcome.errors[0].contains("a header row"));
}

#[test]
fn rejects_a_table_that_is_too_wide() {
    let outcome = read_named("s.csv", "a,".repeat(1001));
    assert_eq!(outcome.errors, ["a table is over the limit of 1000 columns; split it"]);
}
