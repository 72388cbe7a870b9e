//! All papers here are invented.

use super::*;
use crate::{Document, Passage, PassageKind, Span};

const TITLE: &str = "TNF-α variants in Lynch syndrome families.";
const BODY: &str = "Germline mutations in MLH1 cause Lynch syndrome.";
const OTHER_BODY: &str = "Germline mutations in MSH2 cause Lynch syndrome.";

/// Builds a record with a local id, and with the database ids that `ids` lists.
fn build_record(id: &str, ids: &str, title: &str, body: &str) -> Document {
    let text = format!("{title} {body}");
    let passages = vec![
        Passage::new(Span::new(0, title.len()), PassageKind::Title),
        Passage::new(Span::new(title.len() + 1, text.len()), PassageKind::Abstract),
    ];
    let mut doc = Document::with_passages(id, text, passages).unwrap();
    let mut paper_ids = PaperIds::default();
    ids.split_whitespace().for_each(|id| paper_ids.extend(&PaperIds::infer(id)));
    doc.set_paper_ids(paper_ids);
    doc.set_id_type(IdType::Local);
    doc
}

fn with_status(mut doc: Document, version: Option<u32>, is_retracted: bool) -> Document {
    doc.set_record_status(RecordStatus { version, is_retracted, is_deleted: false });
    doc
}

/// Returns each paper's status and the index of its representing record.
fn resolve_papers(records: &[Document]) -> Vec<(PaperStatus, usize)> {
    let mut papers = PaperIndex::default();
    for (index, doc) in records.iter().enumerate() {
        papers.insert(RecordKey::new(doc), index);
    }
    papers.iter().map(|(status, &index)| (status, index)).collect()
}

#[test]
fn merges_records_unless_a_more_reliable_id_differs() {
    for (left, right, body, expected_count) in [
        ("7 10.1/a", "7 10.1/b", OTHER_BODY, 1),
        ("7 PMC8", "PMC8", OTHER_BODY, 1),
        ("7 10.1/a", "10.1/A", OTHER_BODY, 1),
        ("7 10.1/a", "8 10.1/a", BODY, 2),
        ("10.1/preprint", "10.1/journal", BODY, 2),
        ("7", "10.1/a", BODY, 1),
        ("", "", BODY, 1),
        ("", "", OTHER_BODY, 2),
    ] {
        let records = [build_record("1", left, TITLE, BODY), build_record("1", right, TITLE, body)];
        assert_eq!(resolve_papers(&records).len(), expected_count, "{left} | {right}");
    }
}

#[test]
fn matches_content_across_export_styles() {
    let title = "TNF-alpha Variants in Lynch Syndrome Families";
    let body = format!("Background and aims: {BODY} Copyright © 2020 Invented Press.");
    let records = [build_record("a", "", TITLE, BODY), build_record("b", "", title, &body)];
    assert_eq!(resolve_papers(&records), [(PaperStatus::Current, 1)]);
}

#[test]
fn keeps_papers_with_a_common_title_or_a_supplement_doi_apart() {
    let replies = ["a", "b"].map(|id| build_record(id, "", "Reply", "No abstract available."));
    assert_eq!(resolve_papers(&replies).len(), 2);
    let abstracts = [
        build_record("a", "10.1/supplement", TITLE, BODY),
        build_record(
            "b",
            "10.1/supplement",
            "Colonoscopy intervals in Lynch syndrome carriers",
            OTHER_BODY,
        ),
    ];
    assert_eq!(resolve_papers(&abstracts).len(), 2);
}

#[test]
fn records_without_metadata_are_distinguished_by_id() {
    let mut records = ["a", "b"].map(|id| build_record(id, "", TITLE, BODY));
    records.iter_mut().for_each(|doc| doc.set_id_type(IdType::Inferred));
    assert_eq!(resolve_papers(&records).len(), 2);
}

#[test]
fn a_later_record_joins_two_papers_and_carries_their_retraction() {
    let records = [
        with_status(build_record("a", "10.1/a", TITLE, "Short."), None, true),
        build_record("b", "7", TITLE, "Short."),
        build_record("c", "7 10.1/a", TITLE, "Short."),
        build_record("d", "7", TITLE, "Short."),
    ];
    assert_eq!(resolve_papers(&records), [(PaperStatus::Retracted, 3)]);
}

#[test]
fn a_title_only_citation_does_not_replace_an_abstract() {
    let records = [build_record("a", "7", TITLE, BODY), build_record("b", "7", TITLE, "")];
    assert_eq!(resolve_papers(&records), [(PaperStatus::Current, 0)]);
}

#[test]
fn a_version_makes_a_local_id_identify_the_paper() {
    let records =
        [with_status(Document::new("a", "New."), Some(2), false), Document::new("a", "Old.")];
    assert_eq!(resolve_papers(&records), [(PaperStatus::Current, 0)]);
}

#[test]
fn a_deletion_applies_to_a_pmid_and_a_file_name_but_not_to_a_row_number() {
    let mut file = Document::new("1234567", "Text.");
    file.set_id_type(IdType::FileName);
    let records = [
        Document::deletion("1234567"),
        build_record("a", "1234567", TITLE, BODY),
        file,
        build_record("1234567", "", TITLE, OTHER_BODY),
    ];
    let expected =
        [(PaperStatus::Deleted, 1), (PaperStatus::Deleted, 2), (PaperStatus::Current, 3)];
    assert_eq!(resolve_papers(&records), expected);
}

/// The oracle takes the connected components of records that share an id.
#[test]
fn agrees_with_connected_components_on_consistent_ids() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let id_sets: Vec<Vec<String>> = (0..10)
            .map(|_| {
                let number = rng.u32(1..4);
                let ids = [format!("{number}"), format!("PMC{number}"), format!("10.1/{number}")];
                ids.into_iter().filter(|_| rng.bool()).collect()
            })
            .collect();
        let mut components: Vec<usize> = (0..id_sets.len()).collect();
        for (left, right) in
            (0..id_sets.len()).flat_map(|right| (0..right).map(move |left| (left, right)))
        {
            if id_sets[left].iter().any(|id| id_sets[right].contains(id)) {
                let pair = [components[left], components[right]];
                let merged = components.iter_mut().filter(|component| pair.contains(component));
                merged.for_each(|component| *component = pair[0].min(pair[1]));
            }
        }
        let records = Vec::from_iter(id_sets.iter().enumerate().map(|(index, ids)| {
            let doc = build_record(&index.to_string(), &ids.join(" "), TITLE, "Short.");
            with_status(doc, Some(rng.u32(1..4)), rng.u8(..8) == 0)
        }));
        let expected = (0..records.len()).filter_map(|component| {
            let members = || (0..records.len()).filter(|&index| components[index] == component);
            let latest = members().max_by_key(|&index| records[index].record_status().version)?;
            let is_retracted = members().any(|index| records[index].record_status().is_retracted);
            Some((if is_retracted { PaperStatus::Retracted } else { PaperStatus::Current }, latest))
        });
        assert_eq!(resolve_papers(&records), Vec::from_iter(expected), "{id_sets:?}");
    }
}

#[test]
fn sections_of_one_paper_replace_no_other_but_share_its_retraction() {
    let mut records = vec![
        build_record("introduction", "7", TITLE, BODY),
        build_record("results", "7", TITLE, OTHER_BODY),
    ];
    assert_eq!(resolve_papers(&records), [(PaperStatus::Current, 0), (PaperStatus::Current, 1)]);
    records.push(with_status(Document::new("7", "Retracted."), Some(1), true));
    assert!(resolve_papers(&records).iter().all(|&(status, _)| status == PaperStatus::Retracted));
}

#[test]
fn supplement_abstracts_whose_titles_differ_in_one_word_stay_apart() {
    let records = [
        build_record("1", "10.1/supplement", "Germline MLH1 mutations in Lynch syndrome", BODY),
        build_record(
            "1",
            "10.1/supplement",
            "Germline MSH2 mutations in Lynch syndrome",
            OTHER_BODY,
        ),
    ];
    assert_eq!(resolve_papers(&records).len(), 2);
}

#[test]
fn a_versioned_citation_replaces_only_a_versioned_abstract() {
    let citation = with_status(build_record("b", "7", TITLE, ""), Some(1), false);
    for (version, expected_index) in [(None, 0), (Some(1), 1)] {
        let records =
            [with_status(build_record("a", "7", TITLE, BODY), version, false), citation.clone()];
        assert_eq!(resolve_papers(&records), [(PaperStatus::Current, expected_index)]);
    }
}

#[test]
fn a_numbered_copy_of_a_file_keeps_its_presumed_pmid() {
    assert_eq!(Document::new("23456789 (2)", BODY).presumed_pmid(), Some(23_456_789));
}

#[test]
fn decodes_an_encoded_key_and_rejects_other_bytes() {
    let record = with_status(build_record("row", "7 PMC8 10.1000/a", TITLE, BODY), Some(2), true);
    for doc in [record, Document::deletion("7"), Document::new("", "")] {
        let (key, bytes) = (RecordKey::new(&doc), RecordKey::new(&doc).to_bytes());
        assert_eq!(format!("{:?}", RecordKey::from_bytes(&bytes)), format!("{:?}", Some(key)));
        assert!(RecordKey::from_bytes(&bytes[..bytes.len() - 1]).is_none());
        assert!(RecordKey::from_bytes(&[&bytes[..], &[0]].concat()).is_none());
    }
}
