//! Tokens, sentences and abbreviations for biomedical text.
//!
//! [`BiomedicalTokenizer`] is the pipeline's first stage; [`segment`] and [`tokens`] do the same
//! for a bare string. Every result is a span of the untouched text. [`NormalizedText`] undoes the
//! ligatures, hyphenation and hard wraps of text from a PDF.
//!
//! ```
//! let text = "Okafor et al. studied Lynch syndrome (LS). p53 was absent in 3 vs. 9 samples.";
//! let found = genolit_tokenize::segment(text);
//!
//! assert_eq!(&text[found.tokens[2]], "al.");
//! assert_eq!(&text[found.sentences[1].span], "p53 was absent in 3 vs. 9 samples.");
//! assert_eq!(&text[found.abbreviations[0].long], "Lynch syndrome");
//! ```
//!
//! # Design
//!
//! Tokens follow the CRAFT treebank, from which the parser learns: hyphens and slashes are tokens
//! of their own, while numbers, addresses and prefixed words such as "anti-rabbit" stay whole. The
//! work is done by rules, so there is no model to load. ASCII is read byte by byte and other text
//! by grapheme cluster, which no token boundary cuts.
//!
//! A second pass judges each full stop once, so tokens and sentences cannot disagree about it: it
//! joins the word before it, ends the sentence, or does neither. A third aligns the short form in
//! a bracket with the words beside it, and accepts the cheapest alignment if it is cheap enough.

mod abbreviation;
mod cluster;
mod context;
mod hyphenation;
mod line;
mod normalization;
mod scanner;
mod splitter;
mod stop;
mod words;

use genolit_core::{Document, Passage, PassageKind, Segmentation, Span, Tokenizer};

pub use self::hyphenation::Dehyphenator;
pub use self::normalization::NormalizedText;

// So that a program needs no other dependency to name the types that this crate takes.
pub use genolit_core;

/// Biomedical text has about one token in this many bytes.
const BYTES_PER_TOKEN: usize = 5;

/// The rule-based [`Tokenizer`]. It needs no model.
#[derive(Clone, Copy, Debug, Default)]
pub struct BiomedicalTokenizer;

impl Tokenizer for BiomedicalTokenizer {
    fn segment(&self, doc: &Document) -> Segmentation {
        let mut layer = segment_passages(doc.text(), doc.passages().iter().map(|it| it.span));
        for legend in doc.passages().iter().filter(|passage| may_be_legend(doc, passage)) {
            layer.abbreviations.extend(abbreviation::legend::find(doc.text(), legend.span));
        }
        layer.abbreviations.sort_by_key(|defined| defined.short);
        layer.abbreviations.dedup_by_key(|defined| defined.short);
        layer
    }
}

/// Returns whether `passage` is a caption, or is headed "Abbreviations".
fn may_be_legend(document: &Document, passage: &Passage) -> bool {
    let is_list_heading = |text: &str| {
        let text = text.strip_prefix("List of ").unwrap_or(text);
        text.get(.."abbreviations".len())
            .is_some_and(|word| word.eq_ignore_ascii_case("abbreviations"))
    };
    passage.kind == PassageKind::Caption
        || passage.heading.as_deref().is_some_and(is_list_heading)
        || is_list_heading(&document.text()[passage.span])
}

/// The tokens, sentences and abbreviations of a bare string.
pub fn segment(text: &str) -> Segmentation {
    segment_passages(text, [Span::new(0, text.len())])
}

/// The tokens of a bare string: the same as in a document that holds it.
pub fn tokens(text: &str) -> Vec<Span> {
    split_passages(text, [Span::new(0, text.len())]).tokens
}

fn segment_passages(text: &str, passages: impl IntoIterator<Item = Span>) -> Segmentation {
    let mut segmentation = split_passages(text, passages);
    segmentation.abbreviations = abbreviation::find(text, &segmentation.sentences);
    segmentation
}

fn split_passages(text: &str, passages: impl IntoIterator<Item = Span>) -> Segmentation {
    let mut tokens = Vec::with_capacity(text.len() / BYTES_PER_TOKEN + 1);
    let mut sentences = Vec::new();
    for passage in passages {
        let (text, first) = (&text[..passage.end], tokens.len());
        scanner::scan(text, passage.start, &mut tokens);
        splitter::split(text, &mut tokens, first, &mut sentences);
    }
    Segmentation { tokens, sentences, abbreviations: Vec::new() }
}
