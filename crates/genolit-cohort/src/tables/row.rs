//! Iterates over the rows that contain variants, and finds their gene and disease.

use genolit_core::{Kind, Mention, Span};

use crate::tables::columns::{ColumnType, has_word, names_only_other_people};
use crate::tables::grid::{Table, TableCell, TextBlock};
use crate::tables::notation::Notation;

/// The maximum distance from a variant to a gene in the same cell, in mentions.
const MAX_GENE_DISTANCE: usize = 8;
/// The words that may join a gene to its variant: "c.5C>T in the MLH1 gene".
#[rustfmt::skip]
const CONNECTING_WORDS: &[&str] = &[
    "and", "the", "gene", "variant", "variants", "mutation", "mutations", "change", "allele",
    "polymorphism", "exon", "intron", "promoter", "het", "hom", "heterozygous", "homozygous",
    "hemizygous", "compound", "germline", "somatic", "novo", "novel", "missense", "nonsense",
    "frameshift", "splice", "site", "deletion", "duplication", "insertion", "del", "dup", "ins",
    "likely", "pathogenic", "paternal", "maternal", "mat", "pat",
];

pub(crate) struct Row<'a> {
    pub(crate) table: &'a Table<'a>,
    pub(crate) index: usize,
    /// From left to right, including the cells that span down from an earlier row.
    pub(crate) cells: Vec<&'a TableCell<'a>>,
    /// The last row above that is a single cell.
    pub(crate) subheading: Option<&'a TextBlock<'a>>,
    /// The gene column's last cell, which tables leave blank rather than repeat.
    pub(crate) inherited_gene: Option<&'a TableCell<'a>>,
}

impl Table<'_> {
    /// Calls `visit` for each row that has a variant, panel by panel.
    pub(crate) fn for_each_row<'t>(&'t self, mut visit: impl FnMut(&Row<'t>)) {
        let (mut cells, mut subheading) = (Vec::<&TableCell>::new(), None);
        let mut inherited_genes: Vec<Option<&TableCell>> = vec![None; self.columns.len()];
        for new_cells in
            self.body.chunk_by(|left, right| left.position.rows.start == right.position.rows.start)
        {
            let index = new_cells[0].position.rows.start;
            cells.retain(|cell| cell.position.rows.end > index);
            cells.extend(new_cells);
            cells.sort_by_key(|cell| cell.position.columns.start);
            cells.dedup_by_key(|cell| cell.position.columns.start);
            if let [only] = cells[..]
                && only.position.columns.start == 0
                && !only.block.has_variant
            {
                subheading = Some(&only.block);
                inherited_genes.fill(None);
            }
            for cells in
                cells.chunk_by(|left, right| self.column(left).panel == self.column(right).panel)
            {
                let inherited_gene = &mut inherited_genes[self.column(cells[0]).panel];
                *inherited_gene = cells
                    .iter()
                    .copied()
                    .find(|cell| self.column(cell).column_type == ColumnType::Gene)
                    .or(*inherited_gene);
                if cells.iter().any(|cell| cell.block.has_variant) {
                    let (cells, inherited_gene) = (cells.to_vec(), *inherited_gene);
                    visit(&Row { table: self, index, cells, subheading, inherited_gene });
                }
            }
        }
    }
}

impl<'a> Row<'a> {
    pub(crate) fn column_type(&self, cell: &TableCell) -> ColumnType {
        self.table.column(cell).column_type
    }

    pub(crate) fn filter_cells(
        &self,
        column_type: ColumnType,
    ) -> impl DoubleEndedIterator<Item = &'a TableCell<'a>> {
        self.cells.iter().copied().filter(move |cell| self.column_type(cell) == column_type)
    }

    /// Whether the cell starts in this row.
    pub(crate) fn is_first_row_of(&self, cell: &TableCell) -> bool {
        cell.position.rows.start == self.index
    }

    /// Whether `cell` is under a header or a subheading such as "Healthy controls".
    pub(crate) fn is_of_other_people(&self, cell: &TableCell) -> bool {
        let headers = self.table.column(cell).headers.iter();
        let headings = headers.map(|&header| &self.table.header_cells[header].block);
        headings.chain(self.subheading).any(|block| names_only_other_people(block.text))
    }

    /// Returns the index of the mention that states the gene of `variant`, which lies in `cell`.
    pub(crate) fn find_gene(
        &self,
        cell: &TableCell,
        variant: usize,
        mentions: &[Mention],
    ) -> Option<usize> {
        let mention_range = &cell.block.mentions;
        let before = (mention_range.start..variant).rev().take(MAX_GENE_DISTANCE);
        let neighbours = before.chain((variant..mention_range.end).take(MAX_GENE_DISTANCE));
        let mut genes = neighbours
            .filter(|&index| mentions[index].is(Kind::Gene) && !mentions[index].links.is_empty());
        genes
            .clone()
            .find(|&gene| are_connected(&cell.block, mentions[gene].span, mentions[variant].span))
            .or_else(|| self.find_gene_outside_cell(cell, variant, mentions))
            .or_else(|| genes.next())
    }

    /// Returns the index of the gene mention that the row or a heading gives `variant` in `cell`.
    fn find_gene_outside_cell(
        &self,
        cell: &TableCell,
        variant: usize,
        mentions: &[Mention],
    ) -> Option<usize> {
        let is_left = |candidate: &&TableCell| {
            candidate.position.columns.start <= cell.position.columns.start
        };
        let in_row = self
            .filter_cells(ColumnType::Gene)
            .rfind(is_left)
            .or(self.filter_cells(ColumnType::Gene).next());
        // Beside an rs number, a blank means that it lies in no gene.
        let may_inherit = Notation::from_mention(&mentions[variant]) != Some(Notation::DbSnp);
        if let Some(gene_cell) = in_row.or(self.inherited_gene.filter(|_| may_inherit)) {
            return get_unique_concept(
                gene_cell.block.filter_mentions(Kind::Gene, mentions),
                mentions,
            );
        }
        if self.table.has_column(ColumnType::Gene) {
            return None;
        }
        let headerless_cells =
            self.cells.iter().filter(|cell| self.table.column(cell).headers.is_empty());
        let find_whole_cell_gene = |cell: &&TableCell| {
            cell.block
                .filter_mentions(Kind::Gene, mentions)
                .find(|&index| mentions[index].span == cell.block.span)
        };
        get_unique_concept(headerless_cells.filter_map(find_whole_cell_gene), mentions)
            .or_else(|| self.find_in_headings(cell, Kind::Gene, mentions))
    }

    /// Returns a mention of the unique concept of `kind` in the header of `cell`, or else in the
    /// subheading or the caption.
    pub(crate) fn find_in_headings(
        &self,
        cell: &TableCell,
        kind: Kind,
        mentions: &[Mention],
    ) -> Option<usize> {
        let headers = self
            .table
            .column(cell)
            .headers
            .iter()
            .map(|&header| &self.table.header_cells[header].block);
        let scopes: [Vec<&TextBlock>; 3] = [
            headers.collect(),
            self.subheading.into_iter().collect(),
            self.table.captions.iter().collect(),
        ];
        let mentions_by_scope = scopes.into_iter().map(|blocks| {
            let candidates =
                blocks.into_iter().flat_map(|block| block.filter_mentions(kind, mentions));
            candidates.filter(|&index| !mentions[index].links.is_empty()).collect::<Vec<_>>()
        });
        get_unique_concept(
            mentions_by_scope.into_iter().find(|candidates| !candidates.is_empty())?.into_iter(),
            mentions,
        )
    }
}

/// Whether `gene` and `variant` form one phrase of `block`, as in "PMS2 c.5C>T" and "c.5C>T in PMS2"
/// but not in "c.5C>T; disrupts binding to PMS2" or "c.5C>T (PMS2 absent)".
fn are_connected(block: &TextBlock, gene: Span, variant: Span) -> bool {
    let get_text = |start: usize, end: usize| {
        block.text.get(start - block.span.start..end - block.span.start).unwrap_or_default()
    };
    // `outer_word` is on the side of the gene that faces away from the variant.
    let (gap, outer_word, is_separated) = if gene.start < variant.start {
        let gap = get_text(gene.end, variant.start);
        let before = get_text(block.span.start, gene.start).split_whitespace().next_back();
        (gap, before, gap.starts_with([';', ',', '.']))
    } else {
        let gap = get_text(variant.end, gene.start);
        let after = get_text(gene.end, block.span.end).split_whitespace().next();
        (gap, after, gap.trim_end().ends_with([';', ',', '.', '(']))
    };
    !(gap.split_whitespace().any(is_remark_word)
        || is_separated && outer_word.is_some_and(is_remark_word))
}

/// Whether `token` is a word of a remark, and no symbol, preposition or one of `CONNECTING_WORDS`.
fn is_remark_word(token: &str) -> bool {
    let word = token.trim_matches(|character: char| !character.is_alphanumeric());
    word.len() > 2
        && word.chars().all(|character| character.is_alphabetic() || character == '-')
        && word.ends_with(char::is_lowercase)
        && !has_word(word, CONNECTING_WORDS)
}

/// Returns the first of `candidates`, if all are mentions of one concept.
fn get_unique_concept(
    mut candidates: impl Iterator<Item = usize>,
    mentions: &[Mention],
) -> Option<usize> {
    let first = candidates.next().filter(|&first| mentions[first].links.len() <= 1)?;
    let links = &mentions[first].links;
    candidates.all(|index| !links.is_empty() && mentions[index].links == *links).then_some(first)
}
