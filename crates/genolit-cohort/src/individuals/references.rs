//! Finds the expressions in one sentence that refer to people.

use std::ops::Range;

use genolit_core::{Attribute, Sex, Span};

use super::ages::{Age, match_age, parse_number, parse_unit};
use super::citations::is_own_report;
use super::registry::Registry;
use super::words::{Role, Word, Words};
use crate::labels::{is_patient_number, is_pedigree_number, match_label, parse_label_range};

/// The maximum number of words between a determiner and its noun.
const MAX_MODIFIER_COUNT: usize = 12;
/// The maximum number of words between two references in apposition.
const MAX_APPOSITION_DISTANCE: usize = 6;
/// The maximum number of words before the noun of a group: "the two affected male siblings".
const MAX_GROUP_MODIFIER_COUNT: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ReferenceType {
    /// "Patient 2" or "IV-2", with the span to register as the label.
    Label(Span),
    /// "The proband".
    Definite,
    /// "A 5-year-old girl".
    Indefinite,
    Pronoun,
    /// "Her younger brother".
    Relative,
    Parents,
    /// "Both siblings" or "our patients", with their number if it is stated.
    Group(Option<usize>),
    /// "Both of them".
    Pair,
    /// "Patients 1-3".
    Range(u8, u8),
    /// "Family 2".
    Family(Span),
    /// Controls, cited cases, and patients in general.
    Others,
}

#[derive(Clone, Debug)]
pub(super) struct Reference {
    pub(super) reference_type: ReferenceType,
    /// The indices of its first word, of its noun, and of the word after it.
    pub(super) start: usize,
    pub(super) head: usize,
    pub(super) end: usize,
    /// The words that the labels of a list share: "two affected sisters (II-1 and II-2)".
    pub(super) shared: Range<usize>,
    pub(super) sex: Option<Attribute<Sex>>,
    pub(super) age: Option<Age>,
}

impl Reference {
    pub(super) fn get_label(&self) -> Option<Span> {
        match self.reference_type {
            ReferenceType::Label(span) => Some(span),
            _ => None,
        }
    }

    pub(super) fn is_label(&self) -> bool {
        self.get_label().is_some()
    }

    pub(super) fn is_kin(&self) -> bool {
        matches!(self.reference_type, ReferenceType::Relative | ReferenceType::Parents)
    }

    /// Returns the kinship that a relative's noun phrase states, such as "older brother".
    pub(super) fn get_kinship(&self, words: &Words) -> String {
        let modifiers = words.slice(self.start, self.head).iter();
        let modifiers = modifiers.filter(|word| word.has(Role::Kinship)).map(|word| word.text);
        let kinship = Vec::from_iter(modifiers.chain([words.get(self.head).text])).join(" ");
        kinship.to_lowercase().replace("elder", "older")
    }

    /// Whether only a part of the group that it names is meant.
    pub(super) fn is_partitive(&self, words: &Words) -> bool {
        is_partitive(words, self.start, find_count(words, self.start..self.head))
    }

    pub(super) fn get_span(&self, words: &Words) -> Span {
        words.get(self.start).span.cover(words.get(self.end - 1).span)
    }

    pub(super) fn find_word<'a>(&self, words: &Words<'a>, role: Role) -> Option<Word<'a>> {
        self.list_words(words).find(|word| word.has(role))
    }

    pub(super) fn list_words<'a>(&self, words: &Words<'a>) -> impl Iterator<Item = Word<'a>> {
        let shared = words.slice(self.shared.start, self.shared.end);
        words.slice(self.start, self.end).iter().chain(shared).copied()
    }

    pub(super) fn get_family(&self) -> Option<Span> {
        match self.reference_type {
            ReferenceType::Family(span) => Some(span),
            _ => None,
        }
    }
}

/// Whether `right` renames `left`: "the proband (II-1)", "Patient 2, a girl", "she is a woman".
pub(super) fn is_apposition(words: &Words, left: &Reference, right: &Reference) -> bool {
    use ReferenceType::{Definite, Indefinite, Label, Pronoun, Relative};
    let between = words.slice(left.end, right.start);
    let is_bracketed = between.first().is_some_and(|word| word.is(&["(", "["]))
        && !between.iter().any(|word| word.is(&[")", "]"]));
    let is_copula = between.last().is_some_and(|word| word.is(&["is", "was"]))
        && !between.iter().any(|word| word.is(&["and"]));
    let is_adjacent = between.iter().all(|word| word.is(&[",", ":", "(", ")", "."]));
    between.len() <= MAX_APPOSITION_DISTANCE
        && match (left.reference_type, right.reference_type) {
            (Label(_), Label(_)) => is_bracketed && between.len() == 1,
            (Definite | Indefinite | Relative, Label(_)) => is_bracketed || is_adjacent,
            (Label(_), Definite) => is_adjacent || is_copula || is_bracketed,
            (Label(_), Relative) => {
                let is_closed = is_adjacent && words.get(right.end).is(&["of", ","]);
                words.get(right.start).is(&["the"])
                    && (is_closed || is_copula)
                    && between.len() == 1
            }
            (Label(_) | Definite | Relative, Indefinite) => is_adjacent || is_copula,
            (Indefinite, Indefinite) => is_adjacent && left.age.is_none() && right.age.is_some(),
            (Definite | Pronoun, Definite | Indefinite) => is_copula,
            _ => false,
        }
}

/// Returns the references in `words`. `is_gene` tells whether a span is the name of a gene.
pub(super) fn find_references(
    words: &Words,
    registry: &Registry,
    is_gene: impl Fn(Span) -> bool,
) -> Vec<Reference> {
    let (mut references, mut index) = (Vec::<Reference>::new(), 0);
    while index < words.len() {
        let word = words.get(index);
        let min_start = references.last().map_or(0, |last| last.end);
        let is_candidate = !word.has_no_role() || word.text.starts_with(char::is_uppercase);
        let reference =
            is_candidate.then(|| match_reference(words, index, min_start, registry, &is_gene));
        let Some(mut reference) = reference.flatten() else {
            index += 1;
            continue;
        };
        if let Some(labels) = match_bracketed_labels(words, &reference, &is_gene) {
            references.extend(labels);
        } else if word.has(Role::Patients) && reference.is_label()
            || word.has(Role::Families) && reference.get_family().is_some()
        {
            // "Affected individuals 2, 3 and 5".
            reference.shared = index.saturating_sub(1).max(min_start)..index + 1;
            references.extend(match_label_list(words, reference));
        } else {
            references.push(reference);
        }
        index = references.last().map_or(index + 1, |last| last.end);
    }
    references
}

/// Returns `first` and the labels that are coordinated with it.
fn match_label_list(words: &Words, first: Reference) -> Vec<Reference> {
    let create_type = if first.is_label() { ReferenceType::Label } else { ReferenceType::Family };
    let match_next = |last: &Reference| {
        let next = last.end + 1 + usize::from(words.get(last.end + 1).is(&["and"]));
        let (span, end) =
            words.get(last.end).is(&[",", "and", "&"]).then(|| match_label_at(words, next))??;
        Some(Reference {
            shared: last.shared.clone(),
            ..create_reference(create_type(span), next, end)
        })
    };
    std::iter::successors(Some(first), match_next).collect()
}

/// Returns the labels that name the members of `group`: "two affected sisters (II-1 and II-2)".
fn match_bracketed_labels(
    words: &Words,
    group: &Reference,
    is_gene: &impl Fn(Span) -> bool,
) -> Option<Vec<Reference>> {
    let head = words.get(group.head);
    let is_plural = head.has(Role::Patients) || head.is(&["members", "relatives", "cousins"]);
    if !is_plural || group.is_label() || !words.get(group.end).is(&["(", ","]) {
        return None;
    }
    let (span, end) = match_label_at(words, group.end + 1)?;
    // The modifiers of "affected family members" are no part of its reference.
    let shared = group.start.min(group.head.saturating_sub(2))..group.end;
    let first =
        Reference { shared, ..create_reference(ReferenceType::Label(span), group.end + 1, end) };
    let mut labels = match_label_list(words, first);
    let count = find_count(words, group.start..group.head);
    let is_complete = count == Some(labels.len()) && head.is(&["patients", "probands"]);
    let is_person = |span: Span| {
        let label = &words.text[span];
        let is_code = label.len() > 2 && label.starts_with(char::is_alphabetic) && !is_gene(span);
        is_pedigree_number(label) || is_patient_number(label) || is_complete && is_code
    };
    if labels.len() < 2 || !labels.iter().filter_map(Reference::get_label).all(is_person) {
        return None;
    }
    labels.iter_mut().for_each(|label| label.sex.clone_from(&group.sex));
    labels[0].start = group.start;
    Some(labels)
}

/// Returns the first number among the words at `indices` that is no part of a name, as in "DM2" and
/// "type 2".
fn find_count(words: &Words, mut indices: Range<usize>) -> Option<usize> {
    indices.find_map(|index| {
        let (word, previous) = (words.get(index), words.get_before(index, 1));
        let is_name = previous.span.end == word.span.start
            && previous.text.ends_with(char::is_alphabetic)
            || previous.is(&["type", "stage", "grade"]);
        parse_number(word).filter(|_| !is_name).map(|count| count as usize)
    })
}

fn create_reference(reference_type: ReferenceType, head: usize, end: usize) -> Reference {
    Reference { reference_type, start: head, head, end, shared: 0..0, sex: None, age: None }
}

/// Returns the span of the label at `index`, and the index after it.
fn match_label_at(words: &Words, index: usize) -> Option<(Span, usize)> {
    let (label, start) = (match_label(words.get_rest(index))?, words.get(index).span.start);
    let end = words.find_index(start + label.len());
    let next = words.get(end);
    let is_quantity = parse_unit(next).is_some() || next.is(&["/", "times", "h", "hours"]);
    (!is_quantity && end > index).then_some((Span::new(start, start + label.len()), end))
}

fn match_reference(
    words: &Words,
    head: usize,
    min_start: usize,
    registry: &Registry,
    is_gene: &impl Fn(Span) -> bool,
) -> Option<Reference> {
    let (word, next) = (words.get(head), words.get(head + 1));
    // "SIB" and "SON" are an acronym and a gene.
    if word.has(Role::Relative) && word.text.len() == 3 && word.text.ends_with(char::is_uppercase) {
        return None;
    }
    let is_noun = word.has(Role::Patient) || word.has(Role::Patients) || word.has(Role::Relative);
    let takes_label =
        is_noun && word.get_sex().is_none() || word.has(Role::Family) || word.has(Role::Families);
    let marker_count = match next.text {
        "#" => 1,
        "no" | "No" if words.get(head + 2).text == "." => 2,
        _ => 0,
    };
    if takes_label && let Some((label, end)) = match_label_at(words, head + 1 + marker_count) {
        if word.has(Role::Patients)
            && let Some((first, last)) = parse_label_range(&words.text[label])
        {
            return Some(create_reference(ReferenceType::Range(first, last), head, end));
        }
        // "Case presentation. A 5-year-old" without its full stop.
        let is_article = &words.text[label] == "A" && parse_number(words.get(end)).is_some();
        // "The patient MLH1 variant", and "patients 65 or older".
        let is_gene = words.get(end).has(Role::Variant)
            || words.get(end).is(&["gene", "protein"])
            || label.len() > 3 && is_gene(label);
        let is_plural = word.has(Role::Patients) || word.has(Role::Families);
        let is_count = is_plural
            && (!words.get(end).is(&[",", "and", "&"]) || words.text[label].contains('–'));
        let span =
            if is_plural || word.has(Role::Relative) { label } else { word.span.cover(label) };
        // "Cytochrome P450 family 19 subfamily A" and "solute carrier family 6 member 8".
        let is_gene_family = !is_noun
            && words.slice(end, end + 2).iter().any(|word| word.is(&["subfamily", "member"]))
            && !words.get_before(head, 1).has(Role::Function);
        if !is_article && !is_gene && !is_count && !is_gene_family {
            let create = if is_noun { ReferenceType::Label } else { ReferenceType::Family };
            return Some(create_reference(create(span), head, end));
        }
    }
    if word.has(Role::Pronoun) {
        // "His" and "HE" inside a sentence are histidine and a stain.
        let is_name = word.text.ends_with(char::is_uppercase)
            || next.span.start == word.span.end && parse_number(next).is_some()
            || word.text == "His" && !next.text.starts_with(char::is_lowercase);
        let sex = word.get_sex().map(|sex| Attribute::new(sex, word.span));
        let reference = create_reference(ReferenceType::Pronoun, head, head + 1);
        return (!is_name).then_some(Reference { sex, ..reference });
    }
    if word.has(Role::Pair) && word.is(&["both"]) {
        let is_subject =
            head == 0 && (next.has_prefix("harbo") || next.is(&["carry", "carried", "presented"]));
        let is_location = words.get_before(head, 1).is(&["in"])
            && next.is(&["of"])
            && words.get(head + 2).is(&["them"]);
        let end = head + if is_location { 3 } else { 1 };
        return (is_subject || is_location)
            .then(|| create_reference(ReferenceType::Pair, head, end));
    }
    // "All affected family members" are the patients.
    let is_affected = (1..=2).any(|distance| words.get_before(head, distance).is(&["affected"]));
    if word.is(&["members", "relatives"]) && is_affected {
        return match_noun_phrase(words, head, min_start);
    }
    if word.is(&["family"]) && next.is(&["history"]) || word.has(Role::Others) {
        let is_person = !word.is(&["control", "donor", "carriers"]);
        return is_person.then(|| create_reference(ReferenceType::Others, head, head + 1));
    }
    if is_noun || word.has(Role::Parents) {
        return match_noun_phrase(words, head, min_start);
    }
    let is_word_start = head == 0 || {
        let previous = words.get_before(head, 1);
        previous.span.end < word.span.start || previous.is(&["(", "[", ",", "/"])
    };
    if !is_word_start || !word.text.starts_with(|first: char| first.is_ascii_uppercase()) {
        return None;
    }
    let (span, end) = match_label_at(words, head)?;
    let label = &words.text[span];
    if let Some(number) = match_abbreviated_label(words, head, span, registry) {
        return Some(create_reference(ReferenceType::Label(number), head, end));
    }
    let is_known = || label.len() > 3 && registry.find_label(label, None).is_some();
    let is_number = is_patient_number(label)
        && (registry.find_label(label, None).is_some()
            || words.has(Role::Patient)
            || words.has(Role::Patients)
            || words.has(Role::Detection) && words.get_before(head, 1).text == "In");
    // "S24 is an 18-year-old man".
    let is_introduced = head == 0
        && label.contains(|character: char| character.is_ascii_digit())
        && words.get(end).is(&["is", "was", ","])
        && words.get(end + 1).is(&["a", "an"])
        && match_age(words, end + 2).is_some();
    (is_pedigree_number(label)
        || is_number && !words.has(Role::Experiment)
        || is_introduced
        || is_known())
    .then(|| create_reference(ReferenceType::Label(span), head, end))
}

/// Returns the number in the `label` "S1" at `head`, if the paper has a "Subject 1".
fn match_abbreviated_label(
    words: &Words,
    head: usize,
    label: Span,
    registry: &Registry,
) -> Option<Span> {
    let number = Span::new(label.start + 1, label.end);
    words.text[number].parse::<u8>().ok()?;
    let name = &registry.persons[registry.find_label(&words.text[number], None)?].record.label;
    let is_initial = name.contains(' ')
        && name
            .get(..1)
            .is_some_and(|initial| words.text[label][..1].eq_ignore_ascii_case(initial));
    let is_argument =
        head == 0 || words.get_before(head, 1).is(&["of", "in", "for", "from", "and"]);
    // "Tables S1 and S2".
    let is_supplement = words
        .slice(0, head)
        .iter()
        .any(|word| ["table", "fig", "suppl"].iter().any(|prefix| word.has_prefix(prefix)));
    (is_initial && is_argument && !is_supplement).then_some(number)
}

/// Whether the noun phrase from `start` to `head` is a study's count or date, and not a person.
fn is_statistic(words: &Words, start: usize, head: usize) -> bool {
    let (first, before) = (words.get(start), words.get_before(start, 1));
    let (noun, next) = (words.get(head), words.get(head + 1));
    // "At least one patient".
    let is_minimum = before.is(&["least"]) && first.is(&["one"]);
    // "(one male, one female)".
    let is_count_by_sex = first.is(&["one"])
        && start + 1 == head
        && noun.is(&["male", "female"])
        && (before.is(&["("]) || next.is(&[")"]));
    // "Both males and females".
    let is_either_sex = first.is(&["both"])
        && noun.get_sex().is_some()
        && next.is(&["and"])
        && words.get(head + 2).has(Role::Patients);
    // "The first patient was enrolled".
    let is_trial_date = words.get_before(head, 1).is(&["first", "last"])
        && words.slice(head + 1, head + 3).iter().any(|word| word.has(Role::Trial));
    is_minimum || is_count_by_sex || is_either_sex || is_trial_date
}

/// Whether only a part of the group at `start`, which has `count` members, is meant: "two of the three
/// patients", "most of our patients".
fn is_partitive(words: &Words, start: usize, count: Option<usize>) -> bool {
    let distance = 2 + usize::from(words.get_before(start, 2).is(&["out"]));
    let quantifier = words.get_before(start, distance);
    // "Table 1 of the patients".
    let is_label = words.get_before(start, distance + 1).is(&["table", "figure", "exon", "day"]);
    words.get_before(start, 1).is(&["of"])
        && (quantifier.is(&["some", "several", "most", "many", "few", "half", "majority"])
            || !is_label
                && parse_number(quantifier).is_some_and(|part| Some(part as usize) != count))
}

fn match_noun_phrase(words: &Words, head: usize, min_start: usize) -> Option<Reference> {
    let (word, next) = (words.get(head), words.get(head + 1));
    let is_modifier = next.has(Role::Compound)
        || [Role::Patient, Role::Patients, Role::Relative, Role::Parents].iter().any(|&role| next.has(role))
        || next.is_dash() && next.span.start == word.span.end
        || word.is(&["case", "subject"]) && next.is(&["to"])
        // "The patient TOP2B mutations" and "the male reproductive system".
        || next.text.starts_with(char::is_uppercase) && words.slice(head + 2, head + 5).iter().any(|word| word.is(&["mutations", "variants"]))
        || word.is(&["male", "female"]) && ["ive", "al", "ic"].iter().any(|ending| next.text.ends_with(ending));
    if is_modifier && !(word.has(Role::Index) && next.has(Role::Compound)) {
        return None;
    }
    let is_determiner = |word: Word| {
        word.is(&["the", "this", "our", "these", "both", "all"]) || word.has(Role::Indefinite)
    };
    let mut start = head;
    while start > min_start.max(head.saturating_sub(MAX_MODIFIER_COUNT)) {
        let previous = words.get_before(start, 1);
        let is_in_age = previous.is(&["and"]) && parse_unit(words.get_before(start, 2)).is_some();
        let is_boundary = previous.has(Role::Function) && !is_in_age
            || previous.has(Role::Detection) && !previous.has_prefix("h")
            || previous.is(&[";", ":", ".", "(", ")", "'", "’", "s"])
            || previous.is(&[","]) && !words.get_before(start, 2).is(&["old"]);
        if is_boundary {
            break;
        }
        start -= 1;
        if is_determiner(previous) && !words.get(start + 1).is_dash() {
            break;
        }
    }
    let modifiers = words.slice(start, head);
    let has_role = |role| modifiers.iter().any(|word| word.has(role));
    let age = (start..head).find_map(|index| match_age(words, index)).map(|(age, _)| age);
    let (first, before) = (words.get(start), words.get_before(start, 1));
    let is_other = has_role(Role::Unspecific)
        && !modifiers
            .iter()
            .any(|word| word.is(&["first"]) && word.span.end + 1 == words.get(head).span.start)
        || modifiers.iter().any(|word| word.is(&["other", "control", "their", "unaffected"]));
    let reference_type = if word.has(Role::Parents) {
        ReferenceType::Parents
    } else if word.has(Role::Relative) {
        ReferenceType::Relative
    } else if is_statistic(words, start, head) {
        ReferenceType::Others
    } else if word.has(Role::Patients) || word.has(Role::Others) {
        let count = find_count(words, start..head);
        let count = count.or(first.is(&["both"]).then_some(2));
        let is_definite = first.is(&["our", "both"])
            || before.is(&["both"])
            || first.is(&["the", "these", "all"])
                && (count.is_some() || !next.is(&["with", "who"]));
        // "We report five unrelated individuals", but not "in two of the patients".
        let is_introduced = count.is_some_and(|count| count > 1)
            && (count == Some(2) && word.has(Role::Siblings) || words.has(Role::Report))
            && !before.is(&["of", "has", "had"]);
        let is_affected = count.is_none()
            && has_role(Role::Affected)
            && !before.is(&["of"])
            && (words.has(Role::Past) || words.has(Role::Detection));
        // "The siblings of patients 1 and 2".
        let possessor = words.get(head + 2 + usize::from(words.get(head + 2).has(Role::Definite)));
        let is_relatives = word.has(Role::Siblings)
            && next.is(&["of"])
            && (possessor.has(Role::Patient) || possessor.has(Role::Patients));
        match (is_definite || is_introduced || is_affected)
            && !is_relatives
            && !is_other
            && !is_partitive(words, start, count)
            && modifiers.len() <= MAX_GROUP_MODIFIER_COUNT
            && !has_role(Role::Healthy)
            && !before.has(Role::Pronoun)
        {
            true => ReferenceType::Group(count.or(before.is(&["both"]).then_some(2))),
            false => ReferenceType::Others,
        }
    } else if is_other && age.is_none() && !(next.is(&["("]) && has_role(Role::Healthy)) {
        ReferenceType::Others
    } else if first.has(Role::Indefinite) && before.has(Role::Literature) && !is_own_report(words) {
        // "A recent report described a girl with…".
        ReferenceType::Others
    } else if first.has(Role::Indefinite) || age.is_some() && !first.has(Role::Definite) {
        ReferenceType::Indefinite
    } else if first.has(Role::Definite)
        || word.has(Role::Index)
        || head == 0 && word.is(&["patient"])
        || start == 0 && first.get_sex().is_some() && (head == 1 || head == 0 && next.is(&["of"]))
    {
        let is_idiom = word.is(&["case"]) && first.is(&["the"]) && modifiers.len() == 1;
        if is_idiom {
            return None;
        }
        ReferenceType::Definite
    } else {
        return None;
    };
    // "The proband, male, 26 days old".
    let has_apposition = next.is(&[",", "("])
        && words.get(head + 2).is(&["male", "female"])
        && words.get(head + 3).is(&[",", ")"]);
    let described = words.slice(start, head + if has_apposition { 3 } else { 1 });
    let sex_word = described.iter().rfind(|word| word.get_sex().is_some());
    let sex = sex_word.and_then(|word| Some(Attribute::new(word.get_sex()?, word.span)));
    Some(Reference { reference_type, start, head, end: head + 1, shared: 0..0, sex, age })
}
