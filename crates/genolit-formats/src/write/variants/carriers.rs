//! Entity resolution among the cohorts that carry one variant.
//!
//! A paper describes its carriers several times: "a German family", "all 5 patients". Two
//! descriptions that do not conflict denote the same people if their sizes agree. One without a
//! size, or one whose members have rows of their own, needs no row.

use genolit_core::{Kind, Span};

use super::{ConceptIndex, MAX_VALUES, RelatedConcept};

/// At most this many descriptions of a variant's carriers are compared with the others.
const MAX_DESCRIPTIONS: usize = 128;
/// The number of words before a noun in which a modifier applies to it.
const MODIFIER_WINDOW: usize = 4;

/// Modifiers that set people apart from those named before.
#[rustfmt::skip]
const NOVELTY_WORDS: &[&str] = &[
    "another", "other", "additional", "further", "second", "third", "remaining", "independent", "replication",
];
const HEALTHY_WORDS: &[&str] = &["healthy", "unaffected", "asymptomatic", "normal"];
const CONJUNCTIONS: &[&str] = &["and", "or", "but", "than", "versus", "vs", "whereas", "while"];
#[rustfmt::skip]
const NUMBER_WORDS: &[&str] = &[
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve", "thirteen",
    "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen", "twenty",
];
const TENS: &[&str] =
    &["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// What a cohort's noun denotes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum NounClass {
    Patient,
    /// Anyone, affected or not.
    Person,
    Control,
    Sibling,
    Parent,
    /// Any other kinship.
    Kin,
    /// Any relative.
    Relative,
    Family,
}

/// The nouns of each class, without a plural "s". Any other is a [`NounClass::Patient`].
#[rustfmt::skip]
const NOUNS: &[(NounClass, &[&str])] = &[
    (NounClass::Control, &["control", "noncarrier", "non-carrier", "donor", "volunteer"]),
    (NounClass::Relative, &["relative", "member"]),
    (NounClass::Family, &["family", "familie", "kindred", "pedigree"]),
    (NounClass::Sibling, &["sibling", "sib", "brother", "sister", "twin"]),
    (NounClass::Parent, &["parent", "mother", "father"]),
    (NounClass::Kin, &[
        "son", "daughter", "aunt", "uncle", "cousin", "niece", "nephew", "wife", "husband", "grandmother",
        "grandfather",
    ]),
    (NounClass::Person, &[
        "carrier", "individual", "subject", "participant", "person", "people", "heterozygote", "homozygote",
    ]),
];

/// The people of one row.
pub(super) struct Carriers<'a> {
    /// The most specific description, which names the row.
    pub(super) main: RelatedConcept<'a>,
    /// The other descriptions of the same people.
    pub(super) aliases: Vec<RelatedConcept<'a>>,
    /// The groups that include them and have no row.
    groups: Vec<RelatedConcept<'a>>,
    /// The counted families that they make up.
    pub(super) families: Option<RelatedConcept<'a>>,
    /// Whether they have the diseases of their groups, which a healthy relative does not.
    is_affected: bool,
}

impl<'a> Carriers<'a> {
    /// Returns the ids of the cohorts whose related concepts of `kind` describe these people.
    pub(super) fn list_owners(&self, kind: Kind) -> Vec<&'a str> {
        let is_disease = matches!(kind, Kind::Disease | Kind::Phenotype);
        let is_inherited = kind == Kind::Ethnicity || is_disease && self.is_affected;
        let aliases = self.aliases.iter().filter(|_| kind != Kind::Size);
        let cohorts = aliases.chain(self.groups.iter().filter(|_| is_inherited));
        std::iter::once(&self.main).chain(cohorts).map(|cohort| cohort.id).collect()
    }
}

struct Description<'a> {
    cohort: RelatedConcept<'a>,
    span: Span,
    sentence: Option<usize>,
    /// The noun in lower case, with any label.
    noun: String,
    class: NounClass,
    /// The number of people or families, unless it is unknown or covers other variants too.
    size: Option<u32>,
    has_count: bool,
    has_label: bool,
    is_in_table: bool,
    is_new: bool,
    is_healthy: bool,
    /// The ids of its sex, age, ethnicity and diseases, then its zygosities.
    values: [Vec<&'a str>; 5],
}

const AGES: usize = 1;
const DISEASES: usize = 3;

/// Parses the number at the start of "8 of 391" or "forty-five". A percentage is no count.
fn parse_count(text: &str) -> Option<u32> {
    let text = text.to_lowercase();
    let count = text.split(['/', '(']).next()?.split(" of").next()?.replace(" out", "");
    let parse_word = |word: &str| {
        let find_position = |list: &[&str]| {
            list.iter().zip(1..).find(|(known, _)| **known == word).map(|(_, number)| number)
        };
        find_position(NUMBER_WORDS).or(find_position(TENS).map(|number: u32| 10 * number + 10))
    };
    let digits = count.replace([',', ' '], "").parse().ok();
    digits.or_else(|| count.trim().split(['-', ' ']).take(MAX_VALUES).map(parse_word).sum())
}

fn has_any_word<'t>(words: impl IntoIterator<Item = &'t str>, list: &[&str]) -> bool {
    words.into_iter().any(|word| list.iter().any(|listed| listed.eq_ignore_ascii_case(word)))
}

impl<'a> Description<'a> {
    fn new(concepts: &ConceptIndex<'a>, cohort: RelatedConcept<'a>) -> Self {
        let (document, span) = (concepts.document, concepts.get_mention(cohort.mention).span);
        let (noun, sentence) = (document.text()[span].to_lowercase(), document.sentence_at(span));
        let singulars = noun.split(' ').map(|word| word.trim_end_matches('s'));
        let class = NOUNS.iter().find(|(_, nouns)| has_any_word(singulars.clone(), nouns));
        let has_label = document.text()[span].ends_with(|last: char| !last.is_lowercase());
        let is_plural = !has_label
            && (noun.ends_with('s')
                || ["children", "men", "people", "cohort", "population"]
                    .iter()
                    .any(|ending| noun.ends_with(ending)));
        let find_related = |kind| concepts.find_related(cohort.id, kind).take(MAX_VALUES);
        let mut counts = find_related(Kind::Size).map(|size| concepts.get_text(size.mention));
        let is_shared = find_related(Kind::Variant).nth(1).is_some();
        let size =
            if is_plural { counts.find_map(parse_count).filter(|_| !is_shared) } else { Some(1) };
        let start = sentence.map_or(span.start, |index| document.sentences()[index].span.start);
        let modifiers = document.text()[start..span.start].split_whitespace().rev();
        let modifiers = modifiers.take(MODIFIER_WINDOW).take_while(|word| {
            !word.ends_with(',') && !has_any_word([*word], CONJUNCTIONS) && *word != "in"
        });
        let list_ids = |kind| Vec::from_iter(find_related(kind).map(|related| related.id));
        let zygosities =
            cohort.select_evidence_mentions(document).into_iter().filter_map(|index| {
                document.mentions()[index].variant.as_ref()?.zygosity.as_deref()?.rsplit(' ').next()
            });
        let [sexes, ages, ethnicities, diseases] =
            [Kind::Sex, Kind::Age, Kind::Ethnicity, Kind::Disease].map(list_ids);
        Self {
            cohort,
            span,
            sentence,
            class: class.map_or(NounClass::Patient, |&(class, _)| class),
            noun,
            size,
            has_count: find_related(Kind::Size).next().is_some(),
            has_label,
            is_in_table: document.passage_at(span).is_some_and(|passage| passage.cell.is_some()),
            is_new: has_any_word(modifiers.clone(), NOVELTY_WORDS),
            // "A previously healthy man" is a patient.
            is_healthy: has_any_word(modifiers.clone(), HEALTHY_WORDS)
                && !has_any_word(modifiers, &["previously", "otherwise"]),
            values: [sexes, ages, ethnicities, diseases, zygosities.take(MAX_VALUES).collect()],
        }
    }

    /// Orders descriptions so that each follows those whose people it may repeat.
    fn get_rank(&self) -> impl Ord + use<> {
        let is_general = matches!(self.class, NounClass::Person | NounClass::Relative);
        (
            self.class == NounClass::Family && !self.has_count,
            self.size.is_none(),
            self.class == NounClass::Family,
            !self.has_label,
            self.size != Some(1),
            self.size.is_none() && !self.has_count,
            is_general,
            self.values[AGES].is_empty(),
        )
    }

    fn is_affected(&self) -> bool {
        use NounClass::*;
        !self.is_healthy && matches!(self.class, Patient | Person | Family)
    }

    /// Returns whether the people of `self` may include those of `member`.
    fn may_include(&self, member: &Self, concepts: &ConceptIndex) -> bool {
        use NounClass::*;
        let is_same_noun = self.noun == member.noun;
        let is_class_allowed = match (self.class, member.class) {
            (Control, class) | (class, Control) => class == Control,
            (Family, _) => true,
            (class, Family) => matches!(class, Patient | Person) && self.size.is_none(),
            (Person, class) => self.size != Some(1) || matches!(class, Patient | Person),
            (Patient, Sibling) => self.size != Some(1),
            (Patient | Sibling, Patient | Person) => self.class == Patient || member.size > Some(1),
            (Relative, class) => !matches!(class, Patient | Person),
            (Sibling, Sibling) | (Parent, Parent) => true,
            _ => is_same_noun,
        };
        let is_health_allowed = self.is_healthy == member.is_healthy
            || self.class == Parent && is_same_noun
            || member.is_healthy && matches!(self.class, Family | Relative | Parent);
        let (earlier, later) =
            if self.span < member.span { (self, member) } else { (member, self) };
        let is_same_sentence = self.sentence.is_some() && self.sentence == member.sentence;
        let between = concepts
            .document
            .text()
            .get(earlier.span.end..later.span.start)
            .filter(|_| is_same_sentence);
        let is_coordinated = has_any_word(between.unwrap_or("").split_whitespace(), CONJUNCTIONS)
            && !(is_same_noun && self.size.is_none());
        // The only patient of a case report has other diseases in each description.
        let is_one_patient =
            concepts.patient_count == 1 && member.size == Some(1) && self.size == Some(1);
        let has_conflict = (0..self.values.len()).any(|index| {
            let (own, other) = (&self.values[index], &member.values[index]);
            !(own.is_empty() || other.is_empty() || index == DISEASES && is_one_patient)
                && !own.iter().any(|id| other.contains(id))
        });
        is_class_allowed
            && is_health_allowed
            && !(later.is_new || is_coordinated || has_conflict)
            && (!self.has_label
                || is_same_noun
                || self.class == Family && is_same_sentence && member.class != Family)
    }
}

/// Returns one entry for each distinct group among `cohorts`, in their order.
pub(super) fn resolve_carriers<'a>(
    concepts: &ConceptIndex<'a>,
    cohorts: &[RelatedConcept<'a>],
) -> Vec<Carriers<'a>> {
    let descriptions = cohorts.iter().map(|&cohort| Description::new(concepts, cohort));
    let mut descriptions = Vec::from_iter(descriptions.enumerate());
    descriptions.sort_by_key(|(_, description)| (!description.is_in_table, description.get_rank()));
    let (mut rows, mut compared_count) = (Vec::<(usize, Description, Carriers)>::new(), 0);
    for (position, description) in descriptions {
        compared_count += usize::from(!description.is_in_table);
        let is_compared = !description.is_in_table && compared_count <= MAX_DESCRIPTIONS;
        if !is_compared || !merge_description(concepts, &description, &mut rows) {
            let (aliases, groups, families) = Default::default();
            let (main, is_affected) = (description.cohort, description.is_affected());
            rows.push((
                position,
                description,
                Carriers { main, aliases, groups, families, is_affected },
            ));
        }
    }
    rows.sort_by_key(|&(position, ..)| position);
    rows.into_iter().map(|(.., carriers)| carriers).collect()
}

/// Adds `description` to the `rows` that list its people already, and returns whether there are any.
fn merge_description<'a>(
    concepts: &ConceptIndex<'a>,
    description: &Description<'a>,
    rows: &mut [(usize, Description<'a>, Carriers<'a>)],
) -> bool {
    let Description { cohort, class, size, .. } = *description;
    let is_family = class == NounClass::Family;
    let mut members = Vec::from_iter(rows.iter_mut().filter_map(|(_, member, carriers)| {
        description.may_include(member, concepts).then_some((&*member, carriers))
    }));
    let mut same = members.iter_mut().filter(|(member, _)| {
        let are_distinct =
            [cohort, member.cohort].iter().all(|person| concepts.is_individual(person.id));
        member.size == size && (member.class == NounClass::Family) == is_family && !are_distinct
    });
    // "A patient" may be any of several.
    match (same.next(), same.next()) {
        (Some((_, carriers)), None) => {
            carriers.aliases.push(cohort);
            return true;
        }
        _ if size == Some(1) && !is_family => return false,
        _ => {}
    }
    // Two groups with different counts are different groups.
    members.retain(|(member, _)| match (size, member.class == NounClass::Family) {
        (Some(_), true) => member.size == Some(1),
        (Some(_), false) => is_family || member.size == Some(1),
        (None, _) => true,
    });
    let member_count: u64 =
        members.iter().map(|(member, _)| u64::from(member.size.unwrap_or(1))).sum();
    // "Patients with asthma" may be only some of several rows.
    let describes_all = is_family || size.is_some() || members.len() == 1;
    let keeps_diseases = description.values[DISEASES].is_empty()
        || members.iter().any(|(member, carriers)| {
            describes_all && carriers.is_affected || !member.values[DISEASES].is_empty()
        });
    let min_count = size.unwrap_or(if class == NounClass::Parent { 2 } else { 1 });
    if member_count < u64::from(min_count) || !keeps_diseases {
        return false;
    }
    if let [(member, carriers)] = &mut members[..]
        && member.has_count
        && is_family
        && size > Some(1)
    {
        carriers.families.get_or_insert(cohort);
    }
    for (_, carriers) in members.iter_mut().filter(|_| describes_all) {
        carriers.groups.push(cohort);
    }
    true
}

#[cfg(test)]
mod tests {
    #[test]
    fn parses_counts_but_not_percentages() {
        let texts = ["8 of 391", "Forty-five", "3/4", "1,200", "14 (7%) of 200", "23.5%"];
        let expected = [Some(8), Some(45), Some(3), Some(1200), Some(14), None];
        assert_eq!(texts.map(super::parse_count), expected);
    }
}
