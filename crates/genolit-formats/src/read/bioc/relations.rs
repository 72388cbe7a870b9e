//! Converts BioC relations. One refers to two annotations by its nodes, or else to two concepts by
//! its infons.

use genolit_core::{
    Argument, Assertion, Attribution, Document, Evidence, Mechanism, Relation, Statistics,
};
use rustc_hash::FxHashMap;

use super::annotations::{Scope, ScopedAnnotation, get_identifier};
use crate::common::bioc::{self, Infons};
use crate::common::concept_ids;
use crate::common::pubtator::parse_novelty;
use crate::common::text::format_excerpt;
use crate::read::concept_relations::{ConceptRelation, resolve_relations};

/// The infons in which BioRED, PubTator 3 and BC5CDR name the subject and the object.
const ARGUMENT_KEYS: [[&str; 5]; 2] = [
    ["entity1", "role1.accession", "role1.identifier", "role1", "Chemical"],
    ["entity2", "role2.accession", "role2.identifier", "role2", "Disease"],
];

/// Resolves references to annotations.
#[derive(Default)]
pub(super) struct AnnotationIndex<'a> {
    /// The mention index for each id in each enclosing scope. It is `None` if the id is ambiguous
    /// in that scope or the annotation was dropped.
    mention_by_id: FxHashMap<(Scope, &'a str), Option<usize>>,
    /// PubTator 3 spells a variant's id differently in relations and in annotations.
    identifier_by_accession: FxHashMap<&'a str, &'a str>,
}

impl<'a> AnnotationIndex<'a> {
    pub(super) fn insert(&mut self, scoped: &ScopedAnnotation<'a>, mention_index: Option<usize>) {
        let bioc::Annotation { id, infons, .. } = scoped.annotation;
        for scope in scoped.scope.iter_outward() {
            let entry = self.mention_by_id.entry((scope, id));
            entry.and_modify(|index| *index = None).or_insert(mention_index);
        }
        if mention_index.is_some() {
            self.identifier_by_accession
                .extend(infons.get("accession").zip(get_identifier(infons)));
        }
    }

    /// Looks `id` up in the innermost scope that defines it.
    fn find_mention(&self, scope: Scope, id: &str) -> Option<usize> {
        scope.iter_outward().find_map(|scope| self.mention_by_id.get(&(scope, id)).copied())?
    }

    fn find_concept_id(&self, infons: &'a Infons, keys: [&str; 5]) -> Option<&'a str> {
        let [entity, accession, identifier, role, entity_type] = keys.map(|key| infons.get(key));
        entity
            .or_else(|| self.identifier_by_accession.get(accession?).copied())
            .or(identifier)
            .or_else(|| Some(role?.split_once('|')?.1))
            .or(entity_type)
    }

    /// Returns the pair of the nodes, followed by those of the `other_evidence` infon.
    fn find_evidence(&self, scope: Scope, relation: &bioc::Relation) -> Option<Vec<Evidence>> {
        let find_pair = |subject, object| {
            Some(Evidence::new(
                self.find_mention(scope, subject)?,
                self.find_mention(scope, object)?,
            ))
        };
        let [subject, object] = &relation.nodes[..] else { return None };
        let mut evidence = vec![find_pair(&subject.refid, &object.refid)?];
        let others = relation.infons.get("other_evidence").unwrap_or_default().split_whitespace();
        let id_pairs = others.filter_map(|pair| pair.split_once(','));
        evidence.extend(id_pairs.filter_map(|(subject, object)| find_pair(subject, object)));
        Some(evidence)
    }
}

/// Returns the relations of `record`. Those that cannot be resolved are dropped with a warning.
pub(super) fn convert_relations(
    document: &Document,
    record: &bioc::Document,
    index: &AnnotationIndex,
    mut warn: impl FnMut(String),
) -> Vec<Relation> {
    let scoped_relations = list_relations(record);
    if scoped_relations.is_empty() {
        return Vec::new();
    }
    let mut arguments_by_mention: Vec<Vec<&Argument>> = vec![Vec::new(); document.mentions().len()];
    for concept in document.concepts() {
        for &mention_index in &concept.mentions {
            arguments_by_mention[mention_index].push(&concept.argument);
        }
    }
    let select_argument = |mention_index: usize, id: Option<&str>| {
        let arguments = &arguments_by_mention[mention_index];
        let named =
            arguments.iter().find(|argument| Some(&*concept_ids::escape(&argument.id)) == id);
        (*named.unwrap_or(&arguments[0])).clone()
    };
    let (mut relations, mut unresolved) = (Vec::new(), Vec::new());
    for (scope, source) in scoped_relations {
        let mut warn_dropped = |cause: &str| {
            warn(format!("relation {} {cause}; it is skipped", format_excerpt(&source.id)))
        };
        let Some(template) = parse_attributes(&source.infons) else {
            warn_dropped("has an assertion other than affirmed, negated or hedged");
            continue;
        };
        let concept_ids = ARGUMENT_KEYS.map(|keys| index.find_concept_id(&source.infons, keys));
        match (index.find_evidence(scope, source), concept_ids) {
            (Some(evidence), [subject_id, object_id]) => {
                let mut relation = template;
                relation.subject = select_argument(evidence[0].subject, subject_id);
                relation.object = select_argument(evidence[0].object, object_id);
                relation.evidence = evidence;
                relations.push(relation);
            }
            (None, [Some(subject_id), Some(object_id)]) => {
                let ids = [subject_id, object_id].map(Into::into);
                unresolved.push(ConceptRelation { line: 0, ids, template });
            }
            _ => warn_dropped("does not join two annotations"),
        }
    }
    relations.extend(resolve_relations(document, unresolved, |_, message| warn(message)));
    relations
}

fn list_relations(record: &bioc::Document) -> Vec<(Scope, &bioc::Relation)> {
    let mut relations = Vec::new();
    for (passage_index, passage) in record.passages.iter().enumerate() {
        let scope = Scope { passage_index: Some(passage_index), sentence_index: None };
        relations.extend(passage.relations.iter().map(|relation| (scope, relation)));
        for (sentence_index, sentence) in passage.sentences.iter().enumerate() {
            let scope = Scope { sentence_index: Some(sentence_index), ..scope };
            relations.extend(sentence.relations.iter().map(|relation| (scope, relation)));
        }
    }
    relations.extend(record.relations.iter().map(|relation| (Scope::default(), relation)));
    relations
}

/// Returns a relation without arguments or evidence, or `None` if its assertion is unknown.
fn parse_attributes(infons: &Infons) -> Option<Relation> {
    let mut relation = Relation::default();
    relation.label = infons.get("type").or(infons.get("relation")).unwrap_or("Relation").into();
    relation.assertion = match infons.get("assertion") {
        _ if infons.get_flag("negated") == Some(true) => Assertion::Negated,
        Some(name) => Assertion::from_name(name)?,
        None => Assertion::Affirmed,
    };
    relation.novel = infons.get("novel").and_then(parse_novelty);
    relation.attribution = infons.get("attribution").and_then(Attribution::from_name);
    relation.mechanism = infons.get("mechanism").and_then(Mechanism::from_name);
    relation.score = infons.get_score();
    let get_number = |key| infons.get(key)?.parse::<f64>().ok().filter(|value| value.is_finite());
    let statistics = Statistics {
        odds_ratio: get_number("odds_ratio"),
        hazard_ratio: get_number("hazard_ratio"),
        ci: get_number("ci_low").zip(get_number("ci_high")).map(Into::into),
        p_value: get_number("p_value"),
    };
    relation.statistics = (statistics != Statistics::default()).then_some(statistics);
    Some(relation)
}
