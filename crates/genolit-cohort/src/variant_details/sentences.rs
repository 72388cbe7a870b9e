//! Reads details from sentences.

use std::hash::Hash;

use genolit_core::{Document, Kind, Mention, Normalizer};
use rustc_hash::FxHashMap;

use crate::text::anaphora::MAX_ANTECEDENT_DISTANCE;
use crate::text::chunks::{ChunkedSentence, collect_entity_chunks, slice_chunks};
use crate::text::cues::Tag;
use crate::variant_details::detail::Detail;
use crate::variant_details::{scope, transcripts};

/// Gives each variant the transcript, exon or intron, zygosity, origin and significance that its
/// sentence states, and keeps one change on two transcripts apart. Run it after the linker.
///
/// A detail belongs to a mention, since one variant may be homozygous in a patient and
/// heterozygous in her parents. A mention with two conflicting values gets neither.
#[derive(Clone, Copy, Debug, Default)]
pub struct DetailMarker;

/// The value for each key, or `None` after a conflict.
type Values<K> = FxHashMap<K, Option<String>>;

impl Normalizer for DetailMarker {
    fn normalize(&self, doc: &Document, mentions: &mut [Mention]) {
        if !mentions.iter().any(|mention| mention.is(Kind::Variant)) {
            return;
        }
        let entity_chunks = collect_entity_chunks(mentions);
        let (mut sentence, mut values) = (ChunkedSentence::new(doc), Values::default());
        // The index of the last sentence with variants and their mentions, if all are one variant.
        let mut last_variant: Option<(usize, Vec<usize>)> = None;
        for (sentence_index, span) in
            doc.sentences().iter().map(|sentence| sentence.span).enumerate()
        {
            let chunks = slice_chunks(&entity_chunks, span).iter();
            let chunks = chunks.filter(|chunk| chunk.tag == Tag::Variant);
            let variants = Vec::from_iter(chunks.filter_map(|chunk| chunk.mention));
            let antecedents = match &last_variant {
                Some((last_index, variants))
                    if sentence_index - last_index <= MAX_ANTECEDENT_DISTANCE =>
                {
                    &variants[..]
                }
                _ => &[],
            };
            if variants.is_empty() && antecedents.is_empty() {
                continue;
            }
            sentence.load(sentence_index, &entity_chunks);
            let antecedents = variants.is_empty().then_some(antecedents);
            collect_values(&sentence, antecedents, mentions, &mut values);
            if let Some((&first, rest)) = variants.split_first() {
                let is_same =
                    |&index: &usize| scope::is_same_variant(&mentions[index], &mentions[first]);
                last_variant = rest.iter().all(is_same).then_some((sentence_index, variants));
            }
        }
        for ((mention_index, detail), value) in values {
            detail.set_if_absent(&mut mentions[mention_index], value);
        }
        transcripts::split_by_transcript(mentions);
    }
}

/// Adds the details of `sentence` to `values`. If it names no variant, `antecedents` are the
/// mentions that "this variant" refers to.
fn collect_values(
    sentence: &ChunkedSentence,
    antecedents: Option<&[usize]>,
    mentions: &[Mention],
    values: &mut Values<(usize, Detail)>,
) {
    let mut anaphor_values = Values::default();
    for cue in 0..sentence.len() {
        let Some((detail, value)) = match_detail(sentence, cue) else { continue };
        let value = Some(value);
        if antecedents.is_some() && scope::modifies_anaphor(sentence, cue) {
            merge_value(&mut anaphor_values, detail, &value);
            continue;
        }
        let targets = match detail {
            Detail::Transcript => scope::find_transcript_targets(sentence, cue, mentions),
            _ => scope::find_targets(sentence, cue, mentions),
        };
        targets.into_iter().for_each(|target| merge_value(values, (target, detail), &value));
    }
    for (detail, value) in anaphor_values {
        for &target in antecedents.unwrap_or_default() {
            merge_value(values, (target, detail), &value);
        }
    }
}

/// Stores `value` under `key`, or `None` if the key already has a different value.
fn merge_value<K: Eq + Hash>(values: &mut Values<K>, key: K, value: &Option<String>) {
    let stored = values.entry(key).or_insert_with(|| value.clone());
    stored.take_if(|stored| Some(&*stored) != value.as_ref());
}

/// Returns the detail that starts at the chunk at `index`, with its value in normal form.
fn match_detail(sentence: &ChunkedSentence, index: usize) -> Option<(Detail, String)> {
    let cue = sentence.text(index);
    let (detail, cue) = match sentence.tag(index) {
        Tag::Zygosity => (Detail::Zygosity, cue),
        Tag::Origin => (Detail::Origin, cue),
        Tag::Significance => (Detail::Significance, cue),
        Tag::Other => (Detail::Transcript, scope::match_accession(sentence, index)?),
        Tag::Region => {
            let number = sentence.text(index + 1);
            let number_words = Vec::from_iter(number.split_whitespace()).join(" ");
            let value = format!("{} {number_words}", Detail::Location.normalize_cue(cue));
            let is_number = number.starts_with(|first: char| first.is_ascii_digit());
            return is_number.then_some((Detail::Location, value));
        }
        _ => return None,
    };
    Some((detail, detail.normalize_cue(cue)))
}
