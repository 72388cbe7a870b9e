//! Reconciles the statements about a person's variants into a genotype.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use genolit_core::{
    Allele, AlleleOrigin, Attribute, Document, Kind, Phase, VariantDetails, Zygosity,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::codons::CodonIndex;
use super::zygosity::{infer_phase, infer_zygosity, mentions_sex_linkage};
use crate::individuals::mentions::{
    count_concept_mentions, find_change, get_details, list_concept_mentions,
};
use crate::individuals::registry::{
    AlleleFact, MAX_CANDIDATES, PaperVariants, Person, Registry, Source,
};

/// A further variant is kept if it has at least this fraction of the first one's support: in
/// another gene (in a short text and in a full paper), and in the same gene without a stated phase.
const MIN_OTHER_GENE_SUPPORT: [f32; 2] = [0.5, 0.7];
const MIN_SAME_GENE_SUPPORT: f32 = 0.2;
/// How many mentions of a variant anywhere in the paper weigh as much as one attribution.
const FACT_WEIGHT: usize = 3;
/// Further attributions add no support, because they repeat the same result.
const MAX_FACT_COUNT: usize = 3;
/// A gene is incidental if another of the person's has this many times its mentions.
const MAX_GENE_MENTION_RATIO: usize = 4;
/// The counts of a shorter text do not tell.
const MIN_MAIN_GENE_MENTIONS: usize = 12;

pub(super) struct GenotypeAssembler<'a> {
    doc: &'a Document,
    /// The HGNC id of each gene, by the id that variant mentions use.
    hgnc_ids: FxHashMap<&'a str, &'a str>,
    /// The zygosity that the paper states for each variant concept's patients.
    zygosities: FxHashMap<usize, &'a Attribute<Zygosity>>,
    /// The zygosity that the paper states without naming a variant.
    unnamed_zygosity: Option<&'a Attribute<Zygosity>>,
    /// The variant concepts that both parents of a patient carry.
    biparental: FxHashMap<usize, Attribute<Zygosity>>,
    /// The mention count of each gene, by its symbol.
    gene_counts: FxHashMap<&'a str, usize>,
    codons: CodonIndex<'a>,
    has_sex_linkage: bool,
}

/// An allele with the number of statements that support it.
struct Candidate {
    concept: usize,
    support: usize,
    allele: Allele,
}

impl<'a> GenotypeAssembler<'a> {
    pub(super) fn new(doc: &'a Document, variants: &'a PaperVariants, registry: &Registry) -> Self {
        let has_alleles = registry.persons.iter().any(|person| !person.alleles.is_empty());
        let mentions = if has_alleles { doc.mentions() } else { &[] };
        let genes = mentions
            .iter()
            .filter(|mention| mention.is(Kind::Gene))
            .flat_map(|mention| &mention.links);
        let mut gene_counts = FxHashMap::default();
        for name in genes.clone().filter_map(|link| link.name.as_deref()) {
            *gene_counts.entry(name).or_default() += 1;
        }
        let hgnc_ids = genes.filter_map(|link| {
            Some((&*link.id, &**link.equivalents.iter().find(|id| id.starts_with("HGNC:"))?))
        });
        let mut zygosities = FxHashMap::default();
        for fact in &variants.own {
            if let Some(zygosity) = &fact.zygosity {
                let known = zygosities.entry(doc.concept_of(fact.mention)).or_insert(zygosity);
                // The heterozygotes of a variant that someone has on every copy are relatives.
                if known.value == Zygosity::Heterozygous && zygosity.value != known.value {
                    *known = zygosity;
                }
            }
        }
        let unnamed_zygosity = find_prevailing_zygosity(variants);
        let (hgnc_ids, biparental) = (hgnc_ids.collect(), find_biparental_variants(doc, registry));
        let has_sex_linkage = has_alleles && mentions_sex_linkage(doc.text());
        let codons = CodonIndex::new(doc, mentions.len());
        Self {
            doc,
            hgnc_ids,
            zygosities,
            unnamed_zygosity,
            biparental,
            gene_counts,
            codons,
            has_sex_linkage,
        }
    }

    pub(super) fn assemble_genotype(&self, person: &Person) -> Vec<Allele> {
        let mut candidates = self.list_candidates(person);
        let candidate_count = candidates.len();
        // A protein change that the linker did not pair with its DNA change is no second allele.
        let is_named =
            |allele: &Allele| allele.dna_change.is_some() || allele.protein_change.is_some();
        let has_dna = |allele: &Allele| {
            allele.dna_change.as_ref().is_some_and(|name| !name.starts_with("g."))
        };
        // The other allele of a compound heterozygote may be named by its protein change alone.
        let is_only_partner =
            |allele: &Allele| candidate_count == 2 && allele.phase.is_some() && is_named(allele);
        let is_distinct = |allele: &Allele| has_dna(allele) || is_only_partner(allele);
        for is_preferred in [&is_named as &dyn Fn(&Allele) -> bool, &is_distinct] {
            if candidates.iter().any(|candidate| is_preferred(&candidate.allele)) {
                candidates.retain(|candidate| is_preferred(&candidate.allele));
            }
        }
        candidates.sort_by_key(|candidate| Reverse(candidate.support));
        let mut seen_changes = FxHashSet::default();
        candidates.retain(|candidate| {
            candidate.allele.dna_change.clone().is_none_or(|change| seen_changes.insert(change))
        });
        if person.alleles.iter().all(|fact| fact.source != Source::Table) {
            self.remove_incidental_genes(&mut candidates);
            let is_long = self.gene_counts.values().any(|&count| count >= MIN_MAIN_GENE_MENTIONS);
            retain_supported(&mut candidates, MIN_OTHER_GENE_SUPPORT[usize::from(is_long)]);
        }
        let concept = candidates.first().map(|candidate| candidate.concept);
        let mut alleles = Vec::from_iter(candidates.into_iter().map(|candidate| candidate.allele));
        alleles.sort_by_key(|allele| allele.evidence);
        match &mut alleles[..] {
            [allele] => {
                let implied = concept
                    .and_then(|concept| self.biparental.get(&concept))
                    .or(self.unnamed_zygosity)
                    .filter(|_| person.is_patient())
                    .cloned();
                infer_zygosity(allele, person, implied, self.has_sex_linkage);
            }
            [first, second] if first.gene == second.gene => infer_phase(first, second),
            _ => {}
        }
        alleles
    }

    /// Removes the variants in genes that the paper hardly mentions beside those of the others.
    fn remove_incidental_genes(&self, candidates: &mut Vec<Candidate>) {
        let count_mentions = |candidate: &Candidate| {
            self.gene_counts.get(candidate.allele.gene_name.as_deref()?).copied()
        };
        let max_count = candidates.iter().filter_map(count_mentions).max().unwrap_or_default();
        candidates.retain(|candidate| {
            max_count < MIN_MAIN_GENE_MENTIONS
                || count_mentions(candidate)
                    .is_none_or(|count| count * MAX_GENE_MENTION_RATIO > max_count)
        });
    }

    /// Returns the variants that the person's strongest source states, except benign ones. If that
    /// is a description and states one, a commentary may add the other one of its sentence.
    fn list_candidates(&self, person: &Person) -> Vec<Candidate> {
        let doc = self.doc;
        let best_source = person.alleles.iter().map(|fact| fact.source).max();
        let mut facts_by_concept: BTreeMap<usize, Vec<&AlleleFact>> = BTreeMap::new();
        for fact in &person.alleles {
            facts_by_concept.entry(doc.concept_of(fact.mention)).or_default().push(fact);
        }
        let get_sentence = |fact: &AlleleFact| doc.sentence_at(doc.mentions()[fact.mention].span);
        let best = Vec::from_iter(
            facts_by_concept
                .values()
                .filter(|facts| facts.iter().any(|fact| Some(fact.source) == best_source)),
        );
        let sentences = match best[..] {
            [facts] if best_source == Some(Source::Description) => {
                FxHashSet::from_iter(facts.iter().map(|fact| get_sentence(fact)))
            }
            _ => FxHashSet::default(),
        };
        let candidates =
            facts_by_concept.into_values().take(MAX_CANDIDATES).filter_map(|mut facts| {
                facts.sort_by_key(|fact| Reverse(fact.source));
                let is_benign = facts.iter().any(|fact| {
                    get_details(doc, fact.mention).is_some_and(VariantDetails::is_benign)
                });
                let is_stated = Some(facts[0].source) == best_source
                    || facts.iter().any(|fact| sentences.contains(&get_sentence(fact)));
                (is_stated && !is_benign).then(|| Candidate {
                    concept: doc.concept_of(facts[0].mention),
                    support: count_concept_mentions(doc, facts[0].mention)
                        + FACT_WEIGHT * facts.len().min(MAX_FACT_COUNT),
                    allele: self.create_allele(&facts, person),
                })
            });
        candidates.collect()
    }

    /// Creates the allele that `facts` about one variant concept state, strongest source first.
    fn create_allele(&self, facts: &[&AlleleFact], person: &Person) -> Allele {
        let (doc, concept) = (self.doc, self.doc.concept_of(facts[0].mention));
        let mentions = facts
            .iter()
            .map(|fact| fact.mention)
            .chain(list_concept_mentions(doc, facts[0].mention));
        let details =
            mentions.clone().take(MAX_CANDIDATES).filter_map(|mention| get_details(doc, mention));
        let find_detail =
            |get: fn(&VariantDetails) -> Option<&String>| details.clone().find_map(get).cloned();
        let find_change =
            |prefixes: &[&str]| find_change(doc, mentions.clone(), prefixes).map(str::to_owned);
        let mut allele = Allele::default();
        allele.evidence = doc.mentions()[facts[0].mention].span;
        let gene = find_detail(|details| details.gene.as_ref());
        allele.gene =
            gene.map(|id| self.hgnc_ids.get(&*id).map_or(id, |&hgnc_id| hgnc_id.to_owned()));
        allele.gene_name = find_detail(|details| details.gene_name.as_ref());
        allele.transcript = find_detail(|details| details.transcript.as_ref());
        allele.variant_id = find_detail(|details| details.variant_id.as_ref());
        allele.genomic = find_detail(|details| details.genomic.as_ref());
        allele.protein_change = find_change(&["p."]);
        let paired = || {
            self.codons
                .find_dna_change(allele.gene_name.as_deref(), allele.protein_change.as_deref()?)
        };
        allele.dna_change = find_change(&["c."])
            .or_else(|| paired().map(str::to_owned))
            .or_else(|| find_change(&["m.", "n.", "g."]));
        // In text, "heterozygous" near a patient's variant often describes the parents.
        let stated = facts.iter().filter_map(|fact| Some((fact.source, fact.zygosity.as_ref()?)));
        let stated = stated.min_by_key(|(source, zygosity)| {
            (
                *source != Source::Table,
                person.is_patient() && zygosity.value == Zygosity::Heterozygous,
            )
        });
        let shared = self.zygosities.get(&concept).copied().filter(|_| person.is_patient());
        allele.zygosity = stated.map(|(_, zygosity)| zygosity).or(shared).cloned();
        allele.phase = facts.iter().find_map(|fact| fact.phase.clone());
        allele.origin = facts.iter().find_map(|fact| fact.origin.clone());
        allele
    }
}

/// Returns the zygosity in more than two thirds of the phrases that name no variant.
fn find_prevailing_zygosity(variants: &PaperVariants) -> Option<&Attribute<Zygosity>> {
    let stated = &variants.zygosities;
    [Zygosity::Heterozygous, Zygosity::Homozygous, Zygosity::Hemizygous].into_iter().find_map(
        |value| {
            let mut matches = stated.iter().filter(|zygosity| zygosity.value == value);
            (3 * matches.clone().count() > 2 * stated.len()).then(|| matches.next())?
        },
    )
}

/// Returns the variant concepts that both the mother and the father of one patient carry, each with
/// the homozygosity that this implies for the patient.
fn find_biparental_variants(
    doc: &Document,
    registry: &Registry,
) -> FxHashMap<usize, Attribute<Zygosity>> {
    let list_facts = |kinship: &'static str| {
        let parents = registry.persons.iter().filter(move |person| person.record.label == kinship);
        parents.flat_map(|parent| parent.alleles.iter().map(|fact| (parent.anchor, fact.mention)))
    };
    let maternal = FxHashSet::from_iter(
        list_facts("mother").map(|(child, mention)| (child, doc.concept_of(mention))),
    );
    let shared = list_facts("father")
        .filter(|&(child, mention)| maternal.contains(&(child, doc.concept_of(mention))));
    let to_entry = |(_, mention): (_, usize)| {
        (
            doc.concept_of(mention),
            Attribute::new(Zygosity::Homozygous, doc.mentions()[mention].span),
        )
    };
    shared.map(to_entry).collect()
}

/// Keeps the candidates that can be one person's. They are sorted by descending support.
fn retain_supported(candidates: &mut Vec<Candidate>, min_other_gene_support: f32) {
    let Some(first) = candidates.first() else { return };
    let (gene, max_support) = (first.allele.gene.clone(), first.support as f32);
    let is_homozygous = first
        .allele
        .zygosity
        .as_ref()
        .is_some_and(|zygosity| zygosity.value != Zygosity::Heterozygous);
    let is_paired = first.allele.phase.is_some();
    let is_de_novo =
        first.allele.origin.as_ref().is_some_and(|origin| origin.value == AlleleOrigin::DeNovo);
    // A gene has two copies, so further variants in it are mostly those of other people.
    let mut free_count: usize = if is_homozygous || is_de_novo && !is_paired { 1 } else { 2 };
    candidates.retain(|Candidate { support, allele, .. }| {
        let fraction = *support as f32 / max_support;
        if allele.gene != gene && !(is_paired && (gene.is_none() || allele.gene.is_none())) {
            return fraction >= min_other_gene_support;
        }
        let is_kept = free_count > 0
            && (is_paired || allele.origin.is_some() || fraction >= MIN_SAME_GENE_SUPPORT);
        free_count -= usize::from(is_kept);
        is_kept || allele.phase.as_ref().is_some_and(|phase| phase.value == Phase::Cis)
    });
}
