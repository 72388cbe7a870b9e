//! Counts the stances that sentences take to a corpus's relations, by relation type.
//!
//! ```text
//! cargo run --release -p genolit-examples --example stances -- snpphena/train.pubtator [--tokens-only]
//! ```
//!
//! Each pair of a relation's evidence that lies in one sentence counts once. `--tokens-only` leaves
//! the sentences unparsed.

use std::collections::BTreeMap;

use anyhow::Context;
use genolit::claim::Claims;
use genolit::deppath::Tree;
use genolit::{Pipeline, formats};

fn main() -> anyhow::Result<()> {
    let (flags, paths): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|arg| arg == "--tokens-only");
    let corpus = paths.first().context("usage: stances CORPUS [--tokens-only]")?;
    let pipeline = Pipeline::pretrained()?;
    let parser = pipeline.parser.filter(|_| flags.is_empty());

    let (mut tree, mut claims) = (Tree::default(), Claims::new());
    let mut counts: BTreeMap<String, BTreeMap<String, u32>> = BTreeMap::new();
    for mut doc in formats::read_all(corpus)? {
        doc.set_segmentation(pipeline.tokenizer.segment(&doc))?;
        for sentence in 0..doc.sentences().len() {
            if let Some(parser) = &parser {
                doc.set_parse(sentence, parser.parse(&doc, &doc.sentences()[sentence]))?;
            }
            tree.load(&doc, sentence);
            claims.load(&tree, doc.mentions());
            for relation in doc.relations() {
                for pair in &relation.evidence {
                    let spans = [pair.subject, pair.object].map(|at| doc.mentions()[at].span);
                    if spans.iter().all(|&span| doc.sentence_at(span) == Some(sentence)) {
                        let stance = format!("{:?}", claims.stance(spans[0], spans[1]));
                        let row = counts.entry(relation.label.to_string()).or_default();
                        *row.entry(stance).or_default() += 1;
                    }
                }
            }
        }
    }
    for (label, stances) in counts {
        println!("{label}: {stances:?}");
    }
    Ok(())
}
