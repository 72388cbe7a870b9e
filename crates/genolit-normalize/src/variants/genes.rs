//! An index of a document's genes and their positions relative to its variants. A feature input.

use std::ops::Range;

use genolit_core::{Document, Kind, Mention, Span};
use genolit_variant::Form;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::features::MAX_SAMPLED_MENTIONS;
use crate::text::spans::get_text;
use crate::text::word_lists::VARIANT_FILLERS;

/// The number of gene mentions on each side of a variant that are candidates.
const WINDOW_SIZE: usize = 4;
/// The number of most frequent genes, which are candidates for every variant.
pub(super) const TOP_GENE_COUNT: usize = 2;
const MAX_GAP_BYTES: usize = 40;
/// Bounds the search for either end of a list of variants.
const MAX_LIST_LEN: usize = 32;

pub(crate) struct Gene {
    pub id: Option<String>,
    pub name: String,
    /// The id of the human ortholog of a non-human gene.
    pub human_id: Option<String>,
    /// The span of each mention.
    pub spans: Vec<Span>,
    pub is_in_first_sentence: bool,
    pub is_family: bool,
}

pub(super) struct GeneMention {
    /// An index into [`GeneIndex::genes`].
    pub gene: usize,
    pub span: Span,
    pub tokens: Range<usize>,
    pub sentence: Option<usize>,
}

pub(crate) struct GeneIndex<'a> {
    pub(super) doc: &'a Document,
    pub genes: Vec<Gene>,
    /// In text order, with one for each link of a mention.
    pub(super) gene_mentions: Vec<GeneMention>,
    /// The indices of the most frequent genes, in descending order of frequency.
    pub(super) top_genes: Vec<usize>,
    /// Whether any gene has an id. If none has, as with given mentions, a missing id is
    /// uninformative.
    pub(super) has_ids: bool,
    /// The spans of repeats such as "CAG repeat", in text order.
    pub(super) repeats: Vec<Span>,
    variants: Vec<Span>,
}

/// Returns the spans of the first mentions of a variant, whose indices are `group`.
pub(super) fn sample_spans(
    mentions: &[Mention],
    group: &[usize],
) -> impl ExactSizeIterator<Item = Span> + Clone {
    group.iter().take(MAX_SAMPLED_MENTIONS).map(|&index| mentions[index].span)
}

impl<'a> GeneIndex<'a> {
    pub fn new(doc: &'a Document, mentions: &[Mention]) -> Self {
        let (mut genes, mut gene_mentions, mut indices) =
            (Vec::new(), Vec::new(), FxHashMap::default());
        let is_gene = |mention: &&Mention| mention.is(Kind::Gene) || mention.is(Kind::GeneFamily);
        for mention in mentions.iter().filter(is_gene) {
            let span = mention.span;
            let (text, sentence) = (get_text(doc, span), doc.sentence_at(span));
            for link in
                mention.links.iter().map(Some).chain(mention.links.is_empty().then_some(None))
            {
                let id = link.map(|link| &link.id);
                let key = id.or(mention.local_id.as_ref()).map_or(text, |id| id);
                let gene = *indices.entry(key).or_insert_with(|| {
                    genes.push(Gene {
                        id: id.cloned(),
                        name: link.and_then(|link| link.name.as_deref()).unwrap_or(text).into(),
                        human_id: link.and_then(|link| link.orthology.as_ref()?.human_id.clone()),
                        spans: Vec::new(),
                        is_in_first_sentence: sentence == Some(0),
                        is_family: mention.is(Kind::GeneFamily),
                    });
                    genes.len() - 1
                });
                genes[gene].spans.push(span);
                gene_mentions.push(GeneMention {
                    gene,
                    span,
                    tokens: doc.tokens_in(span),
                    sentence,
                });
            }
        }
        let mut top_genes = Vec::from_iter(0..genes.len());
        top_genes.sort_by_key(|&gene| std::cmp::Reverse(genes[gene].spans.len()));
        top_genes.truncate(TOP_GENE_COUNT);
        let has_ids = genes.iter().any(|gene| gene.id.is_some());
        let parsed = genolit_variant::find_in(doc).into_iter();
        let repeats = parsed
            .filter(|variant| variant.form == Form::Repeat)
            .map(|repeat| repeat.span)
            .collect();
        let variants = mentions.iter().filter(|mention| mention.is(Kind::Variant));
        let variants = variants.map(|variant| variant.span).collect();
        Self { doc, genes, gene_mentions, top_genes, has_ids, repeats, variants }
    }

    /// Returns the gene mentions before `variant` and those after it, nearest first.
    pub(super) fn find_neighbours(
        &self,
        variant: Span,
    ) -> [SmallVec<&GeneMention, WINDOW_SIZE>; 2] {
        let split = self.gene_mentions.partition_point(|gene| gene.span.start <= variant.start);
        let (before, after) = self.gene_mentions.split_at(split);
        [before.iter().rev().take(WINDOW_SIZE).collect(), after.iter().take(WINDOW_SIZE).collect()]
    }

    /// Returns the candidate genes of the variant whose mention indices are `group`.
    pub fn list_candidates(&self, mentions: &[Mention], group: &[usize]) -> Vec<usize> {
        let neighbours = sample_spans(mentions, group).flat_map(|span| self.find_neighbours(span));
        let nearby = neighbours.flatten().map(|mention| mention.gene);
        let mut genes = Vec::from_iter(nearby.chain(self.top_genes.iter().copied()));
        genes.sort_unstable();
        genes.dedup();
        genes
    }

    /// Returns the gene in one phrase with `variant`: "KRAS G12D", "KRAS (G12D)", "KRAS G12V, G12D"
    /// or "the G12D mutation of KRAS".
    pub(super) fn find_attached_gene(&self, variant: Span) -> Option<usize> {
        let [before, after] = self.find_neighbours(variant);
        // A list may belong to a following gene, unless that gene precedes a variant of its own.
        let sentence = self.doc.sentence_at(variant);
        let is_ambiguous = after
            .first()
            .is_some_and(|gene| gene.sentence == sentence && !self.precedes_variant(gene));
        let head = if is_ambiguous { variant } else { self.find_list_head(variant) };
        let get_gap =
            |left: Span, right: Span| self.doc.text().get(left.end.min(right.start)..right.start);
        let before = before.first().filter(|gene| {
            get_gap(gene.span, head).is_some_and(is_apposition)
                && (head == variant || gene.span.start < head.start)
        });
        let after = after
            .first()
            .filter(|gene| get_gap(variant, gene.span).is_some_and(is_prepositional_gap));
        after.or(before).map(|mention| mention.gene)
    }

    /// Returns the gene in "D19H, Y54C and Y641F in ABCG8" for any `variant` of that list.
    pub(super) fn find_gene_after_list(&self, variant: Span) -> Option<usize> {
        let start = self.variants.partition_point(|later| later.start < variant.end);
        let get_gap = |left: Span, right: Span| self.doc.text().get(left.end..right.start);
        let mut tail = variant;
        for &next in self.variants[start..].iter().take(MAX_LIST_LEN) {
            if !get_gap(tail, next).is_some_and(is_list_gap) {
                break;
            }
            tail = next;
        }
        let [_, after] = self.find_neighbours(tail);
        let gene = after.first()?;
        get_gap(tail, gene.span).is_some_and(is_prepositional_gap).then_some(gene.gene)
    }

    /// Whether `gene` is in apposition to the next variant.
    fn precedes_variant(&self, gene: &GeneMention) -> bool {
        let end = gene.span.end;
        let next = self.variants.get(self.variants.partition_point(|variant| variant.start < end));
        next.and_then(|variant| self.doc.text().get(end..variant.start)).is_some_and(is_apposition)
    }

    /// Returns the first variant of the list that contains `variant`.
    fn find_list_head(&self, variant: Span) -> Span {
        let end = self.variants.partition_point(|earlier| earlier.end <= variant.start);
        let mut head = variant;
        for &previous in self.variants[..end].iter().rev().take(MAX_LIST_LEN) {
            if !self.doc.text().get(previous.end..head.start).is_some_and(is_list_gap) {
                break;
            }
            head = previous;
        }
        head
    }
}

/// Whether the `gap` between a gene and the next variant joins them in one phrase. A bare comma
/// does not, since it may end a list item.
fn is_apposition(gap: &str) -> bool {
    let is_filler = |word: &str| {
        word.is_empty()
            || word == "gene"
            || word.len() > "the".len() && VARIANT_FILLERS.contains(word) && word != "also"
    };
    matches!(gap, "-" | ":" | ", the ")
        || gap.len() <= MAX_GAP_BYTES && gap.split([' ', '(']).all(is_filler)
}

/// Whether the `gap` between a variant and the next gene is like "mutation of" or "in the".
fn is_prepositional_gap(gap: &str) -> bool {
    let mut words = gap.split([' ', ')']).filter(|word| !word.is_empty());
    let is_filler =
        |word: &str| VARIANT_FILLERS.contains(word) && word.starts_with(char::is_alphabetic);
    gap.len() <= MAX_GAP_BYTES
        && words.clone().all(|word| word == "of" || is_filler(word))
        && words.any(|word| matches!(word, "of" | "in"))
}

/// Whether the `gap` between two variants makes them items of one list.
fn is_list_gap(gap: &str) -> bool {
    gap.len() <= MAX_GAP_BYTES
        && gap.split([' ', ',', '(', ')', '/']).all(|word| matches!(word, "" | "and"))
}
