use anyhow::Result;
use genolit::clusters::Trainer;
use genolit::stages::syntax::CLUSTERS;

use crate::workshop::Workshop;

pub const PARTS: [&str; 3] = ["genetics", "other", "fulltext"];
pub const SOURCE: &str = "19 million words of PubMed abstracts and full-text articles";

pub fn build(workshop: &Workshop) -> Result<()> {
    let clusters = unlabelled_text(workshop)?.clusters();
    workshop.save("syntax", CLUSTERS, &clusters, &format!("Learned from {SOURCE}."))
}

/// A trainer that has read all unlabelled text.
pub fn unlabelled_text(workshop: &Workshop) -> Result<Trainer> {
    let mut trainer = Trainer::default();
    for part in PARTS {
        for doc in workshop.documents(&format!("unlabelled/{part}.jsonl.gz"))? {
            trainer.add_document(&doc);
        }
    }
    Ok(trainer)
}
