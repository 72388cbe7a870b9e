//! Resolves a free-text query to variant identities.

use std::{fmt, mem, slice};

use genolit_core::Span;

use super::combination::{Combination, Locus, combine};
use super::description::{Description, Subject};
use super::evidence::GeneEvidence;
use super::naming::{format_dna_id, format_entry_id};
use super::resolution::Resolver;
use crate::common_names::find_in_query;
use crate::context::judge;
use crate::reference::catalog::format_key;
use crate::reference::comparison::list_causal_substitutions;
use crate::{Form, Gene, Reference, Variant};

/// One variant with its known names.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// The `variant_id` of its mentions, such as `MTHFR:p.Ala222Val`.
    pub id: String,
    /// The id of its gene, such as `NCBIGene:4524`.
    pub gene: Option<String>,
    /// Its rs number, such as `rs1801133`. Other alleles may share it.
    pub rs_number: Option<String>,
    /// Its GRCh38 name.
    pub genomic: Option<String>,
    /// Its other names in the format of ids, such as `MTHFR:c.665C>T`, `MTHFR:677C>T` and
    /// `rs1801133`. A mention that says too little to get `id` has one of these as its `variant_id`.
    pub aliases: Vec<String>,
}

/// Why a query identifies no variant.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum QueryError {
    /// The query has no variant name.
    #[error(
        "expected a variant such as rs1801133, \"BRAF V600E\" or \"factor V Leiden\", found {0:?}"
    )]
    NoVariant(String),
    /// The query names a change that is not specific to one gene, and no gene.
    #[error("{0} needs a gene symbol or a transcript, as in \"BRAF V600E\"")]
    MissingGene(String),
    /// The text beside the variant is no known gene.
    #[error("unknown gene {0:?}")]
    UnknownGene(String),
    /// The query names different variants.
    #[error("expected one variant, found several in {0:?}; query each separately")]
    MultipleVariants(String),
}

impl Reference {
    /// Returns the variants that `query` denotes: an rs number, a gene symbol or transcript with a
    /// `c.`, `p.` or legacy change, a GRCh38 name, a star allele, a repeat, a common name, or an id.
    /// An rs number gives each of its known alleles, the default one first.
    pub fn resolve_query(&self, query: &str) -> Result<Vec<Identity>, QueryError> {
        self.resolve_query_with(query, |_| None)
    }

    /// Like [`resolve_query`](Self::resolve_query). `link_gene` returns the id, such as
    /// `NCBIGene:2064`, of a gene name that is no official human symbol, such as "HER2".
    pub fn resolve_query_with(
        &self,
        query: &str,
        link_gene: impl FnOnce(&str) -> Option<String>,
    ) -> Result<Vec<Identity>, QueryError> {
        let query = query.trim();
        let parsed = self.parse_query(query).or_else(|| self.parse_query(&query.to_uppercase()));
        let (mut descriptions, gene_name) =
            parsed.ok_or_else(|| QueryError::NoVariant(query.into()))?;
        let evidence = GeneEvidence::from_descriptions(self, descriptions.clone());
        let named_gene = self.sequences().find_by_symbol(&gene_name);
        let linked_id;
        let locus = match evidence.find_stated_gene().or(named_gene) {
            Some(gene) => Locus::Human(gene),
            None if gene_name.is_empty() => {
                evidence.find_well_known_gene().map_or(Locus::Unknown, Locus::Human)
            }
            None => {
                let id = gene_name.starts_with("NCBIGene:").then(|| gene_name.clone());
                linked_id = id.or_else(|| link_gene(&gene_name));
                let locus = linked_id.as_deref().map(|id| self.find_locus(id));
                let is_self_contained = descriptions.iter().any(|description| {
                    let variant = description.get_variant();
                    matches!(variant, Some(Variant::RsNumber(_) | Variant::StarAllele { .. }))
                });
                locus
                    .or(is_self_contained.then_some(Locus::Unknown))
                    .ok_or(QueryError::UnknownGene(gene_name))?
            }
        };
        if let Some(gene) = locus.get_human_gene() {
            let resolver = Resolver { gene, catalog: self.catalog() };
            descriptions.iter_mut().for_each(|name| _ = resolver.select_reading(name));
        }
        if descriptions.len() > 1 && self.has_multiple_variants(locus, &descriptions) {
            return Err(QueryError::MultipleVariants(query.into()));
        }
        let combination = combine(self, locus, &descriptions, None);
        let rs_number = descriptions.iter().find_map(Description::get_rs_number);
        let identity = self.create_identity(&combination, locus, rs_number);
        let mut identities = vec![identity.ok_or_else(|| QueryError::MissingGene(query.into()))?];
        if let Some(number) = rs_number.filter(|_| descriptions.len() == 1) {
            for index in self.catalog().find_alleles(number) {
                let allele = Combination::from_entry(self, index);
                let identity = self.create_identity(&allele, Locus::Unknown, rs_number);
                let is_new = |new: &Identity| identities.iter().all(|known| known.id != new.id);
                identities.extend(identity.filter(is_new));
            }
        }
        Ok(identities)
    }

    /// Whether two `descriptions` of the same type and coordinates resolve to different ids.
    fn has_multiple_variants(&self, locus: Locus, descriptions: &[Description]) -> bool {
        let names = Vec::from_iter(descriptions.iter().filter_map(|description| {
            let variant = description.get_variant()?;
            let coordinates = variant.as_nucleotide().and_then(|dna| dna.coordinates);
            let id = combine(self, locus, slice::from_ref(description), None).id?;
            Some(((mem::discriminant(variant), coordinates), id))
        }));
        names.iter().any(|left| names.iter().any(|right| left.0 == right.0 && left.1 != right.1))
    }

    pub(super) fn find_locus<'a>(&'a self, gene_id: &'a str) -> Locus<'a> {
        self.find_gene(gene_id).map_or(Locus::Other(gene_id), Locus::Human)
    }

    /// Returns the descriptions in `query`, and the text that names their gene.
    fn parse_query(&self, query: &str) -> Option<(Vec<Description>, String)> {
        // A symbol such as S100A1 or the number of a gene id may look like the start of a change.
        let id_prefix_len = if query.starts_with("NCBIGene:") { "NCBIGene:".len() } else { 0 };
        let head_len = query[id_prefix_len..].find([' ', ':']).map_or(0, |len| id_prefix_len + len);
        let has_head =
            id_prefix_len > 0 || self.sequences().find_by_symbol(&query[..head_len]).is_some();
        let (head, text) = query.split_at(if has_head { head_len } else { 0 });
        let text = &*text.replace("[n]", " repeat");
        let (mut descriptions, mut spans) = (Vec::new(), Vec::new());
        let mut locus_name = None;
        for found in judge(text).into_iter().map(|judged| judged.found) {
            let mut description = match found.variant {
                Some(variant) => Description::from_variant(variant, text, found.span),
                None if found.form != Form::Repeat => continue,
                None => Description::from_repeat(&text[found.span])?,
            };
            if let Subject::Change(Variant::StarAllele { gene, .. }) = &description.subject {
                locus_name = Some(gene.clone());
            }
            description.accession = found.reference.map(|span| text[span].to_owned());
            description.assume_grch38();
            descriptions.push(description);
            spans.extend([found.span].into_iter().chain(found.reference));
        }
        if descriptions.is_empty() {
            // An id such as "ACE:I/D" has a colon where the name has a space.
            let name = find_in_query(&query.replace(':', " ")).pop()?.name;
            let description = Description::from_common_name(name);
            let gene = description.find_stated_gene(self).map_or("", Gene::symbol);
            return (!has_head || head.eq_ignore_ascii_case(gene) || name.accepts_symbol(head))
                .then(|| (vec![description], gene.to_owned()));
        }
        let gene_name = if has_head { head.to_owned() } else { remove_spans(text, &mut spans) };
        Some((descriptions, locus_name.unwrap_or(gene_name)))
    }

    fn create_identity(
        &self,
        combination: &Combination,
        locus: Locus,
        rs_number: Option<u64>,
    ) -> Option<Identity> {
        let id = combination.id.clone()?;
        let entry = combination.entry.as_ref().map(|(_, entry)| entry);
        let entry_gene = entry.and_then(|entry| self.sequences().get_gene(entry.gene_id));
        let rs_number = rs_number.or_else(|| entry?.rs_number.map(u64::from));
        let rs_number = rs_number.map(|number| Variant::RsNumber(number).to_string());
        let mut aliases = Vec::from_iter(rs_number.iter().chain(&combination.genomic).cloned());
        if let Some(gene) = locus.get_human_gene() {
            aliases.extend(list_changes(gene, combination));
        }
        if let Some((gene, (index, entry))) = entry_gene.zip(combination.entry.as_ref()) {
            aliases.extend(format_entry_id(self, entry));
            aliases.extend(entry.protein.iter().map(|p| format!("{}:p.{p}", gene.symbol())));
            let dna = entry.dna.as_ref().filter(|_| entry.is_confirmed);
            aliases.extend(dna.map(|dna| format_dna_id(gene, dna)));
            let dna_key = dna.map(ToString::to_string);
            let names = self.catalog().list_names(*index);
            let names = names
                .filter(|name| name.gene_id == gene.id() && Some(name.key) != dna_key.as_deref());
            let resolver = Resolver { gene, catalog: self.catalog() };
            aliases.extend(names.filter_map(|name| format_alias(resolver, *index, name.key)));
        }
        aliases.retain(|alias| *alias != id);
        aliases.sort_unstable();
        aliases.dedup();
        let gene = match locus {
            Locus::Other(id) => Some(id.to_owned()),
            _ => {
                locus.get_human_gene().or(entry_gene).map(|gene| format!("NCBIGene:{}", gene.id()))
            }
        };
        Some(Identity { id, gene, rs_number, genomic: combination.genomic.clone(), aliases })
    }
}

/// Returns the ids of the changes in `combination`, and of its only possible cause, with and
/// without the prefix.
fn list_changes(gene: Gene, Combination { dna, protein, .. }: &Combination) -> Vec<String> {
    let mut causes = protein.as_ref().map(list_causal_substitutions).unwrap_or_default();
    let cause = causes.pop().filter(|_| causes.is_empty());
    let dna = dna.as_ref().or(cause.as_ref());
    let dna_ids = dna.into_iter().flat_map(|dna| {
        let unprefixed = format_key(&Variant::Nucleotide(dna.clone()));
        [format_dna_id(gene, dna), format!("{}:{unprefixed}", gene.symbol())]
    });
    let protein_id = protein.as_ref().map(|protein| format!("{}:p.{protein}", gene.symbol()));
    dna_ids.chain(protein_id).collect()
}

/// Formats a catalog `key` as an id, unless a paper that writes it means another entry than that at
/// `entry_index`.
fn format_alias(resolver: Resolver, entry_index: usize, key: &str) -> Option<String> {
    let symbol = resolver.gene.symbol();
    if key.starts_with('*') && crate::parse(key).is_none() {
        return Some([symbol, key].concat());
    }
    let variant = crate::parse(key)?;
    let alias = format!("{symbol}:{variant}");
    let (index, _) = resolver.resolve(&Description::new(Subject::Change(variant)), None).entry?;
    (index == entry_index).then_some(alias)
}

/// Returns the words of `text` outside `spans`, without prefixes and words such as "mutation".
fn remove_spans(text: &str, spans: &mut [Span]) -> String {
    const STOP_WORDS: [&str; 10] = [
        "in",
        "of",
        "the",
        "gene",
        "mutation",
        "variant",
        "polymorphism",
        "allele",
        "GRCh38",
        "hg38",
    ];
    spans.sort_unstable();
    let (mut rest, mut start) = (String::new(), 0);
    for span in spans.iter() {
        rest.extend([text.get(start..span.start).unwrap_or_default(), " "]);
        start = start.max(span.end);
    }
    rest += &text[start..];
    let words = rest.split(|c: char| !c.is_alphanumeric() && c != '-').map(|w| w.trim_matches('-'));
    let is_stop_word = |word: &str| STOP_WORDS.iter().any(|stop| stop.eq_ignore_ascii_case(word));
    Vec::from_iter(words.filter(|word| !word.is_empty() && !is_stop_word(word))).join(" ")
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.id)
    }
}
