//! The candidates of one window: its entities, their pairs, and the mention pairs of each.

use std::cmp::Reverse;
use std::ops::Range;

use genolit_claim::Stance;
use genolit_core::{Document, Section};
use genolit_deppath::append_word_hashes;
use genolit_maxent::{Feature, Features};

use super::concept_index::ConceptMention;
use super::pairing::Level;
use super::types::TypeTable;
use super::windows::Window;

/// An entity with this many mentions, or with one in the title, is a topic of the paper.
const MIN_TOPIC_MENTIONS: usize = 3;
/// A token of at least this many bytes is a content word.
const MIN_CONTENT_WORD_BYTES: usize = 4;
/// These count as content words too, because they mark the paper's own findings.
const FIRST_PERSON_WORDS: [Feature; 2] = [Feature::new("we"), Feature::new("our")];

/// A possible argument of a relation: a concept or a single mention, by the model's [`Level`].
#[derive(Clone, Debug)]
pub(crate) struct Entity {
    /// The index in [`Document::concepts`].
    pub(crate) concept: usize,
    pub(crate) type_index: usize,
    /// Indices in [`CandidateSet::mentions`]. Never empty.
    pub(crate) mentions: Vec<usize>,
    /// Bit `n` is set if sentence `n` of the window mentions it.
    pub(crate) sentence_mask: u64,
    /// The probability that it is an argument of any relation, given its name and context.
    pub(crate) salience: f32,
    /// The highest confidence of the recognizer in any of its mentions.
    confidence: f32,
    /// For a variant, the index of its gene's entity. Only the extended features set it.
    pub(crate) gene: Option<usize>,
}

impl Entity {
    pub(crate) fn is_in_title(&self) -> bool {
        self.sentence_mask & 1 == 1
    }

    fn is_topic(&self) -> bool {
        self.is_in_title() || self.mentions.len() >= MIN_TOPIC_MENTIONS
    }
}

/// Two mentions in one sentence.
#[derive(Clone, Debug)]
pub(crate) struct MentionPair {
    /// Indices in [`CandidateSet::mentions`], in the order of [`EntityPair::entities`].
    pub(crate) mentions: [usize; 2],
    /// The index of the sentence within the window.
    pub(crate) sentence: usize,
    pub(crate) stance: Stance,
    /// The number of edges on the dependency path, if there is a path.
    pub(crate) path_length: Option<usize>,
    /// Whether a relation term is on the path.
    pub(crate) has_term: bool,
    /// Whether the mentions belong to different members of a parallel construction.
    pub(crate) is_crossed: bool,
    /// Whether the sentence gives an odds or hazard ratio of a disease for the other mention. Only a
    /// model with networks sets it.
    pub(crate) has_ratio: bool,
    /// The feature value that says whether the path's words express an increase or a decrease.
    pub(crate) trend: &'static str,
    /// The probability that the sentence describes an aim or a method; 0 if the model cannot tell.
    pub(crate) procedure_score: f32,
    /// The probability that the sentence relates the two mentions.
    pub(crate) score: f32,
}

/// Two entities that may be related.
#[derive(Clone, Debug)]
pub(crate) struct EntityPair {
    /// Indices in [`CandidateSet::entities`]: the lower type first, or else the more frequent.
    pub(crate) entities: [usize; 2],
    /// Indices in [`CandidateSet::mention_pairs`], best first once they are scored. Empty if no
    /// sentence mentions both entities.
    pub(crate) mention_pairs: Vec<usize>,
    /// The probability that the entities are related.
    pub(crate) score: f32,
}

/// The candidates of an abstract or of a sentence. It is reused from window to window.
#[derive(Clone, Debug, Default)]
pub(crate) struct CandidateSet {
    /// The window's sentences in the document; at most 64.
    pub(crate) sentences: Range<usize>,
    /// The window's tokens in the document.
    pub(crate) tokens: Range<usize>,
    pub(crate) mentions: Vec<ConceptMention>,
    pub(crate) entity_by_mention: Vec<usize>,
    pub(crate) entities: Vec<Entity>,
    pub(crate) pairs: Vec<EntityPair>,
    /// A square matrix over the entities, of indices in `pairs`.
    pair_matrix: Vec<Option<usize>>,
    pub(crate) mention_pairs: Vec<MentionPair>,
    /// The lexical features of each mention pair, followed by spare buffers.
    pub(crate) lexical_features: Vec<Features>,
    /// Further features of each mention pair for the pair encoder, followed by spare buffers.
    pub(crate) encoder_features: Vec<Features>,
    /// For each mention pair, the encoder's odds of each relation type. Empty without an encoder.
    pub(crate) type_odds: Vec<f32>,
    /// The role of each sentence of the window. Only the extended features set it.
    pub(crate) sections: Vec<Option<Section>>,
    /// The hash of each token in lower case.
    words: Vec<Feature>,
    is_content_word: Vec<bool>,
    sentence_tokens: Vec<Range<usize>>,
}

impl CandidateSet {
    /// Replaces the contents with the entities of `window`, whose `mentions` are given.
    pub(crate) fn reset(&mut self, mentions: &[ConceptMention], window: &Window, level: Level) {
        self.mentions.clear();
        self.mentions.extend_from_slice(mentions);
        self.entities.clear();
        self.entity_by_mention.clear();
        for (mention_index, mention) in mentions.iter().enumerate() {
            let is_same =
                |entity: &Entity| level == Level::Concepts && entity.concept == mention.concept;
            let entity_index = self.entities.iter().position(is_same).unwrap_or_else(|| {
                self.entities.push(Entity {
                    concept: mention.concept,
                    type_index: mention.type_index,
                    mentions: Vec::new(),
                    sentence_mask: 0,
                    salience: 0.0,
                    confidence: 0.0,
                    gene: None,
                });
                self.entities.len() - 1
            });
            let entity = &mut self.entities[entity_index];
            entity.mentions.push(mention_index);
            entity.sentence_mask |= 1 << (mention.sentence - window.sentences.start);
            entity.confidence = entity.confidence.max(mention.confidence.unwrap_or(1.0).min(1.0));
            self.entity_by_mention.push(entity_index);
        }
        (self.sentences, self.tokens) = (window.sentences.clone(), window.tokens.clone());
        self.words.clear();
        self.type_odds.clear();
        self.sections.clear();
        self.mention_pairs.clear();
        self.pairs.clear();
        self.pair_matrix.clear();
        self.pair_matrix.resize(self.entities.len().pow(2), None);
    }

    /// Adds `mention_pair` to the pair of its entities.
    pub(crate) fn add_mention_pair(&mut self, mut mention_pair: MentionPair) {
        let entities = mention_pair.mentions.map(|mention| self.entity_by_mention[mention]);
        let pair_index = self.find_or_add_pair(entities);
        let pair = &mut self.pairs[pair_index];
        if pair.entities != entities {
            mention_pair.mentions.reverse();
        }
        pair.mention_pairs.push(self.mention_pairs.len());
        self.mention_pairs.push(mention_pair);
    }

    /// Adds the pairs that share no sentence. One of the two must be a topic of the paper, since
    /// only a topic is left implicit.
    pub(crate) fn add_cross_sentence_pairs(&mut self, types: &TypeTable) {
        for left_index in 0..self.entities.len() {
            for right_index in 0..left_index {
                let (left, right) = (&self.entities[left_index], &self.entities[right_index]);
                if left.sentence_mask & right.sentence_mask == 0
                    && (left.is_topic() || right.is_topic())
                    && types.is_relatable(left.type_index, right.type_index)
                {
                    self.find_or_add_pair([left_index, right_index]);
                }
            }
        }
    }

    fn find_or_add_pair(&mut self, mut entities: [usize; 2]) -> usize {
        self.find_pair(entities[0], entities[1]).unwrap_or_else(|| {
            entities.sort_by_key(|&index| {
                let entity = &self.entities[index];
                (entity.type_index, Reverse(entity.mentions.len()), index)
            });
            for [left, right] in [entities, [entities[1], entities[0]]] {
                self.pair_matrix[left * self.entities.len() + right] = Some(self.pairs.len());
            }
            self.pairs.push(EntityPair { entities, mention_pairs: Vec::new(), score: 0.0 });
            self.pairs.len() - 1
        })
    }

    /// Returns the index of the pair of two entities, which may be given in either order.
    #[inline]
    pub(crate) fn find_pair(&self, left: usize, right: usize) -> Option<usize> {
        self.pair_matrix[left * self.entities.len() + right]
    }

    /// Hashes the window's tokens, unless that is done. It must precede any access to words.
    pub(crate) fn load_words(&mut self, document: &Document) {
        if !self.words.is_empty() {
            return;
        }
        let sentences = &document.sentences()[self.sentences.clone()];
        self.sentence_tokens.clear();
        self.sentence_tokens.extend(sentences.iter().map(|sentence| sentence.tokens.clone()));
        append_word_hashes(document, self.tokens.clone(), &mut self.words);
        let tokens = document.tokens()[self.tokens.clone()].iter().zip(&self.words);
        self.is_content_word.clear();
        self.is_content_word.extend(tokens.map(|(span, word)| {
            span.len() >= MIN_CONTENT_WORD_BYTES || FIRST_PERSON_WORDS.contains(word)
        }));
    }

    /// Sets the sentences' roles and the variants' genes.
    pub(crate) fn load_sections_and_genes(&mut self, document: &Document) {
        let sentences = &document.sentences()[self.sentences.clone()];
        self.sections.clear();
        self.sections.extend(sentences.iter().map(|sentence| {
            sentence.section.or_else(|| document.passage_at(sentence.span)?.section)
        }));
        for index in 0..self.entities.len() {
            let source = &document.mentions()[self.first_mention(index).source_index];
            let Some(id) = source.variant.as_ref().and_then(|details| details.gene.as_ref()) else {
                continue;
            };
            let has_id = |entity: &Entity| document.concepts()[entity.concept].argument.id == *id;
            self.entities[index].gene = self.entities.iter().position(has_id);
        }
    }

    /// Returns the encoder's odds of each relation type for the mention pair at `index`.
    pub(crate) fn get_type_odds(&self, index: usize) -> &[f32] {
        let type_count = self.type_odds.len() / self.mention_pairs.len();
        &self.type_odds[index * type_count..][..type_count]
    }

    /// Returns the mentions in the document's sentence with index `sentence`.
    pub(crate) fn mentions_in(&self, sentence: usize) -> &[ConceptMention] {
        let [start, end] = [sentence, sentence + 1]
            .map(|bound| self.mentions.partition_point(|mention| mention.sentence < bound));
        &self.mentions[start..end]
    }

    /// Returns the word hashes of those of the document's `tokens` that are in the window.
    pub(crate) fn words(&self, tokens: Range<usize>) -> &[Feature] {
        let get_index =
            |token: usize| token.saturating_sub(self.tokens.start).min(self.words.len());
        self.words.get(get_index(tokens.start)..get_index(tokens.end)).unwrap_or_default()
    }

    /// Returns the word hashes of the window's sentence with index `sentence`.
    pub(crate) fn sentence_words(&self, sentence: usize) -> &[Feature] {
        self.words(self.sentence_tokens[sentence].clone())
    }

    /// Returns the [words of `sentence`](Self::sentence_words) without punctuation and short words.
    pub(crate) fn content_words(&self, sentence: usize) -> impl Iterator<Item = &Feature> {
        let start = self.sentence_tokens[sentence].start.saturating_sub(self.tokens.start);
        let words = self.sentence_words(sentence).iter().zip(&self.is_content_word[start..]);
        words.filter_map(|(word, &is_content_word)| is_content_word.then_some(word))
    }

    /// Returns whether the window has more than one sentence.
    pub(crate) fn is_abstract(&self) -> bool {
        self.sentences.len() > 1
    }

    pub(crate) fn type_indices(&self, pair: &EntityPair) -> [usize; 2] {
        pair.entities.map(|entity| self.entities[entity].type_index)
    }

    /// Returns the first mention of the entity with index `entity`.
    pub(crate) fn first_mention(&self, entity: usize) -> &ConceptMention {
        &self.mentions[self.entities[entity].mentions[0]]
    }

    /// Returns the mention pairs of `pair`, best first.
    pub(crate) fn mention_pairs_of(
        &self,
        pair: &EntityPair,
    ) -> impl Iterator<Item = &MentionPair> + Clone {
        pair.mention_pairs.iter().map(|&index| &self.mention_pairs[index])
    }

    pub(crate) fn best_mention_pair(&self, pair: &EntityPair) -> Option<&MentionPair> {
        pair.mention_pairs.first().map(|&index| &self.mention_pairs[index])
    }

    /// Scores each mention pair from its lexical features, and [sorts](Self::sort_mention_pairs) them.
    pub(crate) fn score_mention_pairs(&mut self, compute_score: impl Fn(&Features) -> f32) {
        for (mention_pair, features) in self.mention_pairs.iter_mut().zip(&self.lexical_features) {
            mention_pair.score = compute_score(features);
        }
        self.sort_mention_pairs();
    }

    /// Sorts each entity pair's mention pairs by score, and gives the entity pair the highest.
    pub(crate) fn sort_mention_pairs(&mut self) {
        let get_score = |&index: &usize| self.mention_pairs[index].score;
        for pair in &mut self.pairs {
            pair.mention_pairs.sort_by(|left, right| get_score(right).total_cmp(&get_score(left)));
            pair.score = pair.mention_pairs.first().map_or(0.0, get_score);
        }
    }

    /// Returns the probability that both entities of `pair` were recognized correctly.
    pub(crate) fn compute_confidence(&self, pair: &EntityPair) -> f32 {
        self.entities[pair.entities[0]].confidence * self.entities[pair.entities[1]].confidence
    }

    /// Multiplies the score of each pair by its [confidence](Self::compute_confidence).
    pub(crate) fn scale_by_confidence(&mut self) {
        for index in 0..self.pairs.len() {
            self.pairs[index].score *= self.compute_confidence(&self.pairs[index]);
        }
    }

    /// Finds one mention of each entity of `pair`, with the fewest tokens between the two.
    pub(crate) fn find_nearest_mentions(&self, pair: &EntityPair) -> [usize; 2] {
        let [lefts, rights] = pair.entities.map(|entity| &self.entities[entity].mentions);
        let adjacent = lefts.iter().flat_map(|&left| {
            let next = rights.partition_point(|&right| right < left);
            rights[next.saturating_sub(1)..].iter().take(2).map(move |&right| [left, right])
        });
        adjacent.min_by_key(|&mentions| self.count_tokens_between(mentions)).unwrap_or_default()
    }

    /// Counts the tokens between two mentions, which may be given in either order.
    pub(crate) fn count_tokens_between(&self, [left, right]: [usize; 2]) -> usize {
        let (first, second) = (&self.mentions[left.min(right)], &self.mentions[left.max(right)]);
        second.tokens.start.saturating_sub(first.tokens.end)
    }
}
