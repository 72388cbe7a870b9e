//! Exports of Ovid, Web of Science, Cochrane, EndNote and BibTeX, and markup in any export.

use super::*;

pub const OVID: &str = "\
<1. >
VN  - Ovid Technologies
DB  - Ovid MEDLINE(R) ALL
UI  - 7
TI  - Two sisters.
IN  - A place
      and another
AB  - Background: We typed ABC1.
Result(s): Gout at p < 0.05.
Link to the Ovid Full Text or citation: https://example.org
";

const OVID_LABELS: &str = "\
Database: Embase
Search Strategy:
1  gout.mp. (2)

<1>
Accession Number
  20000001
Title
  Two sisters.
Abstract
  Background: We typed ABC1.
  Result(s): Gout at p < 0.05.
PMID
  7 [https://example.org]
";

pub const WEB_OF_SCIENCE: &str = "\
FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Doe, J
   Roe, K
TI Two
   sisters.
ID RISK
AB Background: We typed ABC1.
   Result(s): Gout at p < 0.05.
PM 7
UT WOS:1
ER

EF
";

pub const COCHRANE: &str = "\
Record #1 of 1
ID: CN-1
TI: Two sisters.
PM: PUBMED 7
AB: Background: We typed ABC1.
Result(s): Gout at p < 0.05.
US: https://example.org
";

pub const ENDNOTE: &str = "\
%0 Journal Article
%T Two sisters.
%M 7
%X <h4>Background</h4>We typed <i>ABC1</i>.<h4>Result(s)</h4><p>Gout at p &lt; 0.05.</p>
%W NLM
";

pub const ENDNOTE_XML: &str = r#"<?xml version="1.0"?><xml><records><record>
<titles><title><style face="normal">Two sisters.</style></title><secondary-title>J</secondary-title></titles>
<accession-num>7</accession-num><remote-database-name>PubMed</remote-database-name>
<abstract><style>Background: We typed </style><style face="italic">ABC1</style><style>.&#xD;Result(s): Gout at p &lt; 0.05.</style></abstract>
</record></records></xml>
"#;

pub const BIBTEX: &str = r#"% A comment.
@string{j = "J"}
@Article{doe,
  Title = {{Two} sisters.},
  journal = j # " Invent", year = 2020,
  abstract = "Background: We typed \textit{ABC1}.
    Result(s): Gout at p {\textless} 0.05.",
  pmid = {7},
}
"#;

#[test]
fn each_export_gives_the_same_paper() {
    for file in [OVID, OVID_LABELS, WEB_OF_SCIENCE, COCHRANE, ENDNOTE, ENDNOTE_XML, BIBTEX] {
        let document = read(file).expect_document();
        assert_eq!((document.id(), document.paper_ids().pmid), ("7", Some(7)), "{file}");
        let expected = [
            ("title", None, "Two sisters."),
            ("abstract", Some("Background"), "We typed ABC1."),
            ("abstract", Some("Result(s)"), "Gout at p < 0.05."),
        ];
        assert_eq!(list_passages(&document), expected, "{file}");
        let twice = read(format!("{file}\n{file}"));
        assert!(twice.documents.iter().eq([&document; 2]) && twice.errors.is_empty(), "{twice:?}");
    }
}

#[test]
fn an_embase_id_is_no_pubmed_id() {
    let document = read("<1>\nDB  - Embase\nUI  - 20000001\nTI  - Gout.\n").expect_document();
    assert_eq!((document.id(), document.presumed_pmid()), ("20000001", None));
}

#[test]
fn a_malformed_record_loses_no_other() {
    for (malformed, valid, message) in [
        ("PT J\nTI A\n", WEB_OF_SCIENCE, "truncated"),
        ("<1>\nTI  - A\nTI  - B\n", OVID, "before each title"),
        ("@article{a,\n title = {A {B},\n", BIBTEX, "closing brace"),
    ] {
        let outcome = read(format!("{malformed}{valid}"));
        assert_eq!(outcome.ids(), ["7"]);
        assert!(matches!(&outcome.errors[..], [error] if error.contains(message)), "{outcome:?}");
    }
}

#[test]
fn bibtex_entries_may_share_a_line() {
    assert_eq!(read("@misc{a, title={A}} @book{b, title=\"B\"}").ids(), ["a", "b"]);
}

#[test]
fn expands_bibtex_macros() {
    let entries = "@string{ls = \"Lynch syndrome\"}\n@article{a, title = {MLH1 in } # LS}";
    assert_eq!(read(entries).expect_document().text(), "MLH1 in Lynch syndrome");
    let padded = format!("{entries} @comment{{{}}}", " ".repeat(100_000));
    assert_eq!(read(&padded).expect_document().text(), "MLH1 in Lynch syndrome");
    let oversized = format!("{entries}\n@article{{b, title = {}ls}}", "ls # ".repeat(1000));
    assert_eq!(read(&oversized).ids(), ["a"]);
}

#[test]
fn prose_that_resembles_a_tag_is_text() {
    for text in
        ["PT was prolonged.\nIt was normal later.", "<1>\nThe first point.", "@doe wrote it."]
    {
        assert_eq!(read(text).expect_document().text(), text);
    }
}

#[test]
fn empty_and_wrapped_ris_tags_hide_no_text() {
    for fields in ["AB  - \nN2  - Controls and AD - cases.", "AB  - Controls and\nAD - cases."] {
        let document = read(format!("TY  - JOUR\n{fields}\nER  - \n")).expect_document();
        assert_eq!(document.text(), "Controls and AD - cases.");
    }
}

#[test]
fn renders_markup_and_keeps_comparisons() {
    for (markup, expected) in [
        ("c.350C&gt;T<sup>12</sup> in IDH1<SUP>mut</SUP>", "c.350C>T 12 in IDH1-mut"),
        ("p.Arg97*<sup>3</sup>, p.Q5X<sup>4</sup>, m<sup>2</sup>", "p.Arg97* 3, p.Q5X 4, m2"),
        ("<jats:p>One.</jats:p><jats:p>Two.<br/>Three.</jats:p>", "One. Two. Three."),
        ("&lt;i&gt;ABC1&lt;/i&gt; & R&D; a<b>c, x<a and y>z", "ABC1 & R&D; a<b>c, x<a and y>z"),
        ("<b>A <i>B</b> C</i>", "A B C"),
    ] {
        assert_eq!(read(format!("id\tabstract\n1\t{markup}")).expect_document().text(), expected);
    }
}

#[test]
fn the_vernacular_title_replaces_a_placeholder() {
    let document =
        read("PMID- 1\nTI  - [Not Available].\nTT  - Deux familles.\n").expect_document();
    assert_eq!(document.text(), "Deux familles.");
}

#[test]
fn jats_gives_translations_glossaries_formulas_and_quotations() {
    let document = read(
        r#"<article xml:lang="pt"><front><article-meta><abstract><p>Resumo.</p></abstract>
        <trans-abstract xml:lang="en"><title>Abstract</title><p>Gout.</p></trans-abstract>
        <trans-abstract xml:lang="es"><p>Gota.</p></trans-abstract></article-meta></front>
        <body><p>At <tex-math>$P = 3 \times 10^{-8}$</tex-math> she<disp-quote><attrib>ABC1</attrib></disp-quote>left.</p>
        <def-list><def-item><term>CI</term><def><p>confidence interval</p></def></def-item></def-list></body></article>"#,
    );
    let expected = "Resumo.\nGout.\nAt P = 3 × 10^-8 she ABC1 left.\nCI: confidence interval";
    assert_eq!(document.expect_document().text(), expected);
}

#[test]
fn a_named_encoding_applies_to_text_without_a_byte_order_mark() {
    let options = ReadOptions { encoding: "windows-1252".parse().ok(), ..ReadOptions::default() };
    let legacy = b"id,abstract\n1,61 \xb1 9\n";
    let archive = archive::build_archive(&[("a.csv", legacy)]);
    for content in [&legacy[..], &archive, "\u{feff}id,abstract\n1,61 ± 9\n".as_bytes()] {
        assert_eq!(read_with(content, options).expect_document().text(), "61 ± 9");
    }
    assert!(read(legacy).errors[0].contains("--encoding windows-1252"));
}
