//! One trait per stage that a user may want to replace, in the order in which they run.

use std::sync::Arc;

use crate::{Document, KeyGene, Layer, Mention, Parse, Relation, Section, Segmentation, Sentence};

/// Splits a document's passages into tokens and sentences, and finds abbreviation definitions.
pub trait Tokenizer: Send + Sync {
    /// Needs only the text and its passages.
    fn segment(&self, doc: &Document) -> Segmentation;
}

/// Tells what role each sentence plays in its paper.
pub trait SectionTagger: Send + Sync {
    /// Returns one entry for each sentence of a segmented document; `None` for a title.
    fn sections(&self, doc: &Document) -> Vec<Option<Section>>;
}

/// Finds mentions in a segmented document.
pub trait Recognizer: Send + Sync {
    /// The layers that earlier stages must provide. A pipeline's builder checks them.
    fn needs(&self) -> &[Layer] {
        &[Layer::Tokens]
    }

    /// Adds to `mentions`, which holds what earlier recognizers found and may be corrected.
    fn recognize(&self, doc: &Document, mentions: &mut Vec<Mention>);

    /// Gives each document of `batch` the result of [`Self::recognize`]. A pipeline calls this, so
    /// a recognizer that is faster on several documents at once should override it.
    fn recognize_batch(&self, batch: &mut [(&Document, &mut Vec<Mention>)]) {
        batch.iter_mut().for_each(|(doc, mentions)| self.recognize(doc, mentions));
    }
}

/// Lets a recognizer share its model with another stage.
impl<T: Recognizer + ?Sized> Recognizer for Arc<T> {
    fn needs(&self) -> &[Layer] {
        T::needs(self)
    }

    fn recognize(&self, doc: &Document, mentions: &mut Vec<Mention>) {
        T::recognize(self, doc, mentions);
    }

    fn recognize_batch(&self, batch: &mut [(&Document, &mut Vec<Mention>)]) {
        T::recognize_batch(self, batch);
    }
}

/// Says what mentions mean: their database ids, normal forms and attributes.
pub trait Normalizer: Send + Sync {
    /// The layers that earlier stages must provide. A pipeline's builder checks them.
    fn needs(&self) -> &[Layer] {
        &[Layer::Mentions]
    }

    /// Completes the `mentions` of a segmented document, which are sorted by span.
    fn normalize(&self, doc: &Document, mentions: &mut [Mention]);

    /// Gives each document of `batch` the result of [`Self::normalize`]. A pipeline calls this, so
    /// a normalizer that is faster on several documents at once should override it.
    fn normalize_batch(&self, batch: &mut [(&Document, &mut [Mention])]) {
        batch.iter_mut().for_each(|(doc, mentions)| self.normalize(doc, mentions));
    }
}

/// Finds the syntax of a sentence.
pub trait Parser: Send + Sync {
    /// Returns one word for each token of `sentence`, which is one of the document's.
    fn parse(&self, doc: &Document, sentence: &Sentence) -> Parse;
}

/// Finds relations among the mentions of a segmented document.
pub trait RelationExtractor: Send + Sync {
    /// The layers that earlier stages must provide. A pipeline's builder checks them.
    fn needs(&self) -> &[Layer] {
        &[Layer::Mentions]
    }

    /// The indices of the sentences whose syntax it will read. Parsing is the costly stage, so
    /// only these are parsed.
    fn sentences_to_parse(&self, _doc: &Document) -> Vec<usize> {
        Vec::new()
    }

    /// Returns relations whose evidence points into the document's mentions.
    fn extract(&self, doc: &Document) -> Vec<Relation>;
}

/// Orders a document's genes by how central they are to it.
pub trait Ranker: Send + Sync {
    /// The layers that earlier stages must provide. A pipeline's builder checks them.
    fn needs(&self) -> &[Layer] {
        &[Layer::Mentions]
    }

    /// Returns the genes of a document that has its relations, best first.
    fn rank(&self, doc: &Document) -> Vec<KeyGene>;
}
