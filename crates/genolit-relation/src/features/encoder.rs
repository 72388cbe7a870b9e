//! The pair encoder: the features that it reads besides the lexical ones, and the use of its odds.

use genolit_deppath::{Graph, Role};
use genolit_learn::embedding_bag::EmbeddingBag;
use genolit_maxent::{Features, logit, sigmoid};

use crate::candidates::set::{CandidateSet, EntityPair, MentionPair};

/// The encoder's weight in a mention pair's log odds. The lexical classifier has the rest.
const ENCODER_WEIGHT: f32 = 0.5;
/// The minimum score of a mention pair that has a ratio; BioRED relates 92% of such pairs. The corpora
/// have few sentences in which the number alone states the relation: "the odds ratio for A in X was 1.5".
const MIN_RATIO_SCORE: f32 = 0.9;
/// The maximum number of a path's words whose modifiers are read.
const MAX_PATH_WORDS: usize = 8;
/// The value of the features that give the types of a pair and of the pairs beside it.
const TYPE_VALUE: f32 = 12.0;

/// Adds the names of the two mentions of `pair`, and the words that give the relation its sign.
pub(super) fn add_encoder_features(
    set: &CandidateSet,
    graph: &mut Graph,
    pair: &MentionPair,
    features: &mut Features,
) {
    let mentions = pair.mentions.map(|mention| &set.mentions[mention]);
    let types = (mentions[0].type_index, mentions[1].type_index);
    features.add("trend for", (types, pair.trend));
    for mention in mentions {
        let name = set.words(mention.tokens.clone());
        features.add("name of", (mention.type_index, name));
        features.add("last word of", (mention.type_index, &name[name.len().saturating_sub(1)..]));
    }
    let Some(path) = graph.path(mentions[0].span, mentions[1].span) else { return };
    let (graph, tree, steps) = (path.graph(), path.graph().tree(), path.steps());
    let Some((first, last)) = steps.first().zip(steps.last()) else { return };
    let inner_words = path.inner_words().take(MAX_PATH_WORDS);
    for word in inner_words.clone() {
        features.add("word on path for", (types, graph.stem(word)));
    }
    for word in inner_words.chain([first.from, last.to]) {
        for &child in tree.children(word).iter().take(MAX_PATH_WORDS) {
            use Role::{Adjective, Adverb, AdverbialNoun, Compound, Negation};
            let is_modifier = matches!(
                tree[child].role,
                Adjective | Adverb | AdverbialNoun | Compound | Negation
            );
            if is_modifier && !graph.is_in_mention(child) {
                features.add("modifier on path", graph.stem(child));
            }
        }
    }
}

/// Sets the type odds of the scored mention pairs of `set`, and averages them into their scores.
pub(crate) fn apply_encoder(encoder: &EmbeddingBag, set: &mut CandidateSet) {
    set.type_odds.clear();
    for (index, mention_pair) in set.mention_pairs.iter_mut().enumerate() {
        let start = set.type_odds.len();
        let parts = [&set.lexical_features[index], &set.encoder_features[index]];
        encoder.append_odds(parts, &mut set.type_odds);
        let log_odds = set.type_odds[start..].iter().sum::<f32>().ln();
        mention_pair.score =
            sigmoid(ENCODER_WEIGHT * log_odds + (1.0 - ENCODER_WEIGHT) * logit(mention_pair.score));
        if mention_pair.has_ratio {
            mention_pair.score = mention_pair.score.max(MIN_RATIO_SCORE);
        }
    }
    set.sort_mention_pairs();
}

/// Returns the encoder's odds that `pair` is related, summed over its mention pairs.
pub(crate) fn sum_odds(set: &CandidateSet, pair: &EntityPair) -> f32 {
    pair.mention_pairs.iter().flat_map(|&index| set.get_type_odds(index)).sum()
}

/// Adds the encoder's probability of each relation type for `pair`, and for the related pairs in
/// which another entity replaces one of its two.
pub(super) fn add_encoded_types(set: &CandidateSet, pair: &EntityPair, features: &mut Features) {
    if set.type_odds.is_empty() {
        return;
    }
    let type_count = set.get_type_odds(0).len();
    let add_probabilities = |pair: &EntityPair, weight: f32, sums: &mut [f32]| {
        let factor = weight / sum_odds(set, pair);
        for &index in &pair.mention_pairs {
            let odds = set.get_type_odds(index);
            sums.iter_mut().zip(odds).for_each(|(sum, odds)| *sum += factor * odds);
        }
    };
    let mut sums = vec![0.0; type_count];
    add_probabilities(pair, 1.0, &mut sums);
    for (relation_type, &probability) in sums.iter().enumerate() {
        features.add_real("encoded type", relation_type, TYPE_VALUE * 2.0 * probability.sqrt());
    }
    sums.fill(0.0);
    for [entity, counterpart] in [pair.entities, [pair.entities[1], pair.entities[0]]] {
        let own = &set.entities[entity];
        for (third, peer) in set.entities.iter().enumerate().filter(|entry| entry.0 != entity) {
            if (peer.type_index == own.type_index || own.gene == Some(third))
                && let Some(index) = set.find_pair(third, counterpart)
            {
                add_probabilities(&set.pairs[index], set.pairs[index].score.powi(2), &mut sums);
            }
        }
    }
    let total = sums.iter().sum::<f32>().max(1.0);
    for (relation_type, sum) in sums.into_iter().enumerate() {
        let key = (relation_type, pair.mention_pairs.is_empty());
        features.add_real("encoded type of neighbors", key, TYPE_VALUE * sum / total);
    }
}
