//! Prints a sentence's phrases, and the path and features of each pair of its mentions.
//!
//! ```text
//! cargo run --release -p genolit-examples --example paths -- "Mutations in MLH1 cause Lynch syndrome."
//! cargo run --release -p genolit-examples --example paths -- --dot "MLH1 causes cancer." | dot -Tsvg > graph.svg
//! ```

use genolit::deppath::{Graph, Groups, Terms};
use genolit::maxent::Features;
use genolit::{Document, Pipeline};

const SENTENCE: &str = "The association of MLH1 with Lynch syndrome is confirmed.";
const TERMS: [&str; 4] = ["associate", "cause", "link", "predispose"];

fn main() -> anyhow::Result<()> {
    let (flags, text): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|arg| arg == "--dot");
    let mut pipeline = Pipeline::pretrained()?;
    pipeline.parse_all = true;
    let doc = pipeline.run(if text.is_empty() { SENTENCE.to_owned() } else { text.join(" ") })?;

    let terms: Terms = TERMS.into_iter().collect();
    let mut graph = Graph::new();
    for sentence in 0..doc.sentences().len() {
        graph.load(&doc, sentence, doc.mentions());
        graph.mark_terms(&terms);
        if flags.is_empty() {
            println!("{}", graph.phrases().clone().to_brackets(graph.tree()));
            print_pairs(&doc, &mut graph);
        } else {
            print!("{}", graph.to_dot());
        }
    }
    Ok(())
}

fn print_pairs(doc: &Document, graph: &mut Graph) {
    let mut features = Features::named();
    for (index, from) in doc.mentions().iter().enumerate() {
        for to in &doc.mentions()[index + 1..] {
            let Some(path) = graph.path(from.span, to.span) else { continue };
            println!("\n{} {path} {}", &doc.text()[from.span], &doc.text()[to.span]);
            features.clear();
            graph.add_features(from, to, Groups::ALL, &mut features);
            features.names().iter().for_each(|name| println!("  {name}"));
        }
    }
}
