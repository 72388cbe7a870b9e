//! Writes `files/v3` and `expected/v3`. It is built against the commit that added them, not against
//! this workspace; see the README in the parent directory.

mod corpus;
#[path = "../frozen.rs"]
mod frozen;
#[path = "../outputs.rs"]
mod outputs;

use std::fs;
use std::path::PathBuf;

use genolit::{Model, Schema, relation, syntax};

fn main() {
    let root = PathBuf::from(std::env::args().nth(1).unwrap());
    let parser: syntax::DependencyParser =
        genolit::Models::built_in().load("syntax.model").unwrap();
    let records = corpus::create_records();
    let samples = (10..60).map(|index| corpus::create_sample(index, &records, &parser));
    let corpus = Vec::from_iter(samples.map(|sample| sample.relate_concepts(sample.doc.clone())));
    let trainer = relation::Trainer::new(Schema::infer(&corpus)).pretraining(&corpus[..10]);
    let model = trainer.fit(&corpus, || {}).unwrap().model;
    model
        .save(root.join("files/v3/relations-concepts.model"), "Trained on invented abstracts.")
        .unwrap();

    let fixtures = outputs::Fixtures::open(root.join("files")).with_models("v3");
    let output = fixtures.render_output("relations-concepts");
    fs::write(root.join("expected/v3/relations-concepts.txt"), output).unwrap();
}
