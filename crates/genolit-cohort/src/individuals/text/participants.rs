//! Resolves the references of a sentence, and tells which of them a word describes.

use genolit_core::Span;

use crate::individuals::ages::parse_number;
use crate::individuals::coreference::Resolver;
use crate::individuals::references::{Reference, ReferenceType, is_apposition};
use crate::individuals::registry::Source;
use crate::individuals::words::{Role, Word, Words};

/// The maximum distance from a finding to a label in brackets after it, in words.
const MAX_BRACKET_DISTANCE: usize = 20;
/// The maximum distance from a finding to the subject after it, in words.
const MAX_SUBJECT_DISTANCE: usize = 5;

/// A resolved reference, or several that are coordinated.
#[derive(Debug)]
pub(super) struct Participant {
    pub(super) start: usize,
    pub(super) end: usize,
    /// Empty for people that are not the paper's own.
    pub(super) persons: Vec<usize>,
    /// Whether the words after it describe it, which those after "born to her parents" do not.
    pub(super) is_owner: bool,
    /// Whether it follows "in", and so may own the finding before it.
    pub(super) is_location: bool,
    /// Whether it is a label in brackets, which owns the finding before it: "ataxia (patient 2)".
    is_bracketed: bool,
    /// Whether it names its persons, as "patient 2" and "her mother" do and "she" does not.
    is_named: bool,
}

/// A sentence with its participants.
pub(super) struct Clause<'a> {
    pub(super) words: &'a Words<'a>,
    pub(super) participants: Vec<Participant>,
    /// The persons that own what no participant does.
    pub(super) topic: Vec<usize>,
    pub(super) source: Source,
}

impl Clause<'_> {
    /// Returns the persons that the word at `index` describes.
    pub(super) fn find_owners(&self, index: usize) -> &[usize] {
        self.find_participant(index).map_or(&self.topic, |participant| &participant.persons)
    }

    pub(super) fn find_participant(&self, index: usize) -> Option<&Participant> {
        let position = self.participants.partition_point(|participant| participant.start <= index);
        let (before, after) = self.participants.split_at(position);
        let previous = before.iter().rfind(|participant| participant.is_owner);
        let next = after.first().filter(|next| {
            let between = self.words.slice(index, next.start);
            next.is_bracketed && between.len() <= MAX_BRACKET_DISTANCE
                || next.is_location
                    && next.is_owner
                    && previous.is_none_or(|previous| previous.is_location && previous.start > 1)
                    && !between.iter().any(|word| {
                        word.has(Role::Contrast) || word.has(Role::Negation) || word.is(&["which"])
                    })
        });
        // "At the age of 3, she" and "Because of seizures, the patient".
        let first = after.iter().find(|next| next.is_owner && !next.is_location).filter(|next| {
            self.topic.is_empty()
                || !next.persons.is_empty()
                    && (self.words.get_before(next.start, 1).is(&[","])
                        || next.start - index <= MAX_SUBJECT_DISTANCE)
        });
        next.or(previous).or(first)
    }

    /// Whether the owners of the word at `index` are only inferred from the discourse.
    pub(super) fn is_implicit(&self, index: usize) -> bool {
        self.find_participant(index).is_none_or(|participant| !participant.is_named)
    }

    /// Whether "respectively" pairs a list, whose last member is at `last_index`, with persons.
    pub(super) fn is_respective(&self, last_index: usize) -> bool {
        let Some(end) = self.words.find_respectively() else {
            return false;
        };
        let ends = self.participants.iter().map(|participant| participant.end);
        let start = ends.filter(|&index| index <= end).fold(last_index, usize::max);
        !self.words.slice(start, end).iter().any(|word| word.has(Role::Function))
    }

    /// Returns the bounds of the clause around `index`, in words.
    pub(super) fn find_bounds(&self, index: usize) -> (usize, usize) {
        let is_boundary = |word: &Word| word.has(Role::Contrast);
        let start = self.words.slice(0, index).iter().rposition(is_boundary).unwrap_or(0);
        let length = self.words.slice(index, usize::MAX).iter().position(is_boundary);
        (start, length.map_or(self.words.len(), |length| index + length))
    }
}

/// Whether the reference at `start` is only compared with: "unlike patient 1", "as in her sister".
fn is_comparison(words: &Words, start: usize) -> bool {
    let (previous, second) = (words.get_before(start, 1), words.get_before(start, 2));
    previous.is(&["like", "unlike", "than"])
        || previous.is(&["to", "with", "in"])
            && second.is(&["similar", "similarly", "compared", "contrast", "identical", "as"])
}

/// Resolves `references`. `is_cited` tells that the sentence reports another paper.
pub(super) fn resolve_participants(
    resolver: &mut Resolver,
    words: &Words,
    references: &[Reference],
    may_introduce: bool,
    is_cited: bool,
) -> Vec<Participant> {
    let mut participants: Vec<Participant> = Vec::new();
    // A family owns what the sentence says only if none of its members is named.
    let has_family = references.iter().any(|reference| reference.get_family().is_some());
    let has_member = references.iter().any(|reference| {
        !matches!(reference.reference_type, ReferenceType::Family(_) | ReferenceType::Others)
    });
    let mut chains =
        references.chunk_by(|left, right| is_apposition(words, left, right)).peekable();
    // The words that the labels share in "the fathers of patients 1 and 2".
    let mut possessor_list = 0..0;
    while let Some(chain) = chains.next() {
        update_group(resolver, &participants);
        let (first, mut end) = (&chain[0], get_chain_end(words, chain));
        let is_foreign = is_cited
            && first.start > 0
            && !words.get(first.head).has(Role::Index)
            && first.reference_type != ReferenceType::Definite;
        // In "the mother of patient 2", the second reference tells whose relative the first is.
        let possessor = chains.next_if(|next| {
            chain.iter().any(Reference::is_kin)
                && words.get(end).is(&["of"])
                && next[0].start == end + 1
                && !next[0].is_kin()
        });
        if let Some(possessor) = possessor {
            end = get_chain_end(words, possessor);
            if !is_foreign {
                enter_listed_family(resolver, words, references, &possessor[0]);
            }
            // The label in "the brother of the proband (II-1)" may be either one's.
            let persons =
                resolver.resolve_chain(words, &possessor[..1], may_introduce && !is_foreign);
            if persons.len() > 1 {
                resolver.group = persons;
            }
        }
        let is_compared = is_comparison(words, first.start);
        let last = &chain[chain.len() - 1];
        let is_in_list = !is_foreign && enter_listed_family(resolver, words, references, last);
        let families = if is_foreign || is_in_list {
            Vec::new()
        } else {
            list_families(words, references, end)
        };
        if let [family] = families[..] {
            resolver.enter_family(words.text, family);
        }
        let persons = match families[..] {
            _ if is_foreign || is_compared => Vec::new(),
            _ if is_in_list => resolver.resolve_listed_label(words, chain, may_introduce),
            [] if resolver.families.get_key().is_some() && precedes_family_range(words, end) => {
                Vec::new()
            }
            [] | [_] => resolver.resolve_chain(words, chain, may_introduce),
            _ => resolver.resolve_in_families(words, chain, &families, may_introduce),
        };
        let own_end = end;
        // "The healthy individuals in family 2" and "one of the patients in family 2" are not all of
        // the family's patients.
        if first.reference_type == ReferenceType::Others
            && (first.find_word(words, Role::Healthy).is_some()
                || words.get(first.head).is(&["mothers", "fathers"])
                || first.is_partitive(words))
            && let Some(last) = chains.by_ref().take(families.len()).last()
        {
            end = get_chain_end(words, last);
        }
        let is_family = first.get_family().is_some();
        let is_count = first.reference_type == ReferenceType::Others
            && words.get(first.head).has(Role::Patients)
            && first.find_word(words, Role::Healthy).is_none();
        // "Four individuals from three families with ataxia".
        let is_origin =
            words.get(first.head).has(Role::Families) && !is_family && !participants.is_empty();
        if is_family && has_member || is_count && has_family && end == own_end || is_origin {
            continue;
        }
        // The possessor in "her mother" and "the proband's parents" is no participant.
        let is_possessive = words.get(first.head).is(&["his", "her"]);
        if is_possessive && chains.peek().is_some_and(|next| next[0].start == end) {
            continue;
        }
        let is_possessor = |last: &mut Participant| {
            let between = words.slice(last.end, first.start);
            between.len() == 2 && between[1].is(&["s"])
        };
        let has_pronoun = words.get_before(first.start, 1).is(&["his", "her"]);
        let own_start = first.start - usize::from(has_pronoun);
        let start = participants.pop_if(is_possessor).map_or(own_start, |owner| owner.start);
        let before = words.get_before(start, 1);
        if let Some(last) = participants.last_mut() {
            let between = words.slice(last.end, start);
            // "The proband, his mother, and his son".
            let is_listed = first.is_kin()
                && match before.is(&[","]) {
                    true => words.slice(end, end + 2).iter().any(|word| word.is(&["and"])),
                    false => last.persons.len() > 1,
                };
            let is_conjunct = is_list_separator(between)
                && (before.is(&["and", "&"]) && between.len() == 1
                    || first.is_label()
                    || is_family
                    || is_listed);
            if is_conjunct {
                if first.shared.is_empty() || first.shared != possessor_list {
                    last.persons.extend(persons);
                }
                last.end = end;
                continue;
            }
            // "The second child of healthy parents".
            if before.is(&["of"]) && between.len() == 1 {
                (last.end, possessor_list) = (end, first.shared.clone());
                continue;
            }
        }
        // "Her parents noticed seizures" describes the patient.
        let is_informant = first.is_kin() && words.get(end).has(Role::Informing);
        // "The variant of patient 1" and "was carried by her mother".
        let governor = words.get_before(start, 2);
        let is_carrier = before.is(&["of"]) && governor.has(Role::Variant) && first.is_label()
            || before.is(&["by"]) && governor.is(&["carried", "harbored", "harboured", "shared"]);
        let is_oblique = is_compared
            || is_informant
            || is_comparison(words, start)
            || before.has(Role::Preposition)
                && !is_carrier
                && (first.is_kin()
                    || persons.is_empty()
                        && !participants.is_empty()
                        && !before.is(&["with", "of"]));
        let is_location = before.is(&["in"]) || is_carrier || is_family && before.is(&["for"]);
        if let [person] = persons[..]
            && !is_oblique
            && !is_location
            && resolver.registry.persons[person].group.is_none()
        {
            resolver.subject = Some(person);
        }
        let bracket = words.slice(0, start).iter().rfind(|word| word.is(&["(", ")"]));
        let is_bracketed =
            (first.is_label() || is_family) && bracket.is_some_and(|word| word.text == "(");
        let is_owner = !is_oblique;
        let is_named = chain.iter().any(|reference| {
            !matches!(reference.reference_type, ReferenceType::Definite | ReferenceType::Pronoun)
        });
        participants.push(Participant {
            start,
            end,
            persons,
            is_owner,
            is_location,
            is_bracketed,
            is_named,
        });
    }
    for participant in &mut participants {
        participant
            .persons
            .iter_mut()
            .for_each(|index| *index = resolver.registry.find_root(*index));
        participant.persons.dedup();
        // "Patients 1 and 2 are siblings".
        let predicate = words.slice(participant.end, participant.end + 3);
        if predicate.iter().any(|word| word.has(Role::Siblings) && word.has(Role::Patients)) {
            resolver.registry.join_siblings(&participant.persons);
        }
    }
    update_group(resolver, &participants);
    participants
}

/// Whether the words `between` two noun phrases join them in a list.
fn is_list_separator(between: &[Word]) -> bool {
    !between.is_empty() && between.iter().all(|word| word.is(&["and", ",", "&"]))
}

fn are_coordinated(words: &Words, left: &Reference, right: &Reference) -> bool {
    is_list_separator(words.slice(left.end, right.start))
}

/// Whether the coordinated `references` are two whose second starts a new clause: "ataxia in patient 1,
/// and patient 2 had".
fn starts_new_clause(words: &Words, references: &[Reference]) -> bool {
    matches!(references, [left, right] if words.get(left.end).is(&[","]) && right.shared.is_empty())
}

/// Returns whether `label` is in a list of labels that families modify: "patients 1 and 2 from
/// families 3 and 4". If so, makes its family the current one, or none if the lists do not pair up.
fn enter_listed_family(
    resolver: &mut Resolver,
    words: &Words,
    references: &[Reference],
    label: &Reference,
) -> bool {
    let mut lists = references.chunk_by(|left, right| {
        left.is_label() && right.is_label() && are_coordinated(words, left, right)
    });
    let Some((list @ [_, .., last], rank)) = lists
        .find_map(|list| Some((list, list.iter().position(|member| member.start == label.start)?)))
    else {
        return false;
    };
    if starts_new_clause(words, list) {
        return false;
    }
    let end = last.end + usize::from(words.get(last.end).is(&[")"]));
    match list_families(words, references, end)[..] {
        [] if !precedes_family_range(words, end) => return false,
        [family] => resolver.enter_family(words.text, family),
        ref families if families.len() == list.len() => {
            resolver.enter_family(words.text, families[rank]);
        }
        _ => resolver.families.set_family(words.text, None),
    }
    true
}

/// Returns the labels of the families that modify the noun phrase before the word at index `end`:
/// "the proband of family 2", "the probands of families 1 and 2".
fn list_families(words: &Words, references: &[Reference], end: usize) -> Vec<Span> {
    let following = &references[references.partition_point(|reference| reference.start <= end)..];
    let list = following
        .chunk_by(|left, right| are_coordinated(words, left, right))
        .next()
        .filter(|list| list[0].start == end + 1 && words.get(end).is(&["of", "in", "from", "("]));
    let mut families = Vec::from_iter(list.into_iter().flatten().map_while(Reference::get_family));
    if starts_new_clause(words, &following[..families.len()]) {
        families.pop();
    }
    families
}

/// Whether the words at index `end` are like "of families 1-3", whose labels are not resolved.
fn precedes_family_range(words: &Words, end: usize) -> bool {
    words.get(end).is(&["of", "in", "from"])
        && words.get(end + 1).has(Role::Families)
        && parse_number(words.get(end + 2)).is_some()
}

/// Makes the last of `participants` the referent of "their", if it is several patients.
fn update_group(resolver: &mut Resolver, participants: &[Participant]) {
    let is_patient = |&index: &usize| resolver.registry.persons[index].is_patient();
    match participants.last().map(|last| &last.persons) {
        Some(persons) if persons.len() > 1 && persons.iter().all(is_patient) => {
            resolver.group.clone_from(persons);
        }
        _ => {}
    }
}

/// Returns the index of the word after `chain` and its closing bracket.
fn get_chain_end(words: &Words, chain: &[Reference]) -> usize {
    let end = chain[chain.len() - 1].end;
    end + usize::from(chain.len() > 1 && words.get(end).is(&[")"]))
}
