//! Dictionary recognition of a user's gene symbols in lists of genes.

use genolit_core::{Document, Kind, Mention, Recognizer, Span};
use genolit_lexicon::{Class, Lexicon};
use rustc_hash::FxHashSet;

use crate::gene2pubmed::recognizer::scan_gene_names;

const MIN_SYMBOL_LEN: usize = 3;
const SEPARATORS: [&str; 6] = [", ", " and ", " or ", ", and ", ", or ", "/"];

/// Finds the official gene symbols of a lexicon that are coordinated with a recognized gene, as
/// "shha" is in "pax2a or shha". Many lowercase symbols look like words, so recognizers miss them.
#[derive(Debug)]
pub struct CoordinatedGenes {
    lexicon: Lexicon,
}

impl CoordinatedGenes {
    /// Returns a recognizer of the symbols in `lexicon`.
    pub fn new(lexicon: Lexicon) -> Self {
        Self { lexicon }
    }
}

impl Recognizer for CoordinatedGenes {
    fn recognize(&self, doc: &Document, mentions: &mut Vec<Mention>) {
        let spans = scan_gene_names(&self.lexicon, doc, |name, matched| {
            name.len() >= MIN_SYMBOL_LEN && matched.same_case.contains(Class::GeneSymbol)
        });
        let mut is_free = vec![true; spans.len()];
        for mention in mentions.iter() {
            mention.span.overlapping(&spans, |&span| span).for_each(|index| is_free[index] = false);
        }
        let genes = mentions.iter().filter(|mention| mention.is(Kind::Gene));
        let starts = FxHashSet::from_iter(genes.clone().map(|gene| gene.span.start));
        let ends = FxHashSet::from_iter(genes.map(|gene| gene.span.end));
        let is_coordinated = |span: Span| {
            let (before, after) = (&doc.text()[..span.start], &doc.text()[span.end..]);
            SEPARATORS.iter().any(|separator| {
                before.ends_with(separator) && ends.contains(&(span.start - separator.len()))
                    || after.starts_with(separator)
                        && starts.contains(&(span.end + separator.len()))
            })
        };
        let found =
            spans.iter().zip(is_free).filter(|&(&span, is_free)| is_free && is_coordinated(span));
        mentions.extend(found.map(|(&span, _)| Mention::new(span, Kind::Gene)));
    }
}
