//! Tells a genotype that carries a variant, such as "677TT", from the reference genotype.

use rustc_hash::FxHashSet;

use crate::text::chunks::ChunkedSentence;
use crate::text::cues::Tag;

/// The position and the new base of each substitution in a text, written "C677T" or "677C>T".
struct AlternateAlleles(FxHashSet<(u32, u8)>);

fn is_base(byte: u8) -> bool {
    matches!(byte, b'A' | b'C' | b'G' | b'T')
}

impl AlternateAlleles {
    fn new(text: &str) -> Self {
        let (mut alleles, mut start) = (FxHashSet::default(), 0);
        let bytes = text.as_bytes();
        for run in bytes.chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit()) {
            let end = start + run.len();
            let mut following = bytes[end..].iter().copied().filter(|&byte| byte != b' ').take(3);
            if run[0].is_ascii_digit()
                && let Ok(position) = text[start..end].parse()
            {
                let has_reference = bytes[..start].last().is_some_and(|&byte| is_base(byte));
                let base = match [(); 3].map(|()| following.next().unwrap_or_default()) {
                    [reference, b'>' | b'/', base] if is_base(reference) && reference != base => {
                        Some(base)
                    }
                    [base, ..] if has_reference => Some(base),
                    _ => None,
                };
                alleles.extend(base.filter(|&base| is_base(base)).map(|base| (position, base)));
            }
            start = end;
        }
        Self(alleles)
    }
}

/// Whether the chunk at `index` is a homozygous genotype such as "677CC", unless the paper names a
/// substitution that makes its base the alternate allele.
pub(super) fn may_be_reference(sentence: &ChunkedSentence, index: usize) -> bool {
    if sentence.tag(index) != Tag::Variant {
        return false;
    }
    let genotype = sentence.text(index).replace([' ', '/'], "");
    let digits = genotype.trim_matches(|character: char| !character.is_ascii_digit());
    let bases = genotype.replace(digits, "");
    let (&[base, second], Ok(position)) =
        (bases.trim_start_matches(['-', '+']).as_bytes(), digits.parse())
    else {
        return false;
    };
    is_base(base)
        && base == second
        && !sentence.doc.memoized(AlternateAlleles::new).0.contains(&(position, base))
}
