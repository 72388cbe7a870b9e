//! Scores of invented documents, each small enough to count by hand.

use genolit_core::{Assertion, Document};
use genolit_eval::{Counts, Level, MistakeKind, align, folds, ids, mentions, relations};
use genolit_formats::{ReadOptions, Reader};

const TEXT: &str = "1|t|ABC1 R5P causes gout.\n1|a|DEF2 and ulcers in mice.\n";

/// The document with these annotations, whose columns are separated by spaces. A mention is given
/// by its text alone.
fn annotated(lines: &[&str]) -> [Document; 1] {
    let plain = "ABC1 R5P causes gout. DEF2 and ulcers in mice.";
    let mut file = TEXT.to_owned();
    for line in lines {
        let first = line.split(' ').next().unwrap();
        let offsets = plain.find(first).map(|start| format!("{start}\t{}\t", start + first.len()));
        file += &format!("1\t{}{}\n", offsets.unwrap_or_default(), line.replace(' ', "\t"));
    }
    let mut reader = Reader::new("", std::io::Cursor::new(file), ReadOptions::default()).unwrap();
    let doc = reader.next().unwrap().unwrap();
    assert_eq!(reader.take_warnings(), []);
    [doc]
}

fn counts(right: usize, spurious: usize, missed: usize) -> Counts {
    Counts { right, spurious, missed }
}

fn gold() -> [Document; 1] {
    annotated(&[
        "ABC1 GeneOrGeneProduct 1",
        "R5P SequenceVariant rs99",
        "gout DiseaseOrPhenotypicFeature D000001",
        "DEF2 GeneOrGeneProduct 2(Tax:10090)",
        "ulcers DiseaseOrPhenotypicFeature D000002",
        "Association 1 D000001 Novel",
        "Positive_Correlation D000001 rs99 Novel",
    ])
}

fn found() -> [Document; 1] {
    annotated(&[
        "ABC1 Gene NCBIGene:1",
        "R5P Variant ABC1:p.Arg5Pro",
        "gout Disease MESH:D000001",
        "DEF2 GeneFamily NCBIGene:2",
        "ulcer Disease MONDO:1",
        "mice Species NCBITaxon:10090",
        "Association MESH:D000001 NCBIGene:1 No",
        "Association ABC1:p.Arg5Pro MESH:D000001 Novel",
        "Association NCBIGene:2 MONDO:1",
        "Bind NCBIGene:1 NCBIGene:2",
    ])
}

#[test]
fn mentions_match_across_label_sets() {
    let scores = mentions(&gold(), &found());
    assert_eq!(scores.by_type["GeneOrGeneProduct"], counts(2, 0, 0));
    assert_eq!((scores.total(), scores.unscored), (counts(4, 1, 1), 1));
    let mistakes: Vec<_> = scores.mistakes.iter().map(|one| (one.kind, &*one.what)).collect();
    assert_eq!(mistakes, [(MistakeKind::Spurious, "ulcer"), (MistakeKind::Missed, "ulcers")]);
}

#[test]
fn labels_of_one_kind_stay_apart_for_a_model_that_uses_them() {
    let gold = annotated(&["R5P ProteinMutation -", "DEF2 DNAMutation -"]);
    let confused = annotated(&["R5P DNAMutation -", "DEF2 DNAMutation -"]);
    assert_eq!(mentions(&gold, &confused).total(), counts(1, 1, 1));
    let coarse = annotated(&["R5P Variant -", "DEF2 Variant -"]);
    assert_eq!(mentions(&gold, &coarse).by_type["Variant"], counts(2, 0, 0));
}

#[test]
fn ids_match_bare_prefixed_or_equivalent() {
    let scores = ids(&gold(), &found());
    assert_eq!(scores.by_type["GeneOrGeneProduct"], counts(2, 0, 0));
    assert_eq!(scores.by_type["DiseaseOrPhenotypicFeature"], counts(1, 0, 1));

    let [mut doc] = found();
    let mut linked = doc.take_mentions();
    linked[4].links[0].equivalents.push("MESH:D000002".into());
    doc.set_mentions(linked).unwrap();
    assert_eq!(ids(&gold(), &[doc]).by_type["DiseaseOrPhenotypicFeature"], counts(2, 0, 0));
}

#[test]
fn concept_pairs_are_scored_with_their_baselines() {
    let scores = relations(&gold(), &found());
    assert_eq!(scores.level, Level::Concepts);
    assert_eq!((scores.pairs.total(), scores.pairs.unscored), (counts(2, 1, 0), 1));
    assert_eq!(scores.typed.total(), counts(1, 2, 1));
    assert_eq!(scores.with_novelty, Some(counts(0, 3, 2)));
    assert_eq!((scores.candidates, scores.always_yes), (6, counts(2, 4, 0)));
    assert_eq!(scores.same_sentence, counts(2, 1, 0));
}

#[test]
fn a_missed_mention_lowers_recall_but_not_the_correlation() {
    let found =
        annotated(&["ABC1 Gene 1", "gout Disease D000001", "DEF2 Gene 2", "Association 1 D000001"]);
    let scores = relations(&gold(), &found);
    assert_eq!((scores.pairs.total().recall(), scores.candidates), (0.5, 2));
    assert_eq!((scores.mcc(), scores.baseline_mcc(scores.always_yes)), (1.0, 0.0));
}

#[test]
fn denials_are_not_relations() {
    let marked = ["ABC1 Gene T1", "gout Disease T2", "DEF2 Gene T3", "ulcers Disease T4"];
    let with = |relations: [&str; 2]| annotated(&[&marked[..], &relations].concat());
    let gold = with(["Association T1 T2", "No_Association T3 T4"]);
    let [mut doc] = with(["Association T2 T1", "Association T3 T4"]);
    let scores = relations(&gold, &[doc.clone()]);
    assert_eq!((scores.level, scores.pairs.total()), (Level::Mentions, counts(1, 1, 0)));

    let mut denied = doc.relations().to_vec();
    denied[1].assertion = Assertion::Negated;
    doc.set_relations(denied).unwrap();
    let scores = relations(&gold, &[doc]);
    assert_eq!(scores.mcc(), 1.0);
    assert_eq!(scores.typed.by_type["No_Association"], counts(1, 0, 0));
    assert!(ids(&gold, &gold).by_type.is_empty());
}

#[test]
fn annotations_follow_their_words_into_other_spacing() {
    let gold = Document::new("1", "\u{a0}ABC1  R5P causes\r\ngout.DEF2 and ulcers in mice.");
    let aligned = align(&found()[0], &gold).unwrap();
    let texts: Vec<_> = aligned.mentions().iter().map(|one| &gold.text()[one.span]).collect();
    assert_eq!(texts, ["ABC1", "R5P", "gout", "DEF2", "ulcer", "mice"]);
    assert_eq!(align(&found()[0], &Document::new("1", "ABC1")), None);
}

#[test]
fn folds_are_even_seeded_and_independent_of_order() {
    let keys: Vec<String> = (0..23).map(|number| number.to_string()).collect();
    let deal = |seed| folds(keys.iter().map(String::as_str), 5, seed);
    let sizes: Vec<_> =
        (0..5).map(|fold| deal(1).iter().filter(|&&one| one == fold).count()).collect();
    assert_eq!(sizes, [5, 5, 5, 4, 4]);
    assert_ne!(deal(1), deal(2));
    assert!(folds(keys.iter().rev().map(String::as_str), 5, 1).iter().rev().eq(&deal(1)));
}
