//! Extracts the facts about people from a whole document.

use genolit_core::{Document, Kind, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::text::anaphora::Antecedent;
use crate::text::attachment::{Attachment, NounPhrase, find_attachments, find_unattached_findings};
use crate::text::chunker::{find_body_part, merge_chunks};
use crate::text::chunks::{Chunk, ChunkedSentence, slice_chunks};
use crate::text::coreference::CoreferenceResolver;
use crate::text::cues::{CueStart, PeopleClass, Sex, Tag};
use crate::text::gazetteer::Gazetteer;

/// An argument of a fact.
#[derive(Clone, Debug)]
pub(crate) enum FactArgument {
    /// The `mention` of an entity chunk.
    Existing(usize),
    /// A mention from this stage, with its coreference key.
    New(Span, Kind, String),
}

/// States that the first argument has the second.
#[derive(Clone, Debug)]
pub(crate) struct Fact {
    pub(crate) arguments: [FactArgument; 2],
    pub(crate) is_negated: bool,
}

struct FactExtractor<'a> {
    sentence: ChunkedSentence<'a>,
    gazetteer: &'a Gazetteer,
    coreference: CoreferenceResolver,
    /// The last mention of each cohort.
    last_mention_by_key: FxHashMap<String, FactArgument>,
    /// The names of the diseases whose body part was looked for.
    located_diseases: FxHashSet<&'a str>,
    facts: Vec<Fact>,
}

/// Returns the facts of a segmented `doc`, whose genes, variants and diseases are `entity_chunks`.
pub(crate) fn extract_facts(
    doc: &Document,
    entity_chunks: &[Chunk],
    gazetteer: &Gazetteer,
) -> Vec<Fact> {
    let (coreference, last_mention_by_key, located_diseases, facts) = Default::default();
    let mut extractor = FactExtractor {
        sentence: ChunkedSentence::new(doc),
        gazetteer,
        coreference,
        last_mention_by_key,
        located_diseases,
        facts,
    };
    CueStart::prefetch(doc.word_ids());
    let mut antecedent = Antecedent::default();
    for sentence_index in 0..doc.sentences().len() {
        let has_patient = extractor.coreference.get_current_patient(sentence_index).is_some();
        let is_relevant =
            |tag: Tag| tag.is_people() || tag == Tag::Variant || has_patient && tag == Tag::Disease;
        let entities = slice_chunks(entity_chunks, doc.sentences()[sentence_index].span);
        if !antecedent.is_in_reach(sentence_index)
            && !entities.iter().any(|entity| is_relevant(entity.tag))
            && !extractor.sentence.may_have_people(sentence_index)
        {
            continue;
        }
        extractor.sentence.load(sentence_index, entity_chunks);
        antecedent.resolve(&mut extractor.sentence, sentence_index);
        if extractor.sentence.has_tag(is_relevant) {
            extractor.process_sentence(sentence_index);
        }
    }
    extractor.facts
}

/// Whether `attachments` identify specific people, which "in 7% of patients" and "female carriers"
/// do not.
fn is_informative(
    sentence: &ChunkedSentence,
    phrase: &NounPhrase,
    attachments: &[Attachment],
) -> bool {
    let Tag::People(people_class, _) = sentence.tag(phrase.head) else { return false };
    let is_individual = matches!(people_class, PeopleClass::Person | PeopleClass::Pronoun);
    attachments.iter().any(|attachment| match sentence.tag(attachment.dependent) {
        Tag::Size => {
            !is_individual
                && people_class != PeopleClass::Population
                && !sentence.text(attachment.dependent).ends_with('%')
        }
        Tag::Sex(_) | Tag::Characteristic => is_individual,
        _ => true,
    })
}

impl FactExtractor<'_> {
    fn process_sentence(&mut self, sentence_index: usize) {
        merge_chunks(&mut self.sentence, self.gazetteer);
        let (phrases, attachments) = find_attachments(&self.sentence);
        for phrase in &phrases {
            let group = &attachments
                [attachments.partition_point(|attachment| attachment.governor < phrase.head)..];
            let group =
                &group[..group.partition_point(|attachment| attachment.governor == phrase.head)];
            self.add_cohort(sentence_index, phrase, group);
        }
        for attachment in &attachments {
            if let Some(variant) = self.sentence.chunks[attachment.governor].mention {
                self.add_attachment(FactArgument::Existing(variant), attachment);
            }
        }
        let patient = self
            .coreference
            .get_current_patient(sentence_index)
            .and_then(|key| self.last_mention_by_key.get(&key));
        if let Some(patient) = patient.cloned() {
            for dependent in find_unattached_findings(&self.sentence, &attachments) {
                self.add_attachment(
                    patient.clone(),
                    &Attachment { governor: dependent, dependent, is_negated: false },
                );
            }
        }
        if self.sentence.has_tag(|tag| tag == Tag::Variant) {
            (0..self.sentence.len()).for_each(|index| self.add_body_part(index));
        }
    }

    fn add_cohort(
        &mut self,
        sentence_index: usize,
        phrase: &NounPhrase,
        attachments: &[Attachment],
    ) {
        let key = self.coreference.resolve_key(&self.sentence, sentence_index, phrase, attachments);
        let cohort =
            FactArgument::New(self.sentence.chunks[phrase.head].span, Kind::Cohort, key.clone());
        if !is_informative(&self.sentence, phrase, attachments) {
            return;
        }
        let fact_count = self.facts.len();
        attachments.iter().for_each(|attachment| self.add_attachment(cohort.clone(), attachment));
        if self.facts.len() == fact_count {
            return;
        }
        if let Tag::People(_, Some(sex)) = self.sentence.tag(phrase.head) {
            let sex = self.create_sex_argument(phrase.head, sex);
            self.facts.push(Fact { arguments: [cohort.clone(), sex], is_negated: false });
        }
        self.last_mention_by_key.insert(key, cohort);
    }

    fn create_argument(&self, index: usize, kind: Kind) -> FactArgument {
        FactArgument::New(
            self.sentence.chunks[index].span,
            kind,
            self.sentence.text(index).to_lowercase(),
        )
    }

    fn create_sex_argument(&self, index: usize, sex: Sex) -> FactArgument {
        let key = if sex == Sex::Female { "female" } else { "male" };
        FactArgument::New(self.sentence.chunks[index].span, Kind::Sex, key.to_owned())
    }

    fn add_attachment(
        &mut self,
        governor: FactArgument,
        &Attachment { dependent, is_negated, .. }: &Attachment,
    ) {
        let argument = match self.sentence.tag(dependent) {
            Tag::Size => Some(self.create_argument(dependent, Kind::Size)),
            Tag::StatedAge => Some(self.create_argument(dependent, Kind::Age)),
            Tag::Sex(sex) => Some(self.create_sex_argument(dependent, sex)),
            Tag::Ethnicity => Some(self.create_argument(dependent, Kind::Ethnicity)),
            Tag::Characteristic => Some(self.create_argument(dependent, Kind::Characteristic)),
            Tag::Mutation | Tag::Mutations => self.add_variant_class(dependent),
            _ => self.sentence.chunks[dependent].mention.map(FactArgument::Existing),
        };
        self.facts
            .extend(argument.map(|argument| Fact { arguments: [governor, argument], is_negated }));
        if !is_negated {
            self.add_body_part(dependent);
        }
    }

    /// Returns a class such as "germline MLH1 mutations" or "a deletion in DMD", and relates its
    /// gene. Returns `None` for a bare noun.
    fn add_variant_class(&mut self, noun: usize) -> Option<FactArgument> {
        let sentence = &self.sentence;
        let start = sentence
            .indices_before(noun)
            .take_while(|&index| sentence.tag(index).is_genetic())
            .last();
        let start = start.unwrap_or(noun);
        let gene_index =
            sentence.match_tag(noun + 1, Tag::In).or(sentence.match_tag(noun + 1, Tag::Of));
        let gene_index = gene_index.map(|index| sentence.skip_tags(index, &[Tag::The]));
        let gene = (start..noun).chain(gene_index).find(|&index| sentence.tag(index) == Tag::Gene);
        if start == noun && gene.is_none() {
            return None;
        }
        let span = sentence.chunks[start].span.cover(sentence.chunks[noun].span);
        let key = format!(
            "{}/{}",
            &sentence.doc.text()[span],
            gene.map_or("", |index| sentence.text(index))
        );
        let class = FactArgument::New(span, Kind::VariantClass, key);
        let gene =
            gene.and_then(|index| sentence.chunks[index].mention).map(FactArgument::Existing);
        self.facts
            .extend(gene.map(|gene| Fact { arguments: [gene, class.clone()], is_negated: false }));
        Some(class)
    }

    /// Relates the disease at `index` to its body part, once per document.
    fn add_body_part(&mut self, index: usize) {
        let sentence = &self.sentence;
        if sentence.tag(index) == Tag::Disease
            && self.located_diseases.insert(sentence.text(index))
            && let Some(disease) = sentence.chunks[index].mention
            && let Some(span) = find_body_part(sentence, index, self.gazetteer)
        {
            let part =
                FactArgument::New(span, Kind::BodyPart, sentence.doc.text()[span].to_lowercase());
            self.facts.push(Fact {
                arguments: [FactArgument::Existing(disease), part],
                is_negated: false,
            });
        }
    }
}
