//! The index against `PaperIndex` and `Literature`, which hold everything in memory.

use genolit_core::{
    Document, IdType, Kind, PaperIds, PaperIndex, PaperStatus, RecordKey, RecordStatus,
};
use genolit_index::{Index, IndexWriter};
use genolit_rank::{Focus, Literature, Suggestion};

use crate::fixtures::{TestIndex, create_paper, load_documents, query_concept, query_text};

/// Generates records that often share an id or a text.
fn generate_record(rng: &mut fastrand::Rng) -> Document {
    let paper = rng.u32(1..12);
    let pmid = 99_000_000 + paper;
    if rng.u8(..25) == 0 {
        return Document::deletion(pmid.to_string());
    }
    let gene = format!("{}{}", ["G", "M", "V"][rng.usize(..3)], rng.u8(1..3));
    let body = format!(
        "In kindred number {paper} of this invented series, {gene} causes D{}.",
        rng.u8(1..3)
    );
    let (id, stated_ids) = match rng.u8(..4) {
        0 => (format!("PMC{paper}"), vec![format!("PMC{paper}")]),
        1 => (format!("10.1000/{paper}"), vec![pmid.to_string(), format!("PMC{paper}")]),
        _ => (pmid.to_string(), Vec::new()),
    };
    let mut document = create_paper(&id, "A family study.", &body);
    let (mut ids, mut status) = (PaperIds::default(), RecordStatus::default());
    stated_ids.iter().for_each(|id| ids.extend(&PaperIds::infer(id)));
    let version = rng.u32(1..3);
    status.version = rng.bool().then_some(version);
    status.is_retracted = rng.u8(..25) == 0;
    document.set_paper_ids(ids);
    document.set_record_status(status);
    document
}

fn summarize_documents(documents: &[Document]) -> Vec<(String, String, bool)> {
    let summarize = |document: &Document| {
        (
            document.id().to_owned(),
            document.text().to_owned(),
            document.record_status().is_retracted,
        )
    };
    let mut summaries = Vec::from_iter(documents.iter().map(summarize));
    summaries.sort();
    summaries
}

fn select_papers_in_memory(records: &[Document]) -> Vec<Document> {
    let mut papers = PaperIndex::default();
    for record in records {
        papers.insert(RecordKey::new(record), record);
    }
    let kept = papers.iter().filter(|(status, _)| *status != PaperStatus::Deleted);
    Vec::from_iter(kept.map(|(status, &document)| {
        let (mut document, mut record_status) = (document.clone(), document.record_status());
        record_status.is_retracted = status == PaperStatus::Retracted;
        document.set_record_status(record_status);
        document
    }))
}

#[test]
fn runs_and_merges_select_the_same_papers_as_one_pass_in_memory() {
    for seed in 0..20 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let records = Vec::from_iter((0..40).map(|_| generate_record(&mut rng)));
        let (first, second) = records.split_at(rng.usize(..records.len()));
        let expected = summarize_documents(&select_papers_in_memory(&records));

        let updated = TestIndex::from_documents(first);
        updated.add_documents(second);
        assert_eq!(summarize_documents(&load_documents(&updated.path)), expected, "seed {seed}");
        assert_eq!(updated.search(&query_text("kindred")).len(), expected.len(), "seed {seed}");

        let merged = TestIndex::new();
        let mut writer = IndexWriter::open(&merged.path).unwrap();
        for shard in [first, second].map(TestIndex::from_documents) {
            writer.merge_index(&Index::open(&shard.path).unwrap()).unwrap();
        }
        writer.finish().unwrap();
        assert_eq!(summarize_documents(&load_documents(&merged.path)), expected, "seed {seed}");
    }
}

#[test]
fn ranks_as_a_literature_in_memory_does() {
    for seed in 0..10 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let records = Vec::from_iter((0..40).map(|_| generate_record(&mut rng)));
        let (stored, papers) =
            (TestIndex::from_documents(&records), select_papers_in_memory(&records));
        let index = Index::open(&stored.path).unwrap();
        let concepts =
            [(Kind::Disease, "MONDO:1"), (Kind::Gene, "NCBIGene:1"), (Kind::Gene, "NCBIGene:101")];
        for (kind, id) in concepts {
            let focus = Focus::new(kind, Suggestion { id: id.to_owned(), name: String::new() });
            let mut literature = Literature::new(2);
            papers.iter().for_each(|paper| literature.add(focus.findings(paper)));
            let (ranking, tally) = index.rank(&focus, 2, None).unwrap();
            assert_eq!(ranking, literature.ranking(), "seed {seed}, {id}");
            assert_eq!(tally.relevant, literature.tally().relevant, "seed {seed}, {id}");
            assert_eq!(index.rank(&focus, 2, Some(0.9)).unwrap().0, []);
        }
    }
}

#[test]
fn a_new_version_replaces_every_row_of_its_paper() {
    let index = TestIndex::from_documents(&[create_paper("99000001", "Draft.", "G1 causes D1.")]);
    let corrected = create_paper("99000001", "Corrected.", "G2 causes D1.");
    let counts = index.add_documents(&[corrected.clone(), corrected]);
    assert_eq!((counts.added, counts.updated, counts.unchanged), (0, 1, 1));
    for query in [query_concept(Kind::Gene, "NCBIGene:1"), query_text("draft")] {
        assert!(index.search(&query).is_empty());
    }
    for query in [query_concept(Kind::Gene, "NCBIGene:2"), query_text("corrected")] {
        assert_eq!(index.search_ids(&query), ["99000001"]);
    }
    assert_eq!(Index::open(&index.path).unwrap().count_papers().unwrap(), 1);
}

#[test]
fn texts_with_one_local_id_keep_their_numbers_across_runs() {
    let [first, second] = ["G1 is first.", "G1 is second."].map(|body| {
        let mut document = create_paper("abstract", "Note.", body);
        document.set_id_type(IdType::FileName);
        document
    });
    let index = TestIndex::from_documents(std::slice::from_ref(&first));
    index.add_documents(&[second, first]);
    assert_eq!(index.search_ids(&query_text("note")), ["abstract", "abstract (2)"]);
    assert_eq!(index.search_ids(&query_text("second")), ["abstract (2)"]);
}
