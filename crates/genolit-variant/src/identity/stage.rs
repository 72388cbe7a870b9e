//! The stage that gives each variant mention its identity.

use genolit_core::{Document, IdSource, Kind, Mention, Normalizer, ReferenceCheck, VariantDetails};
use rustc_hash::{FxHashMap, FxHashSet};

use super::combination::{Locus, combine};
use super::concepts::{find_rs_id, join_concepts};
use super::description::{Description, Subject};
use super::groups::Group;
use super::naming::format_dna_id;
use super::resolution::Resolver;
use crate::grammar::is_dash;
use crate::{Fit, Reference, Variant};

/// Bounds the work for a variant with many spellings. Mentions with further ones get only its id.
const MAX_DESCRIPTIONS: usize = 32;
/// A document has a legacy protein numbering if one offset explains this many of a gene's
/// mismatching residues, and most of them. One fewer suffices for a missing first methionine.
const MIN_EXPLAINED_RESIDUES: usize = 3;

/// Fills `variant_id`, `reference`, `hgvs_current`, `genomic` and `id_source`, looks up rs numbers,
/// and joins the mentions of one variant into one concept. Run it after variants have their genes.
#[derive(Clone, Debug)]
pub struct VariantIdentifier {
    reference: Reference,
    keeps_concepts: bool,
}

impl VariantIdentifier {
    /// Creates the stage on `reference`.
    pub fn new(reference: Reference) -> Self {
        Self { reference, keeps_concepts: false }
    }

    /// Sets whether each mention's span, links and local id stay as they are, as given mentions need.
    #[must_use]
    pub fn with_fixed_concepts(self, keeps_concepts: bool) -> Self {
        Self { keeps_concepts, ..self }
    }
}

impl Normalizer for VariantIdentifier {
    fn normalize(&self, doc: &Document, mentions: &mut [Mention]) {
        let mut groups = self.collect_groups(doc, mentions);
        self.join_intron_names(&mut groups);
        let offsets = self.infer_offsets(&groups);
        for group in &mut groups {
            let locus = self.find_locus(group.gene_id.as_deref());
            let offset = locus.get_human_gene().and_then(|gene| offsets.get(&gene.id()).copied());
            group.combination = combine(&self.reference, locus, &group.descriptions, offset);
        }
        self.separate_dna_changes(&mut groups);
        groups.iter().for_each(|group| write_details(group, mentions));
        if !self.keeps_concepts {
            join_concepts(&self.reference, &groups, mentions);
        }
    }
}

impl VariantIdentifier {
    fn find_locus<'a>(&'a self, gene_id: Option<&'a str>) -> Locus<'a> {
        gene_id.map_or(Locus::Unknown, |id| self.reference.find_locus(id))
    }

    fn create_resolver(&self, gene_id: Option<&str>) -> Option<Resolver<'_>> {
        let gene = self.reference.find_gene(gene_id?)?;
        Some(Resolver { gene, catalog: self.reference.catalog() })
    }

    fn collect_groups(&self, doc: &Document, mentions: &mut [Mention]) -> Vec<Group> {
        let (mut groups, mut indices) = (Vec::<Group>::new(), FxHashMap::default());
        let (mut first_rs_numbers, mut previous) = (FxHashMap::default(), None);
        let is_grch38 = std::cell::LazyCell::new(|| {
            let has_any = |names: [&str; 2]| names.iter().any(|name| doc.text().contains(name));
            has_any(["GRCh38", "hg38"]) && !has_any(["GRCh37", "hg19"])
        });
        for (index, mention) in mentions.iter_mut().enumerate().filter(|(_, m)| m.is(Kind::Variant))
        {
            let gene_id = mention.variant.as_ref().and_then(|details| details.gene.clone());
            let mut description = Description::from_mention(doc, mention);
            if let Some(description) = &mut description {
                if description.accession.is_some() && *is_grch38 {
                    description.assume_grch38();
                }
                let resolver = self.create_resolver(gene_id.as_deref());
                if let Some(variant) = resolver.and_then(|r| r.select_reading(description)) {
                    self.correct_mention(doc, mention, variant);
                }
            }
            // A local id beside a link marks a further allele of that rs number.
            let allele =
                mention.local_id.take_if(|_| !mention.links.is_empty() && !self.keeps_concepts);
            let concept = mention.links.first().map(|link| &link.id).or(mention.local_id.as_ref());
            let concept = (concept.cloned().ok_or(index), allele, gene_id.clone());
            // Adjacency sometimes groups two variants that are each well known.
            let rs_number =
                description.as_ref().filter(|_| mention.links.is_empty()).and_then(|description| {
                    self.create_resolver(gene_id.as_deref())?.find_frequent_rs_number(description)
                });
            let other_rs_number = rs_number.filter(|&number| {
                *first_rs_numbers.entry(concept.clone()).or_insert(number) != number
            });
            let mut group_index = *indices.entry((concept, other_rs_number)).or_insert_with(|| {
                groups.push(Group { gene_id, ..Group::default() });
                groups.len() - 1
            });
            if let Some((end, previous_group)) = previous
                && description.as_ref().is_some_and(|name| name.get_rs_number().is_some())
                && doc.text().get(end..mention.span.start).is_some_and(|gap| gap.trim() == "(")
                && groups[group_index].has_other_allele(&groups[previous_group])
            {
                group_index = previous_group;
            }
            previous = Some((mention.span.end, group_index));
            let Group { descriptions, members, .. } = &mut groups[group_index];
            let description_index = description.and_then(|description| {
                descriptions.iter().position(|known| *known == description).or_else(|| {
                    (descriptions.len() < MAX_DESCRIPTIONS).then(|| {
                        descriptions.push(description);
                        descriptions.len() - 1
                    })
                })
            });
            members.push((index, description_index));
        }
        groups.retain(|group| !group.members.is_empty());
        groups
    }

    /// Gives `mention` the reading `variant`, which the reference prefers to the grammar's.
    fn correct_mention(&self, doc: &Document, mention: &mut Mention, variant: &Variant) {
        let details = mention.variant.get_or_insert_default();
        (details.hgvs, details.change) = (variant.hgvs(), variant.change());
        let written = doc.text().get(mention.span.range()).unwrap_or_default();
        if !self.keeps_concepts {
            mention.span.start += written.len() - written.trim_start_matches(is_dash).len();
        }
    }

    /// Adds the `c.` name to a variant with an `IVS` name, if the document has that `c.` name too.
    fn join_intron_names(&self, groups: &mut [Group]) {
        let mut converted = Vec::new();
        for (index, group) in groups.iter().enumerate() {
            let Some(resolver) = self.create_resolver(group.gene_id.as_deref()) else { continue };
            let name = group.list_variants().find_map(|it| resolver.convert_intron_name(it, 0));
            converted.extend(name.map(|name| (index, name)));
        }
        if converted.is_empty() {
            return;
        }
        let names = groups.iter().flat_map(|it| it.list_variants().map(|name| (&it.gene_id, name)));
        let names = FxHashSet::from_iter(names);
        converted.retain(|(index, name)| names.contains(&(&groups[*index].gene_id, name)));
        for (index, name) in converted {
            groups[index].descriptions.push(Description::new(Subject::Change(name)));
        }
    }

    /// Returns the legacy numbering offset that the document uses for each gene id, if any.
    fn infer_offsets(&self, groups: &[Group]) -> FxHashMap<u32, i64> {
        let mut mismatches = FxHashMap::default();
        for group in groups {
            let Some(Resolver { gene, .. }) = self.create_resolver(group.gene_id.as_deref()) else {
                continue;
            };
            let proteins =
                group.list_variants().filter(|variant| gene.compare(variant) == Fit::Mismatch);
            let (_, list) = mismatches.entry(gene.id()).or_insert((gene, Vec::new()));
            list.extend(proteins.filter_map(Variant::as_protein));
        }
        let mismatches = mismatches.into_values().filter(|(_, list)| list.len() > 1);
        let offsets = mismatches.filter_map(|(gene, list)| {
            let residue_count =
                FxHashSet::from_iter(list.iter().map(|variant| variant.first)).len();
            let (offset, count) = gene.infer_offset(&list)?;
            let is_enough = count + usize::from(offset == 1) >= MIN_EXPLAINED_RESIDUES;
            (is_enough && 3 * count > 2 * residue_count).then_some((gene.id(), offset))
        });
        offsets.collect()
    }

    /// Gives DNA-level ids to the different substitutions that cause one protein change. The first
    /// known one keeps the protein-level id, which it has in other papers.
    fn separate_dna_changes(&self, groups: &mut [Group]) {
        let mut by_id: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for (index, Group { combination, .. }) in groups.iter().enumerate() {
            if let (Some(id), Some(dna)) = (&combination.id, &combination.dna)
                && dna.compute_length_change() == Some(0)
                && id.contains(":p.")
            {
                by_id.entry(id.clone()).or_default().push(index);
            }
        }
        for indices in by_id.into_values() {
            let get_dna = |index: usize| &groups[index].combination.dna;
            if indices.iter().all(|&index| get_dna(index) == get_dna(indices[0])) {
                continue;
            }
            let known = indices.iter().find(|&&index| groups[index].combination.entry.is_some());
            let kept_dna = known.and_then(|&index| get_dna(index).clone());
            for index in indices {
                let Group { gene_id, combination, .. } = &mut groups[index];
                if let Some(dna) = combination.dna.as_ref().filter(|_| combination.dna != kept_dna)
                    && let Some(resolver) = self.create_resolver(gene_id.as_deref())
                {
                    combination.id = Some(format_dna_id(resolver.gene, dna));
                    combination.entry.take_if(|(_, entry)| entry.dna.is_none());
                }
            }
        }
    }
}

fn write_details(group: &Group, mentions: &mut [Mention]) {
    for &(index, description) in &group.members {
        let mention = &mut mentions[index];
        let is_stated = find_rs_id(mention).is_some();
        // A common name has no numbering, and a chromosome position no legacy one.
        let is_written = |&index: &usize| {
            let (description, resolutions) =
                (&group.descriptions[index], &group.combination.resolutions);
            description.named_gene_id.is_none()
                && (description.locate_on_chromosome().is_none()
                    || resolutions[index].check != Some(ReferenceCheck::Renumbered))
        };
        let resolution =
            description.filter(is_written).map(|index| &group.combination.resolutions[index]);
        let VariantDetails { variant_id, genomic, id_source, reference, hgvs_current, .. } =
            &mut **mention.variant.get_or_insert_default();
        let haplotype_id = resolution.and_then(|resolution| resolution.haplotype_id.as_ref());
        *variant_id = haplotype_id.or(group.combination.id.as_ref()).cloned();
        *genomic = group.combination.genomic.clone().filter(|_| haplotype_id.is_none());
        *id_source = id_source.or(Some(IdSource::Text)).filter(|_| is_stated);
        *reference = resolution.and_then(|resolution| resolution.check);
        *hgvs_current = resolution
            .filter(|resolution| resolution.check == Some(ReferenceCheck::Renumbered))
            .and_then(|resolution| resolution.current.as_ref()?.hgvs());
    }
}
