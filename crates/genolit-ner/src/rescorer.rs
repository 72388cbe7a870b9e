//! The features of whole spans. Stored models hold their hashes: add templates, but change none.

use std::ops::Range;

use genolit_maxent::{Feature, Features};

use crate::evidence::{Evidence, LongForm, Rivals};
use crate::names;
use crate::reading::{CELL_LINE_SLOT, Reading};
use crate::tagger::Candidate;
use crate::word::Word;

/// Longer spans count as this long.
const MAX_LENGTH: usize = 6;

/// Adds the features by which a candidate is judged.
pub(crate) fn add_candidate(
    reading: &Reading,
    evidence: &Evidence,
    index: usize,
    features: &mut Features,
) {
    let Candidate { ref tokens, label, probability } = evidence.candidates[index];
    let support = &evidence.on[index];
    let words = &reading.words[tokens.clone()];
    let mut add_odds = |name: &str, probability| {
        let odds = log_odds(probability);
        features.add_real(name, (), odds);
        features.add_real(name, label, odds / 4.0);
    };
    add_odds("own", probability);
    add_odds("best", support.best);
    add_odds("pooled", support.pooled);

    let repeats = (support.repeats + 1.5).log2().min(3.0) as u8;
    features.add("label", label);
    features.add("own and outer", (step(probability), step(support.rivals.outer)));
    features.add_real("own by repeats", repeats, log_odds(probability) / 2.0);
    if repeats > 0 {
        features.add("repeats", (label, repeats));
        features.add_real("elsewhere", repeats, log_odds(support.elsewhere) / 2.0);
    }
    add_rivals("rivals", support.rivals, features);
    add_rivals("pooled rivals", support.pooled_rivals, features);
    if let Some(LongForm { whole, alike, unlike }) = support.long_form {
        features.add("abbreviation", label);
        features.add_real("whole long form", (), log_odds(whole));
        features.add("long form steps", (step(whole) / 2, step(alike) / 2));
        features.add_real("long form", (), log_odds(alike));
        features.add_real("long form's rivals", (), unlike);
        features.add_real("abbreviation's own", (), log_odds(support.pooled));
    }
    if let Some((pooled, is_exact)) = support.short_form {
        features.add("definition", is_exact);
        features.add_real("short form", is_exact, log_odds(pooled));
    }
    let shape = shape(words);
    features.add_real("neighbours alike", (), support.neighbours.0);
    features.add_real("neighbours unlike", (), support.neighbours.1);
    features.add_real("share", label, evidence.shares[label]);
    features.add("length", (label, words.len().min(MAX_LENGTH)));
    features.add("shape", (label, shape));
    features.add("balanced", is_balanced(reading.text(tokens)));
    if let Some(form) = reading.variant_at(tokens) {
        features.add("variant", label);
        features.add("variant form", (label, form));
    }
    add_wording(reading, tokens, label, features);
    add_surroundings(reading, tokens, label, features);
    if reading.has_gazetteer {
        add_gazetteer_evidence(reading, tokens, label, features);
    }
}

/// Adds the features by which a mention's subtype is chosen. None depends on the words around it,
/// so a name gets the same subtype throughout a document.
pub(crate) fn add_subtype(reading: &Reading, tokens: &Range<usize>, features: &mut Features) {
    let long = reading.short_form_at(tokens.start).filter(|short| short.tokens == *tokens);
    for (form, tokens) in [tokens].into_iter().chain(long.map(|short| &short.long)).enumerate() {
        let (words, text) = (&reading.words[tokens.clone()], reading.text(tokens));
        add_wording(reading, tokens, form, features);
        features.add("shape", (form, shape(words)));
        features.add("plural", (form, text.ends_with('s'), words[words.len() - 1].shape));
        features.add("numbered", (form, text.bytes().any(|byte| byte.is_ascii_digit())));
        features.add("ending", (form, words[words.len() - 1].ending));
        words.iter().take(MAX_LENGTH).for_each(|word| features.add("stem", (form, word.stem)));
    }
}

fn add_rivals(name: &str, rivals: Rivals, features: &mut Features) {
    let Rivals { same_span, outer, inner, crossing } = rivals;
    for (kind, probability) in [same_span, outer, inner, crossing].into_iter().enumerate() {
        if probability > 0.0 {
            features.add_real(name, kind, 2.0 * probability.min(1.0));
        }
    }
}

fn add_wording(reading: &Reading, tokens: &Range<usize>, key: usize, features: &mut Features) {
    let (first, last) = (tokens.start, tokens.end - 1);
    features.add("name", (key, names::key(&reading.words[tokens.clone()])));
    features.add("first word", (key, reading.words[first].lower));
    features.add("last word", (key, reading.words[last].lower));
    features.add("last class", (key, reading.words[last].medium));
    let known = reading.name_at(tokens).cloned().unwrap_or_default();
    features.add("known", (key, known.classes.bits(), first == last));
    features.add("known case", (key, known.same_case.bits(), known.studied, known.is_plural));
    features.add("marks", (key, reading.marks[first].signature(), reading.marks[last].signature()));
}

fn add_gazetteer_evidence(
    reading: &Reading,
    tokens: &Range<usize>,
    label: usize,
    features: &mut Features,
) {
    let lexicon_classes = reading.name_at(tokens).map_or(0, |name| name.classes.bits());
    let gazetteer_classes = reading.get_gazetteer_classes(tokens).0;
    let is_known = lexicon_classes != 0 || gazetteer_classes != 0;
    features.add("gazetteer classes", (label, gazetteer_classes, lexicon_classes != 0));
    if reading.marks[tokens.end - 1].places[CELL_LINE_SLOT] != 0 {
        let next_word = reading.words.get(tokens.end).map_or_default(|word| word.lower);
        features.add("cell line before word", (label, next_word));
    }
    features.add("known length", (label, is_known, tokens.len().min(MAX_LENGTH)));
    if let Some(short) = reading.short_form_at(tokens.start).filter(|x| x.tokens == *tokens) {
        let lexicon_classes = reading.name_at(&short.long).map_or(0, |name| name.classes.bits());
        let head_index = reading.find_head(&short.long);
        let head = &reading.words[head_index];
        features.add("long form head", (label, head.lower));
        features.add(
            "long form head profile",
            (label, head.entry.profile.get_class_fractions(), head_index + 1 == short.long.end),
        );
        features.add("long form lexicon classes", (label, lexicon_classes));
        features.add("long form classes", (label, reading.get_gazetteer_classes(&short.long).0));
    } else if let [word] = &reading.words[tokens.clone()]
        && word.entry.sense.0 != 0
    {
        features.add("sense class", (label, word.entry.sense.get_class()));
        features.add("sense cluster", (label, word.entry.sense.get_cluster()));
    }
}

fn add_surroundings(
    reading: &Reading,
    tokens: &Range<usize>,
    label: usize,
    features: &mut Features,
) {
    let word = |at: usize| reading.words.get(at).map(|word| word.lower).unwrap_or_default();
    let before = word(tokens.start.wrapping_sub(1));
    features.add("before", (label, before, reading.pieces.is_attached(tokens.start)));
    features.add("after", (label, word(tokens.end), reading.pieces.is_attached(tokens.end)));
}

fn shape(words: &[Word]) -> Feature {
    words.iter().take(MAX_LENGTH).fold(Feature::default(), |all, word| all.with(word.shape))
}

fn is_balanced(text: &str) -> bool {
    let depth = text.bytes().try_fold(0usize, |depth, byte| match byte {
        b'(' | b'[' => Some(depth + 1),
        b')' | b']' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}

/// Stored models depend on this margin, so it is not `genolit_maxent::logit`, which clamps.
fn log_odds(probability: f32) -> f32 {
    const MARGIN: f32 = 0.003;
    let probability = probability.min(1.0);
    ((probability + MARGIN) / (1.0 + MARGIN - probability)).ln()
}

/// Which of a few ranges a probability is in. Zero has its own.
fn step(probability: f32) -> usize {
    [0.0, 0.1, 0.3, 0.5, 0.7, 0.9].iter().filter(|&&limit| probability > limit).count()
}
