use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use genolit_core::Label;

use super::Corpus;
use crate::reading::Reading;

/// Into how many parts the documents are cut, so that each can be tagged by a model that has not
/// seen it.
pub(super) const FOLDS: usize = 4;

/// A label at one depth. A mention that overlaps an earlier one of its own label lies one deeper.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Track {
    pub(super) label: Label,
    pub(super) depth: usize,
}

/// A marked mention, widened to whole tokens.
pub(super) struct Gold {
    pub(super) tokens: Range<usize>,
    /// A subtype lies on its parent's track.
    pub(super) track: Track,
    /// The label that the corpus gave it.
    pub(super) label: Label,
}

/// A document that is ready to be learned from.
pub(super) struct Example<'a> {
    pub(super) reading: Reading<'a>,
    pub(super) corpus: &'a Corpus<'a>,
    /// The index of its corpus.
    pub(super) source: usize,
    pub(super) fold: usize,
    /// Sorted by first token, and then the longest first.
    pub(super) gold: Vec<Gold>,
}

impl<'a> Example<'a> {
    pub(super) fn new(
        reading: Reading<'a>,
        corpus: &'a Corpus,
        source: usize,
        index: usize,
        subtypes: &[(Label, Label)],
    ) -> Self {
        let Reading { doc, pieces, .. } = &reading;
        let marked = doc.mentions().iter().filter(|it| corpus.labels.contains(&it.label));
        let mut mentions: Vec<_> = marked.map(|it| (pieces.within(it.span), &it.label)).collect();
        mentions.retain(|(tokens, _)| !tokens.is_empty());
        mentions.sort_by_key(|(tokens, label)| (tokens.start, Reverse(tokens.end), *label));
        mentions.dedup();

        let mut ends_by_label: BTreeMap<&Label, Vec<usize>> = BTreeMap::new();
        let gold = mentions.into_iter().map(|(tokens, label)| {
            let parent = subtypes.iter().find(|it| it.0 == *label).map_or(label, |it| &it.1);
            let ends = ends_by_label.entry(parent).or_default();
            let depth = ends.iter().position(|&end| end <= tokens.start).unwrap_or(ends.len());
            ends.resize(ends.len().max(depth + 1), 0);
            ends[depth] = tokens.end;
            Gold { tokens, track: Track { label: parent.clone(), depth }, label: label.clone() }
        });
        // Neighbouring documents are often parts of one paper, so they share a fold.
        let fold = index * FOLDS / corpus.documents.len();
        Self { gold: gold.collect(), reading, corpus, source, fold }
    }

    /// Whether its corpus marks every mention with this label.
    pub(super) fn marks(&self, label: &Label) -> bool {
        self.corpus.labels.contains(label) && !self.corpus.partial_labels.contains(label)
    }

    /// The tokens and the track's index of each mention on these tracks. Of two that overlap, the
    /// later is left out.
    pub(super) fn gold_on(&self, tracks: &[Track]) -> Vec<(Range<usize>, usize)> {
        let mut kept: Vec<(Range<usize>, usize)> = Vec::new();
        for Gold { tokens, track, .. } in &self.gold {
            if let Some(label) = tracks.iter().position(|own| own == track)
                && kept.last().is_none_or(|(last, _)| last.end <= tokens.start)
            {
                kept.push((tokens.clone(), label));
            }
        }
        kept
    }
}
