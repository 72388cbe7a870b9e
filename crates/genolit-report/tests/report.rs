//! Reads the data back out of a page. All texts here are invented.

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::GzDecoder;
use genolit_core::{Document, Evidence, Kind, Link, Mention, Relation, Span};
use genolit_lexicon::{Lexicon, Record};
use genolit_report::{Paper, Report, Vocabulary};
use serde_json::{Value, json};

/// Returns a paper that relates `gene` to gout. Each concept has its name as its id.
fn create_paper(id: &str, gene: &str) -> Document {
    let mut document = Document::new(id, format!("🧬 {gene} gout"));
    let create_mention = |name: &str, kind| {
        let start = document.text().find(name).unwrap();
        let mut mention = Mention::new(Span::new(start, start + name.len()), kind);
        mention.links.push(Link::new(name));
        mention
    };
    let mentions = vec![create_mention(gene, Kind::Gene), create_mention("gout", Kind::Disease)];
    document.set_mentions(mentions).unwrap();
    let [subject, object] = [0, 1].map(|index| document.concepts()[index].argument.clone());
    let mut relation = Relation::new("Association", subject, object, vec![Evidence::new(0, 1)]);
    relation.score = Some(0.5);
    document.set_relations(vec![relation]).unwrap();
    document
}

fn set_status(mut document: Document, version: u32, is_retracted: bool) -> Document {
    let mut status = document.record_status();
    (status.version, status.is_retracted) = (Some(version), is_retracted);
    document.set_record_status(status);
    document
}

/// Returns the page's data blocks: the index, the vocabulary's tables if it has any, and the papers.
fn unpack_blocks(mut report: Report, documents: &[Document]) -> Vec<String> {
    documents.iter().for_each(|document| report.add(Paper::new(document)).unwrap());
    let page = report.to_html();
    let blocks = page.split("type=\"text/plain\">").skip(1);
    let blocks = blocks.map(|rest| rest.split_once('<').unwrap().0).filter(|text| !text.is_empty());
    let unpack = |text| {
        let compressed = BASE64_STANDARD.decode(text).unwrap();
        std::io::read_to_string(GzDecoder::new(&compressed[..])).unwrap()
    };
    blocks.map(unpack).collect()
}

fn parse_blocks(report: Report, documents: &[Document]) -> Vec<Value> {
    unpack_blocks(report, documents)
        .iter()
        .map(|block| serde_json::from_str(block).unwrap())
        .collect()
}

#[test]
fn retracted_and_replaced_records_are_told_apart() {
    let papers = [
        set_status(create_paper("1", "NEWER"), 2, false),
        create_paper("1", "OLDER"),
        set_status(create_paper("2", "MARKED"), 1, true),
        create_paper("2", "UNMARKED"),
        create_paper("3", "LISTED"),
        create_paper("4", "DELETED"),
    ];
    let mut report = Report::default().with_pubmed_ids([3].into_iter().collect());
    report.withdraw("4");
    let blocks = parse_blocks(report, &papers);
    assert_eq!(blocks[0]["withdrawn"], json!(["2", "3", "4"]));
    assert_eq!(blocks[1]["record"]["text"], "🧬 NEWER gout");
    assert_eq!(blocks[2]["record"]["text"], "🧬 UNMARKED gout");
}

#[test]
fn a_rejected_relation_keeps_its_decision_and_its_vote() {
    let mut review = create_paper("1", "AAA");
    review.set_rejected_relations(review.relations().to_vec()).unwrap();
    review.set_relations(Vec::new()).unwrap();
    let index = &parse_blocks(Report::default(), &[review])[0];
    let row = &index["papers"][0]["relations"][0];
    assert_eq!(row["given"], "rejected");
    assert_eq!(row["subject"], json!(["Gene", "AAA", "AAA", 2, 5]));
    assert_eq!(row["vote"], json!({"gene": ["AAA", "AAA"], "weight": 0.5, "acceptedWeight": 1.0}));
}

#[test]
fn the_vocabulary_has_synonyms_and_names_a_disease_by_its_heading() {
    let mut term =
        Record::new("MONDO:1", Kind::Disease, "quorvane syndrome").with_synonyms(["QS-2"]);
    term.xrefs = vec!["MESH:D1".to_owned(), "OMIM:1".to_owned()];
    let records = vec![term, Record::new("MESH:D1", Kind::Disease, "Syndrome, Quorvane")];
    let own = Lexicon::compile(vec![Record::new("LAB:1", Kind::Gene, "qrv1")]).unwrap();
    let vocabulary = Vocabulary::new(&Lexicon::compile(records).unwrap(), &own);
    let blocks = unpack_blocks(Report::default().with_vocabulary(vocabulary), &[]);
    assert_eq!(blocks[1], "LAB:1\tqrv1\t\t\t0\t\n");
    assert!(
        blocks[2].contains("MESH:D1\tquorvane syndrome\tMONDO:1 OMIM:1\t\t0\tqs2\n"),
        "{}",
        blocks[2]
    );
}

#[test]
fn no_text_of_the_users_stands_in_the_page() {
    let markup = "</script><img src=x onerror=trap()>{{index}}";
    let mut report = Report::new(markup);
    report.add(Paper::new(&create_paper(markup, markup))).unwrap();
    let page = report.to_html();
    assert!(!page.contains("trap()") && !page.contains("{{"));
}
