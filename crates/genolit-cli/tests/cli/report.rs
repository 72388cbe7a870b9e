//! `genolit report`. What the page does is tested in `tests/browser`.

use crate::fixtures::{FINDING, format_article, format_article_set};
use crate::sandbox::Sandbox;

#[test]
fn page_is_independent_of_thread_count() {
    let sandbox = Sandbox::new();
    let records: Vec<_> = (1..300).map(|id| format_article(id, 1, FINDING)).collect();
    sandbox.write("private/a.xml", format_article_set(&records));
    let summary = sandbox.run_ok("report private/a.xml -o page.html --threads 1").stderr;
    assert_eq!(summary, "papers: 299, relations: 299\n");
    assert!(
        sandbox.read("page.html") == sandbox.run_ok("report private/a.xml -o - --threads 3").stdout
    );
}

#[test]
fn summary_lists_excluded_records() {
    let deletion = "<DeleteCitation><PMID Version=\"1\">2</PMID></DeleteCitation>".to_owned();
    let records = [
        format_article(1, 1, FINDING),
        format_article(1, 2, FINDING),
        format_article(2, 1, FINDING),
        deletion,
    ];
    let sandbox = Sandbox::new();
    let summary = sandbox
        .write("a.xml", format_article_set(&records))
        .run_ok("report a.xml -o page.html")
        .stderr;
    let exclusions = "1 replaced by another record of the same paper; 1 retracted or deleted (2)";
    assert_eq!(summary, format!("papers: 2, relations: 2; {exclusions}\n"));
}

#[test]
fn invalid_input_keeps_other_records_and_the_earlier_page() {
    let sandbox = Sandbox::new();
    sandbox.write("a.jsonl", format!("{{\"id\": 1, \"text\": \"{FINDING}\"}}\n{{\"id\": 2,\n"));
    let run = sandbox.run("report a.jsonl -o page.html");
    assert!(run.status == 1 && run.stderr.contains("papers: 1,"), "{run:?}");

    let page = sandbox.read("page.html");
    assert_eq!(sandbox.run("report missing.jsonl -o page.html").status, 1);
    assert!(sandbox.read("page.html") == page);
    assert_eq!(sandbox.run("report a.jsonl -o a.jsonl").status, 2);
}

#[test]
fn replacing_the_inputs_annotations_is_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", FINDING).run_ok("extract in.txt -o in.pubtator");
    let stderr = sandbox.run_ok("report in.pubtator -o page.html").stderr;
    assert!(stderr.contains("own annotations are replaced"), "{stderr}");

    sandbox.run_ok("convert in.pubtator -o annotated.jsonl");
    let stderr = sandbox.run_ok("report annotated.jsonl -o page.html").stderr;
    assert_eq!(stderr, "papers: 1, relations: 1\n");
}
