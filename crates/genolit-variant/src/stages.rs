//! The grammar as stages of a pipeline.

use genolit_core::{Document, Kind, Link, Mention, Normalizer, Recognizer, Span};

use crate::common_names::find_common_names;
use crate::context::{Judged, is_modified_residue, judge_document};
use crate::{Form, Found, Variant, criteria, parse};

/// A form that is right less often than this is left to a learned recognizer.
const EVEN_ODDS: f32 = 0.5;

/// The score that a learned mention needs where the grammar finds nothing. Below it such mentions
/// are mostly genotypes and other codes.
const LIKELY_ALONE: f32 = 0.6;

/// The score that a learned mention needs to overrule the grammar's span.
const NEARLY_CERTAIN: f32 = 0.97;

/// The score of a common name. It is an estimate, since the corpora rarely mark these.
const COMMON_NAME_SCORE: f32 = 0.9;

/// Finds variants with the grammar, and reconciles them with the mentions found so far.
///
/// Run it after a learned recognizer, or alone. Where the two overlap, the grammar's match stays
/// unless the earlier mention holds it and is nearly certain. Earlier variants that are lookalikes,
/// or that have neither a good score nor the grammar's support, are dropped. Mentions without a
/// score count as certain. In a text that classifies variants, ACMG codes such as "PS1" go too.
#[derive(Clone, Copy, Debug, Default)]
pub struct VariantRecognizer;

impl Recognizer for VariantRecognizer {
    fn recognize(&self, doc: &Document, mentions: &mut Vec<Mention>) {
        criteria::drop_codes(doc.text(), mentions);
        let mut judged = judge_document(doc).to_vec();
        judged.retain(|judged| is_in_one_passage(doc, judged.found.span));
        mentions.retain(|mention| {
            !is_doubtful(doc.text(), mention, &judged[overlapping(&judged, mention.span)])
        });

        judged.retain(|judged| judged.is_variant && judged.found.form.precision() > EVEN_ODDS);
        for mention in mentions.iter() {
            let range = overlapping(&judged, mention.span);
            if let [only] = &mut judged[range] {
                only.is_variant &= !beats(mention, &only.found);
            }
        }
        let accepted = judged.iter().filter(|judged| judged.is_variant);
        insert_matches(doc.text(), &Vec::from_iter(accepted.map(|it| &it.found)), mentions);
        add_common_names(doc, mentions);
    }
}

/// Adds a variant mention for each of the sorted `matches`, removes or shortens the `mentions` that
/// they overlap, and sorts the result.
pub(crate) fn insert_matches(text: &str, matches: &[&Found], mentions: &mut Vec<Mention>) {
    mentions.retain_mut(|mention| {
        let overlapping = &matches[mention.span.overlapping(matches, |found| found.span)];
        overlapping.iter().all(|found| make_room(text, mention, found))
    });
    mentions.extend(matches.iter().map(|found| {
        let mut mention = Mention::new(found.span, Kind::Variant);
        mention.score = Some(found.form.precision());
        mention
    }));
    mentions.sort_by_key(|mention| mention.span);
}

/// Adds the common names that overlap no variant among the sorted `mentions`. Like a star allele,
/// such a name may contain the mention of its gene.
fn add_common_names(doc: &Document, mentions: &mut Vec<Mention>) {
    let names = doc.memoized(find_common_names);
    if names.is_empty() {
        return;
    }
    let variants = mentions.iter().filter(|mention| mention.is(Kind::Variant));
    let variants = Vec::from_iter(variants.map(|mention| mention.span));
    let spans = names.iter().map(|name| name.span).filter(|&span| {
        is_in_one_passage(doc, span) && span.overlapping(&variants, |&span| span).is_empty()
    });
    mentions.extend(spans.map(|span| {
        let mut mention = Mention::new(span, Kind::Variant);
        mention.score = Some(COMMON_NAME_SCORE);
        mention
    }));
    mentions.sort_by_key(|mention| mention.span);
}

pub(crate) fn is_in_one_passage(doc: &Document, span: Span) -> bool {
    doc.passage_at(span).is_some_and(|passage| passage.span.contains(span))
}

/// The indices of the matches that share a byte with `span`.
fn overlapping(judged: &[Judged], span: Span) -> std::ops::Range<usize> {
    span.overlapping(judged, |judged| judged.found.span)
}

/// Whether a learned variant should go, given the matches that it overlaps.
fn is_doubtful(text: &str, mention: &Mention, matches: &[Judged]) -> bool {
    let Some(score) = mention.score.filter(|_| mention.is(Kind::Variant)) else { return false };
    let is_lookalike = |Judged { found, is_variant }: &Judged| {
        !is_variant && found.span == mention.span && found.form == Form::Letters
    };
    let is_supported = matches.iter().any(|judged| judged.is_variant);
    matches.iter().any(is_lookalike)
        || is_in_oligonucleotide(text, mention.span)
        || !is_supported && (score < LIKELY_ALONE || is_modified_residue(text, mention.span))
}

/// Whether `span` is all or part of a sequence such as a primer, whose triplets may be spaced.
fn is_in_oligonucleotide(text: &str, span: Span) -> bool {
    const MIN_BASE_COUNT: usize = 15;
    let is_sequence = |character: &char| "ACGT -35'′’".contains(*character);
    let before = text[..span.start].chars().rev().take(2 * MIN_BASE_COUNT).take_while(is_sequence);
    let after = text[span.start..].chars().take(4 * MIN_BASE_COUNT).take_while(is_sequence);
    text[span].chars().all(|character| is_sequence(&character))
        && before.chain(after).filter(char::is_ascii_alphabetic).count() >= MIN_BASE_COUNT
}

/// Whether an earlier mention is a better account of these words than the grammar's.
fn beats(mention: &Mention, found: &Found) -> bool {
    let is_surer =
        mention.score.is_none_or(|score| score > found.form.precision().max(NEARLY_CERTAIN));
    let has_lookalikes =
        matches!(found.form, Form::Letters | Form::Pair | Form::Exchange | Form::Allele);
    is_surer && mention.span.contains(found.span) && (mention.is(Kind::Variant) || has_lookalikes)
}

/// Cuts a variant off the end of an earlier mention, and says whether anything of it should stay.
fn make_room(text: &str, mention: &mut Mention, found: &Found) -> bool {
    if mention.is(Kind::Variant) {
        return false;
    }
    // A star allele holds its gene's name.
    if found.form == Form::StarAllele {
        return true;
    }
    if found.span.contains(mention.span) {
        return false;
    }
    let is_gene = mention.is(Kind::Gene) || mention.is(Kind::GeneFamily);
    if is_gene
        && mention.span.start < found.span.start
        && mention.span.end <= found.span.end
        && mention.fragments.is_empty()
    {
        let name = text[mention.span.start..found.span.start]
            .trim_end_matches(|c: char| !c.is_alphanumeric());
        mention.span.end = mention.span.start + name.len();
    }
    !mention.span.is_empty()
}

/// Gives each variant mention its normal forms and reference sequence, and links rs numbers.
///
/// It reads any mention of the kind, also one that the grammar would not have accepted.
#[derive(Clone, Copy, Debug, Default)]
pub struct VariantNormalizer;

impl Normalizer for VariantNormalizer {
    fn normalize(&self, doc: &Document, mentions: &mut [Mention]) {
        let mut variants =
            mentions.iter_mut().filter(|mention| mention.is(Kind::Variant)).peekable();
        if variants.peek().is_none() {
            return;
        }
        let (text, judged) = (doc.text(), judge_document(doc));
        for mention in variants {
            let mut known = judged[overlapping(&judged, mention.span)]
                .iter()
                .map(|judged| &judged.found)
                .filter(|found| found.variant.is_some());
            let found = known.next();
            let variant = match found {
                Some(found) => found.variant.clone(),
                None => text
                    .get(mention.span.range())
                    .and_then(parse)
                    .filter(|variant| !matches!(variant, Variant::Unlocated(_))),
            };
            let details = mention.variant.get_or_insert_default();
            details.hgvs = variant.as_ref().and_then(Variant::hgvs);
            details.change = variant.as_ref().and_then(Variant::change);
            if let Some(reference) = found.and_then(|found| found.reference) {
                details.transcript = Some(text[reference].to_owned());
            }
            if let (Some(rs_number @ Variant::RsNumber(_)), []) = (variant, &mention.links[..]) {
                mention.links.push(Link::new(format!("dbSNP:{rs_number}")));
            }
        }
    }
}
