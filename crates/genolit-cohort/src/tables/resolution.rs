//! Resolves the gene and concept of each variant in a cell, consistently with the running text.

use genolit_core::{Document, Kind, Link, Mention, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::tables::columns::{ColumnType, strip_footnote_marks};
use crate::tables::grid::find_tables;
use crate::tables::notation::{Notation, get_change, get_hgvs};
use crate::tables::row::Row;
use crate::tables::variant_groups::{VariantGroup, are_different_alleles, group_row};
use crate::variant_details::{Detail, assign_cell_values};

/// The minimum number of mentions that call a gene mutated, for it to be the main gene.
const MIN_CALLED_MUTATED: usize = 2;
/// A longer cell is a free-text remark.
const MAX_DETAIL_BYTES: usize = 200;
/// The maximum number of a variant's mentions that are compared with a row's allele.
const MAX_COMPARED_MENTIONS: usize = 64;

pub(super) fn resolve_variants(doc: &Document, mentions: &mut [Mention]) {
    let tables = find_tables(doc, mentions);
    if tables.is_empty() {
        return;
    }
    let is_in_cell = |mention: &Mention| {
        doc.passage_at(mention.span).is_some_and(|passage| passage.cell.is_some())
    };
    let (cell_mentions, text_mentions): (Vec<usize>, Vec<usize>) =
        (0..mentions.len()).partition(|&index| is_in_cell(&mentions[index]));
    for index in cell_mentions {
        clear_inferred_link(doc, &mut mentions[index]);
    }
    let mut registry = VariantRegistry::from_text_mentions(&text_mentions, mentions);
    registry.drop_unsupported_genes(doc, &text_mentions, mentions);
    let main_gene = find_main_gene(doc, &text_mentions, mentions);
    for table in &tables {
        let main_gene = main_gene.filter(|_| !table.has_column(ColumnType::Gene));
        table.for_each_row(|row| {
            for list in group_row(doc, row, mentions) {
                for group in &list {
                    let variant = registry.add_group(doc, group, main_gene, mentions);
                    let is_contradicted = |gene: &str| contradicts_gene(row, gene, mentions);
                    if group.gene.is_none()
                        && variant.link.is_some()
                        && variant.gene.as_deref().is_none_or(is_contradicted)
                    {
                        variant.drop_gene();
                    }
                }
                assign_details(row, &list, mentions);
            }
        });
    }
    registry.variants.iter().for_each(|variant| variant.update_mentions(mentions));
}

/// Gives the variants of one `list` the details in the columns of `row`.
fn assign_details(row: &Row, list: &[VariantGroup], mentions: &mut [Mention]) {
    let Some(variant_cell) = list.first().map(|group| row.cells[group.cell_index]) else { return };
    for detail in Detail::ALL {
        let cells = row.filter_cells(ColumnType::Detail(detail));
        let cells = cells.filter(|cell| row.table.describes_variant(cell, variant_cell));
        // The rightmost of several columns takes precedence.
        let cells = cells.rev().map(|cell| cell.block.text);
        let cells = cells.filter(|text| text.len() <= MAX_DETAIL_BYTES).map(strip_footnote_marks);
        assign_cell_values(detail, cells, list.iter().map(|group| &group.members[..]), mentions);
    }
}

/// Whether the row's gene column says something else, such as "intergenic" or two other genes.
fn contradicts_gene(row: &Row, gene: &str, mentions: &[Mention]) -> bool {
    row.filter_cells(ColumnType::Gene).next().is_some_and(|cell| {
        let gene_mentions = cell.block.filter_mentions(Kind::Gene, mentions);
        gene_mentions.flat_map(|index| mentions[index].ids()).all(|id| id != gene)
    })
}

/// Drops an rs number that the linker took from another mention.
fn clear_inferred_link(doc: &Document, mention: &mut Mention) {
    let is_rs_number = doc.text()[mention.span].to_ascii_lowercase().starts_with("rs");
    if mention.is(Kind::Variant) && !is_rs_number {
        mention.links.clear();
    }
}

/// Returns a mention of the gene that has the majority of the text's gene mentions, or else of
/// those that call a gene mutated.
fn find_main_gene(doc: &Document, text_mentions: &[usize], mentions: &[Mention]) -> Option<usize> {
    let genes = text_mentions.iter().filter(|&&index| mentions[index].is(Kind::Gene));
    let mut genes: Vec<(&str, usize)> =
        genes.filter_map(|&index| Some((&*mentions[index].links.first()?.id, index))).collect();
    genes.sort_unstable();
    let find_majority = |genes: &[(&str, usize)]| {
        let mut runs = genes.chunk_by(|left, right| left.0 == right.0);
        runs.find(|run| run.len() * 2 > genes.len()).map(|run| run[0].1)
    };
    find_majority(&genes).or_else(|| {
        genes.retain(|&(_, index)| is_called_mutated(doc.text(), mentions[index].span));
        find_majority(&genes).filter(|_| genes.len() >= MIN_CALLED_MUTATED)
    })
}

/// As in "GLA mutations" and "variants in the GLA gene".
fn is_called_mutated(text: &str, gene: Span) -> bool {
    let (before, after) = (&text[..gene.start], &text[gene.end..]);
    let after = after.strip_prefix(" gene").unwrap_or(after);
    let before = before.strip_suffix("the ").unwrap_or(before);
    let before = before.strip_suffix(" in ").or(before.strip_suffix(" of ")).unwrap_or_default();
    let before = before.strip_suffix('s').unwrap_or(before);
    [" mutation", " variant"].iter().any(|word| after.starts_with(word) || before.ends_with(word))
}

#[derive(Default)]
struct Variant {
    members: Vec<usize>,
    gene: Option<String>,
    gene_name: Option<String>,
    link: Option<Link>,
    local_id: Option<String>,
    has_dna: bool,
    is_in_table: bool,
    /// Whether an earlier variant has its rs number. It then keeps `local_id` beside `link`, by which
    /// later stages tell the alleles apart.
    shares_link: bool,
}

impl Variant {
    fn drop_gene(&mut self) {
        (self.gene, self.gene_name) = (None, None);
    }

    /// Whether `group` is another allele at this variant's position, as G12V is for G12D.
    fn has_other_allele(&self, group: &VariantGroup, mentions: &[Mention]) -> bool {
        let changes = [Notation::Dna, Notation::Protein].into_iter();
        changes.filter_map(|notation| group.find_mention(notation, mentions)).any(|change| {
            let mut members = self.members.iter().take(MAX_COMPARED_MENTIONS);
            members.any(|&index| are_different_alleles(&mentions[index], change))
        })
    }

    fn update_mentions(&self, mentions: &mut [Mention]) {
        for &index in self.members.iter().filter(|_| self.is_in_table) {
            let mention = &mut mentions[index];
            let details = mention.variant.get_or_insert_default();
            (details.gene, details.gene_name) = (self.gene.clone(), self.gene_name.clone());
            mention.links = self.link.iter().cloned().collect();
            mention.local_id =
                self.local_id.clone().filter(|_| self.link.is_none() || self.shares_link);
        }
    }
}

/// A change with its gene's id or name, or an rs number alone. The empty gene stands for any.
type VariantKey = (String, String);

/// The variants resolved so far, indexed by each of their notations.
#[derive(Default)]
struct VariantRegistry {
    variants: Vec<Variant>,
    index_by_key: FxHashMap<VariantKey, usize>,
}

impl VariantRegistry {
    /// Registers the variants outside cells, as the linker grouped them.
    fn from_text_mentions(text_mentions: &[usize], mentions: &[Mention]) -> Self {
        let (mut registry, mut index_by_concept) = (Self::default(), FxHashMap::default());
        for &index in text_mentions.iter().filter(|&&index| mentions[index].is(Kind::Variant)) {
            let (mention, link) = (&mentions[index], mentions[index].links.first());
            let Some(concept) = link.map(|link| &link.id).or(mention.local_id.as_ref()) else {
                continue;
            };
            let variant_index = *index_by_concept.entry(concept).or_insert_with(|| {
                let details = mention.variant.clone().unwrap_or_default();
                let (gene, gene_name) = (details.gene, details.gene_name);
                let (link, local_id) = (link.cloned(), mention.local_id.clone());
                registry.variants.push(Variant {
                    gene,
                    gene_name,
                    link,
                    local_id,
                    ..Variant::default()
                });
                registry.variants.len() - 1
            });
            let gene = registry.variants[variant_index].gene.clone().unwrap_or_default();
            registry.add_member(variant_index, index, &gene, mentions);
            registry.add_key(variant_index, index, "", mentions);
        }
        registry
    }

    /// Drops the linker's gene from each rs number that shares no sentence with that gene. Those in
    /// tables are mostly intergenic.
    fn drop_unsupported_genes(
        &mut self,
        doc: &Document,
        text_mentions: &[usize],
        mentions: &[Mention],
    ) {
        let sentence = |index: usize| doc.sentence_at(mentions[index].span);
        let genes = text_mentions.iter().filter(|&&index| mentions[index].is(Kind::Gene));
        let gene_mentions: FxHashSet<_> = genes
            .flat_map(|&index| mentions[index].ids().map(move |id| (sentence(index), id)))
            .collect();
        for variant in self.variants.iter_mut().filter(|variant| variant.link.is_some()) {
            let gene = variant.gene.as_deref().unwrap_or_default();
            if !variant
                .members
                .iter()
                .any(|&index| gene_mentions.contains(&(sentence(index), gene)))
            {
                variant.drop_gene();
            }
        }
    }

    fn add_member(&mut self, variant_index: usize, index: usize, gene: &str, mentions: &[Mention]) {
        self.variants[variant_index].members.push(index);
        self.variants[variant_index].has_dna |=
            Notation::from_mention(&mentions[index]) == Some(Notation::Dna);
        self.add_key(variant_index, index, gene, mentions);
    }

    fn add_key(&mut self, variant_index: usize, index: usize, gene: &str, mentions: &[Mention]) {
        if let Some(key) = create_key(&mentions[index], gene) {
            self.index_by_key.entry(key).or_insert(variant_index);
        }
    }

    /// Returns the variant that shares a notation with `group`, and has no other gene or DNA
    /// change.
    fn find_variant(
        &self,
        group: &VariantGroup,
        gene: &str,
        mentions: &[Mention],
    ) -> Option<usize> {
        let [rs_number, dna, protein] =
            Notation::ALL.map(|notation| group.find_mention(notation, mentions));
        let look_up = |mention: Option<&Mention>| {
            let look_up_in_gene =
                |gene| self.index_by_key.get(&create_key(mention?, gene)?).copied();
            let has_no_gene = |&variant_index: &usize| self.variants[variant_index].gene.is_none();
            look_up_in_gene(gene).or_else(|| look_up_in_gene("").filter(has_no_gene))
        };
        let by_protein = || {
            look_up(protein)
                .filter(|&variant_index| dna.is_none() || !self.variants[variant_index].has_dna)
        };
        let has_no_other_number = |&variant_index: &usize| {
            let link = self.variants[variant_index].link.as_ref();
            rs_number.zip(link).is_none_or(|(mention, link)| mention.links[0].id == link.id)
        };
        look_up(rs_number)
            .filter(|&variant_index| {
                !self.variants[variant_index].has_other_allele(group, mentions)
            })
            .or_else(|| look_up(dna).or_else(by_protein).filter(has_no_other_number))
    }

    fn add_group(
        &mut self,
        doc: &Document,
        group: &VariantGroup,
        main_gene: Option<usize>,
        mentions: &[Mention],
    ) -> &mut Variant {
        let link = group.find_mention(Notation::DbSnp, mentions).map(|mention| &mention.links[0]);
        // The gene that the text gives this variant takes precedence over the paper's main gene.
        let is_known = || {
            self.find_variant(group, "", mentions)
                .is_some_and(|variant_index| self.variants[variant_index].gene.is_some())
        };
        let gene = group.gene.or_else(|| main_gene.filter(|_| link.is_none() && !is_known()));
        let gene_text = gene.map(|index| &doc.text()[mentions[index].span]);
        let gene_link = gene.and_then(|index| mentions[index].links.first());
        let gene_key = gene_link.map(|link| link.id.as_str()).or(gene_text).unwrap_or_default();

        let variant_index = self.find_variant(group, gene_key, mentions).unwrap_or_else(|| {
            self.variants.push(Variant::default());
            self.variants.len() - 1
        });
        group
            .members
            .iter()
            .for_each(|&index| self.add_member(variant_index, index, gene_key, mentions));
        let first_allele = group
            .find_mention(Notation::DbSnp, mentions)
            .and_then(|mention| self.index_by_key.get(&create_key(mention, "")?));
        let variant = &mut self.variants[variant_index];
        variant.shares_link |= first_allele.is_some_and(|&first| first != variant_index);
        variant.is_in_table = true;
        variant.link = link.cloned().or(variant.link.take());
        if gene.is_some() || variant.local_id.is_none() {
            let gene_name = gene_link.and_then(|link| link.name.as_deref()).or(gene_text);
            variant.gene_name = gene_name.map(Into::into).or(variant.gene_name.take());
            let is_new_gene = variant.gene.as_deref() != gene_link.map(|link| &*link.id);
            if is_new_gene || variant.local_id.is_none() {
                variant.local_id = Some(format_local_id(doc, group, gene_name, mentions));
            }
        }
        variant.gene = gene_link.map(|link| link.id.clone()).or(variant.gene.take());
        variant
    }
}

fn create_key(mention: &Mention, gene: &str) -> Option<VariantKey> {
    let by_change = get_change(mention).map(|text| (gene.to_owned(), text.to_owned()));
    by_change.or_else(|| Some((String::new(), mention.links.first()?.id.clone())))
}

fn format_local_id(
    doc: &Document,
    group: &VariantGroup,
    gene: Option<&str>,
    mentions: &[Mention],
) -> String {
    let best = group
        .find_mention(Notation::Dna, mentions)
        .or(group.find_mention(Notation::Protein, mentions));
    let best = best.unwrap_or(&mentions[group.members[0]]);
    let form = get_hgvs(best).or(get_change(best)).unwrap_or(&doc.text()[best.span]);
    genolit_core::VariantDetails::local_id(gene, form)
}
