use std::fs;

use flate2::read::GzDecoder;
use genolit_core::{Document, Kind, PaperIds};
use genolit_index::{Error, Index, IndexWriter, SCHEMA_VERSION};
use genolit_rank::{Focus, Suggestion};
use rusqlite::Connection;

use crate::fixtures::{TestIndex, create_paper, load_documents, query_concept, query_text};

const STORED_BODY: &str = "In this invented series of ten families, V1 causes D1 and M1 causes D1.";

/// `stored/version-1.db.gz` holds these records. It must never be written again.
fn list_stored_records() -> Vec<Document> {
    let mut with_doi = create_paper("99000001", "Stored TNF-α families.", STORED_BODY);
    with_doi.set_paper_ids(PaperIds::infer("10.1000/stored"));
    let mut retracted = create_paper("99000002", "Stored retraction.", "G1 causes D1.");
    let mut status = retracted.record_status();
    status.is_retracted = true;
    retracted.set_record_status(status);
    vec![
        with_doi,
        retracted,
        create_paper("note", "Stored note.", "G2 causes D1."),
        Document::deletion("99000003"),
    ]
}

#[test]
fn reads_and_updates_a_stored_version_1_index() {
    let index = TestIndex::new();
    let mut stored = GzDecoder::new(&include_bytes!("../stored/version-1.db.gz")[..]);
    std::io::copy(&mut stored, &mut fs::File::create(&index.path).unwrap()).unwrap();

    assert_eq!(load_documents(&index.path)[0].text(), list_stored_records()[0].text());
    assert_eq!(index.search_ids(&query_concept(Kind::Variant, "G1:c.1A>G")), ["99000001"]);
    assert_eq!(
        index.search_ids(&query_concept(Kind::Gene, "NCBIGene:1")),
        ["99000001", "99000002"]
    );
    assert_eq!(index.search(&query_text("family"))[0].evidence[0].text, "Stored TNF-α «families».");
    let focus = Focus::new(Kind::Disease, Suggestion { id: "MONDO:1".into(), name: String::new() });
    let (ranking, tally) = Index::open(&index.path).unwrap().rank(&focus, 1, None).unwrap();
    let rows =
        Vec::from_iter(ranking.iter().map(|row| (&*row.name, row.supporting, row.non_human)));
    assert_eq!(rows, [("G1", 1, 0), ("G2", 1, 0)]);
    assert_eq!(tally.withdrawn, ["99000002"]);
    let ortholog_hit = index.search(&query_concept(Kind::Gene, "NCBIGene:101")).remove(0);
    assert_eq!(ortholog_hit.matches[0].taxon.as_deref(), Some("NCBITaxon:10090"));

    // Each record is matched through another stored hash: content, DOI, and local id with text.
    let counts = index.add_documents(&[
        create_paper("export", "STORED TNF-alpha FAMILIES", STORED_BODY),
        create_paper("10.1000/stored", "Stored TNF-α families.", "Corrected."),
        create_paper("note", "Stored note.", "G2 causes D1."),
    ]);
    assert_eq!((counts.added, counts.updated + counts.unchanged), (0, 3));
    index.add_documents(&[create_paper("99000003", "Deleted earlier.", "G1 causes D1.")]);
    assert!(index.search(&query_text("deleted")).is_empty());
}

#[test]
fn readers_see_committed_papers_while_a_writer_is_open() {
    let index = TestIndex::new();
    let mut writer = IndexWriter::open(&index.path).unwrap();
    writer.add_document(&create_paper("a", "Study.", "First.")).unwrap();
    writer.commit().unwrap();
    writer.add_document(&create_paper("b", "Study.", "Second.")).unwrap();

    let (mut reader, query) = (Index::open(&index.path).unwrap(), query_text("study"));
    let results = reader.search(&query).unwrap();
    writer.finish().unwrap();
    assert_eq!(results.load_hits(usize::MAX).unwrap().len(), 1);
    drop(results);
    assert_eq!(reader.search(&query).unwrap().len(), 2);
}

#[test]
fn a_finished_index_is_one_file_and_an_unfinished_writer_changes_nothing() {
    let index = TestIndex::from_documents(&[create_paper("a", "Study.", "First.")]);
    assert_eq!(index.search_ids(&query_text("study")), ["a"]);
    assert_eq!(index.path.parent().unwrap().read_dir().unwrap().count(), 1);
    IndexWriter::open(&index.path)
        .unwrap()
        .add_document(&create_paper("b", "Study.", "Second."))
        .unwrap();
    assert_eq!(index.search_ids(&query_text("study")), ["a"]);
}

#[test]
fn rejects_other_files_without_changing_them() {
    let index = TestIndex::new();
    let assert_rejected = |is_expected: fn(&Error) -> bool| {
        let original = fs::read(&index.path).unwrap();
        assert!(is_expected(&Index::open(&index.path).unwrap_err()));
        assert!(is_expected(&IndexWriter::open(&index.path).unwrap_err()));
        assert_eq!(fs::read(&index.path).unwrap(), original);
        fs::remove_file(&index.path).unwrap();
    };
    for content in ["x", "Notes that are not an index."] {
        fs::write(&index.path, content).unwrap();
        assert_rejected(|error| matches!(error, Error::NotAnIndex));
    }
    Connection::open(&index.path).unwrap().execute_batch("CREATE TABLE papers (id)").unwrap();
    assert_rejected(|error| matches!(error, Error::NotAnIndex));
    index.add_documents(&[]);
    Connection::open(&index.path)
        .unwrap()
        .pragma_update(None, "user_version", SCHEMA_VERSION + 1)
        .unwrap();
    assert_rejected(|error| matches!(error, Error::UnsupportedVersion { .. }));
}

#[test]
fn corrupt_bytes_cause_errors_and_no_panic() {
    let index = TestIndex::from_documents(&list_stored_records());
    let (original, mut rng) = (fs::read(&index.path).unwrap(), fastrand::Rng::with_seed(2));
    let offsets = Vec::from_iter((0..original.len()).filter(|&offset| original[offset] != 0));
    let query = query_concept(Kind::Gene, "NCBIGene:1");
    let is_error = |_: &usize| {
        let mut bytes = original.clone();
        (0..4).for_each(|_| bytes[offsets[rng.usize(..offsets.len())]] = rng.u8(..));
        fs::write(&index.path, bytes).unwrap();
        Index::open(&index.path).and_then(|mut index| index.search(&query)?.load_hits(10)).is_err()
    };
    assert!((0..200).filter(is_error).count() > 0);
}

#[test]
fn an_index_of_version_1_is_ranked_alike_and_upgraded_by_a_writer() {
    let index = TestIndex::from_documents(&list_stored_records());
    let concept = genolit_rank::Suggestion { id: "NCBIGene:1".into(), name: "G1".into() };
    let focus = genolit_rank::Focus::new(Kind::Gene, concept);
    let rank_diseases = || Index::open(&index.path).unwrap().rank(&focus, 3, None).unwrap().0;
    let expected = rank_diseases();
    assert!(!expected.is_empty());
    let downgrade = "ALTER TABLE associations DROP COLUMN attribution;
        ALTER TABLE associations DROP COLUMN mechanism; PRAGMA user_version = 1";
    Connection::open(&index.path).unwrap().execute_batch(downgrade).unwrap();
    assert_eq!(rank_diseases(), expected);
    index.add_documents(&list_stored_records());
    let connection = Connection::open(&index.path).unwrap();
    let version = connection.pragma_query_value(None, "user_version", |row| row.get(0));
    assert_eq!(version, Ok(SCHEMA_VERSION));
    drop(connection);
    assert_eq!(rank_diseases(), expected);
}
