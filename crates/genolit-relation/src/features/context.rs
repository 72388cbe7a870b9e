//! The features of an entity's salience, and of a relation's type, direction and novelty.
//!
//! A feature with a larger value is regularized less. Words get smaller values than structure.

use genolit_maxent::{Feature, Features};

use super::encoder::add_encoded_types;
use crate::candidates::set::{CandidateSet, EntityPair};

/// The maximum number of an entity's mentions, and of a pair's mention pairs, that are read.
const MAX_MENTIONS: usize = 4;
/// The maximum number of a sentence's content words that are read.
const MAX_WORDS: usize = 32;
/// The number of context words on each side of a mention.
const CONTEXT_WORDS: usize = 3;

const WORD_VALUE: f32 = 0.35;
const STRUCTURE_VALUE: f32 = 2.0;

/// Adds the features that predict whether `entity` is an argument of any relation.
pub(crate) fn add_salience_features(set: &CandidateSet, entity: usize, features: &mut Features) {
    add_entity(set, entity, Feature::default(), features);
}

/// Adds the features that predict the relation type of `pair`: its best mention pair, the context
/// of its entities, and the title.
pub(crate) fn add_type_features(set: &CandidateSet, pair: &EntityPair, features: &mut Features) {
    let types = hash_types(set, pair);
    features.add_real("types", types, 2.0 * STRUCTURE_VALUE);
    features.add_real("statements", (types, pair.mention_pairs.len().min(4)), STRUCTURE_VALUE);
    if let Some(&best) = pair.mention_pairs.first() {
        add_mention_pair(set, best, 2.0 * WORD_VALUE, features);
        add_sentence(set, set.mention_pairs[best].sentence, types, WORD_VALUE, features);
    }
    let mention_pairs = set.mention_pairs_of(pair).take(MAX_MENTIONS);
    let score_sum: f32 = mention_pairs.clone().map(|mention_pair| mention_pair.score).sum();
    for mention_pair in mention_pairs {
        let value = 2.0 * STRUCTURE_VALUE * mention_pair.score / score_sum.sqrt().max(f32::EPSILON);
        features.add_real("trend", mention_pair.trend, value);
        features.add_real("trend", (types, mention_pair.trend), value);
    }
    for (position, &entity) in pair.entities.iter().enumerate() {
        add_entity(set, entity, types.with(position), features);
    }
    if set.is_abstract() {
        add_sentence(set, 0, types.with("topic"), WORD_VALUE, features);
    }
    add_encoded_types(set, pair, features);
}

/// Adds the features that predict whether the second entity of `pair` is the subject.
pub(crate) fn add_direction_features(
    set: &CandidateSet,
    pair: &EntityPair,
    relation_type: usize,
    features: &mut Features,
) {
    let Some(&best) = pair.mention_pairs.first() else { return };
    let [left_mention, right_mention] = set.mention_pairs[best].mentions;
    let [left_type, right_type] = set.type_indices(pair);
    // Entities of one type are ordered by frequency, but lexical features follow the text order.
    let sign = if left_type != right_type || left_mention < right_mention { 1.0 } else { -1.0 };
    features.add_real("relation", (relation_type, left_type, right_type), sign * STRUCTURE_VALUE);
    add_mention_pair(set, best, sign, features);
}

/// Adds the features that predict whether `pair` is novel: where it is stated, and in which words.
pub(crate) fn add_novelty_features(set: &CandidateSet, pair: &EntityPair, features: &mut Features) {
    let types = hash_types(set, pair);
    features.add_real("types", types, 2.0 * STRUCTURE_VALUE);
    let [left_mask, right_mask] = pair.entities.map(|entity| set.entities[entity].sentence_mask);
    let shared_mask = left_mask & right_mask;
    let rarer_mask = std::cmp::min_by_key(left_mask, right_mask, |mask| mask.count_ones());
    let stated_mask = if shared_mask == 0 { rarer_mask } else { shared_mask };
    let first_and_last = [stated_mask.trailing_zeros(), stated_mask.ilog2()];
    for repeats in first_and_last.chunk_by(|left, right| left == right) {
        let value = WORD_VALUE * repeats.len() as f32;
        add_sentence(set, repeats[0] as usize, Feature::new("stated"), value, features);
    }
    if set.is_abstract() {
        for (mask_index, mask) in [shared_mask, left_mask, right_mask].into_iter().enumerate() {
            add_positions(set, (mask_index, types), mask, features);
        }
        let type_mask =
            set.entities.iter().fold(0u64, |mask, entity| mask | 1 << (entity.type_index % 64));
        features.add("types in the text", (types, type_mask));
        features.add_real("in title", (left_mask & 1, right_mask & 1), STRUCTURE_VALUE);
        features.add_real("score", (pair.score * 5.0) as usize, STRUCTURE_VALUE);
        add_sections(set, pair, stated_mask, features);
        for (position, &entity) in pair.entities.iter().enumerate() {
            features.add("name", (position, set.words(set.first_mention(entity).tokens.clone())));
        }
    }
}

/// Adds the roles of the sentences in `stated_mask`, and that of the best mention pair of `pair`.
fn add_sections(set: &CandidateSet, pair: &EntityPair, stated_mask: u64, features: &mut Features) {
    let mut section_mask = 0usize;
    for (sentence, section) in set.sections.iter().enumerate() {
        let Some(section) = section.filter(|_| stated_mask >> sentence & 1 == 1) else { continue };
        if section_mask >> section as usize & 1 == 0 {
            features.add_real("stated in section", section.name(), STRUCTURE_VALUE);
        }
        section_mask |= 1 << section as usize;
    }
    let best_section =
        set.best_mention_pair(pair).and_then(|best| *set.sections.get(best.sentence)?);
    if let Some(section) = best_section {
        features.add_real("best stated in section", section.name(), STRUCTURE_VALUE);
    }
}

/// Adds the names of `entity` and their context words. `role` tells the entities of a pair apart.
fn add_entity(set: &CandidateSet, entity: usize, role: Feature, features: &mut Features) {
    let entity = &set.entities[entity];
    let mentions = &entity.mentions[..entity.mentions.len().min(MAX_MENTIONS)];
    let fraction = (mentions.len() as f32).recip();
    let key = role.with(entity.type_index);
    let get_or_default = |word: Option<&Feature>| word.copied().unwrap_or_default();
    features.add("type", key);
    for tokens in mentions.iter().map(|&mention| &set.mentions[mention].tokens) {
        let name = set.words(tokens.clone());
        let before = set.words(tokens.start.saturating_sub(CONTEXT_WORDS)..tokens.start);
        let after = set.words(tokens.end..tokens.end + CONTEXT_WORDS);
        features.add_real("name", (key, name), fraction);
        features.add_real("last word", (key, get_or_default(name.last())), fraction);
        features.add_real("word before", (key, get_or_default(before.last())), fraction.sqrt());
        features.add_real("word after", (key, get_or_default(after.first())), fraction.sqrt());
        for word in before.iter().chain(after) {
            features.add_real("word near", (key, word), fraction.sqrt() / 2.0);
        }
    }
}

/// Adds whether `sentence_mask` includes the title, and the quintiles of the abstract in which its
/// other sentences start and end.
fn add_positions(
    set: &CandidateSet,
    (mask_index, types): (usize, Feature),
    sentence_mask: u64,
    features: &mut Features,
) {
    let get_quintile = |sentence: u32| 1 + 5 * sentence as usize / set.sentences.len();
    let (title, body) = (sentence_mask & 1, sentence_mask & !1);
    let bounds =
        body.checked_ilog2().map(|last| (get_quintile(body.trailing_zeros()), get_quintile(last)));
    let (first, last) = bounds.unwrap_or_default();
    features.add_real("title", (mask_index, title), STRUCTURE_VALUE);
    features.add_real("first", (mask_index, first), STRUCTURE_VALUE);
    features.add_real("last", (mask_index, last), STRUCTURE_VALUE);
    features.add_real(
        "sentences",
        (mask_index, sentence_mask.count_ones().min(5)),
        STRUCTURE_VALUE,
    );
    features.add("title", (mask_index, title, types));
    features.add("last", (mask_index, last, types));
    features.add("from to", (mask_index, title, first, last));
}

fn hash_types(set: &CandidateSet, pair: &EntityPair) -> Feature {
    Feature::new("types").with(&set.type_indices(pair)[..])
}

/// Adds the lexical features of the mention pair at `index`, with their values multiplied by `scale`.
pub(crate) fn add_mention_pair(
    set: &CandidateSet,
    index: usize,
    scale: f32,
    features: &mut Features,
) {
    for &(feature, value) in set.lexical_features[index].entries() {
        features.add_real("", feature, value * scale);
    }
}

fn add_sentence(
    set: &CandidateSet,
    sentence: usize,
    role: Feature,
    value: f32,
    features: &mut Features,
) {
    for word in set.content_words(sentence).take(MAX_WORDS) {
        features.add_real("word", (role, word), value);
    }
}
