//! Tests through the public API. Every text is invented.

mod assertions;
mod claims;
mod concepts;
mod labels;
mod mentions;
mod patterns;
mod reviews;
mod robustness;
mod triggers;

use genolit_core::{Document, Evidence, Kind, Link, Mention, Parse, Relation, Schema, Span, Word};
use genolit_relation::{RelationModel, Trainer};

/// Builds a segmented document whose mentions are placeholders: `G1` is a gene, `V1` a variant and `D1` a disease.
fn build_document(id: &str, text: &str) -> Document {
    let mut document = Document::new(id, text);
    document.set_segmentation(genolit_tokenize::segment(text)).unwrap();
    let build_mention = |&span: &Span| {
        let word = &text[span];
        let kind = match word.trim_end_matches(|character: char| character.is_ascii_digit()) {
            "G" => Kind::Gene,
            "V" => Kind::Variant,
            "D" => Kind::Disease,
            _ => return None,
        };
        let mut mention = Mention::new(span, kind);
        mention.links.push(Link::new(word));
        Some(mention)
    };
    document.set_mentions(document.tokens().iter().filter_map(build_mention).collect()).unwrap();
    document
}

/// Builds one parsed sentence from `words` written as `text:tag:head:dependency`, with heads counted from 1.
fn build_parsed(words: &str) -> Document {
    let fields: Vec<Vec<_>> =
        words.split_whitespace().map(|word| word.split(':').collect()).collect();
    let mut document =
        build_document("parsed", &Vec::from_iter(fields.iter().map(|word| word[0])).join(" "));
    let build_word = |fields: &Vec<&str>| Word {
        tag: fields[1].into(),
        lemma: fields[0].into(),
        head: fields[2].parse::<usize>().unwrap().checked_sub(1),
        dependency: fields[3].into(),
    };
    document.set_parse(0, Parse::new(fields.iter().map(build_word).collect()).unwrap()).unwrap();
    document
}

/// Adds `relations`, given as subject, type and object, with all their mention pairs as evidence.
fn annotate_relations(mut document: Document, relations: &[[&str; 3]]) -> Document {
    let concepts = document.concepts();
    let find_concept =
        |id: &str| concepts.iter().find(|concept| concept.argument.id == id).unwrap();
    let build_relation = |&[subject, label, object]: &[&str; 3]| {
        let (subject, object) = (find_concept(subject), find_concept(object));
        let pair_with_objects =
            |&left: &usize| object.mentions.iter().map(move |&right| Evidence::new(left, right));
        let evidence = subject.mentions.iter().flat_map(pair_with_objects).collect();
        Relation::new(label, subject.argument.clone(), object.argument.clone(), evidence)
    };
    document.set_relations(relations.iter().map(build_relation).collect()).unwrap();
    document
}

fn train_model(corpus: &[Document]) -> RelationModel {
    Trainer::new(Schema::infer(corpus)).fit(corpus, || {}).unwrap().model
}

/// Formats each of `relations` as "subject type object assertion".
fn summarize_relations(relations: &[Relation]) -> Vec<String> {
    let format_relation = |Relation { subject, label, object, assertion, .. }: &Relation| {
        format!("{} {label} {} {}", subject.id, object.id, assertion.name())
    };
    relations.iter().map(format_relation).collect()
}
