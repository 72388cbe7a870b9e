//! Dictionary recognition of a paper's cited genes.

use genolit_core::{Document, Kind, Mention, Recognizer, Span};
use genolit_lexicon::{Case, Class, Lexicon, Match};

use super::citations::Citations;
use crate::ids::contains_gene;
use crate::names::get_linkable_kind;

const MIN_NAME_LEN: usize = 3;
/// A shorter name must agree in letter case, or it may be an ordinary word.
const MIN_CASE_INSENSITIVE_LEN: usize = 6;

/// Finds the names of a paper's gene2pubmed genes that earlier recognizers missed or truncated.
#[derive(Debug)]
pub struct CitedGenes {
    lexicon: Lexicon,
    citations: Citations,
}

impl CitedGenes {
    /// Returns a recognizer of the names that `lexicon` has for the genes in `citations`.
    pub fn new(lexicon: Lexicon, citations: Citations) -> Self {
        Self { lexicon, citations }
    }
}

impl Recognizer for CitedGenes {
    fn recognize(&self, doc: &Document, mentions: &mut Vec<Mention>) {
        add_cited_mentions(&self.lexicon, doc, self.citations.genes(doc.id()), mentions);
    }
}

/// Adds the names of `cited_genes` to `mentions`, in place of the gene mentions that they contain.
pub(crate) fn add_cited_mentions(
    lexicon: &Lexicon,
    doc: &Document,
    cited_genes: &[u32],
    mentions: &mut Vec<Mention>,
) {
    if cited_genes.is_empty() {
        return;
    }
    let spans = scan_gene_names(lexicon, doc, |name, _| is_cited_name(lexicon, name, cited_genes));
    let find_overlaps = |mention: &Mention| mention.span.overlapping(&spans, |&span| span);
    // A match is accepted if each mention that overlaps it is a disease or lies inside it, and
    // none has the same span.
    let mut is_accepted = vec![true; spans.len()];
    for mention in mentions.iter() {
        for index in find_overlaps(mention) {
            is_accepted[index] &= mention.span != spans[index]
                && (spans[index].contains(mention.span) || mention.is(Kind::Disease));
        }
    }
    mentions.retain(|mention| {
        get_linkable_kind(mention) != Some(Kind::Gene)
            || !find_overlaps(mention).any(|index| is_accepted[index])
    });
    let accepted = spans.iter().zip(is_accepted).filter(|&(_, is_accepted)| is_accepted);
    mentions.extend(accepted.map(|(&span, _)| Mention::new(span, Kind::Gene)));
}

fn is_cited_name(lexicon: &Lexicon, name: &str, cited_genes: &[u32]) -> bool {
    name.len() >= MIN_NAME_LEN
        && lexicon.lookup(name).iter().any(|hit| {
            (hit.agrees_with(Case::of(name)) || name.len() >= MIN_CASE_INSENSITIVE_LEN)
                && contains_gene(cited_genes, &hit.entry.id())
        })
}

/// Returns the leftmost-longest gene names in `doc` that satisfy `predicate`, without overlaps.
pub(crate) fn scan_gene_names(
    lexicon: &Lexicon,
    doc: &Document,
    predicate: impl Fn(&str, &Match) -> bool,
) -> Vec<Span> {
    let mut spans = Vec::new();
    for sentence in doc.sentences() {
        let tokens = &doc.tokens()[doc.tokens_in(sentence.span)];
        lexicon.scan(doc.text(), tokens, |matched| {
            let span = tokens[matched.tokens.start].cover(tokens[matched.tokens.end - 1]);
            if matched.classes.iter().any(is_gene_class) && predicate(&doc.text()[span], &matched) {
                spans.push(span);
            }
        });
    }
    spans.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    spans.dedup_by(|later, earlier| later.overlaps(*earlier));
    spans
}

pub(crate) fn is_gene_class(class: Class) -> bool {
    matches!(class, Class::GeneSymbol | Class::GeneAlias | Class::GeneName)
}
