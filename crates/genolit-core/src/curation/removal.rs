//! Applies a document's decisions, and removes what rests on rejected variants and individuals.

use super::{Decision, EntityDecision, is_mention_index};
use crate::{Document, Individual, Kind, Mention, Relation, Span};

impl Document {
    /// Applies its [`curation`](Self::curation) to newly computed relations and individuals. The
    /// mentions must have been [corrected](super::Curation::correct_mentions) before.
    pub fn apply_curation(&mut self) {
        if self.curation().is_empty() {
            return;
        }
        let (mut relations, mut individuals) = (self.take_relations(), self.individuals().to_vec());
        let curation = self.curation();
        curation.decide_relations(self, &mut relations);
        let rejected_labels = Vec::from_iter(
            list_rejected(&curation.individuals)
                .filter_map(|decision| find_individual(&individuals, decision))
                .map(|individual| individual.label.clone()),
        );
        individuals.retain(|individual| !rejected_labels.contains(&individual.label));
        individuals.iter_mut().for_each(|individual| curation.correct_terms(individual));
        self.set_relations(relations)
            .and_then(|()| self.set_individuals(individuals))
            .expect("mention indices and spans are unchanged");
        self.remove_rejected_mentions();
    }

    /// Removes the mentions of rejected variants and individuals, with the evidence, relations and
    /// alleles that rest on them.
    pub fn remove_rejected_mentions(&mut self) {
        let mut kept_count = 0;
        let new_indices = Vec::from_iter(self.mentions().iter().map(|mention| {
            (!self.is_rejected(mention)).then(|| {
                kept_count += 1;
                kept_count - 1
            })
        }));
        if kept_count == new_indices.len() {
            return;
        }
        let mut individuals = self.individuals().to_vec();
        for individual in &mut individuals {
            individual.genotype.retain(|allele| {
                !list_rejected(&self.curation().variants)
                    .any(|variant| variant.overlaps(allele.evidence))
            });
        }
        let relations = reindex_relations(self.take_relations(), &new_indices);
        let rejected =
            self.rejected_relations().map(|list| reindex_relations(list.to_vec(), &new_indices));
        let key_genes = self.key_genes().to_vec();
        let mentions = self.take_mentions().into_iter().zip(&new_indices);
        self.set_mentions(mentions.filter_map(|(mention, index)| index.map(|_| mention)).collect())
            .and_then(|()| self.set_relations(relations))
            .and_then(|()| rejected.map_or(Ok(()), |list| self.set_rejected_relations(list)))
            .and_then(|()| self.set_individuals(individuals))
            .expect("spans are unchanged, and the evidence is reindexed");
        self.set_key_genes(key_genes);
    }

    fn is_rejected(&self, mention: &Mention) -> bool {
        let curation = self.curation();
        // A cohort mention is the head of a reference: "boy" in "a 3-year-old boy".
        let is_head_of = |spans: &[Span]| spans.iter().any(|span| span.end == mention.span.end);
        list_rejected(&curation.variants)
            .any(|variant| variant.overlaps(mention.span) && mention.is(Kind::Variant))
            || list_rejected(&curation.individuals).any(|person| is_head_of(&person.spans))
                && mention.is(Kind::Cohort)
                && !self.individuals().iter().any(|individual| is_head_of(&individual.references))
    }
}

fn list_rejected(decisions: &[EntityDecision]) -> impl Iterator<Item = &EntityDecision> {
    decisions.iter().filter(|entity| entity.decision == Decision::Rejected)
}

/// Returns the individual with the label of `decision`, or else the only one that shares more than
/// half of their combined references with it.
fn find_individual<'a>(
    individuals: &'a [Individual],
    decision: &EntityDecision,
) -> Option<&'a Individual> {
    individuals.iter().find(|individual| individual.label == decision.name).or_else(|| {
        let mut similar = individuals.iter().filter(|Individual { references, .. }| {
            let shared_count = references.iter().filter(|&&span| decision.overlaps(span)).count();
            3 * shared_count > references.len() + decision.spans.len()
        });
        similar.next().filter(|_| similar.next().is_none())
    })
}

/// Maps the mention indices of `relations` through `new_indices`, and drops the evidence whose
/// mention has none.
fn reindex_relations(mut relations: Vec<Relation>, new_indices: &[Option<usize>]) -> Vec<Relation> {
    relations.retain_mut(|relation| {
        relation.evidence.retain_mut(|pair| {
            let indices = new_indices[pair.subject].zip(new_indices[pair.object]);
            indices.inspect(|&indices| (pair.subject, pair.object) = indices).is_some()
        });
        let Some(best) = relation.evidence.first() else { return false };
        for (argument, index) in
            [(&mut relation.subject, best.subject), (&mut relation.object, best.object)]
        {
            if is_mention_index(&argument.id) {
                argument.id = format!("#{index}");
            }
        }
        true
    });
    relations
}
