//! Selects the gene of a variant. All of this can be tuned.

use std::cell::OnceCell;

use genolit_core::{Mention, Span};
use genolit_learn::conditional_logit::ConditionalLogit;
use genolit_maxent::Features;
use genolit_variant::{Fit, GeneEvidence, ProteinStatus, Reference, Support};

use super::correction::{GeneCorrector, find_only_gene};
use super::features::add_features;
use super::genes::{Gene, GeneIndex, sample_spans};
use super::groups::get_change;
use crate::species::pathogens::discusses_pathogen;
use crate::text::spans::get_text;

/// The minimum log odds of a gene against NIL.
const MIN_LOG_ODDS: f32 = -1.5;
/// In a document with more genes, only those near a variant are compared with the reference.
const MAX_COMPARED_GENES: usize = 64;

/// In a document with one of these, a position without a prefix may be mitochondrial.
const MTDNA_CUES: [&str; 4] =
    ["mtDNA", "itochondrial DNA", "itochondrial tRNA", "itochondrial genome"];

/// Returns the log likelihood ratio of `support` for the variant's own gene against another gene.
fn get_log_ratio(support: Support) -> f32 {
    match support {
        Support::ResidueMismatch => -1.5,
        Support::Unlikely => -1.0,
        Support::Neutral => 0.0,
        Support::BaseMatch => 0.7,
        Support::ResidueMatch => 2.7,
        Support::Known => 5.0,
    }
}

/// The gene of a variant, which the document need not mention.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct SelectedGene {
    pub id: Option<String>,
    pub name: String,
}

/// A variant's mention indices, and its gene.
pub(super) type Assignment = (Vec<usize>, Option<SelectedGene>);

/// Selects the genes of one document's variants.
pub(super) struct GeneSelector<'a> {
    index: &'a GeneIndex<'a>,
    ranker: Option<&'a ConditionalLogit>,
    reference: &'a Reference,
    corrector: Option<GeneCorrector<'a>>,
    /// The reference's entry for each gene of `index`. Only a human gene has one.
    human_genes: Vec<Option<genolit_variant::Gene<'a>>>,
    discusses_mtdna: OnceCell<bool>,
    discusses_pathogen: OnceCell<bool>,
}

impl<'a> GeneSelector<'a> {
    pub fn new(
        index: &'a GeneIndex<'a>,
        ranker: Option<&'a ConditionalLogit>,
        reference: &'a Reference,
        corrector: Option<GeneCorrector<'a>>,
    ) -> Self {
        let human_genes = index.genes.iter().map(|gene| reference.find_gene(gene.id.as_ref()?));
        Self {
            index,
            ranker,
            reference,
            corrector,
            human_genes: human_genes.collect(),
            discusses_mtdna: OnceCell::new(),
            discusses_pathogen: OnceCell::new(),
        }
    }

    /// Returns the gene of the variant whose mention indices are `group`.
    pub fn select_gene(
        &self,
        mentions: &[Mention],
        group: &[usize],
        features: &mut Features,
    ) -> Option<SelectedGene> {
        let Self { index, reference, .. } = *self;
        let first_span = mentions[*group.first()?].span;
        let members = group.iter().map(|&member| &mentions[member]);
        let evidence = GeneEvidence::new(reference, index.doc, members);
        if let Some(gene) = evidence.find_stated_gene() {
            return Some(self.convert_human_gene(gene));
        }
        let change = get_change(&mentions[group[0]]).unwrap_or(get_text(index.doc, first_span));
        if let Some(locus) = parse_allele_locus(change) {
            let symbols = [locus.to_owned(), format!("HLA-{locus}")];
            let named = symbols.iter().find_map(|name| reference.sequences().find_by_symbol(name));
            let mentioned = || find_allele_gene(index, first_span, locus);
            return named
                .map(|gene| self.convert_human_gene(gene))
                .or_else(|| mentioned().map(|gene| self.convert_gene(gene)));
        }
        let get_support = |gene: usize| {
            self.human_genes[gene].map_or(Support::Neutral, |gene| evidence.compute_support(gene))
        };
        let is_linked = |gene: usize| index.genes[gene].id.is_some();
        let attached = select_attached_gene(index, mentions, group);
        let selected = match attached {
            Some(gene) if is_linked(gene) && get_support(gene) > Support::ResidueMismatch => {
                Some(gene)
            }
            _ => {
                let ranked = self.rank_genes(mentions, group, &get_support, features);
                let is_better = |&gene: &usize| {
                    attached.is_none() || get_support(gene) >= Support::ResidueMatch
                };
                // "M184V" is not in CD4, although that may be the only gene of a paper on HIV.
                let is_of_pathogen = |gene: usize| {
                    self.human_genes[gene].is_some()
                        && get_support(gene) < Support::ResidueMatch
                        && evidence.may_be_microbial()
                        && *self.discusses_pathogen.get_or_init(|| discusses_pathogen(index.doc))
                };
                ranked.filter(|gene| is_better(gene) && !is_of_pathogen(*gene)).or(attached)
            }
        };
        let is_nuclear = |gene: usize| match self.human_genes[gene] {
            Some(gene) => !gene.is_mitochondrial(),
            None => is_linked(gene),
        };
        if evidence.is_mitochondrial() {
            let is_mitochondrial =
                |&gene: &usize| self.human_genes[gene].is_some() && !is_nuclear(gene);
            return selected.filter(is_mitochondrial).map(|gene| self.convert_gene(gene));
        }
        let is_unattached_mismatch = |gene: usize| {
            attached != Some(gene)
                && get_support(gene) < Support::BaseMatch
                && self.human_genes[gene].zip(genolit_variant::parse(change)).is_some_and(
                    |(human_gene, variant)| human_gene.compare(&variant) == Fit::Mismatch,
                )
        };
        if selected.is_none_or(|gene| !is_nuclear(gene) || is_unattached_mismatch(gene))
            && let Some(gene) = evidence.locate_in_mitochondrion()
            && *self
                .discusses_mtdna
                .get_or_init(|| MTDNA_CUES.iter().any(|cue| index.doc.text().contains(cue)))
        {
            return Some(self.convert_human_gene(gene));
        }
        if let Some((corrector, selected)) = self.corrector.as_ref().zip(selected)
            && let Some(gene) = corrector.find_replacement(selected, &evidence, mentions, group)
        {
            return Some(self.convert_human_gene(gene));
        }
        let is_final =
            selected.is_some_and(|gene| match (get_support(gene), self.human_genes[gene]) {
                (Support::ResidueMatch | Support::Known, _) => true,
                // A linked gene of another species cannot be compared, and may be the ortholog.
                (_, None) => is_linked(gene),
                (support, Some(human_gene)) => {
                    attached == Some(gene) && !is_excluded(human_gene, support)
                }
            });
        match evidence.find_well_known_gene().filter(|_| !is_final) {
            Some(gene) => Some(self.convert_human_gene(gene)),
            None => selected.map(|gene| self.convert_gene(gene)),
        }
    }

    /// Gives the variants in `assignments` that have no linked gene one that the document implies:
    /// that of its disease, and then one that another variant got that way.
    pub fn infer_missing_genes(&self, mentions: &[Mention], assignments: &mut [Assignment]) {
        let Some(corrector) = &self.corrector else { return };
        let (mut inferred, mut remaining) = (Vec::new(), Vec::new());
        for (group, selected) in assignments {
            if selected.as_ref().is_some_and(|gene| gene.id.is_some()) {
                continue;
            }
            let members = group.iter().map(|&member| &mentions[member]);
            let evidence = GeneEvidence::new(self.reference, self.index.doc, members);
            match corrector.find_by_disease(&evidence).filter(|_| !evidence.is_mitochondrial()) {
                Some(gene) => {
                    *selected = Some(self.convert_human_gene(gene));
                    inferred.push(gene);
                }
                None => remaining.push((evidence, selected)),
            }
        }
        let Some(gene) = find_only_gene(inferred.into_iter()) else { return };
        for (evidence, selected) in remaining {
            if evidence.compute_support(gene) >= Support::ResidueMatch {
                *selected = Some(self.convert_human_gene(gene));
            }
        }
    }

    /// Returns the best gene by the ranker and the reference. Without a ranker, the fallback is the
    /// document's only gene.
    fn rank_genes(
        &self,
        mentions: &[Mention],
        group: &[usize],
        get_support: &impl Fn(usize) -> Support,
        features: &mut Features,
    ) -> Option<usize> {
        let index = self.index;
        let Some(ranker) = self.ranker else { return (index.genes.len() == 1).then_some(0) };
        let nearby = index.list_candidates(mentions, group);
        let compared = match index.genes.len() <= MAX_COMPARED_GENES {
            true => Vec::from_iter(0..index.genes.len()),
            false => nearby.clone(),
        };
        let supports = compared.into_iter().map(|gene| (gene, get_support(gene)));
        let candidates =
            Vec::from_iter(supports.filter(|(gene, support)| {
                *support >= Support::ResidueMatch || nearby.contains(gene)
            }));
        // A name without an id is often another name of a linked gene, so a mismatch of every
        // linked gene does not favour it.
        let linked = candidates.iter().filter(|&&(gene, _)| index.genes[gene].id.is_some());
        let best_support = linked.map(|&(_, support)| support).max();
        let unlinked_support =
            best_support.map_or(Support::Neutral, |best| best.min(Support::Neutral));
        let scores = candidates.iter().map(|&(gene, support)| {
            let support = if index.genes[gene].id.is_some() { support } else { unlinked_support };
            features.clear();
            add_features(index, mentions, group, gene, features);
            let prior = ranker.score(features);
            (gene, support, prior, prior + get_log_ratio(support))
        });
        let (gene, support, prior, score) =
            scores.reduce(|best, next| if next.3 > best.3 { next } else { best })?;
        // Against NIL, a mismatch counts only if the sequence is surely the right one.
        let is_excluded = self.human_genes[gene].is_some_and(|gene| is_excluded(gene, support));
        let score = if is_excluded { score } else { score.max(prior) };
        let is_eligible = support == Support::Known || is_eligible(index, mentions, group, gene);
        (score >= MIN_LOG_ODDS && is_eligible).then_some(gene)
    }

    fn convert_gene(&self, gene: usize) -> SelectedGene {
        let Gene { id, name, .. } = &self.index.genes[gene];
        SelectedGene { id: id.clone(), name: name.clone() }
    }

    pub fn convert_human_gene(&self, gene: genolit_variant::Gene) -> SelectedGene {
        match self.human_genes.iter().position(|&mentioned| mentioned == Some(gene)) {
            Some(mentioned) => self.convert_gene(mentioned),
            None => SelectedGene {
                id: Some(format!("NCBIGene:{}", gene.id())),
                name: gene.symbol().into(),
            },
        }
    }
}

/// Whether `support` is a mismatch with the exact MANE protein of `gene`.
fn is_excluded(gene: genolit_variant::Gene, support: Support) -> bool {
    support == Support::ResidueMismatch
        && gene.get_protein().is_some_and(|protein| protein.status == ProteinStatus::Exact)
}

/// Returns "DQB1" for "DQB1*02:01", and `None` for a change such as "R213*" or "Q61fs*3".
fn parse_allele_locus(variant: &str) -> Option<&str> {
    let (locus, allele) = variant.split_once('*')?;
    let is_symbol = matches!(locus.as_bytes(), [b'A'..=b'Z', b'A'..=b'Z', _, ..]);
    (is_symbol && allele.starts_with(|first: char| first.is_ascii_digit())).then_some(locus)
}

/// Returns the gene whose name ends in `locus`, or else the one mentioned inside `allele`.
fn find_allele_gene(index: &GeneIndex, allele: Span, locus: &str) -> Option<usize> {
    let sides = index.find_neighbours(allele);
    let mut neighbours = sides.iter().flatten();
    let mut genes =
        neighbours.clone().map(|mention| mention.gene).chain(index.top_genes.iter().copied());
    genes
        .find(|&gene| index.genes[gene].name.ends_with(locus))
        .or_else(|| Some(neighbours.find(|mention| allele.contains(mention.span))?.gene))
}

/// Returns the first attached gene that has an id, or else the first that is written as a symbol.
/// Any other phrase without an id may be just another name of a linked gene.
fn select_attached_gene(index: &GeneIndex, mentions: &[Mention], group: &[usize]) -> Option<usize> {
    let mut attached = sample_spans(mentions, group).filter_map(|span| {
        let attached = index.find_attached_gene(span);
        attached
            .or_else(|| find_gene_before_colon(index, span))
            .or_else(|| find_gene_after_comma(index, span))
            .or_else(|| index.find_gene_after_list(span))
    });
    let is_symbol = |Gene { name, is_family, .. }: &Gene| {
        !is_family && !name.contains(' ') && name.contains(char::is_uppercase)
    };
    let linked = attached.clone().find(|&gene| index.genes[gene].id.is_some());
    linked.or_else(|| attached.find(|&gene| is_symbol(&index.genes[gene])))
}

/// Returns the gene in "HBB: c.20A>T".
fn find_gene_before_colon(index: &GeneIndex, variant: Span) -> Option<usize> {
    let [before, _] = index.find_neighbours(variant);
    let gap = index.doc.text().get(before.first()?.span.end..variant.start)?;
    (gap == ": ").then_some(before[0].gene)
}

/// Returns the gene in "c.97dup (p.H33fs), in PUM1".
fn find_gene_after_comma(index: &GeneIndex, variant: Span) -> Option<usize> {
    let [_, after] = index.find_neighbours(variant);
    let gap = index.doc.text().get(variant.end..after.first()?.span.start)?;
    matches!(gap.trim_start_matches(')'), ", in " | ", in the ").then_some(after[0].gene)
}

/// Papers on repeat diseases mostly discuss downstream genes. So if there are several genes, that
/// of a repeat must share a sentence with it.
fn is_eligible(index: &GeneIndex, mentions: &[Mention], group: &[usize], gene: usize) -> bool {
    let first_span = mentions[group[0]].span;
    let is_repeat = !first_span.overlapping(&index.repeats, |&repeat| repeat).is_empty();
    let shares_sentence = |span: Span| {
        let (sentence, sides) = (index.doc.sentence_at(span), index.find_neighbours(span));
        sides.iter().flatten().any(|mention| mention.gene == gene && mention.sentence == sentence)
    };
    !is_repeat || sample_spans(mentions, group).any(shares_sentence) || index.genes.len() == 1
}
