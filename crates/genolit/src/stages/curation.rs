//! Keeps a curator's corrections and decisions in force when papers are annotated again.

use std::collections::BTreeMap;

use genolit_core::{
    Curation, Document, Format, Kind, Mention, Model, ModelError, ModelFile, Normalizer,
    Recognizer, Span,
};
use genolit_maxent::Feature;
use rustc_hash::FxHashSet;

pub use crate::models::file_names::CURATION;

/// The [`Curation`] of each reviewed paper.
///
/// A paper is identified by its text without white space, and the stored spans count bytes in that
/// text. Stored files depend on both.
#[derive(Clone, Debug, Default)]
pub struct CurationStore {
    papers: BTreeMap<Feature, Curation>,
}

impl CurationStore {
    /// Returns whether it holds no paper.
    pub fn is_empty(&self) -> bool {
        self.papers.is_empty()
    }

    /// Adds the corrections and decisions of `review`, which replace earlier ones on the same spans.
    pub fn add_review(&mut self, review: &Document) {
        let mut curation = Curation::from_review(review);
        let offsets = list_compact_offsets(review.text());
        let compact = |offset| offsets.partition_point(|&own_offset| own_offset < offset);
        curation
            .spans_mut()
            .for_each(|span| *span = Span::new(compact(span.start), compact(span.end)));
        if !curation.is_empty() {
            self.papers.entry(compute_digest(review.text())).or_default().merge(curation);
        }
    }

    /// Adds the papers of `later`, whose entries replace those on the same spans.
    pub fn merge(&mut self, later: Self) {
        for (digest, curation) in later.papers {
            self.papers.entry(digest).or_default().merge(curation);
        }
    }

    /// Adds the stored curation of its text to `document`, whose own entries take precedence.
    pub fn attach_curation(&self, document: &mut Document) {
        let Some(mut curation) = self.papers.get(&compute_digest(document.text())).cloned() else {
            return;
        };
        let offsets = list_compact_offsets(document.text());
        let get_offset =
            |index: usize| offsets.get(index).copied().unwrap_or(document.text().len());
        for span in curation.spans_mut() {
            let start = get_offset(span.start);
            *span = Span::new(
                start,
                if span.is_empty() { start } else { get_offset(span.end - 1) + 1 },
            );
        }
        curation.merge(document.curation().clone());
        // Spans outside the text can only belong to another text with the same digest.
        let _ = document.set_curation(curation);
    }
}

fn compute_digest(text: &str) -> Feature {
    Feature::new(&String::from_iter(text.split_whitespace()))
}

/// Returns the offset in `text` of each byte that is not part of a white-space character.
fn list_compact_offsets(text: &str) -> Vec<usize> {
    let characters = text.char_indices().filter(|(_, character)| !character.is_whitespace());
    characters.flat_map(|(offset, character)| offset..offset + character.len_utf8()).collect()
}

/// Each paper is stored as JSON, because that representation of a `Curation` is a stable one.
impl Model for CurationStore {
    const FORMAT: Format = Format { kind: "curation", version: 1 };

    fn encode(&self) -> Result<ModelFile, ModelError> {
        let papers = self.papers.iter().map(|(&digest, curation)| {
            (digest, serde_json::to_string(curation).expect("a curation has no map and no float"))
        });
        ModelFile::new(&Vec::from_iter(papers))
    }

    fn decode(file: &ModelFile) -> Result<Self, ModelError> {
        let stored: Vec<(Feature, String)> = match file.version() {
            1 => file.payload()?,
            version => return Err(Self::FORMAT.reject_version(version)),
        };
        let papers = stored.into_iter().map(|(digest, json)| {
            let curation = serde_json::from_str(&json)
                .map_err(|error| ModelError::Invalid(format!("a paper's curation: {error}")))?;
            Ok((digest, curation))
        });
        Ok(Self { papers: papers.collect::<Result<_, ModelError>>()? })
    }
}

/// The stages that apply a document's own [`curation`](Document::curation) to its mentions.
pub(crate) struct CuratedMentions;

impl Recognizer for CuratedMentions {
    fn recognize(&self, document: &Document, mentions: &mut Vec<Mention>) {
        restore_decided_mentions(document.curation(), mentions);
        document.curation().add_marked_mentions(mentions);
    }
}

/// Gives the mentions that the decisions of `curation` rest on their stored spans, in place of any
/// other boundaries that the recognizers chose for that kind.
fn restore_decided_mentions(curation: &Curation, mentions: &mut Vec<Mention>) {
    use Kind::{CellLine, Chemical, Disease, Gene, GeneFamily, Phenotype, Species, Variant};
    // The linker decides between a gene and a family, and a later stage finds cohorts.
    let get_group = |kind: Option<Kind>| match kind? {
        Gene | GeneFamily => Some(Gene),
        kind @ (Disease | Phenotype | Variant | Chemical | Species | CellLine) => Some(kind),
        _ => None,
    };
    let arguments = curation.relations.iter().flat_map(|decision| &decision.arguments);
    let variant_spans = curation.variants.iter().flat_map(|decision| &decision.spans);
    let decided = (arguments.map(|argument| Mention::new(argument.span, argument.label.clone())))
        .chain(variant_spans.map(|&span| Mention::new(span, Variant)));
    let mut decided = Vec::from_iter(decided.filter(|mention| !mention.span.is_empty()));
    if decided.is_empty() {
        return;
    }
    let decided_spans = FxHashSet::from_iter(decided.iter().map(|mention| mention.span));
    let get_key = |mention: &Mention| (get_group(mention.kind()), mention.span);
    let mut present = FxHashSet::from_iter(mentions.iter().map(get_key));
    decided.retain(|mention| match get_key(mention) {
        (None, _) => false,
        // The linker relabels a gene's alias that denotes a disease.
        (Some(Disease), span) if present.contains(&(Some(Gene), span)) => false,
        key => present.insert(key),
    });
    decided.sort_by_key(get_key);
    // For each restored mention, the highest end among it and the earlier ones of its group.
    let groups = decided.chunk_by(|left, right| get_key(left).0 == get_key(right).0);
    let ends = Vec::from_iter(groups.flat_map(|group| {
        group.iter().scan(0, |end, mention| {
            *end = mention.span.end.max(*end);
            Some(*end)
        })
    }));
    mentions.retain(|mention| {
        let (group, span) = get_key(mention);
        let count = decided.partition_point(|restored| {
            (get_key(restored).0, restored.span.start) < (group, span.end)
        });
        let overlaps =
            |index: usize| get_key(&decided[index]).0 == group && ends[index] > span.start;
        !count.checked_sub(1).is_some_and(overlaps) || decided_spans.contains(&span)
    });
    mentions.append(&mut decided);
}

impl Normalizer for CuratedMentions {
    fn normalize(&self, document: &Document, mentions: &mut [Mention]) {
        document.curation().correct_mentions(mentions);
    }
}

#[cfg(test)]
mod tests {
    use genolit_core::{Decision, EntityDecision};

    use super::*;

    #[test]
    fn a_gene_that_the_linker_relabels_gets_no_second_mention() {
        let curation = serde_json::json!({"relations": [{
            "decision": "accepted", "type": "Association", "assertion": "affirmed",
            "arguments": [
                {"type": "Gene", "id": "", "span": Span::new(0, 5)},
                {"type": "Disease", "id": "", "span": Span::new(13, 17)},
            ],
        }]});
        let expected = [0..5, 13..17].map(|range| Mention::new(range.into(), Kind::Gene));
        let mut actual = expected.to_vec();
        restore_decided_mentions(&serde_json::from_value(curation).unwrap(), &mut actual);
        assert_eq!(actual, expected);
    }

    #[test]
    fn restores_the_spans_that_a_search_of_all_pairs_does() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..500 {
            let mut create_spans = |count| {
                let starts = Vec::from_iter((0..count).map(|_| rng.usize(..30)));
                Vec::from_iter(
                    starts.into_iter().map(|start| Span::new(start, start + rng.usize(1..6))),
                )
            };
            let (decided, recognized) = (create_spans(3), create_spans(8));
            let kinds = [Kind::Variant, Kind::Gene].into_iter().cycle();
            let original = Vec::from_iter(
                recognized.iter().zip(kinds).map(|(&span, kind)| Mention::new(span, kind)),
            );
            let restored = Vec::from_iter(
                decided
                    .iter()
                    .map(|&span| Mention::new(span, Kind::Variant))
                    .filter(|mention| !original.contains(mention)),
            );
            let is_kept = |mention: &&Mention| {
                mention.is(Kind::Gene)
                    || decided.contains(&mention.span)
                    || restored.iter().all(|other| !other.span.overlaps(mention.span))
            };
            let get_key = |mention: &Mention| (mention.span, mention.kind());
            let expected =
                FxHashSet::from_iter(original.iter().filter(is_kept).chain(&restored).map(get_key));

            let mut curation = Curation::default();
            curation.variants.push(EntityDecision {
                decision: Decision::Accepted,
                name: String::new(),
                spans: decided,
            });
            let mut actual = original;
            restore_decided_mentions(&curation, &mut actual);
            assert_eq!(FxHashSet::from_iter(actual.iter().map(get_key)), expected);
        }
    }
}
