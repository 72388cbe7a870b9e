use std::ops::Range;

use genolit_core::{Document, Label, Mention, Pool, Recognizer, WordTable};
use genolit_lexicon::Lexicon;
use genolit_maxent::Features;

use crate::layer;
use crate::model::MentionModel;
use crate::reading::Reading;
use crate::rescorer;
use crate::word::Word;

/// The [`Recognizer`] that runs a [`MentionModel`].
#[derive(Debug)]
pub struct CrfRecognizer {
    model: MentionModel,
    lexicon: Lexicon,
    words: WordTable<Word>,
    scratch: Pool<Scratch>,
}

#[derive(Default)]
struct Scratch {
    layers: Vec<layer::Scratch>,
    features: Features,
}

impl CrfRecognizer {
    /// Takes the lexicon that the model was trained with, or one with more or newer entries.
    pub fn new(model: MentionModel, lexicon: Lexicon) -> Self {
        Self { model, lexicon, words: WordTable::default(), scratch: Pool::default() }
    }

    /// The mentions of a segmented document, sorted by span, each with its score.
    pub fn find(&self, doc: &Document) -> Vec<Mention> {
        self.find_in_batch(std::iter::once(doc)).pop().unwrap_or_default()
    }

    /// Returns the result of [`Self::find`] for each of `docs`.
    fn find_in_batch<'a>(&self, docs: impl Iterator<Item = &'a Document>) -> Vec<Vec<Mention>> {
        let MentionModel { clusters, gazetteer, .. } = &self.model;
        let readings =
            Reading::read_batch(docs, &self.lexicon, clusters, gazetteer.as_ref(), &self.words);
        let mut results = vec![Vec::new(); readings.len()];
        self.scratch.with(|Scratch { layers, features }| {
            layers.resize_with(self.model.layers.len(), Default::default);
            for (layer, scratch) in self.model.layers.iter().zip(layers) {
                let proposals =
                    Vec::from_iter(readings.iter().map(|reading| layer.propose(reading, scratch)));
                for ((reading, proposed), mentions) in
                    readings.iter().zip(proposals).zip(&mut results)
                {
                    let selected = layer.select_mentions(reading, proposed, features);
                    mentions.extend(selected.into_iter().map(|candidate| {
                        let parent = &layer.labels[candidate.label];
                        let (label, certainty) =
                            self.narrow(parent, reading, &candidate.tokens, features);
                        let mut mention =
                            Mention::new(reading.pieces.span(&candidate.tokens), label.clone());
                        mention.score = Some(candidate.probability * certainty);
                        mention
                    }));
                }
            }
        });
        for mentions in &mut results {
            mentions.sort_by(|a, b| (a.span, &a.label).cmp(&(b.span, &b.label)));
            mentions.dedup_by(|a, b| (a.span, &a.label) == (b.span, &b.label));
        }
        results
    }

    /// Chooses between a label and its subtype, and says how probable the choice is.
    fn narrow<'a>(
        &'a self,
        parent: &'a Label,
        reading: &Reading,
        tokens: &Range<usize>,
        features: &mut Features,
    ) -> (&'a Label, f32) {
        let Some(subtype) = self.model.subtypes.iter().find(|it| it.parent == *parent) else {
            return (parent, 1.0);
        };
        features.clear();
        rescorer::add_subtype(reading, tokens, features);
        let narrower = subtype.classifier.probability(features, 1);
        if narrower > 0.5 { (&subtype.label, narrower) } else { (parent, 1.0 - narrower) }
    }
}

impl Recognizer for CrfRecognizer {
    fn recognize(&self, doc: &Document, mentions: &mut Vec<Mention>) {
        mentions.append(&mut self.find(doc));
    }

    fn recognize_batch(&self, batch: &mut [(&Document, &mut Vec<Mention>)]) {
        let results = self.find_in_batch(batch.iter().map(|&(doc, _)| doc));
        batch.iter_mut().zip(results).for_each(|((_, mentions), added)| mentions.extend(added));
    }
}
