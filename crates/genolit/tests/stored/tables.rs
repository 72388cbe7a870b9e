//! The reference tables and the curation in `files/v2` keep their content.

use genolit::stages::curation::CurationStore;
use genolit::variant::{Catalog, Reference, Sequences};
use genolit::{Curation, Model};

use crate::get_path;

fn load_model<M: Model>(name: &str) -> M {
    M::from_path(get_path(&format!("files/v2/{name}.model"))).unwrap()
}

#[test]
fn sequences_and_catalog_keep_their_variants() {
    let (sequences, catalog): (Sequences, Catalog) =
        (load_model("sequences"), load_model("variants"));
    let reference = Reference::new(sequences, catalog);
    for query in ["rs900", "ZORP1 K2E", "NM_900001.3:c.4A>G", "NC_000005.10:g.1013A>G"] {
        let identity = reference.resolve_query(query).unwrap().remove(0);
        assert_eq!(identity.id, "ZORP1:p.Lys2Glu", "{query}");
        assert_eq!(identity.rs_number.as_deref(), Some("rs900"), "{query}");
        assert_eq!(identity.genomic.as_deref(), Some("NC_000005.10:g.1013A>G"), "{query}");
    }
    let gene = reference.sequences().find_by_symbol("ZORP1").unwrap();
    assert_eq!(gene.format_transcript_accession().as_deref(), Some("NM_900001.3"));
}

#[test]
fn curation_keeps_its_decisions() {
    let store: CurationStore = load_model("curation");
    for review in genolit::formats::read_all(get_path("files/reviews.jsonl")).unwrap() {
        let mut paper = genolit::Document::new("", review.text());
        store.attach_curation(&mut paper);
        assert!(!paper.curation().is_empty());
        assert_eq!(*paper.curation(), Curation::from_review(&review));
    }
}
