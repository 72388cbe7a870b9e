//! Resolves anaphoric references to variants, such as "this variant".

use crate::text::chunks::ChunkedSentence;
use crate::text::cues::Tag;

/// The maximum distance from an anaphor to its antecedent, in sentences.
pub(crate) const MAX_ANTECEDENT_DISTANCE: usize = 2;
/// The maximum number of modifiers in an anaphor, as in "this previously unreported missense
/// mutation".
const MAX_MODIFIERS: usize = 3;

/// Whether the chunk at `index` is the noun of "this variant" or "the novel mutation".
pub(crate) fn is_anaphor(sentence: &ChunkedSentence, index: usize) -> bool {
    let is_modifier = |tag: &Tag| tag.is_genetic() || *tag == Tag::Other;
    let mut preceding_tags =
        sentence.indices_before(index).take(MAX_MODIFIERS + 1).map(|index| sentence.tag(index));
    sentence.tag(index) == Tag::Mutation
        && preceding_tags.find(|tag| !is_modifier(tag)) == Some(Tag::The)
}

/// The index of the last sentence with variants and of its first variant mention, unless it listed
/// several.
#[derive(Default)]
pub(crate) struct Antecedent(Option<(usize, usize)>);

impl Antecedent {
    /// Whether "this variant" in the sentence at `sentence_index` would have an antecedent.
    pub(crate) fn is_in_reach(&self, sentence_index: usize) -> bool {
        self.0.is_some_and(|antecedent| sentence_index - antecedent.0 <= MAX_ANTECEDENT_DISTANCE)
    }

    /// Retags "this variant" as the antecedent mention, if `sentence` names no variant.
    pub(crate) fn resolve(&mut self, sentence: &mut ChunkedSentence, sentence_index: usize) {
        let is_variant = |index: &usize| sentence.tag(*index) == Tag::Variant;
        if let Some((first, last)) =
            (0..sentence.len()).find(is_variant).zip((0..sentence.len()).rfind(is_variant))
        {
            let is_list = (first..last).any(|index| sentence.tag(index) == Tag::And);
            self.0 = sentence.chunks[first]
                .mention
                .filter(|_| !is_list)
                .map(|mention| (sentence_index, mention));
        } else if let Some((_, mention)) = self.0.filter(|_| self.is_in_reach(sentence_index))
            && let Some(index) = (0..sentence.len()).find(|&index| is_anaphor(sentence, index))
        {
            (sentence.chunks[index].tag, sentence.chunks[index].mention) =
                (Tag::Variant, Some(mention));
            self.0 = Some((sentence_index, mention));
        }
    }
}
