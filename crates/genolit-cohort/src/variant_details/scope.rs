//! Finds the variant mentions in the scope of a cue such as "homozygous".

use genolit_core::{Mention, VariantDetails};

use crate::text::anaphora::is_anaphor;
use crate::text::chunks::ChunkedSentence;
use crate::text::cues::{PeopleClass, Tag};

/// The maximum number of generic words between a cue and its variant.
const MAX_GENERIC_WORDS: usize = 4;

/// The chunk of the variant that a cue modifies.
struct Target {
    index: usize,
    /// Whether the wording is plural, so that the scope covers the variant's whole list.
    is_plural: bool,
}

/// Returns the indices of the mentions that the chunk at `cue` describes.
pub(super) fn find_targets(
    sentence: &ChunkedSentence,
    cue: usize,
    mentions: &[Mention],
) -> Vec<usize> {
    if is_inapplicable(sentence, cue) {
        return Vec::new();
    }
    let is_trailing = matches!(
        sentence.tag_before(cue),
        Tag::In | Tag::Of | Tag::As | Tag::Be | Tag::Are | Tag::Open
    ) && sentence.tag(cue + 1) != Tag::For;
    let (ahead, behind) =
        (find_following_target(sentence, cue), find_preceding_target(sentence, cue));
    let is_next =
        |target: &Target| sentence.tag_before(target.index) == Tag::Open || target.index == cue + 1;
    let target = match (ahead, behind) {
        (Some(ahead), Some(behind)) if is_trailing && !is_next(&ahead) => Some(behind),
        (ahead, behind) => ahead.or(behind),
    };
    let Some(Target { index, is_plural }) = target else { return Vec::new() };
    let is_plural =
        is_plural && sentence.tag(cue) != Tag::Region || sentence.text(cue).starts_with("compound");
    let get_mention = |index: usize| {
        sentence.chunks[index].mention.filter(|_| sentence.tag(index) == Tag::Variant)
    };
    let Some(target_mention) = get_mention(index) else { return Vec::new() };

    let is_in_list = |&index: &usize| {
        use Tag::*;
        matches!(sentence.tag(index), Variant | Open | Close | Comma | And | Slash | Equals | Gene)
            || sentence.text(index) == ";"
    };
    // A remark in brackets may stand between the two alleles of a compound heterozygote.
    let mut is_in_remark = false;
    let following = sentence.indices_after(index).take_while(|index| {
        is_in_remark = match sentence.tag(*index) {
            Tag::Open => sentence.text(cue).starts_with("compound"),
            tag => is_in_remark && tag != Tag::Close,
        };
        is_in_remark || is_in_list(index)
    });
    let list = sentence.indices_before(index).take_while(is_in_list).chain(following);
    let others = list.filter_map(get_mention).filter(|&mention| {
        is_plural || is_same_variant(&mentions[mention], &mentions[target_mention])
    });
    others.chain([target_mention]).collect()
}

/// Returns the variant mentions from `accession` up to the next gene or transcript, or else those
/// that precede it.
pub(super) fn find_transcript_targets(
    sentence: &ChunkedSentence,
    accession: usize,
    mentions: &[Mention],
) -> Vec<usize> {
    let is_trailing = sentence.tag(accession.wrapping_sub(2)) == Tag::Variant
        && matches!(sentence.tag_before(accession), Tag::Open | Tag::In);
    let is_in_scope = |&index: &usize| {
        let is_new_gene = sentence.tag(index) == Tag::Gene && index > accession + 2;
        !is_new_gene && match_accession(sentence, index).is_none()
    };
    let following = sentence
        .indices_after(accession)
        .take_while(is_in_scope)
        .filter(|&index| sentence.tag(index) == Tag::Variant);
    let following: Vec<_> = following.filter_map(|index| sentence.chunks[index].mention).collect();
    // In "A in GENE1 (NM_1) and B in GENE2" each gene follows its variant.
    let follows_variant =
        sentence.indices_before(accession).any(|index| sentence.tag(index) == Tag::Variant);
    let precedes_gene =
        sentence.indices_after(accession + 2).any(|index| sentence.tag(index) == Tag::Gene);
    if is_trailing || following.is_empty() || follows_variant && precedes_gene {
        find_targets(sentence, accession, mentions)
    } else {
        following
    }
}

/// Whether `cue` is negated or hedged, or modifies something else: "benign tumours".
fn is_inapplicable(sentence: &ChunkedSentence, cue: usize) -> bool {
    const HEDGES: [&str; 4] = ["whether", "if", "non", "unlikely"];
    const PAST_ADVERBS: [&str; 3] = ["previously", "initially", "originally"];
    let is_overturned = || {
        sentence.indices_after(cue).any(|index| matches!(sentence.text(index), "but" | "however"))
    };
    let is_hedge_or_negation = |index: usize| {
        sentence.tag(index) == Tag::Not
            || HEDGES.contains(&sentence.text(index))
            || PAST_ADVERBS.contains(&sentence.text(index)) && is_overturned()
    };
    // The scope of "none" in "None of them, including X, was pathogenic" crosses the commas.
    let has_none_subject = matches!(sentence.tag_before(cue), Tag::Be | Tag::Are)
        && sentence
            .indices_before(cue)
            .any(|index| sentence.text(index).eq_ignore_ascii_case("none"));
    let mut clause = sentence.indices_before(cue).take_while(|&index| {
        !matches!(sentence.tag(index), Tag::Comma | Tag::Relativizer | Tag::And)
            && sentence.text(index) != "but"
    });
    matches!(sentence.tag(cue + 1), Tag::Disease | Tag::Compound)
        && sentence.text(cue + 1) != "state"
        || sentence.tag(cue) != Tag::Region
            && (has_none_subject || clause.any(is_hedge_or_negation))
}

/// "A heterozygous missense variant in SCN1A, c.664C>T".
fn find_following_target(sentence: &ChunkedSentence, cue: usize) -> Option<Target> {
    use Tag::*;
    let (mut generic_count, mut is_plural) = (0, false);
    for index in sentence.indices_after(cue) {
        match sentence.tag(index) {
            Variant => return Some(Target { index, is_plural }),
            // "a pathogenic deletion, mutation R5P and…" is a list.
            Mutation if sentence.tag_before(index) == Comma => break,
            Mutations => is_plural = true,
            // "heterozygous or homozygous", but not "in exon 4 and"
            And if sentence.tag(index + 1) == sentence.tag(cue) && sentence.tag(cue) != Region => {}
            Open | Close | Comma | Equals | Dash | Slash | Number | Region | The | A => {}
            In | Of | For | People(PeopleClass::Carriers, _) => {}
            tag if tag.is_genetic() => {}
            tag if tag.is_generic() && generic_count < MAX_GENERIC_WORDS => generic_count += 1,
            _ => break,
        }
    }
    None
}

/// "c.664C>T in exon 5, which was classified as pathogenic".
fn find_preceding_target(sentence: &ChunkedSentence, cue: usize) -> Option<Target> {
    let index = find_subject(sentence, cue).filter(|&index| sentence.tag(index) == Tag::Variant)?;
    let is_plural =
        (index..cue).any(|index| matches!(sentence.tag(index), Tag::Are | Tag::Mutations));
    Some(Target { index, is_plural })
}

/// Whether `cue` describes "this variant", in a sentence that names no variant.
pub(super) fn modifies_anaphor(sentence: &ChunkedSentence, cue: usize) -> bool {
    // "The variant was heterozygous in her parents" does not correct what was said of her.
    let describes_other_people = sentence.tag(cue) == Tag::Zygosity
        && sentence.tag(cue + 1) != Tag::Stop
        && sentence.indices_after(cue).any(|index| sentence.tag(index).is_people());
    !is_inapplicable(sentence, cue)
        && !describes_other_people
        && find_subject(sentence, cue).is_some()
}

/// Returns the index of the variant, or of "the variant", that precedes `cue` in its clause.
fn find_subject(sentence: &ChunkedSentence, cue: usize) -> Option<usize> {
    use Tag::*;
    // "and a heterozygous deletion" starts on another variant.
    let article = sentence
        .indices_before(cue)
        .find(|&index| !sentence.tag(index).is_genetic() && sentence.tag(index) != Other);
    if article.is_some_and(|index| {
        matches!(sentence.tag(index), A | Another | Size | Number)
            && !matches!(sentence.tag_before(index), Be | As | In | Comma | Open)
    }) {
        return None;
    }
    let (mut generic_count, mut anaphor) = (0, None);
    for index in sentence.indices_before(cue) {
        match sentence.tag(index) {
            Variant => return Some(index),
            Mutation if is_anaphor(sentence, index) => anaphor = Some(index),
            Stop if sentence.text(index) == ";" && sentence.tag_before(index) == Variant => {}
            Stop | Disease | Study | Have | Having | With | Boundary => break,
            People(..) if sentence.tag(cue) == Region || sentence.tag_before(index) == And => break,
            tag if tag.is_generic() && generic_count == MAX_GENERIC_WORDS => break,
            tag => generic_count += usize::from(tag.is_generic()),
        }
    }
    anaphor
}

/// Returns the transcript accession, such as `NM_000249.4`, that starts at the chunk at `index`.
pub(super) fn match_accession<'a>(sentence: &ChunkedSentence<'a>, index: usize) -> Option<&'a str> {
    VariantDetails::leading_transcript(&sentence.doc.text()[sentence.chunks[index].span.start..])
}

/// Whether the linker gave `left` and `right` the same identity.
pub(super) fn is_same_variant(left: &Mention, right: &Mention) -> bool {
    let has_key = left.local_id.is_some() || !left.links.is_empty();
    has_key && (&left.links, &left.local_id) == (&right.links, &right.local_id)
}
