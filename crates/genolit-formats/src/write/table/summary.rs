//! Orders a document's relations for a reader, and selects those that the terminal table shows.

use genolit_core::{Argument, Assertion, Attribution, Document, Kind, Relation};
use rustc_hash::{FxHashMap, FxHashSet};

/// A summary with fewer findings is filled up from the next [`Priority`] levels.
const MIN_FINDING_COUNT: usize = 3;

/// How prominently a relation is shown; the first level is the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Priority {
    /// An affirmed or negated relation of a gene or variant, other than with a gene, that is not cited.
    MainFinding,
    /// Any other affirmed or negated relation.
    OtherFinding,
    Hedge,
    /// A property of a cohort, a person, a variant or a disease.
    Attribute,
}

/// What the terminal table shows of a document.
#[derive(Debug)]
pub(super) struct Summary<'a> {
    pub(super) findings: Vec<&'a Relation>,
    pub(super) groups: Vec<AttributeGroup<'a>>,
    /// The number of relations that are in neither list.
    pub(super) omitted_count: usize,
}

/// The name of a cohort or a person, and the names of its attributes.
#[derive(Debug)]
pub(super) struct AttributeGroup<'a> {
    pub(super) subject: &'a str,
    pub(super) values: Vec<&'a str>,
}

/// Returns the relations by priority, then affirmed before negated, then by descending score.
pub(super) fn sort_relations(document: &Document) -> Vec<&Relation> {
    let mut relations = Vec::from_iter(document.relations());
    let get_key = |relation: &Relation| (get_priority(relation), relation.assertion);
    let get_score = |relation: &Relation| relation.score.unwrap_or_default();
    relations.sort_by(|left, right| {
        get_key(left).cmp(&get_key(right)).then(get_score(right).total_cmp(&get_score(left)))
    });
    relations
}

pub(super) fn summarize_relations(document: &Document) -> Summary<'_> {
    let mut findings = sort_relations(document);
    let attribute_start =
        findings.partition_point(|relation| get_priority(relation) < Priority::Attribute);
    let mut attributes = findings.split_off(attribute_start);
    let main_count =
        findings.partition_point(|relation| get_priority(relation) == Priority::MainFinding);
    findings.truncate(main_count.max(MIN_FINDING_COUNT));

    // A user's own schema may have nothing but attributes of other subjects.
    let others = attributes.extract_if(.., |relation| !is_cohort_attribute(relation));
    let others = Vec::from_iter(others);
    if findings.is_empty() {
        findings.extend(others.into_iter().take(MIN_FINDING_COUNT));
    }
    let omitted_count = document.relations().len() - findings.len() - attributes.len();
    Summary { findings, groups: group_attributes(&attributes), omitted_count }
}

fn get_priority(relation: &Relation) -> Priority {
    let is_genetic = |argument: &Argument| {
        matches!(Kind::of(&argument.label), Some(Kind::Gene | Kind::GeneFamily | Kind::Variant))
    };
    if relation.label.starts_with("Has_") || relation.label == "Located_In" {
        Priority::Attribute
    } else if relation.assertion == Assertion::Hedged {
        Priority::Hedge
    } else if is_genetic(&relation.subject) != is_genetic(&relation.object)
        && relation.attribution != Some(Attribution::Cited)
    {
        Priority::MainFinding
    } else {
        Priority::OtherFinding
    }
}

fn is_cohort_attribute(relation: &Relation) -> bool {
    relation.assertion == Assertion::Affirmed
        && Kind::of(&relation.subject.label) == Some(Kind::Cohort)
}

/// Groups `attributes` by subject. Equal names are listed once. A subject that has only a sex,
/// which its name implies ("women"), gets no group.
fn group_attributes<'a>(attributes: &[&'a Relation]) -> Vec<AttributeGroup<'a>> {
    let mut groups = Vec::<AttributeGroup>::new();
    let (mut index_by_subject, mut seen) = (FxHashMap::default(), FxHashSet::default());
    let informative_subjects = FxHashSet::from_iter(
        (attributes.iter())
            .filter(|relation| Kind::of(&relation.object.label) != Some(Kind::Sex))
            .map(|relation| &relation.subject.id),
    );
    for Relation { subject, object, .. } in attributes.iter().copied() {
        if !informative_subjects.contains(&subject.id)
            || !seen.insert((&subject.id, object.name.to_lowercase()))
        {
            continue;
        }
        let index = *index_by_subject.entry(&subject.id).or_insert_with(|| {
            groups.push(AttributeGroup { subject: &subject.name, values: Vec::new() });
            groups.len() - 1
        });
        groups[index].values.push(&object.name);
    }
    groups
}
