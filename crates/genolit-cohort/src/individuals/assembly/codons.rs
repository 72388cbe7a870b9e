//! Pairs a protein change with the DNA change that the paper names elsewhere, by their codon.

use genolit_core::Document;
use rustc_hash::FxHashMap;

use crate::individuals::mentions::{find_change, get_details, list_concept_mentions};

/// A gene's symbol, a codon, and whether the change is a substitution.
type Key<'a> = (Option<&'a str>, u32, bool);

/// The coding DNA changes that have no protein change yet. A key that several share has `None`.
pub(super) struct CodonIndex<'a>(FxHashMap<Key<'a>, Option<&'a str>>);

/// Returns the first number in `change`, and the text after it.
fn split_position(change: &str) -> Option<(u32, &str)> {
    let digits = change.trim_start_matches(|character: char| {
        character.is_alphabetic() || ".(".contains(character)
    });
    let length = digits.bytes().take_while(u8::is_ascii_digit).count();
    Some((digits[..length].parse().ok()?, &digits[length..]))
}

impl<'a> CodonIndex<'a> {
    /// Indexes the first `mention_count` mentions of `doc`.
    pub(super) fn new(doc: &'a Document, mention_count: usize) -> Self {
        let mut changes = FxHashMap::default();
        for index in 0..mention_count {
            if let Some(change) = find_change(doc, [index], &["c."])
                && let Some((position, rest)) = split_position(change)
                && !rest.contains(['+', '-'])
                && find_change(doc, list_concept_mentions(doc, index), &["p."]).is_none()
            {
                let gene = get_details(doc, index).and_then(|details| details.gene_name.as_deref());
                let known = changes
                    .entry((gene, position.div_ceil(3), rest.contains('>')))
                    .or_insert(Some(change));
                known.take_if(|known| *known != change);
            }
        }
        Self(changes)
    }

    pub(super) fn find_dna_change<'k>(
        &self,
        gene: Option<&'k str>,
        protein_change: &str,
    ) -> Option<&'k str>
    where
        'a: 'k,
    {
        let (codon, rest) = split_position(protein_change)?;
        let is_substitution =
            !["fs", "del", "dup", "ins"].iter().any(|operation| rest.contains(operation));
        let changes: &FxHashMap<Key<'k>, Option<&'k str>> = &self.0;
        *changes.get(&(gene, codon, is_substitution))?
    }
}
