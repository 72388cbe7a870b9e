//! All texts here are invented.

mod literature;
mod ranker;
mod sections;

use genolit_core::{Document, Evidence, Kind, Link, Mention, Relation, Span, Tokenizer};
use genolit_tokenize::BiomedicalTokenizer;

fn segmented(mut doc: Document) -> Document {
    doc.set_segmentation(BiomedicalTokenizer.segment(&doc)).unwrap();
    doc
}

/// A paper in which words such as `G1` are genes and words such as `D1` diseases.
fn paper(id: &str, text: &str) -> Document {
    let mut doc = segmented(Document::new(id, text));
    let mention = |&token: &Span| {
        let (letter, number) = text[token].split_at_checked(1)?;
        let (kind, prefix) = match (letter, number.parse::<u32>()) {
            ("G", Ok(_)) => (Kind::Gene, "NCBIGene:"),
            ("D", Ok(_)) => (Kind::Disease, "MESH:D"),
            _ => return None,
        };
        let mut mention = Mention::new(token, kind);
        mention.links.push(Link::new([prefix, number].concat()));
        Some(mention)
    };
    doc.set_mentions(doc.tokens().iter().filter_map(mention).collect()).unwrap();
    doc
}

/// Relates the concepts that have these names, at their first mentions.
fn relate(doc: &mut Document, names: [&str; 2], adjust: impl FnOnce(&mut Relation)) {
    let find = |name| doc.concepts().iter().find(|it| it.argument.name == name).unwrap();
    let [subject, object] = names.map(find);
    let evidence = vec![Evidence::new(subject.mentions[0], object.mentions[0])];
    let mut relation =
        Relation::new("Association", subject.argument.clone(), object.argument.clone(), evidence);
    adjust(&mut relation);
    doc.set_relations([doc.relations(), &[relation]].concat()).unwrap();
}
