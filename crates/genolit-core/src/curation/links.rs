//! Applies link corrections to mentions and individuals.

use super::{Curation, LinkCorrection, VocabularyEntry};
use crate::{Individual, Kind, Link, Mention, OntologyTerm, VariantDetails};

impl Curation {
    /// Appends the mentions that the curator has marked, unless `mentions` has them.
    pub fn add_marked_mentions(&self, mentions: &mut Vec<Mention>) {
        for correction in self.links.iter().filter(|correction| correction.adds_mentions) {
            for &span in correction.spans.iter().filter(|span| !span.is_empty()) {
                let is_same =
                    |mention: &Mention| mention.span == span && correction.covers(mention);
                if correction.target.is_some() && !mentions.iter().any(is_same) {
                    mentions.push(Mention::new(span, correction.kind));
                }
            }
        }
    }

    /// Gives `mentions` their corrected entries, and variants their corrected genes.
    pub fn correct_mentions(&self, mentions: &mut [Mention]) {
        for correction in &self.links {
            for mention in mentions.iter_mut() {
                if correction.covers(mention) {
                    correction.correct_link(mention);
                } else if correction.kind == Kind::Gene
                    && mention.is(Kind::Variant)
                    && correction.spans.contains(&mention.span)
                {
                    correct_variant_gene(mention, correction.target.as_ref());
                }
            }
        }
    }

    /// Corrects the terms of `individual`. A term from a table has no mention that it could follow.
    pub(super) fn correct_terms(&self, individual: &mut Individual) {
        for correction in &self.links {
            if correction.kind == Kind::Disease {
                individual.diagnosis.take_if(|term| !correction.correct_term(term));
            } else if correction.kind == Kind::Phenotype {
                for terms in [&mut individual.observed, &mut individual.excluded] {
                    let mut seen_ids = rustc_hash::FxHashSet::default();
                    terms.retain_mut(|term| {
                        correction.correct_term(term) && seen_ids.insert(term.id.clone())
                    });
                }
            }
        }
    }
}

impl LinkCorrection {
    /// Returns whether `mention` has the corrected kind. A gene family may be corrected to a gene.
    fn covers(&self, mention: &Mention) -> bool {
        mention.is(self.kind) || self.kind == Kind::Gene && mention.is(Kind::GeneFamily)
    }

    fn correct_link(&self, mention: &mut Mention) {
        let replaced_index = mention.links.iter().position(|link| self.replaces.contains(&link.id));
        let range = match replaced_index {
            // A later recognizer may choose other boundaries.
            Some(index) if self.spans.iter().any(|span| span.overlaps(mention.span)) => {
                index..index + 1
            }
            // A later linker may choose another entry.
            None if mention.links.len() <= 1 && self.spans.contains(&mention.span) => {
                0..mention.links.len()
            }
            _ => return,
        };
        let link = self.target.as_ref().map(|entry| Link {
            name: Some(entry.name.clone()),
            equivalents: entry.equivalents.clone(),
            ..Link::new(entry.id.as_str())
        });
        mention.links.splice(range, link);
        if self.target.is_some() {
            mention.local_id = None;
            if !mention.is(self.kind) {
                mention.label = self.kind.into();
            }
        }
    }

    /// Corrects `term` if this correction applies to it. Returns false if it has no entry any more.
    fn correct_term(&self, term: &mut OntologyTerm) -> bool {
        if !self.replaces.contains(&term.id) || !self.spans.contains(&term.evidence) {
            return true;
        }
        let Some(entry) = &self.target else { return false };
        // A diagnosis is a Mondo term where there is one.
        let mondo_id = entry.equivalents.iter().find(|id| id.starts_with("MONDO:"));
        (term.id, term.name) = (mondo_id.unwrap_or(&entry.id).clone(), entry.name.clone());
        true
    }
}

fn correct_variant_gene(mention: &mut Mention, gene: Option<&VocabularyEntry>) {
    let details = mention.variant.get_or_insert_default();
    let name = gene.map(|entry| entry.name.clone());
    if let Some(local_id) = &mut mention.local_id {
        let prefix = VariantDetails::local_id(details.gene_name.as_deref(), "");
        let form = local_id.strip_prefix(&prefix).unwrap_or(local_id);
        *local_id = VariantDetails::local_id(name.as_deref(), form);
    }
    (details.gene, details.gene_name) = (gene.map(|entry| entry.id.clone()), name);
}
