//! Attributes the facts of each sentence to the persons that it is about.

mod alleles;
mod findings;
mod participants;
mod variant_context;
mod zones;

use genolit_core::{Document, Kind, Mention, Passage, PassageKind, Section, Sentence, Span};

use self::alleles::AlleleReader;
use self::findings::add_findings;
use self::participants::{Clause, resolve_participants};
use self::zones::{Zone, ZoneTracker};
use super::citations::{
    has_author_citation, has_citation, has_result_before_citation, is_own_report,
};
use super::coreference::Resolver;
use super::genotype::find_dominance;
use super::mentions::list_mentions;
use super::references::{Reference, ReferenceType, find_references};
use super::registry::{PaperVariants, Registry, Source};
use super::sibships::FamilyStructure;
use super::words::{Role, RoleSet, Words};

/// The maximum distance, in sentences, from a finding to the last reference to its person.
const MAX_TOPIC_DISTANCE: usize = 40;
/// This many citations end a case description, as in a discussion that has no heading.
const MAX_CITATION_COUNT: usize = 2;
/// A longer sentence is a table or a list that lost its layout.
const MAX_SENTENCE_WORDS: usize = 220;
/// A sentence with this many labels and no verb is such a table too.
const MIN_TABLE_LABEL_COUNT: usize = 4;
/// So is a sentence with this many isolated marks, such as `+` and `Yes`.
const MIN_TABLE_MARK_COUNT: usize = 5;
/// The maximum index of the first word of a sentence's subject.
const MAX_SUBJECT_START: usize = 3;
/// Within this many sentences of a reference to a described patient, the present tense is no sign
/// of general knowledge: "Facial features include…".
const MAX_DESCRIPTION_DISTANCE: usize = 3;
/// The abstract and the notes of the first page are in the first of this many parts of a paper.
const FRONT_MATTER_RATIO: usize = 5;
/// A paper on a dominant disease has more than this many sentences that say so for each that says
/// "recessive".
const MIN_DOMINANCE_RATIO: usize = 3;
/// Only a sentence with one of these roles, or one on a pair of patients, introduces a person.
const PERSON_ROLES: [Role; 5] =
    [Role::Index, Role::Pronoun, Role::Siblings, Role::Narrative, Role::Code];

struct TextReader<'a> {
    doc: &'a Document,
    resolver: Resolver<'a>,
    zones: ZoneTracker,
    alleles: AlleleReader,
    structure: FamilyStructure,
    /// The persons that a sentence without a reference is about.
    topic: Vec<usize>,
    /// The index of the last sentence that named a person.
    topic_sentence: usize,
    /// The number of sentences since then that cite a paper.
    citation_count: usize,
}

/// Adds the facts of the running text to `registry`, and returns those about variants that it
/// cannot give to a person.
pub(super) fn read_text(doc: &Document, registry: &mut Registry) -> PaperVariants {
    let is_fact = |mention: &Mention| {
        matches!(mention.kind(), Some(Kind::Variant | Kind::Disease | Kind::Phenotype))
    };
    if registry.persons.is_empty() && !doc.mentions().iter().any(is_fact) {
        return PaperVariants::default();
    }
    let roles = RoleSet::list_by_sentence(doc);
    let count_sentences =
        |any_of: &[Role]| roles.iter().filter(|set| set.contains_any(any_of)).count();
    let animal_count = count_sentences(&[Role::Animal]);
    let is_mendelian = doc.sentences().iter().zip(&roles).any(|(sentence, set)| {
        set.contains(Role::Mendelian)
            || set.contains(Role::Family)
                && !set.contains(Role::Population)
                && has_variant(doc, sentence)
    });
    let has_people = !registry.persons.is_empty()
        || is_mendelian && doc.mentions().iter().any(|mention| mention.is(Kind::Variant))
        || roles.iter().copied().any(may_introduce_person);
    if !has_people
        || animal_count > 1 && animal_count >= count_sentences(&[Role::Patient, Role::Patients])
    {
        return PaperVariants::default();
    }
    let (zones, alleles, structure, topic, topic_sentence, citation_count) = Default::default();
    let resolver = Resolver::new(registry);
    let mut reader = TextReader {
        doc,
        resolver,
        zones,
        alleles,
        structure,
        topic,
        topic_sentence,
        citation_count,
    };
    roles.iter().enumerate().for_each(|(index, &roles)| reader.read_sentence(index, roles));
    reader.resolver.relatives.merge_shared_parents(reader.resolver.registry, &reader.structure);
    let mut variants = reader.alleles.into_variants();
    if !is_mendelian {
        variants.unassigned.clear();
    }
    if variants.zygosities.is_empty()
        && count_sentences(&[Role::Dominant])
            > MIN_DOMINANCE_RATIO * count_sentences(&[Role::Recessive])
    {
        let sentences =
            doc.sentences().iter().zip(&roles).filter(|(_, set)| set.contains(Role::Dominant));
        let mut phrases = sentences
            .filter_map(|(sentence, _)| find_dominance(&Words::new(doc.text(), sentence.span)));
        variants.zygosities.extend(phrases.next());
    }
    PaperVariants { is_mendelian, ..variants }
}

fn has_variant(doc: &Document, sentence: &Sentence) -> bool {
    list_mentions(doc, sentence.span).any(|(_, mention)| mention.is(Kind::Variant))
}

fn may_introduce_person(roles: RoleSet) -> bool {
    roles.contains_any(&PERSON_ROLES) || may_introduce_group(roles) && roles.contains(Role::Pair)
}

fn may_introduce_group(roles: RoleSet) -> bool {
    roles.contains(Role::Patients)
        && roles.contains_any(&[Role::Report, Role::Pair])
        && !roles.contains(Role::Population)
}

/// Whether the sentence is a table that lost its layout: "Patient 1 Patient 2".
fn is_flattened_table(words: &Words, references: &[Reference]) -> bool {
    let has_adjacent_labels = references
        .array_windows()
        .any(|[left, right]| left.is_label() && right.is_label() && left.end == right.start);
    let label_count = references.iter().filter(|reference| reference.is_label()).count();
    let parts = words.text[words.get_span()].split_whitespace();
    let mut marks = parts.filter(|part| {
        matches!(*part, "+" | "-" | "–" | "−" | "Yes" | "No" | "ND" | "NA" | "Het" | "WT")
    });
    has_adjacent_labels
        || words.items.iter().any(|word| matches!(word.text, "+" | "Yes" | "ND" | "Het"))
            && marks.nth(MIN_TABLE_MARK_COUNT - 1).is_some()
        || label_count >= MIN_TABLE_LABEL_COUNT
            && !words.has(Role::Past)
            && !words.has(Role::Detection)
}

/// Whether the sentence can open a case description that has no heading.
fn starts_case(words: &Words, references: &[Reference]) -> bool {
    let has_subject = references.first().is_some_and(|first| {
        let is_anaphor =
            matches!(first.reference_type, ReferenceType::Pronoun | ReferenceType::Definite);
        first.start == 0 && (first.is_label() || is_anaphor && !words.has(Role::General))
    });
    let has_age = references.iter().any(|reference| reference.age.is_some());
    (has_subject || has_age && !words.has(Role::Report)) && !has_citation(words)
}

/// Whether the sentence states general knowledge or another paper's result. A case description is
/// mostly in the past tense.
fn is_general(words: &Words, is_cited: bool, is_in_description: bool) -> bool {
    let is_narrative = words.has(Role::Past) && !words.has(Role::Literature);
    match is_cited {
        true => !is_narrative || has_author_citation(words),
        false => {
            words.has(if is_in_description { Role::Typical } else { Role::General })
                && !is_narrative
                && !words.has(Role::Detection)
                && !words.has(Role::Negation)
        }
    }
}

impl TextReader<'_> {
    fn read_sentence(&mut self, sentence_index: usize, roles: RoleSet) {
        let (doc, sentence) = (self.doc, &self.doc.sentences()[sentence_index]);
        let passage = doc.passage_at(sentence.span);
        let passage_kind = passage.map(|passage| passage.kind);
        let is_front = matches!(passage_kind, Some(PassageKind::Title | PassageKind::Abstract));
        let is_relevant = || {
            self.resolver.registry.has_person()
                || may_introduce_person(roles)
                || may_introduce_group(roles)
                || roles.contains_any(&[Role::Family, Role::Affected])
                || roles.contains(Role::Variant) && roles.contains(Role::Mendelian)
                || !roles.contains(Role::Population) && has_variant(doc, sentence)
        };
        if passage_kind == Some(PassageKind::Cell) || is_front && !is_relevant() {
            return;
        }
        let words = &Words::new(doc.text(), sentence.span);
        if !is_front {
            self.read_headings(words, passage, sentence_index);
        }
        if words.len() > MAX_SENTENCE_WORDS {
            return;
        }
        let is_gene = |span: Span| {
            let mut mentions = list_mentions(doc, span);
            mentions.any(|(_, mention)| mention.is(Kind::Gene) && !mention.links.is_empty())
        };
        let references = find_references(words, self.resolver.registry, is_gene);
        if is_flattened_table(words, &references) {
            return;
        }
        let is_body = !matches!(passage_kind, Some(PassageKind::Abstract | PassageKind::Caption));
        if is_body && starts_case(words, &references) {
            self.zones.start_case(sentence_index < doc.sentences().len() / 3);
        }
        let zone = self.get_zone(words, &references, sentence, passage_kind);
        let has_variant = has_variant(doc, sentence);
        let is_method = words.has(Role::Experiment)
            || !has_variant && words.items.iter().any(|word| word.is(&["consent", "primers"]));
        if zone == Zone::Back || is_method && !words.has(Role::Pronoun) {
            return;
        }
        let is_report = is_own_report(words);
        if is_report {
            self.zones.mark_summary();
        }
        let is_own = is_report || words.items.iter().any(|word| word.is(&["our"]));
        let is_cited = has_citation(words) && !is_own;
        let is_commentary = matches!(zone, Zone::Introduction | Zone::Discussion);
        let may_introduce = !is_cited
            && (is_report
                || !is_commentary
                || is_own && self.resolver.registry.patients.is_empty());
        let participants = resolve_participants(
            &mut self.resolver,
            words,
            &references,
            may_introduce,
            is_cited && zone != Zone::Description,
        );
        let has_finding = list_mentions(doc, sentence.span)
            .any(|(_, mention)| mention.is(Kind::Phenotype) && mention.negated != Some(true));
        let is_in_description = sentence_index - self.topic_sentence <= MAX_DESCRIPTION_DISTANCE
            && self.topic.first().is_some_and(|&index| {
                let person = &self.resolver.registry.persons[index];
                !person.introduced_ages.is_empty()
                    || person.record.references.len() > 2
                    || person.features.len() > 2
            });
        let continues = !is_commentary && !is_general(words, is_cited, is_in_description);
        // "Born at term, with hypotonia": a description may omit its subject throughout.
        if continues && participants.is_empty() && words.has(Role::Narrative) && has_finding {
            self.topic.extend(self.resolver.introduce_first_patient());
            self.topic_sentence = sentence_index;
        }
        self.topic.iter_mut().for_each(|index| *index = self.resolver.registry.find_root(*index));
        let persons = &self.resolver.registry.persons;
        self.topic.retain(|&index| self.resolver.families.allows_person(&persons[index]));
        self.citation_count =
            match participants.iter().any(|participant| !participant.persons.is_empty()) {
                true => 0,
                false => self.citation_count + usize::from(is_cited),
            };
        if self.citation_count >= MAX_CITATION_COUNT {
            self.topic.clear();
        }
        let is_recent = sentence_index - self.topic_sentence <= MAX_TOPIC_DISTANCE;
        let topic = if continues && is_recent { self.topic.clone() } else { Vec::new() };
        // "Here we report" in a discussion does not say which of several patients it means.
        let is_summary = words.has(Role::Report) && !self.resolver.is_series();
        let source =
            if is_commentary && !is_summary { Source::Commentary } else { Source::Description };
        let mut clause = Clause { words, participants, topic, source };
        self.update_topic(&clause, sentence_index, has_finding);
        let registry = &mut *self.resolver.registry;
        if !registry.persons.is_empty() {
            add_findings(doc, &clause, &self.topic, registry);
        }
        let patient = self.resolver.patient;
        let mut is_result = !is_cited && (is_own || !is_commentary);
        if is_result {
            self.structure.read_sentence(words);
        } else if has_variant && zone == Zone::Description && has_result_before_citation(words) {
            is_result = true;
            clause.topic.extend(self.topic.iter().filter(|_| is_recent && !continues));
        }
        self.alleles.read_sentence(doc, &clause, sentence_index, is_result, registry);
        self.alleles.read_anaphors(doc, &clause, sentence_index, patient, registry);
    }

    /// Reads the headings of a sentence and of its `passage`. A new zone has no current family.
    fn read_headings(&mut self, words: &Words, passage: Option<&Passage>, sentence_index: usize) {
        let previous_zone = self.zones.get_zone();
        let start = words.get_span().start;
        let starts_paragraph = passage.is_some_and(|passage| passage.span.start == start)
            || words.text[..start].ends_with("\n\n");
        self.zones.advance(
            starts_paragraph,
            sentence_index * FRONT_MATTER_RATIO < self.doc.sentences().len(),
        );
        let paragraph = passage.filter(|passage| passage.kind == PassageKind::Paragraph);
        if let Some(heading) = paragraph.and_then(|passage| passage.heading.as_deref()) {
            self.zones.read_passage_heading(heading);
        }
        self.zones.read_headings(
            words,
            passage.is_some_and(|passage| passage.kind == PassageKind::Heading),
        );
        if self.zones.get_zone() != previous_zone {
            self.resolver.families.set_family(words.text, None);
        }
    }

    fn get_zone(
        &self,
        words: &Words,
        references: &[Reference],
        sentence: &Sentence,
        passage_kind: Option<PassageKind>,
    ) -> Zone {
        // The last sentence of an unstructured abstract is often a result.
        let is_result =
            words.has(Role::Past) || words.items.iter().any(|word| word.is(&["identified"]));
        // The section of a sentence is predicted, and only in an abstract. What is said of a
        // person or a variant must not depend on it, or else plain text would give another record.
        let is_personal = !words.has(Role::Typical)
            && references.iter().any(|reference| {
                reference.age.is_some()
                    || reference.is_kin()
                    || reference.is_label()
                    || reference.reference_type == ReferenceType::Pronoun
                    || reference.reference_type == ReferenceType::Definite
                        && words.has(Role::Detection)
            });
        match (passage_kind, sentence.section) {
            (Some(PassageKind::Abstract), _) if is_personal || has_variant(self.doc, sentence) => {
                Zone::Description
            }
            (Some(PassageKind::Abstract), Some(Section::Background)) => Zone::Introduction,
            (Some(PassageKind::Abstract), Some(Section::Conclusions)) if !is_result => {
                Zone::Discussion
            }
            (Some(PassageKind::Abstract | PassageKind::Caption), _) => Zone::Description,
            _ => self.zones.get_zone(),
        }
    }

    /// A patient stays the topic until another is named. A relative becomes the topic only if the
    /// sentence starts a description: as its subject, with a finding or an age, or as a heading.
    fn update_topic(&mut self, clause: &Clause, sentence_index: usize, has_finding: bool) {
        let mut owners = clause
            .participants
            .iter()
            .filter(|participant| participant.is_owner && !participant.persons.is_empty());
        let Some(first) = owners.next() else { return };
        let is_heading = first.end - first.start + MAX_SUBJECT_START > clause.words.len();
        let is_subject =
            first.start <= MAX_SUBJECT_START && !first.is_location && first.persons.len() == 1;
        // "His brother presented with…" and "her sister was born at term".
        let is_narrative = clause
            .words
            .slice(first.end, first.end + 2)
            .iter()
            .any(|word| word.has(Role::Narrative) || word.is(&["presented"]));
        let persons = &self.resolver.registry.persons;
        let is_described = |&index: &usize| {
            let person = &persons[index];
            let has_age = !person.introduced_ages.is_empty();
            person.is_patient()
                || self.topic == [index] && is_subject
                || person.group.as_ref().is_some_and(|group| group.family.is_some())
                    && self.resolver.patient.is_none()
                || !person.is_healthy()
                    && is_subject
                    && (person.has_label && (has_finding || has_age || is_heading)
                        || person.is_sibling && (has_age || is_narrative))
        };
        self.topic_sentence = sentence_index;
        if first.persons.iter().all(is_described) {
            self.topic.clone_from(&first.persons);
            if let [person] = first.persons[..]
                && persons[person].group.is_none()
            {
                self.resolver.focus_person(person);
            }
        } else if first.persons.iter().any(|&index| persons[index].group.is_some())
            && self.resolver.is_series()
        {
            self.topic.clear();
        } else if let Some(patient) = self.resolver.patient {
            self.topic = vec![patient];
            // After a sentence about a relative, a pronoun means the patient if the sex agrees.
            let sex = self.resolver.subject.and_then(|index| persons[index].record.sex.as_ref());
            if persons[patient].record.sex.is_some()
                && persons[patient].allows_sex(sex.map(|sex| sex.value))
            {
                self.resolver.subject = Some(patient);
            }
        }
    }
}
