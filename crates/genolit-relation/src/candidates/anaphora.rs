//! Resolves "this gene" and "the disorder" to an earlier concept.

use std::ops::Range;
use std::sync::LazyLock;

use genolit_core::{Document, Kind, WordId};

use super::concept_index::ConceptMention;
use super::types::TypeTable;

/// The nouns that refer to an earlier concept of a kind, after "the" or "this".
const ANAPHORIC_NOUNS: [(&str, Kind); 9] = [
    ("disease", Kind::Disease),
    ("disorder", Kind::Disease),
    ("syndrome", Kind::Disease),
    ("gene", Kind::Gene),
    ("protein", Kind::Gene),
    ("mutation", Kind::Variant),
    ("variant", Kind::Variant),
    ("polymorphism", Kind::Variant),
    ("SNP", Kind::Variant),
];
/// The antecedent of a gene or a variant is at most this many sentences before it.
const MAX_SENTENCE_DISTANCE: usize = 2;
/// The noun is then described by what follows, and refers to nothing earlier.
const RESTRICTIVE_WORDS: [&str; 7] =
    ["of", "for", "that", "encoding", "coding", "responsible", "-"];

static DETERMINERS: LazyLock<[WordId; 4]> =
    LazyLock::new(|| ["the", "The", "this", "This"].map(WordId::new));

/// Returns a mention for each anaphor in a sentence that has other `mentions`. It has the anaphor's
/// span and tokens, and all other fields of its antecedent.
///
/// A disease's antecedent is the disease that was mentioned most often so far. That of a gene or a
/// variant is the only one of its kind in the last sentence that has any.
pub(super) fn resolve_anaphors(
    document: &Document,
    types: &TypeTable,
    mentions: &[ConceptMention],
) -> Vec<ConceptMention> {
    let get_kind = |mention: &ConceptMention| types.get_kind(mention.type_index);
    let (mut anaphors, mut mention_counts) = (Vec::new(), vec![0; document.concepts().len()]);
    let mut main_disease = None::<&ConceptMention>;
    // The last gene and the last variant, or `None` if their sentence had several.
    let mut latest = [(Kind::Gene, None::<&ConceptMention>), (Kind::Variant, None)];
    for own in mentions.chunk_by(|left, right| left.sentence == right.sentence) {
        let sentence = own[0].sentence;
        let mut resolved_kinds = Vec::new();
        for (tokens, kind) in find_anaphors(document, sentence) {
            let antecedent = match latest.iter().find(|entry| entry.0 == kind) {
                Some(&(_, antecedent)) => antecedent.filter(|antecedent| {
                    sentence - antecedent.sentence <= MAX_SENTENCE_DISTANCE
                        && own.iter().all(|mention| get_kind(mention) != Some(kind))
                }),
                None => main_disease,
            };
            let Some(antecedent) = antecedent.filter(|_| !resolved_kinds.contains(&kind)) else {
                continue;
            };
            let conflicts = |mention: &ConceptMention| {
                mention.concept == antecedent.concept
                    || mention.tokens.start <= tokens.end && tokens.start < mention.tokens.end
            };
            if !own.iter().any(conflicts) {
                let span = document.tokens()[tokens.start];
                anaphors.push(ConceptMention { span, sentence, tokens, ..antecedent.clone() });
                resolved_kinds.push(kind);
            }
        }
        for mention in own
            .iter()
            .filter(|mention| get_kind(mention) == Some(Kind::Disease) && !mention.is_fallback)
        {
            mention_counts[mention.concept] += 1;
            let get_count = |mention: &ConceptMention| mention_counts[mention.concept];
            if main_disease.is_none_or(|main| {
                main.concept == mention.concept || get_count(mention) > get_count(main)
            }) {
                main_disease = Some(mention);
            }
        }
        for (kind, antecedent) in &mut latest {
            let mut of_kind = own.iter().filter(|mention| get_kind(mention) == Some(*kind));
            if let Some(last) = of_kind.next_back() {
                *antecedent = of_kind.all(|other| other.concept == last.concept).then_some(last);
            }
        }
    }
    anaphors
}

/// Returns the token of each anaphoric noun in the sentence with index `sentence`, with its kind.
fn find_anaphors(
    document: &Document,
    sentence: usize,
) -> impl Iterator<Item = (Range<usize>, Kind)> {
    let tokens = document.sentences()[sentence].tokens.clone();
    let (word_ids, determiners) = (document.word_ids(), &*DETERMINERS);
    let follows_determiner = |&token: &usize| determiners.contains(&word_ids[token - 1]);
    (tokens.start + 1..tokens.end).filter(follows_determiner).filter_map(move |token| {
        let noun = document.token_text(token);
        let &(_, kind) = ANAPHORIC_NOUNS.iter().find(|entry| entry.0 == noun)?;
        let is_restricted =
            token + 1 < tokens.end && RESTRICTIVE_WORDS.contains(&document.token_text(token + 1));
        (!is_restricted).then_some((token..token + 1, kind))
    })
}
