//! What the words directly around a match say about it.

use std::collections::HashSet;
use std::sync::LazyLock;

use genolit_core::{Span, word_list};

use super::{NEAR, VARIANT_STEMS};
use crate::cues::{first_bytes, has_stem, last_bytes, starts_with_stem, words};
use crate::grammar::is_base;

static KNOWN: LazyLock<HashSet<&str>> =
    LazyLock::new(|| word_list::words(include_str!("lookalikes.txt")).collect());

/// Words after which a code is the label of something else.
const LABELLING: &str = "fig figs figure figures table tables panel panels file appendix movie \
    video no cat catalog catalogue lot clone grant accession lane lanes chromosome room";
const SUPPLIERS: &str = "sigma aldrich invitrogen promega abcam thermo";
/// Words after "G/C" or "Ser/Thr" when those are not alleles.
const AFTER_CLASSES: &str =
    "rich content ratio ratios kinase kinases phosphatase phosphatases protein";
/// Stems of the words before letters that are not alleles, as in "lamin A/C".
const BEFORE_CLASSES: &[&str] = &["lamin", "vitamin", "hepatitis", "cyclin", "type", "group"];
/// Stems of the words that make their neighbour a variant.
const CONFIRMING: &[&str] = &["mutat", "mutant", "substitut", "polymorph", "missense"];
const SHORTEST_SYMBOL: usize = 3;
const LONGEST_PANEL: usize = "S10A".len();

/// Whether a name has a one-digit position, like so many that are no variants.
pub(crate) fn is_short(name: &str) -> bool {
    name.len() <= "S2A".len()
}

/// Whether a name is that of a cell line, a gene or the like.
pub(super) fn is_known(name: &str) -> bool {
    KNOWN.contains(name) || name.starts_with("P450") && name.len() > "P450X".len()
}

/// Whether a span names a residue that is modified rather than changed: "phosphorylation at Ser10".
pub(crate) fn is_modified_residue(text: &str, span: Span) -> bool {
    const RESIDUES: &str = "s t y k ser thr tyr lys serine threonine tyrosine lysine";
    const MODIFYING: &[&str] =
        &["phospho", "dephospho", "autophospho", "acetyl", "ubiquit", "sumoyl"];
    const WORDS_BESIDE: usize = 6;
    let name = text[span].trim_end_matches(|c: char| c.is_ascii_digit() || " -()".contains(c));
    let before = words(&text[..span.start]).rev().take(WORDS_BESIDE);
    let mut near = before.chain(words(&text[span.end..]).take(WORDS_BESIDE));
    is_one_of(RESIDUES, name)
        && !near.clone().any(|word| starts_with_stem(word, CONFIRMING))
        && near.any(|word| starts_with_stem(word, MODIFYING))
}

fn is_one_of(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known.eq_ignore_ascii_case(word))
}

/// A match with the text near it.
pub(super) struct Site<'a> {
    pub before: &'a str,
    pub written: &'a str,
    pub after: &'a str,
}

impl<'a> Site<'a> {
    pub(super) fn new(text: &'a str, span: Span) -> Self {
        Self {
            before: last_bytes(&text[..span.start], NEAR),
            written: &text[span],
            after: first_bytes(&text[span.end..], NEAR),
        }
    }

    pub(super) fn previous(&self) -> &'a str {
        words(self.before).next_back().unwrap_or_default()
    }

    pub(super) fn next(&self) -> &'a str {
        words(self.after).next().unwrap_or_default()
    }

    pub(super) fn is_near_cue(&self) -> bool {
        has_stem(self.before, VARIANT_STEMS) || has_stem(self.after, VARIANT_STEMS)
    }

    pub(super) fn is_near_mutant(&self) -> bool {
        [self.before, self.after].iter().any(|side| has_stem(side, &["mutant", "mutagenesis"]))
    }

    /// Whether it is like "-251G", "+45 CC" or "HCN4-573X", which little else is. "-80C" is cold.
    pub(super) fn is_unusual_allele(&self) -> bool {
        let letters = self.written.trim_start_matches(|c: char| !c.is_alphabetic());
        let number = &self.written[..self.written.len() - letters.len()];
        let digits = number.bytes().filter(u8::is_ascii_digit).count();
        let is_signed = number.starts_with(|c: char| !c.is_ascii_digit() && c != '*')
            && self.before.ends_with([' ', '(']);
        let are_bases = !letters.is_empty() && letters.bytes().all(|byte| is_base(&byte));
        let is_spaced_unit = number.ends_with(' ') && letters.len() == 1;
        is_signed && are_bases && !is_spaced_unit && digits > 1 && (digits > 2 || letters != "C")
            || letters == "X"
                && digits > 2
                && !number.ends_with("00")
                && self.before.ends_with('-')
                && self.follows_symbol()
    }

    /// Whether the word before or after is like "mutation".
    pub(super) fn is_confirmed(&self) -> bool {
        [self.previous(), self.next()].iter().any(|word| starts_with_stem(word, CONFIRMING))
    }

    /// True for "T47D mutation", but not for "T47D mutant", which may still be cells.
    pub(super) fn is_called_change(&self) -> bool {
        starts_with_stem(self.next(), CONFIRMING) && !self.next().starts_with("mutant")
    }

    /// Whether it is like "p.Thr26", "stop codon at residue 178" or "the -511CC genotype".
    pub(super) fn is_called_allele(&self) -> bool {
        const OPENINGS: [&str; 5] = ["p.", "c.", "IVS", "stop ", "termination "];
        let written = self.written;
        let is_long = written.bytes().filter(u8::is_ascii_digit).count() > 1;
        let is_base_or_code =
            written.ends_with(['A', 'C', 'G', 'T', 'X']) || written.contains(char::is_lowercase);
        let is_called =
            starts_with_stem(self.next(), &["allele", "genotype"]) || written.contains("allele");
        OPENINGS.iter().any(|opening| written.starts_with(opening))
            || is_long && is_base_or_code && is_called
    }

    /// Whether the word before looks like a gene's symbol, as in "BRAF V600E" or "Kras(G12D)".
    pub(super) fn follows_symbol(&self) -> bool {
        let previous = self.previous();
        let is_code = previous.bytes().skip(1).any(|byte| !byte.is_ascii_lowercase());
        let is_superscript =
            self.before.strip_suffix('(').is_some_and(|lead| lead.ends_with(previous));
        previous.len() >= SHORTEST_SYMBOL && (is_code || is_superscript)
    }

    /// Whether it is like "Table S2A", "Figs. S1A and S2C", "#T4049C" or "T4049C, Sigma".
    pub(super) fn is_label(&self) -> bool {
        let clause = self.before.rsplit([')', '(']).next().unwrap_or_default();
        let follows_label = match words(clause).next_back() {
            // CAT is a gene.
            None | Some("CAT") => false,
            Some("no") => clause.trim_end().ends_with('.'),
            Some(word) => is_one_of(LABELLING, word) || is_one_of(SUPPLIERS, word),
        };
        follows_label
            || self.before.ends_with('#')
            || is_one_of(SUPPLIERS, self.next())
            || self.is_in_list_of_labels(clause)
    }

    fn is_in_list_of_labels(&self, clause: &str) -> bool {
        let is_item = |word: &&str| {
            let is_code = word.len() == 1 || word.contains(|c: char| c.is_ascii_digit());
            matches!(*word, "and" | "or") || is_code && word.len() <= LONGEST_PANEL
        };
        let head = words(clause).rev().find(|word| !is_item(word)).unwrap_or_default();
        let may_be_panel =
            self.written.starts_with('S') || !self.written.contains(|c: char| c.is_ascii_digit());
        may_be_panel && starts_with_stem(head, &["fig", "table"])
            || self.written.ends_with('*') && clause.contains("ICD")
    }

    /// Whether a pair of letters or codes is like "A/C/G", "lamin A/C" or "Ser/Thr kinase".
    pub(super) fn names_class(&self) -> bool {
        self.before.ends_with(['/', '-'])
            || self.after.starts_with('/')
            || starts_with_stem(self.previous(), BEFORE_CLASSES)
            || is_one_of(AFTER_CLASSES, self.next())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_modified_residues_from_changed_ones() {
        for (text, name, is_modified) in [
            ("It is phosphorylated at Ser10 by a kinase.", "Ser10", true),
            ("Serine 176 phosphorylation activates it.", "Serine 176", true),
            ("A Y1571 missense mutation stops phosphorylation.", "Y1571", false),
            ("Ser10Ala is not phosphorylated.", "Ser10Ala", false),
            ("Carriers of Ser10 were taller.", "Ser10", false),
        ] {
            let start = text.find(name).unwrap();
            let span = Span::new(start, start + name.len());
            assert_eq!(is_modified_residue(text, span), is_modified, "{text}");
        }
    }
}
