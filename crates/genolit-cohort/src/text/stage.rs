//! The text grammars as pipeline stages.

use std::collections::BTreeMap;
use std::sync::Arc;

use genolit_core::{
    Assertion, Document, Evidence, Kind, Mention, Recognizer, Relation, RelationExtractor, Span,
};
use rustc_hash::FxHashMap;

use crate::schema::get_relation_label;
use crate::text::fact_cache::get_facts;
use crate::text::facts::{Fact, FactArgument};
use crate::text::gazetteer::Gazetteer;

/// Recognizes patients and cohorts, and relates them to their descriptions.
///
/// It is a [`Recognizer`], to run after those of genes, variants and diseases, and a
/// [`RelationExtractor`]. Both read the text in the same way. The first adds only the mentions that
/// the second will relate, and the second relates only mentions that the document has.
#[derive(Clone, Debug, Default)]
pub struct Cohorts {
    gazetteer: Arc<Gazetteer>,
}

impl Cohorts {
    /// Creates the stage with the geographic and anatomical names of `gazetteer`.
    pub fn new(gazetteer: Gazetteer) -> Self {
        Self { gazetteer: Arc::new(gazetteer) }
    }
}

impl Recognizer for Cohorts {
    fn recognize(&self, doc: &Document, mentions: &mut Vec<Mention>) {
        let mut key_by_mention = BTreeMap::new();
        let (facts, _) = get_facts(doc, mentions, &self.gazetteer);
        for argument in facts.iter().flat_map(|fact| &fact.arguments) {
            if let &FactArgument::New(span, kind, ref key) = argument {
                key_by_mention.insert((span, kind), key);
            }
        }
        mentions.extend(key_by_mention.into_iter().map(|((span, kind), key)| {
            let mut mention = Mention::new(span, kind);
            mention.local_id = Some(format!("{}:{key}", kind.name()));
            mention
        }));
    }
}

impl RelationExtractor for Cohorts {
    fn extract(&self, doc: &Document) -> Vec<Relation> {
        let mentions = doc.mentions();
        let is_entity = |kind: &Kind| {
            matches!(
                kind,
                Kind::Gene
                    | Kind::Variant
                    | Kind::Disease
                    | Kind::Phenotype
                    | Kind::Chemical
                    | Kind::Species
            )
        };
        let index_by_span = mentions.iter().enumerate().filter_map(|(index, mention)| {
            Some(((mention.kind().filter(|kind| !is_entity(kind))?, mention.span), index))
        });
        let index_by_span: BTreeMap<(Kind, Span), usize> = index_by_span.collect();
        let is_cohort_kind =
            |(kind, _): &(Kind, Span)| matches!(kind, Kind::Cohort | Kind::Size | Kind::BodyPart);
        let (facts, mention_indices) = match index_by_span.keys().any(is_cohort_kind) {
            true => get_facts(doc, mentions, &self.gazetteer),
            false => Default::default(),
        };
        // Given mentions may have other boundaries: "48 patients" for "patients".
        let find_mention = |argument: &FactArgument| match *argument {
            FactArgument::Existing(index) => Some(mention_indices[index]),
            FactArgument::New(span, kind, _) => {
                let last = index_by_span.range(..(kind, Span::new(span.end, 0))).next_back()?;
                (last.0.0 == kind && last.0.1.overlaps(span)).then_some(*last.1)
            }
        };
        let pairs = facts.iter().filter_map(|Fact { arguments, is_negated }| {
            let [subject, object] = [find_mention(&arguments[0])?, find_mention(&arguments[1])?];
            let is_absent =
                mentions[object].negated == Some(true) && mentions[subject].is(Kind::Cohort);
            let assertion =
                if *is_negated || is_absent { Assertion::Negated } else { Assertion::Affirmed };
            Some((Evidence::new(subject, object), assertion))
        });
        let genes = pair_genes_with_variants(doc).map(|pair| (pair, Assertion::Affirmed));
        group_relations(doc, pairs.chain(genes).collect())
    }
}

/// Pairs each variant with a mention of its gene in the same sentence.
fn pair_genes_with_variants(doc: &Document) -> impl Iterator<Item = Evidence> {
    let mut mentions_by_gene: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    let enumerate_mentions = || doc.mentions().iter().enumerate();
    let has_variant = doc.mentions().iter().any(|mention| mention.variant.is_some());
    for (index, gene) in
        enumerate_mentions().filter(|(_, mention)| has_variant && mention.is(Kind::Gene))
    {
        if let [link] = &gene.links[..] {
            mentions_by_gene.entry(&link.id).or_default().push(index);
        }
    }
    enumerate_mentions().filter_map(move |(index, variant)| {
        let genes = mentions_by_gene.get(variant.variant.as_ref()?.gene.as_deref()?)?;
        let after = genes.partition_point(|&gene| gene < index);
        let sentence = |mention_index: usize| doc.sentence_at(doc.mentions()[mention_index].span);
        let neighbours = genes.iter().skip(after.saturating_sub(1)).take(2);
        let gene = neighbours.copied().find(|&gene| sentence(gene) == sentence(index))?;
        Some(Evidence::new(gene, index))
    })
}

/// Returns one relation for each pair of concepts and assertion.
fn group_relations(doc: &Document, pairs: Vec<(Evidence, Assertion)>) -> Vec<Relation> {
    if pairs.is_empty() {
        return Vec::new();
    }
    let concepts = doc.concepts();
    let mut grouped: BTreeMap<_, Vec<Evidence>> = BTreeMap::new();
    for (pair, assertion) in pairs {
        let concept_indices = [pair.subject, pair.object].map(|mention| doc.concept_of(mention));
        grouped.entry((concept_indices, assertion)).or_default().push(pair);
    }
    let relation =
        |((concept_indices, assertion), mut evidence): (([usize; 2], _), Vec<Evidence>)| {
            evidence.dedup();
            let label = get_relation_label(doc.mentions()[evidence[0].object].kind()?)?;
            let [subject, mut object] =
                concept_indices.map(|concept| concepts[concept].argument.clone());
            // The concept of "she" and "girl" is better named `female` than after its first mention.
            if let Some(sex) = object.id.strip_prefix("Sex:") {
                object.name = sex.to_owned();
            }
            let mut relation = Relation::new(label, subject, object, evidence);
            relation.assertion = assertion;
            Some(relation)
        };
    grouped.into_iter().filter_map(relation).collect()
}
