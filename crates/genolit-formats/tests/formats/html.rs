use super::sheets::describe_tables;
use super::*;

const PAGE: &str = r##"<!DOCTYPE html><!-- saved from a browser --><html><head><title>Two sisters - J Invent</title>
<meta name="citation_title" content="Two sisters"><meta name=citation_pmid content=7>
<meta name="DC.Identifier" content="doi:10.1000/A"><script>if (a<b) write("<p>Script.</p>")</script>
<body class="has-sidebar"><header><h1>J Invent</h1></header><nav><p>Browse BRCA1 papers</nav>
<div class="layout-sidebar"><article><p>Research article</p><h1>Two sisters</h1>
<div class="c-author-list">Doe J</div>
<section class=abstract><h2>Abstract</h2><h3>Results:</h3><p>We typed <i>ABC1</i>.</section>
<p>It is known<sup><a href="#b1">1</a></sup><sup>, </sup><sup><a href="#b2">2</a></sup> at 10<sup>&minus;4</sup>.
<h2>Methods</h2><ul><li>One<li>Two</ul>
<div class="table-wrap"><h3>Table 1</h3><table><tr><th>Gene<th>Change<tr><td rowspan=2>MLH1<td>c.1A&gt;G<tr><td>c.2T&gt;C</table>
<div><a href="/t1">Open in a new tab</a></div><p>A note.</div>
<dl><dt>CI<dd>confidence interval</dl>
<h2>References</h2><p>Roe K. BRCA2 and cancer.</p></article></div><footer>About us</footer>"##;

#[test]
fn reads_the_article_without_navigation_or_references() {
    let document = read(PAGE).expect_document();
    assert_eq!((document.id(), document.paper_ids().doi.as_deref()), ("7", Some("10.1000/a")));
    let passages = list_passages(&document).into_iter().zip(document.passages());
    let prose = passages.filter(|(_, passage)| passage.table.is_none()).map(|(summary, _)| summary);
    assert_eq!(
        Vec::from_iter(prose),
        [
            ("title", None, "Two sisters"),
            ("abstract", Some("Results"), "We typed ABC1."),
            ("paragraph", None, "It is known [1,2] at 10^−4."),
            ("heading", Some("Methods"), "Methods"),
            ("paragraph", Some("Methods"), "One"),
            ("paragraph", Some("Methods"), "Two"),
            ("paragraph", Some("Methods"), "CI: confidence interval"),
        ]
    );
    #[rustfmt::skip]
    assert_eq!(describe_tables(&document), [
        "0 Table 1", "0 0..1 0..1 #Gene", "0 0..1 1..2 #Change", "0 1..3 0..1 MLH1",
        "0 1..2 1..2 c.1A>G", "0 2..3 1..2 c.2T>C", "0 A note.",
    ]);
}

#[test]
fn keeps_a_section_whose_id_repeats_its_heading() {
    let page = "<html><p>We typed ABC1.</p>\
        <section id=\"social-behaviour\"><h2>Social behaviour</h2><p>It was reduced.</p></section>\
        <section id=\"social\"><h2>Social</h2><p>Share this.</p></section>";
    let document = read(page).expect_document();
    assert!(document.text().contains("It was reduced.") && !document.text().contains("Share"));
}

#[test]
fn reads_layout_tables_and_unclosed_inline_elements() {
    let page = format!("<html><table><tr><td><h1>A</h1>{}B<p>C</table>", "<font>".repeat(500));
    assert_eq!(read(page).expect_document().text(), "A\nB\nC");
}

#[test]
fn rejects_an_empty_or_deeply_nested_page() {
    assert!(read("<html><title>A</title><script>load()</script>").errors[0].contains("no text"));
    assert!(read(format!("<html>{}", "<div>".repeat(200))).errors[0].contains("128 levels"));
}
