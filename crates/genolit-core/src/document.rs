use std::any::Any;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::concept::Concepts;
use crate::memo::{ByType, Memo};
use crate::token_index::TokenIndex;
use crate::{
    Abbreviation, Curation, IdType, Individual, Markup, Mention, PaperIds, Parse, Passage,
    PassageKind, RecordStatus, Relation, Section, Segmentation, Sentence, Span, WordId,
};

/// A paper's text and what is known about it.
///
/// The setters check each layer against the text and the layers below it, so every span can be
/// sliced and every index followed.
///
/// With serde it round-trips every layer, including tokens and parses, and deserializing runs the
/// setters' checks. That representation follows these types and may change between releases; the
/// JSON Lines of `genolit-formats` is the format for stored results.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "UncheckedDocument")]
pub struct Document {
    id: String,
    text: String,
    passages: Vec<Passage>,
    segmentation: Option<Segmentation>,
    mentions: Vec<Mention>,
    relations: Vec<Relation>,
    rejected: Option<Vec<Relation>>,
    key_genes: Vec<KeyGene>,
    markup: Markup,
    id_type: IdType,
    paper_ids: PaperIds,
    record_status: RecordStatus,
    individuals: Vec<Individual>,
    curation: Curation,
    #[serde(skip)]
    source_path: SourcePath,
    #[serde(skip)]
    of_text: Memo<ByType>,
    #[serde(skip)]
    word_ids: Memo<OnceLock<Vec<WordId>>>,
    #[serde(skip)]
    token_index: Memo<OnceLock<TokenIndex>>,
    #[serde(skip)]
    pub(crate) concepts: Memo<OnceLock<Concepts>>,
}

/// The serialized fields of a [`Document`], in the same order, before validation.
#[derive(Deserialize)]
#[serde(rename = "Document", deny_unknown_fields)]
struct UncheckedDocument {
    id: String,
    text: String,
    passages: Vec<Passage>,
    segmentation: Option<Segmentation>,
    mentions: Vec<Mention>,
    relations: Vec<Relation>,
    rejected: Option<Vec<Relation>>,
    key_genes: Vec<KeyGene>,
    markup: Markup,
    id_type: IdType,
    paper_ids: PaperIds,
    record_status: RecordStatus,
    individuals: Vec<Individual>,
    #[serde(default)]
    curation: Curation,
}

impl TryFrom<UncheckedDocument> for Document {
    type Error = AnnotationError;

    fn try_from(fields: UncheckedDocument) -> Result<Self, AnnotationError> {
        let mut doc = Self::with_passages(fields.id, fields.text, fields.passages)?;
        if let Some(segmentation) = fields.segmentation {
            doc.set_segmentation(segmentation)?;
        }
        doc.set_mentions(fields.mentions)?;
        doc.set_relations(fields.relations)?;
        if let Some(rejected) = fields.rejected {
            doc.set_rejected_relations(rejected)?;
        }
        doc.set_key_genes(fields.key_genes);
        doc.set_individuals(fields.individuals)?;
        doc.set_curation(fields.curation)?;
        doc.set_markup(fields.markup);
        doc.set_id_type(fields.id_type);
        doc.set_paper_ids(fields.paper_ids);
        doc.set_record_status(fields.record_status);
        Ok(doc)
    }
}

/// The file that a document was read from. It does not take part in comparisons.
#[derive(Clone, Debug, Default)]
struct SourcePath(Option<Arc<Path>>);

impl PartialEq for SourcePath {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// A gene, and how likely it is to be what the paper is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeyGene {
    /// Its id.
    pub id: String,
    /// Its name.
    pub name: String,
    /// The id of the disease that the paper ties it to.
    pub disease: Option<String>,
    /// A probability that is comparable across documents.
    pub score: f32,
}

/// An annotation that does not fit its document.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnnotationError {
    /// A span is reversed, runs past the text or cuts a character.
    #[error("the {layer} at bytes {span} does not lie on characters of the text")]
    OutsideText {
        /// What the span belongs to.
        layer: &'static str,
        /// The span.
        span: Span,
    },
    /// A span is empty, or starts before the one before it has ended.
    #[error("the {layer} at bytes {span} is empty or out of order")]
    OutOfOrder {
        /// What the span belongs to.
        layer: &'static str,
        /// The span.
        span: Span,
    },
    /// The sentences skip or repeat tokens, or their spans are not their tokens'.
    #[error("the sentences do not hold every token exactly once")]
    SentencesMissTokens,
    /// A parse has another length than its sentence, or there is no such sentence.
    #[error("the parse does not fit sentence {sentence}")]
    ParseMismatch {
        /// The sentence's index.
        sentence: usize,
    },
    /// A relation has no evidence, or its evidence names a mention that is not there.
    #[error("relation {relation} has no evidence among the document's mentions")]
    NoEvidence {
        /// The relation's index.
        relation: usize,
    },
}

type Checked = Result<(), AnnotationError>;

impl Document {
    /// A document whose whole text is one paragraph.
    pub fn new(id: impl Into<String>, text: impl Into<String>) -> Self {
        let text = text.into();
        let passages = vec![Passage::new(Span::new(0, text.len()), PassageKind::Paragraph)];
        Self { id: id.into(), text, passages, ..Self::default() }
    }

    /// A document with passages, which are in text order and do not overlap.
    pub fn with_passages(
        id: impl Into<String>,
        text: impl Into<String>,
        passages: Vec<Passage>,
    ) -> Result<Self, AnnotationError> {
        let doc = Self { id: id.into(), text: text.into(), passages, ..Self::default() };
        doc.check_sequence("passage", doc.passages.iter().map(|passage| passage.span), 0)?;
        Ok(doc)
    }

    /// A record without text that deletes the paper with this `id`, as PubMed's update files do.
    pub fn deletion(id: impl Into<String>) -> Self {
        let record_status = RecordStatus { is_deleted: true, ..RecordStatus::default() };
        Self { id: id.into(), record_status, ..Self::default() }
    }

    /// Its id, such as a PubMed id. Ids need not be unique.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The file that it was read from, if the reader recorded it. Only error messages show it.
    pub fn source_path(&self) -> Option<&Path> {
        self.source_path.0.as_deref()
    }

    /// Records the file that it was read from.
    pub fn set_source_path(&mut self, path: impl Into<Arc<Path>>) {
        self.source_path = SourcePath(Some(path.into()));
    }

    /// The text that all spans point into.
    #[inline]
    pub fn text(&self) -> &str {
        &self.text
    }

    /// What `compute` makes of the text, worked out once for all the stages that ask.
    ///
    /// The value is known by its type, so use a type of your own, with one way to compute it.
    pub fn memoized<T: Any + Send + Sync>(&self, compute: impl FnOnce(&str) -> T) -> Arc<T> {
        self.of_text.0.get_or_insert_with(|| compute(&self.text))
    }

    /// Its passages in text order.
    pub fn passages(&self) -> &[Passage] {
        &self.passages
    }

    /// Whether a tokenizer has run. Until then there are no tokens, sentences or abbreviations.
    pub fn is_segmented(&self) -> bool {
        self.segmentation.is_some()
    }

    /// Its tokens in text order.
    #[inline]
    pub fn tokens(&self) -> &[Span] {
        self.segmentation.as_ref().map_or(&[], |layer| &layer.tokens)
    }

    /// The text of the token at this index.
    #[inline]
    pub fn token_text(&self, token: usize) -> &str {
        &self.text()[self.tokens()[token]]
    }

    /// The interned text of each token.
    #[inline]
    pub fn word_ids(&self) -> &[WordId] {
        self.word_ids.0.get_or_init(|| WordId::intern_tokens(self.text(), self.tokens()))
    }

    /// Its sentences in text order.
    pub fn sentences(&self) -> &[Sentence] {
        self.segmentation.as_ref().map_or(&[], |layer| &layer.sentences)
    }

    /// The abbreviations that it defines.
    pub fn abbreviations(&self) -> &[Abbreviation] {
        self.segmentation.as_ref().map_or(&[], |layer| &layer.abbreviations)
    }

    /// Its mentions.
    pub fn mentions(&self) -> &[Mention] {
        &self.mentions
    }

    /// Its relations.
    pub fn relations(&self) -> &[Relation] {
        &self.relations
    }

    /// The relations that a curator rejected, if the document is a review.
    ///
    /// A review's [`relations`](Self::relations) are the accepted ones, and a pair of concepts in
    /// neither list is undecided.
    pub fn rejected_relations(&self) -> Option<&[Relation]> {
        self.rejected.as_deref()
    }

    /// Its genes, best first, if a ranker has run.
    pub fn key_genes(&self) -> &[KeyGene] {
        &self.key_genes
    }

    /// Its patients and their relatives.
    pub fn individuals(&self) -> &[Individual] {
        &self.individuals
    }

    /// A curator's corrections and decisions. They stay when the annotations are replaced.
    pub fn curation(&self) -> &Curation {
        &self.curation
    }

    /// What its annotation file held that is neither a mention nor a relation.
    pub fn markup(&self) -> &Markup {
        &self.markup
    }

    /// What its [`id`](Self::id) denotes.
    pub fn id_type(&self) -> IdType {
        self.id_type
    }

    /// The database ids that its source states.
    pub fn paper_ids(&self) -> &PaperIds {
        &self.paper_ids
    }

    /// The version and flags of its record.
    pub fn record_status(&self) -> RecordStatus {
        self.record_status
    }

    /// Whether it is a [deletion](Self::deletion) rather than a paper.
    pub fn is_deleted(&self) -> bool {
        self.record_status.is_deleted
    }

    /// The first passage that shares a byte with `span`.
    pub fn passage_at(&self, span: Span) -> Option<&Passage> {
        self.passages.get(self.passages_before(span)).filter(|passage| passage.span.overlaps(span))
    }

    /// How many passages end before `span` starts, which is the index of the one it starts in.
    pub fn passages_before(&self, span: Span) -> usize {
        self.passages.partition_point(|passage| passage.span.end <= span.start)
    }

    /// The indices of the tokens that share a byte with `span`.
    pub fn tokens_in(&self, span: Span) -> Range<usize> {
        self.token_index.0.get_or_init(|| TokenIndex::new(self.tokens())).find(self.tokens(), span)
    }

    /// The index of the first sentence that shares a byte with `span`.
    pub fn sentence_at(&self, span: Span) -> Option<usize> {
        let index = self.sentences().partition_point(|sentence| sentence.span.end <= span.start);
        self.sentences().get(index)?.span.overlaps(span).then_some(index)
    }

    /// Replaces its id.
    pub fn set_id(&mut self, id: impl Into<String>) {
        self.id = id.into();
    }

    /// Replaces the tokens, sentences and abbreviations.
    pub fn set_segmentation(&mut self, segmentation: Segmentation) -> Checked {
        let Segmentation { tokens, sentences, abbreviations } = &segmentation;
        self.check_sequence("token", tokens.iter().copied(), 1)?;
        for form in abbreviations.iter().flat_map(|defined| [defined.short, defined.long]) {
            self.check_sequence("abbreviation", [form], 1)?;
        }
        let mut next_token = 0;
        for (index, sentence) in sentences.iter().enumerate() {
            let own = tokens.get(sentence.tokens.clone()).unwrap_or_default();
            let span = own.first().zip(own.last()).map(|(first, last)| first.cover(*last));
            if sentence.tokens.start != next_token || span != Some(sentence.span) {
                return Err(AnnotationError::SentencesMissTokens);
            }
            if sentence.parse.as_ref().is_some_and(|parse| parse.words().len() != own.len()) {
                return Err(AnnotationError::ParseMismatch { sentence: index });
            }
            next_token = sentence.tokens.end;
        }
        if next_token != tokens.len() {
            return Err(AnnotationError::SentencesMissTokens);
        }
        self.segmentation = Some(segmentation);
        self.word_ids.0.take();
        self.token_index.0.take();
        Ok(())
    }

    /// Gives the sentences their roles, in order.
    pub fn set_sections(&mut self, sections: impl IntoIterator<Item = Option<Section>>) {
        let sentences = self.segmentation.iter_mut().flat_map(|layer| &mut layer.sentences);
        sentences.zip(sections).for_each(|(sentence, section)| sentence.section = section);
    }

    /// Gives the sentence at this index its parse.
    pub fn set_parse(&mut self, sentence: usize, parse: Parse) -> Checked {
        let target = self
            .segmentation
            .as_mut()
            .and_then(|layer| layer.sentences.get_mut(sentence))
            .filter(|found| found.tokens.len() == parse.words().len())
            .ok_or(AnnotationError::ParseMismatch { sentence })?;
        target.parse = Some(parse);
        Ok(())
    }

    /// Checks that each mention lies on characters of the text.
    pub fn check_mentions(&self, mentions: &[Mention]) -> Checked {
        mentions.iter().try_for_each(|mention| {
            self.check_sequence("mention", [mention.span], 1)?;
            self.check_sequence("fragment", mention.fragments.iter().copied(), 1)
        })
    }

    /// Replaces the mentions, and drops the relations, key genes and individuals that rested on the
    /// old ones.
    pub fn set_mentions(&mut self, mentions: Vec<Mention>) -> Checked {
        self.check_mentions(&mentions)?;
        self.take_mentions();
        self.mentions = mentions;
        Ok(())
    }

    /// Moves the mentions out, and drops the relations, key genes and individuals that rested on
    /// them.
    pub fn take_mentions(&mut self) -> Vec<Mention> {
        self.relations.clear();
        self.rejected = None;
        self.key_genes.clear();
        self.individuals.clear();
        self.concepts.0.take();
        std::mem::take(&mut self.mentions)
    }

    /// Replaces the relations.
    pub fn set_relations(&mut self, relations: Vec<Relation>) -> Checked {
        self.check_relations(&relations)?;
        self.relations = relations;
        Ok(())
    }

    /// Moves the relations out.
    pub fn take_relations(&mut self) -> Vec<Relation> {
        std::mem::take(&mut self.relations)
    }

    /// Makes the document a review in which these relations were rejected.
    pub fn set_rejected_relations(&mut self, relations: Vec<Relation>) -> Checked {
        self.check_relations(&relations)?;
        self.rejected = Some(relations);
        Ok(())
    }

    /// Replaces the key genes.
    pub fn set_key_genes(&mut self, key_genes: Vec<KeyGene>) {
        self.key_genes = key_genes;
    }

    /// Replaces the individuals.
    pub fn set_individuals(&mut self, mut individuals: Vec<Individual>) -> Checked {
        let mut spans = individuals.iter_mut().flat_map(Individual::spans_mut);
        spans.try_for_each(|span| self.check_sequence("individual's evidence", [*span], 0))?;
        drop(spans);
        self.individuals = individuals;
        Ok(())
    }

    /// Replaces the curation. This does not [apply](Self::apply_curation) it.
    pub fn set_curation(&mut self, mut curation: Curation) -> Checked {
        curation.spans_mut().try_for_each(|span| self.check_sequence("curation", [*span], 0))?;
        self.curation = curation;
        Ok(())
    }

    /// Replaces the document's own markup.
    pub fn set_markup(&mut self, markup: Markup) {
        self.markup = markup;
    }

    /// Replaces the type of its id.
    pub fn set_id_type(&mut self, id_type: IdType) {
        self.id_type = id_type;
    }

    /// Replaces its database ids.
    pub fn set_paper_ids(&mut self, paper_ids: PaperIds) {
        self.paper_ids = paper_ids;
    }

    /// Replaces the version and flags of its record.
    pub fn set_record_status(&mut self, record_status: RecordStatus) {
        self.record_status = record_status;
    }

    fn check_relations(&self, relations: &[Relation]) -> Checked {
        let is_grounded = |relation: &Relation| {
            let last = relation.evidence.iter().map(|pair| pair.subject.max(pair.object)).max();
            last.is_some_and(|mention| mention < self.mentions.len())
        };
        let baseless = relations.iter().position(|relation| !is_grounded(relation));
        baseless.map_or(Ok(()), |relation| Err(AnnotationError::NoEvidence { relation }))
    }

    fn check_sequence(
        &self,
        layer: &'static str,
        spans: impl IntoIterator<Item = Span>,
        min_len: usize,
    ) -> Checked {
        let mut previous_end = 0;
        for span in spans {
            if self.text.get(span.range()).is_none() {
                return Err(AnnotationError::OutsideText { layer, span });
            }
            if span.start < previous_end || span.len() < min_len {
                return Err(AnnotationError::OutOfOrder { layer, span });
            }
            previous_end = span.end;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Argument, Evidence, Kind};

    fn segmented() -> Document {
        let mut doc = Document::new("1", "β1 fell. It rose");
        let tokens = [0..3, 4..8, 8..9, 10..12, 13..17].map(Span::from).to_vec();
        let sentences =
            vec![Sentence::new(Span::new(0, 9), 0..3), Sentence::new(Span::new(10, 17), 3..5)];
        doc.set_segmentation(Segmentation { tokens, sentences, abbreviations: vec![] }).unwrap();
        doc
    }

    #[test]
    fn finds_the_tokens_and_sentence_of_a_span() {
        let doc = segmented();
        assert_eq!(doc.tokens_in(Span::new(2, 8)), 0..2);
        assert!(doc.tokens_in(Span::new(9, 10)).is_empty());
        assert_eq!(doc.sentence_at(Span::new(9, 12)), Some(1));
        assert_eq!(doc.sentence_at(Span::new(9, 10)), None);
    }

    #[test]
    fn the_tokens_of_any_span_are_those_that_it_overlaps() {
        let doc = segmented();
        for span in (0..18).flat_map(|start| (start + 1..19).map(move |end| Span::new(start, end)))
        {
            let overlapping = (0..5).filter(|&token| doc.tokens()[token].overlaps(span));
            assert!(doc.tokens_in(span).eq(overlapping), "{span}");
        }
    }

    #[test]
    fn refuses_mentions_that_cannot_be_sliced() {
        for (start, end) in [(1, 3), (4, 99), (5, 4), (4, 4)] {
            let mention = Mention::new(Span::new(start, end), Kind::Gene);
            assert!(segmented().set_mentions(vec![mention]).is_err(), "{start}..{end}");
        }
    }

    #[test]
    fn refuses_sentences_that_leave_out_a_token() {
        let mut doc = segmented();
        let segmentation = Segmentation {
            tokens: doc.tokens().to_vec(),
            sentences: doc.sentences()[..1].to_vec(),
            abbreviations: vec![],
        };
        assert_eq!(doc.set_segmentation(segmentation), Err(AnnotationError::SentencesMissTokens));
    }

    #[test]
    fn relations_need_their_mentions() {
        let mut doc = segmented();
        let side = Argument::default;
        let relation = Relation::new("Bind", side(), side(), vec![Evidence::new(0, 1)]);
        assert!(doc.set_relations(vec![relation.clone()]).is_err());

        doc.set_mentions(vec![Mention::new(Span::new(0, 3), Kind::Gene); 2]).unwrap();
        doc.set_relations(vec![relation]).unwrap();
        doc.set_mentions(vec![]).unwrap();
        assert!(doc.relations().is_empty());
    }
}
