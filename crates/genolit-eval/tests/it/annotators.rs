//! Agreement and merging of invented annotations.

use genolit_core::{Assertion, Document, Evidence, Link, Mention, Relation, Span};
use genolit_eval::{Boundaries, MergeRules, agreement, merge};

fn annotated(spans: &[Span]) -> [Document; 1] {
    let mut doc = Document::new("1", "x".repeat(20));
    doc.set_mentions(spans.iter().map(|&span| Mention::new(span, "Any")).collect()).unwrap();
    [doc]
}

/// The size of the largest pairing of overlapping spans.
fn most_pairs(ours: &[Span], theirs: &[Span]) -> usize {
    let Some((own, rest)) = ours.split_first() else { return 0 };
    let with = |at: usize| 1 + most_pairs(rest, &[&theirs[..at], &theirs[at + 1..]].concat());
    let partners = (0..theirs.len()).filter(|&at| theirs[at].overlaps(*own));
    partners.map(with).fold(most_pairs(rest, theirs), usize::max)
}

#[test]
fn relaxed_agreement_pairs_as_many_as_can_be_paired() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3000 {
        let [ours, theirs] = [(); 2].map(|()| {
            let starts: Vec<_> = (0..rng.usize(..6)).map(|_| rng.usize(..14)).collect();
            let mut spans =
                Vec::from_iter(starts.iter().map(|&at| Span::new(at, at + rng.usize(1..6))));
            spans.sort();
            spans.dedup();
            spans
        });
        let only = |own: &[Span], other: &[Span]| {
            Vec::from_iter(own.iter().copied().filter(|it| !other.contains(it)))
        };
        let exact = ours.len() - only(&ours, &theirs).len();
        let paired = exact + most_pairs(&only(&ours, &theirs), &only(&theirs, &ours));

        let (first, second) = (annotated(&ours), annotated(&theirs));
        let agreed = |boundaries| agreement(&first, &second, boundaries).mentions.total().right;
        assert_eq!((agreed(Boundaries::Strict), agreed(Boundaries::Relaxed)), (exact, paired));
        let merged = merge(&first, &second, &MergeRules::default()).documents;
        assert_eq!(merged[0].mentions().len(), ours.len() + theirs.len() - paired);
    }
}

#[test]
fn merging_keeps_what_each_relation_says() {
    let mut doc = Document::new("1", "BRCA1/2 gout");
    let mention = |span, label, ids: &[&str]| {
        let mut mention = Mention::new(span, label);
        mention.links = ids.iter().copied().map(Link::new).collect();
        mention
    };
    let genes = mention(Span::new(0, 7), "Gene", &["672", "675"]);
    doc.set_mentions(vec![genes, mention(Span::new(8, 12), "Disease", &["D1"])]).unwrap();
    let relation = |(gene, assertion)| {
        let [gene, disease] = [gene, 2].map(|at: usize| doc.concepts()[at].argument.clone());
        let mut relation = Relation::new("Association", gene, disease, vec![Evidence::new(0, 1)]);
        (relation.assertion, relation.novel) = (assertion, Some(true));
        relation
    };
    let stands = [(0, Assertion::Hedged), (1, Assertion::Affirmed), (1, Assertion::Negated)];
    let relations = stands.map(relation).to_vec();
    doc.set_relations(relations.clone()).unwrap();

    let copies = [doc];
    let merged = merge(&copies, &copies, &MergeRules::default()).documents;
    assert_eq!(merged[0].relations(), relations);
}
