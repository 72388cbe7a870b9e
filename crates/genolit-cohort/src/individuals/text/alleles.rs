//! Gives the variants of a sentence, or those that it refers to, to its participants.

use genolit_core::{AlleleOrigin, Attribute, Document, Kind, Phase, Zygosity};

use super::participants::{Clause, Participant};
use super::variant_context::{VariantContext, find_parental_absence, find_respective_origin};
use crate::individuals::genotype::{find_origin, find_phase, match_zygosity};
use crate::individuals::mentions::list_mentions;
use crate::individuals::registry::{AlleleFact, PaperVariants, Registry, Source};
use crate::individuals::words::{Role, Word, Words};

/// The maximum distance from "this variant" to its antecedent, in sentences.
const MAX_ANTECEDENT_DISTANCE: usize = 4;
/// The maximum index of a variant that is the subject of its sentence: "The first variant, c.5del".
const MAX_SUBJECT_INDEX: usize = 8;
/// The maximum distance from a zygosity to the noun that it modifies, in words.
const MAX_NOUN_DISTANCE: usize = 6;
/// An assay that lists this many variants looks for them, and confirms no finding.
const MIN_PANEL_SIZE: usize = 3;

#[derive(Default)]
pub(super) struct AlleleReader {
    /// The index of the last sentence with variants, and the indices of their mentions.
    antecedent_sentence: usize,
    antecedents: Vec<usize>,
    announcement: Option<Announcement>,
    variants: PaperVariants,
}

/// A result whose variants later sentences name: "Sequencing revealed two heterozygous variants."
struct Announcement {
    sentence_index: usize,
    owners: Vec<usize>,
    /// The number of variants, and the concepts of those that are named so far.
    variant_count: usize,
    concepts: Vec<usize>,
    zygosity: Option<Attribute<Zygosity>>,
    phase: Option<Attribute<Phase>>,
    origin: Option<Attribute<AlleleOrigin>>,
}

impl Announcement {
    /// Returns `None` unless `clause` reports unnamed variants in patients who have none yet.
    fn new(clause: &Clause, sentence_index: usize, registry: &Registry) -> Option<Self> {
        let words = clause.words;
        let noun = words
            .items
            .iter()
            .position(|word| word.has(Role::Variant) && !word.has_prefix("carrier"))?;
        let owners = clause.find_owners(noun);
        let is_result = words.items.iter().any(|word| word.is_result())
            && !words.slice(0, noun).iter().any(|word| word.has(Role::Negation))
            && owners.len() == 1
            && registry.persons[owners[0]].is_patient()
            && registry.persons[owners[0]].alleles.is_empty();
        let phase = find_phase(&words.items);
        let is_pair = phase.is_some() || words.slice(0, noun).iter().any(|word| word.is(&["two"]));
        (is_result && (is_pair || !words.get(noun).text.ends_with('s'))).then(|| Self {
            sentence_index,
            owners: owners.to_vec(),
            variant_count: 1 + usize::from(is_pair),
            concepts: Vec::new(),
            zygosity: words.slice(0, noun).iter().find_map(|&word| match_zygosity(word)),
            phase,
            origin: find_origin(&words.items, false).filter(|_| !is_pair),
        })
    }

    /// Counts `concept` as an announced variant, and returns `false` if it cannot be one.
    fn add_concept(&mut self, concept: usize, sentence_index: usize) -> bool {
        let is_recent = sentence_index - self.sentence_index <= MAX_ANTECEDENT_DISTANCE;
        if is_recent
            && self.concepts.len() < self.variant_count
            && !self.concepts.contains(&concept)
        {
            self.concepts.push(concept);
        }
        is_recent && self.concepts.contains(&concept)
    }
}

impl AlleleReader {
    pub(super) fn into_variants(self) -> PaperVariants {
        self.variants
    }

    /// Reads the variants that the sentence names. `is_own` tells that it reports the paper's own
    /// results.
    pub(super) fn read_sentence(
        &mut self,
        doc: &Document,
        clause: &Clause,
        sentence_index: usize,
        is_own: bool,
        registry: &mut Registry,
    ) {
        let words = clause.words;
        let variants = list_mentions(doc, words.get_span())
            .filter(|(_, mention)| mention.is(Kind::Variant))
            .map(|(mention_index, mention)| (mention_index, words.find_index(mention.span.start)));
        let variants = Vec::from_iter(variants);
        if variants.is_empty() {
            let is_patients = |participant: &Participant| {
                participant.persons.iter().all(|&index| registry.persons[index].anchor.is_none())
            };
            if is_own && clause.participants.iter().all(is_patients) {
                self.variants.zygosities.extend(find_unnamed_zygosity(words));
            }
            if is_own
                && let Some(announcement) = Announcement::new(clause, sentence_index, registry)
            {
                self.announcement = Some(announcement);
            }
            return;
        }
        let mut concepts =
            Vec::from_iter(variants.iter().map(|&(mention, _)| doc.concept_of(mention)));
        concepts.dedup();
        let last_index = variants[variants.len() - 1].1;
        let is_paired = clause.is_respective(last_index);
        let is_survey = concepts.len() >= MIN_PANEL_SIZE && words.has(Role::Population);
        self.antecedent_sentence = sentence_index;
        self.antecedents = variants.iter().map(|&(mention, _)| mention).collect();
        let biallelic =
            words.items.iter().find(|word| word.is(&["biallelic"]) && concepts.len() == 2);
        let phase = find_phase(&words.items)
            .or_else(|| biallelic.map(|word| Attribute::new(Phase::Trans, word.span)));
        // "Three de novo variants were identified: …".
        let plural = words
            .slice(0, variants[0].1)
            .iter()
            .position(|word| word.is(&["variants", "mutations"]));
        let quantifier =
            (last_index..words.len()).find(|&index| words.get(index).is(&["all", "both"]));
        let shared_origin = plural
            .and_then(|end| find_origin(words.slice(0, end), false))
            .or_else(|| find_origin(words.slice(quantifier?, words.len()), false));
        let is_stated = words.has(Role::Detection) || !clause.participants.is_empty();
        let mut skipped_concept = None;
        for &(mention, index) in &variants {
            let (start, end) = clause.find_bounds(index);
            let mut others = variants
                .iter()
                .filter(|&&(other, _)| doc.concept_of(other) != doc.concept_of(mention))
                .map(|&(_, other_index)| other_index);
            let is_single = others.clone().next().is_none();
            let next = others.find(|&other_index| other_index > index);
            let context = VariantContext {
                preceding: words.slice(start, index),
                following: words.slice(index, next.unwrap_or(end)),
                has_next: next.is_some(),
            };
            if context.is_negated() || is_only_assayed(words, index, concepts.len()) {
                continue;
            }
            let concept = doc.concept_of(mention);
            if context.is_no_allele(is_single) || skipped_concept == Some(concept) {
                skipped_concept = Some(concept);
                continue;
            }
            let position = concepts.iter().position(|&other| other == concept).unwrap_or_default();
            let origin = match is_single {
                true => find_origin(words.slice(start, end), false)
                    .or_else(|| context.find_adjacent_origin()),
                false => find_respective_origin(words, position)
                    .or_else(|| context.find_nearest_origin())
                    .or_else(|| shared_origin.clone())
                    .or_else(|| (position == 0).then(|| find_origin(context.preceding, false))?),
            };
            let zygosity = context
                .find_zygosity()
                .or_else(|| find_repetition(doc, words, &variants, mention))
                .or_else(|| find_biallelic(words).filter(|_| is_single));
            let (source, phase) = (clause.source, phase.clone());
            let is_implicit = clause.is_implicit(index);
            let mut fact = AlleleFact { mention, source, zygosity, phase, origin, is_implicit };
            add_to_parent(clause, &fact, registry);
            let mut owners = if is_stated { clause.find_owners(index) } else { &[] };
            let is_unowned = clause.find_participant(index).is_none()
                || index <= MAX_SUBJECT_INDEX && owners.is_empty() && words.has(Role::Literature);
            if let Some(announcement) = &mut self.announcement
                && is_unowned
                && (is_own || index <= MAX_SUBJECT_INDEX)
                && announcement.add_concept(concept, sentence_index)
            {
                owners = &announcement.owners;
                fact.zygosity = fact.zygosity.or_else(|| announcement.zygosity.clone());
                fact.phase = fact.phase.or_else(|| announcement.phase.clone());
                fact.origin = fact.origin.or_else(|| announcement.origin.clone());
            }
            if is_paired && owners.len() == concepts.len() {
                owners = &owners[position..=position];
            }
            // "A and B in patients 2 and 3" does not say who has which.
            let is_ambiguous = owners.len() > 1 && !is_single && fact.phase.is_none();
            let source = if is_ambiguous { Source::Commentary } else { source };
            for &owner in owners {
                let owner = registry.find_root(owner);
                registry.persons[owner].alleles.push(AlleleFact { source, ..fact.clone() });
            }
            // The zygosity of a patient's parents is not the patient's.
            if words.has(Role::Parents)
                && !owners.is_empty()
                && owners.iter().all(|&owner| registry.persons[owner].anchor.is_some())
            {
                fact.zygosity.take_if(|zygosity| zygosity.value == Zygosity::Heterozygous);
            }
            // "The patients were homozygous and their parents heterozygous for c.5del".
            if is_single && words.has(Role::Parents) {
                let mut stated = words.items.iter().filter_map(|&word| match_zygosity(word));
                fact.zygosity =
                    stated.find(|stated| stated.value != Zygosity::Heterozygous).or(fact.zygosity);
            }
            let is_foreign = owners.is_empty()
                && clause.participants.iter().any(|participant| participant.persons.is_empty())
                && !words.has(Role::Report);
            let is_unassigned = owners.iter().all(|&owner| registry.persons[owner].group.is_some());
            if is_own && is_unassigned && reports_patients(words) {
                self.variants.unassigned.push(AlleleFact {
                    phase: fact.phase.clone().filter(|_| concepts.len() == 2),
                    ..fact.clone()
                });
            }
            self.variants.own.extend((is_own && !is_foreign && !is_survey).then_some(fact));
        }
    }

    /// Reads "her parents were heterozygous" and "the variant was also found in his sister".
    pub(super) fn read_anaphors(
        &mut self,
        doc: &Document,
        clause: &Clause,
        sentence_index: usize,
        patient: Option<usize>,
        registry: &mut Registry,
    ) {
        let (words, mentions) = (clause.words, &self.antecedents);
        let same = (0..words.len()).find(|&index| {
            words.get(index).text == "same" && find_variant_noun(words, index).is_some()
        });
        if mentions.is_empty()
            || same.is_none() && sentence_index - self.antecedent_sentence > MAX_ANTECEDENT_DISTANCE
        {
            return;
        }
        let is_later = self.antecedent_sentence < sentence_index;
        let is_single =
            mentions.iter().all(|&mention| doc.concept_of(mention) == doc.concept_of(mentions[0]));
        let is_plural = words.items.iter().any(|word| word.is(&["variants", "mutations"]));
        for (position, participant) in clause.participants.iter().enumerate() {
            let scope = get_scope(clause, position);
            let carrier = scope.iter().find(|word| word.is(&["carrier", "carriers"]));
            let zygosity = scope.iter().find_map(|&word| match_zygosity(word));
            let zygosity =
                zygosity.or(carrier.map(|word| Attribute::new(Zygosity::Heterozygous, word.span)));
            let is_detected = scope.iter().any(|word| word.has(Role::Variant))
                && scope.iter().any(|word| word.is_result());
            if zygosity.is_none() && !is_detected
                || !participant.is_owner
                || scope.iter().any(|word| word.has(Role::Negation))
            {
                continue;
            }
            let (source, phase, origin) =
                (clause.source, find_phase(scope), find_origin(scope, false));
            for &owner in &participant.persons {
                let person = &mut registry.persons[owner];
                let is_case = person.is_patient()
                    || person.is_sibling && !person.is_healthy()
                    || person.group.is_some();
                let has_both = is_plural && is_later && is_case;
                for &mention in
                    mentions.iter().filter(|_| is_single && (!is_plural || !is_later) || has_both)
                {
                    let (zygosity, phase, origin) =
                        (zygosity.clone(), phase.clone(), origin.clone());
                    person.alleles.push(AlleleFact {
                        mention,
                        source,
                        zygosity,
                        phase,
                        origin,
                        is_implicit: false,
                    });
                }
            }
        }
        // "Sequencing revealed the same variant".
        if let Some(index) =
            same.filter(|&index| is_single && is_later && clause.is_implicit(index))
            && words.items.iter().any(|word| word.is_result())
            && !words.has(Role::Negation)
            && !words.has(Role::Literature)
            && let [owner] = *clause.find_owners(index)
            && registry.persons[owner].alleles.is_empty()
        {
            let zygosity = words.items.iter().find_map(|&word| match_zygosity(word));
            registry.persons[owner]
                .alleles
                .push(AlleleFact { zygosity, ..AlleleFact::new(mentions[0], clause.source) });
        }
        // "The variant arose de novo", or "was absent in her parents".
        let stated = find_origin(&words.items, false).filter(|_| is_later);
        let is_about_variant = !is_later || words.has(Role::Variant);
        let origin = stated.or_else(|| is_about_variant.then(|| find_parental_absence(words))?);
        let Some(origin) = origin.filter(|_| is_single) else { return };
        let carried = patient.and_then(|index| registry.persons[index].alleles.last_mut());
        for fact in carried.into_iter().chain(self.variants.own.last_mut()) {
            if mentions.contains(&fact.mention) {
                fact.origin.get_or_insert_with(|| origin.clone());
            }
        }
        if is_later {
            let fact =
                AlleleFact { origin: Some(origin), ..AlleleFact::new(mentions[0], clause.source) };
            add_to_parent(clause, &fact, registry);
        }
    }
}

/// Whether the variant at `index`, one of `variant_count` in the sentence, was only looked for.
fn is_only_assayed(words: &Words, index: usize, variant_count: usize) -> bool {
    let Some(cue) = words.slice(0, index).iter().rposition(|word| word.has(Role::Assay)) else {
        return false;
    };
    let is_panel = variant_count >= MIN_PANEL_SIZE || words.get(cue + 1).is(&["for"]);
    is_panel && !words.slice(cue, words.len()).iter().any(|word| word.is_result())
}

/// Whether the sentence says that its variants were found in patients or their families.
fn reports_patients(words: &Words) -> bool {
    let has_people = [Role::Patient, Role::Patients, Role::Family, Role::Families]
        .iter()
        .any(|&role| words.has(role));
    let has_word = |texts: &[&str]| words.items.iter().any(|word| word.is(texts));
    // "Three novel mutations were identified" implies its patients.
    let is_discovery = has_word(&["novel", "novo", "homozygous", "hemizygous"])
        && has_word(&["identified", "revealed", "detected", "found", "demonstrated"]);
    (has_people && (words.has(Role::Detection) || words.has(Role::Report)) || is_discovery)
        && ![Role::Population, Role::Healthy, Role::Literature].iter().any(|&role| words.has(role))
}

/// Returns the homozygosity of the variant at `mention_index` if it is written "c.5del/c.5del" or
/// "c.[5del];[5del]".
/// `variants` are the mention and word indices of the sentence's variants.
fn find_repetition(
    doc: &Document,
    words: &Words,
    variants: &[(usize, usize)],
    mention_index: usize,
) -> Option<Attribute<Zygosity>> {
    let get_span = |mention: usize| doc.mentions()[mention].span;
    let first = get_span(mention_index);
    let mut later = variants.iter().skip_while(|&&(mention, _)| mention <= mention_index).take(2);
    let &(second, _) = later.find(|&&(mention, index)| {
        let separator =
            words.get_before(index, 1 + usize::from(words.get_before(index, 1).text == "["));
        let is_bracketed = separator.is(&[";", "+"]) && words.get_before(index, 3).text == "]";
        words.text[first].ends_with(&words.text[get_span(mention)])
            && (separator.text == "/" || is_bracketed)
    })?;
    Some(Attribute::new(Zygosity::Homozygous, first.cover(get_span(second))))
}

/// Returns the homozygosity that "a biallelic variant" states, which "biallelic variants" does not.
fn find_biallelic(words: &Words) -> Option<Attribute<Zygosity>> {
    let index = words.items.iter().position(|word| word.is(&["biallelic"]))?;
    let is_singular = !find_variant_noun(words, index)?.text.ends_with('s');
    is_singular.then(|| Attribute::new(Zygosity::Homozygous, words.get(index).span))
}

/// Returns the noun for a variant that the word at `index` modifies.
fn find_variant_noun<'a>(words: &Words<'a>, index: usize) -> Option<Word<'a>> {
    let following = words.slice(index + 1, index + 1 + MAX_NOUN_DISTANCE).iter().copied();
    following.take_while(|word| !word.has(Role::Function)).find(|word| word.has(Role::Variant))
}

/// Returns the zygosity that a sentence without a variant's name gives one: "a homozygous mutation".
/// One that is de novo counts as heterozygous.
fn find_unnamed_zygosity(words: &Words) -> Option<Attribute<Zygosity>> {
    let is_of_others = [Role::Negation, Role::General, Role::Parents, Role::Healthy]
        .iter()
        .any(|&role| words.has(role));
    if !words.has(Role::Variant) || is_of_others {
        return None;
    }
    words.items.iter().enumerate().find_map(|(index, &word)| {
        let de_novo = word.is(&["novo"]).then(|| Attribute::new(Zygosity::Heterozygous, word.span));
        let zygosity = match_zygosity(word).or(de_novo)?;
        let is_predicate = words.get_before(index, 1).is(&["was", "de"]);
        (is_predicate || find_variant_noun(words, index).is_some()).then_some(zygosity)
    })
}

/// Gives the variant of `fact` to the parent that its origin names: "inherited from her father".
fn add_to_parent(clause: &Clause, fact: &AlleleFact, registry: &mut Registry) {
    let origin = fact.origin.as_ref().filter(|origin| origin.value != AlleleOrigin::DeNovo);
    let Some(index) = origin.map(|origin| clause.words.find_index(origin.evidence.start)) else {
        return;
    };
    let mut participants = clause.participants.iter().filter(|participant| !participant.is_owner);
    if let Some(parent) =
        participants.find(|participant| (participant.start..participant.end).contains(&index))
        && let [person] = parent.persons[..]
    {
        registry.persons[person].alleles.push(AlleleFact::new(fact.mention, fact.source));
    }
}

/// Returns the words that describe the participant at `position`.
fn get_scope<'a>(clause: &'a Clause, position: usize) -> &'a [Word<'a>] {
    let (participants, participant) = (&clause.participants, &clause.participants[position]);
    let (start, end) = clause.find_bounds(participant.start);
    if participant.is_location {
        let previous_end = participants[..position].last().map_or(0, |previous| previous.end);
        return clause.words.slice(start.max(previous_end), participant.start);
    }
    let next_start = participants.get(position + 1).map_or(end, |next| next.start);
    clause.words.slice(participant.start, next_start.min(end))
}
