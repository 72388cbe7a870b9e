//! Accepts names such as "R506Q" in a text without other signs of variants, from the reference.

use genolit_core::{Document, Kind, Mention, Span};
use rustc_hash::FxHashSet;

use super::evidence::{GeneEvidence, Support};
use super::neighbours::{find_word_after, find_word_before};
use crate::context::{is_lookalike, is_short, judge_document};
use crate::stages::is_in_one_passage;
use crate::{Form, Found, Reference};

/// Returns the matches that their context rejects, but that a gene beside one occurrence or the
/// catalog confirms. `mentions` are sorted.
pub(super) fn confirm_matches(
    reference: &Reference,
    doc: &Document,
    mentions: &[Mention],
) -> Vec<Found> {
    let (text, judged) = (doc.text(), judge_document(doc));
    let rejected = judged.iter().filter(|judged| !judged.is_variant).map(|judged| &judged.found);
    let rejected = Vec::from_iter(rejected.filter(|found| {
        matches!(found.form, Form::Letters | Form::Attached)
            && !is_lookalike(text, found.span)
            && is_in_one_passage(doc, found.span)
    }));
    let confirmed = rejected.iter().filter(|found| is_confirmed(reference, text, found, mentions));
    let names = FxHashSet::from_iter(confirmed.map(|found| &text[found.span]));
    rejected.into_iter().filter(|found| names.contains(&text[found.span])).cloned().collect()
}

fn is_confirmed(reference: &Reference, text: &str, found: &Found, mentions: &[Mention]) -> bool {
    let evidence = GeneEvidence::from_match(reference, text, found);
    // Many names that are no variants have a one-digit position, or end like one.
    let is_distinctive = found.form == Form::Letters && !is_short(&text[found.span]);
    let min_support = if is_distinctive { Support::ResidueMatch } else { Support::Known };
    let is_supported = |word: Span| {
        let symbol = Some(&text[word]).filter(|word| word.starts_with(char::is_uppercase));
        let gene = symbol.and_then(|symbol| reference.sequences().find_by_symbol(symbol));
        gene.is_some_and(|gene| evidence.compute_support(gene) >= min_support)
    };
    let before = find_word_before(text, found.span);
    before.into_iter().chain(find_word_after(text, found.span)).any(is_supported)
        || is_distinctive
            && (follows_gene(text, found.span, mentions)
                || evidence.find_well_known_gene().is_some())
}

/// Whether `span` follows a gene mention after a space, as in "tau P301L".
fn follows_gene(text: &str, span: Span, mentions: &[Mention]) -> bool {
    let earlier = &mentions[..mentions.partition_point(|it| it.span.start < span.start)];
    let gene = earlier.last().filter(|mention| mention.is(Kind::Gene));
    gene.is_some_and(|gene| text.get(gene.span.end..span.start) == Some(" "))
}
