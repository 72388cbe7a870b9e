//! Judges matches by the text around them: which are variants at all, and what they mean.

mod lookalike;
mod molecule;
mod site;

pub(crate) use site::{is_modified_residue, is_short};

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use genolit_core::{Document, Span};

use self::site::Site;
use crate::cues::{has_stem, words};
use crate::grammar::{Match, Meaning};
use crate::scan::scan;
use crate::{
    Coordinates, Form, Found, Location, NucleotideEdit, NucleotideVariant, Position, ProteinEdit,
    Variant,
};

/// Stems of the words that show a text to be about variants.
const VARIANT_STEMS: &[&str] = &[
    "mutat",
    "mutant",
    "mutagen",
    "variant",
    "variation",
    "polymorph",
    "substitut",
    "allel",
    "genotyp",
    "haplotyp",
    "snp",
    "missense",
    "nonsense",
    "homozyg",
    "heterozyg",
    "wild",
    "replac",
    "carrier",
];
/// How many bytes on either side of a match count as near it.
const NEAR: usize = 60;

/// A match, and whether its context lets it stand.
#[derive(Clone)]
pub(crate) struct Judged {
    pub found: Found,
    pub is_variant: bool,
}

/// Every match of the grammar in text order.
pub(crate) fn judge(text: &str) -> Vec<Judged> {
    let matches = scan(text);
    let context = Context::new(text, &matches);
    let mut judged: Vec<_> =
        matches.iter().enumerate().map(|(index, found)| context.judge(index, found)).collect();
    context.treat_alike(&mut judged);
    share_coordinates(&mut judged);
    orient_descriptions(&mut judged);
    settle_alleles(text, &matches, &mut judged);
    judged
}

/// The same for a document, whose text is read once however many stages ask.
pub(crate) fn judge_document(doc: &Document) -> Arc<Vec<Judged>> {
    doc.memoized(judge)
}

/// What is known about a whole text. The costly parts are found when first asked for.
struct Context<'a> {
    text: &'a str,
    matches: &'a [Match],
    is_about_variants: OnceCell<bool>,
    words: OnceCell<HashSet<&'a str>>,
    molecules: OnceCell<molecule::Evidence>,
}

impl<'a> Context<'a> {
    fn new(text: &'a str, matches: &'a [Match]) -> Self {
        Self {
            text,
            matches,
            is_about_variants: OnceCell::new(),
            words: OnceCell::new(),
            molecules: OnceCell::new(),
        }
    }

    fn judge(&self, index: usize, found: &Match) -> Judged {
        let mut variant = match &found.meaning {
            Meaning::Known(variant) => Some(variant.clone()),
            Meaning::Either(nucleotide, protein) => Some(self.choose(nucleotide, protein)),
            Meaning::Allele(..) | Meaning::Unplaced => None,
        };
        if let Some(Variant::Nucleotide(variant)) = &mut variant {
            variant.coordinates = variant.coordinates.or_else(|| self.coordinates(found.span));
        }
        let is_on_chromosome = matches!(
            variant,
            Some(Variant::Nucleotide(NucleotideVariant {
                coordinates: Some(Coordinates::Genomic | Coordinates::Mitochondrial),
                ..
            }))
        );
        let chromosome = || self.chromosome(found.span).filter(|_| is_on_chromosome);
        let reference = self.accession(found.span).or_else(chromosome);
        Judged {
            is_variant: self.is_variant(index),
            found: Found { span: found.span, form: found.form, variant, reference },
        }
    }

    fn site(&self, span: Span) -> Site<'a> {
        Site::new(self.text, span)
    }

    fn is_about_variants(&self) -> bool {
        *self.is_about_variants.get_or_init(|| {
            let is_certain = |found: &Match| {
                matches!(
                    found.form,
                    Form::RsNumber | Form::Prefixed | Form::Nucleotide | Form::Protein
                )
            };
            self.matches.iter().any(is_certain) || has_stem(self.text, VARIANT_STEMS)
        })
    }

    fn has_word(&self, word: &str) -> bool {
        self.words.get_or_init(|| words(self.text).collect()).contains(word)
    }

    /// The prefix of an enclosing `c.[…;…]`, or what a chromosome, "mtDNA" or "cDNA" directly
    /// before it says.
    fn coordinates(&self, span: Span) -> Option<Coordinates> {
        let before = self.site(span).before;
        if let Some(letter) = bracket_prefix(before) {
            return Coordinates::from_letter(letter);
        }
        if let Some(chromosome) = self.chromosome(span) {
            let is_mitochondrial = self.text[chromosome].contains('M');
            return Some(if is_mitochondrial {
                Coordinates::Mitochondrial
            } else {
                Coordinates::Genomic
            });
        }
        let lead = before.trim_end_matches([' ', '(', ':']);
        let lead = lead.strip_suffix(" mutation").unwrap_or(lead);
        if lead.ends_with("mtDNA") || lead.ends_with("itochondrial DNA") {
            Some(Coordinates::Mitochondrial)
        } else {
            lead.ends_with("cDNA").then_some(Coordinates::Coding)
        }
    }

    /// The chromosome in `chrX:g.31496350del` or `7:140453136A>T`.
    fn chromosome(&self, span: Span) -> Option<Span> {
        const LONGEST_POSITION_IN_GENE: usize = "107976".len();
        let before = self.site(span).before;
        let lead = before.trim_end().strip_suffix(':')?;
        let word = words(lead).next_back().filter(|word| lead.ends_with(word))?;
        let digits =
            self.text[span].trim_start_matches("g.").bytes().take_while(u8::is_ascii_digit);
        let bare =
            (digits.count() > LONGEST_POSITION_IN_GENE && before.ends_with(':')).then_some(word);
        let name =
            ["chr", "Chr", "CHR"].iter().find_map(|prefix| word.strip_prefix(prefix)).or(bare)?;
        let end = span.start - before.len() + lead.len();
        (matches!(name.parse(), Ok(1..=22_u8)) || matches!(name, "X" | "Y" | "M" | "MT"))
            .then(|| Span::new(end - word.len(), end))
    }

    /// The accession in `NM_000249.4:c.350C>T` or `NM_000249.4(MLH1):c.350C>T`.
    fn accession(&self, span: Span) -> Option<Span> {
        const ACCESSIONS: [&str; 11] =
            ["NM_", "NR_", "NP_", "NG_", "NC_", "XM_", "XP_", "XR_", "LRG_", "ENST", "ENSP"];
        let before = self.site(span).before;
        let is_padding = |c: char| c.is_whitespace() || c == ':';
        let mut lead = before.trim_end_matches(is_padding);
        if let Some(inside) = lead.strip_suffix(')') {
            // Either the gene or the accession stands in the brackets.
            let (outside, inside_text) = inside.rsplit_once('(')?;
            lead = if inside_text.contains('_') { inside } else { outside.trim_end() };
        }
        let len = lead
            .bytes()
            .rev()
            .take_while(|byte| byte.is_ascii_alphanumeric() || b"_.".contains(byte))
            .count();
        let accession = &lead[lead.len() - len..];
        let is_accession = ACCESSIONS.iter().any(|prefix| accession.starts_with(prefix))
            && accession.ends_with(|last: char| last.is_ascii_digit());
        let end = span.start - before.len() + lead.len();
        is_accession.then(|| Span::new(end - len, end))
    }
}

/// The letter of the `c.[` whose list of alleles is still open at the end of `before`.
fn bracket_prefix(before: &str) -> Option<char> {
    let (lead, inside) = before.rsplit_once(".[").or_else(|| before.rsplit_once(". ["))?;
    let is_open = inside.matches(']').count() == inside.matches('[').count();
    let letter = words(lead)
        .next_back()
        .filter(|word| ["c", "g", "m", "n", "r", "p"].contains(word) && lead.ends_with(word))?;
    letter.chars().next().filter(|_| is_open)
}

/// Gives "677C>T" the coordinates of the same text's "c.677C>T", if it has only one such.
fn share_coordinates(judged: &mut [Judged]) {
    let mut stated = HashMap::new();
    let mut variants: Vec<&mut NucleotideVariant> = judged
        .iter_mut()
        .filter_map(|judged| match &mut judged.found.variant {
            Some(Variant::Nucleotide(variant)) => Some(variant),
            _ => None,
        })
        .collect();
    let key = |variant: &NucleotideVariant| (variant.location.clone(), variant.edit.clone());
    for variant in variants.iter().filter(|variant| variant.coordinates.is_some()) {
        let shared = stated.entry(key(variant)).or_insert(variant.coordinates);
        *shared = shared.filter(|_| *shared == variant.coordinates);
    }
    for variant in variants.iter_mut().filter(|variant| variant.coordinates.is_none()) {
        variant.coordinates = stated.get(&key(variant)).copied().flatten();
    }
}

/// Authors write "alanine for valine at position 88" for either direction. The same change in
/// notation, such as "p.Ala88Val", decides.
fn orient_descriptions(judged: &mut [Judged]) {
    let names = judged.iter().map(|judged| &judged.found).filter(|found| found.form.is_notation());
    let names = names.filter_map(|found| found.variant.as_ref()?.as_protein().cloned());
    let names = HashSet::<_>::from_iter(names);
    for Judged { found, .. } in judged.iter_mut().filter(|it| it.found.form == Form::Described) {
        if let Some(Variant::Protein(protein)) = &mut found.variant
            && !names.contains(protein)
            && let Some(swapped) = protein.swap_residues().filter(|it| names.contains(it))
        {
            *protein = swapped;
        }
    }
}

/// Whether the match at `span` is a known name such as "T47D", or a label such as "Table S12A".
pub(crate) fn is_lookalike(text: &str, span: Span) -> bool {
    let site = Site::new(text, span);
    site.is_label() || site::is_known(site.written) || site.next().starts_with("cell")
}

/// "Cys326" is an allele only in a text that has a substitution to or from cysteine there.
fn settle_alleles(text: &str, matches: &[Match], judged: &mut [Judged]) {
    // "C6" beside "C6D" proves nothing.
    let accepted =
        judged.iter().filter(|judged| judged.is_variant && !is_short(&text[judged.found.span]));
    let alleles: HashSet<_> = accepted
        .filter_map(|judged| alleles_of(judged.found.variant.as_ref()?))
        .flatten()
        .collect();
    for (found, judged) in matches.iter().zip(judged) {
        if let Meaning::Allele(position, letter) = found.meaning {
            judged.is_variant |= alleles.contains(&(position, letter));
        }
    }
}

/// The two sides of a substitution.
fn alleles_of(variant: &Variant) -> Option<[(Position, char); 2]> {
    match variant {
        Variant::Nucleotide(NucleotideVariant {
            location: Location::Point(at),
            edit: NucleotideEdit::Substitution { old, new },
            ..
        }) => Some([(*at, *old), (*at, *new)]),
        Variant::Protein(variant) => {
            let ProteinEdit::Substitution(new) = variant.edit else { return None };
            let at = Position::new(variant.first.position);
            Some([(at, variant.first.acid?.letter()), (at, new.letter())])
        }
        _ => None,
    }
}
