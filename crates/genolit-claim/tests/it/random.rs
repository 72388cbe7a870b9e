//! Properties that hold for any text and parse, however senseless.

use fastrand::Rng;
use genolit_claim::Stance;
use genolit_core::{Document, Parse, Span, Word};

use crate::Example;

const WORDS: &str = "G1 G2 rs1 D1 D2 ( ) [ ] , ; and but not no neither whether may was for with \
    associated respectively OR CI P = < 1.5 0.01 1.2-1.9 x 10 ⁻ ^ − β % e odds ratio";

fn random_parse(rng: &mut Rng, length: usize) -> Parse {
    let word = |index: usize| Word {
        tag: rng.choice(["NN", "VBZ", "VBN"]).unwrap().into(),
        head: rng.choice(index + 1..length),
        dependency: rng.choice(["conj", "relcl", "advcl", "neg", "aux", "nsubj"]).unwrap().into(),
        ..Word::default()
    };
    Parse::new((0..length).map(word).collect()).unwrap()
}

#[test]
fn answers_are_symmetric_and_well_formed() {
    let (mut rng, words) = (Rng::with_seed(1), WORDS.split_whitespace().collect::<Vec<_>>());
    for _ in 0..5000 {
        let pieces = (0..rng.usize(..25))
            .flat_map(|_| [*rng.choice(&words).unwrap(), if rng.u8(..5) == 0 { "" } else { " " }]);
        let mut doc = Document::new("test", pieces.collect::<String>());
        doc.set_segmentation(genolit_tokenize::segment(doc.text())).unwrap();
        if let Some(sentence) = doc.sentences().first().filter(|_| rng.bool()) {
            doc.set_parse(0, random_parse(&mut rng, sentence.tokens.len())).unwrap();
        }
        let Example { doc, claims, .. } = Example::of(doc);
        for pair in doc.mentions().windows(2) {
            let (one, other) = (pair[0].span, pair[1].span);
            assert_eq!(claims.stance(one, other), claims.stance(other, one));
            let found = claims.statistics(one, other).unwrap_or_default();
            assert!(found.p_value.is_none_or(|p| (0.0..=1.0).contains(&p)), "{}", doc.text());
            assert!(found.ci.is_none_or(|[low, high]| low <= high), "{}", doc.text());
        }
        assert_eq!(claims.stance_on(Span::new(0, 0)), Stance::Unpaired);
    }
}

#[test]
fn a_huge_sentence_is_read_in_linear_time() {
    let example = Example::unparsed(&"G1 was linked to D1 (OR 1.5) but not D2 and ".repeat(10_000));
    let [gene, granted, denied] = [0, 1, 2].map(|at| example.doc.mentions()[at].span);
    assert_eq!(example.claims.stance(gene, denied), Stance::Negated);
    assert_eq!(example.claims.statistics(gene, granted).unwrap().odds_ratio, Some(1.5));
}
