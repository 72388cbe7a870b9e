//! Predicts whether a paper is about humans, mice or rats from its other words. The classifier is
//! trained on unlabelled papers that name one of them, with that name hidden, so it also serves
//! papers that name none.
//!
//! The features are append-only, since stored models read them: see [`crate::features`].

use genolit_core::{Document, Kind, Mention};
use genolit_lexicon::Case;
use genolit_maxent::Features;
use rustc_hash::FxHashSet;

use crate::ids::{HUMAN, MOUSE, RAT};
use crate::text::spans::get_text;
use crate::text::stems::{StemSet, stem_word};

/// The taxon of each class.
pub(crate) const TOPIC_TAXA: [u32; 3] = [HUMAN, MOUSE, RAT];
/// The Euclidean norm of a document's bag of words, unless it is very short.
const BAG_OF_WORDS_NORM: f32 = 4.0;

/// Adds the `stems` of `doc` that are not those of a species among `mentions`, and the letter case
/// of its gene symbols.
pub(crate) fn add_topic_features(
    doc: &Document,
    stems: &StemSet,
    mentions: &[Mention],
    out: &mut Features,
) {
    let select =
        |kind| mentions.iter().filter(move |it| it.is(kind)).map(|it| get_text(doc, it.span));
    let hidden = FxHashSet::from_iter(select(Kind::Species).map(stem_word));
    let weight =
        BAG_OF_WORDS_NORM / (stems.ordered.len() as f32).sqrt().max(BAG_OF_WORDS_NORM * 3.0);
    for stem in stems.ordered.iter().filter(|stem| !hidden.contains(stem)) {
        out.add_real("word", stem, weight);
    }
    let mut symbols = Vec::from_iter(select(Kind::Gene).filter(|name| !name.contains(' ')));
    symbols.sort_unstable();
    symbols.dedup();
    let weight = 1.0 / (symbols.len() as f32).sqrt();
    for symbol in symbols {
        let has_digit = symbol.bytes().any(|byte| byte.is_ascii_digit());
        out.add_real("symbol", (Case::of(symbol) as u8, has_digit), weight);
    }
}
