//! A grammar for sequence variants as papers write them, their HGVS form and their identity.
//!
//! [`find`] reads running text and [`parse`] one name. [`VariantRecognizer`] and
//! [`VariantNormalizer`] do the same as stages of a pipeline.
//!
//! ```
//! let text = "T47D cells carried BRAF V600E, c. 743G --> A and the G-308A polymorphism.";
//! let found = genolit_variant::find(text);
//! let variants = found.iter().flat_map(|found| &found.variant);
//! let names: Vec<_> = variants.map(ToString::to_string).collect();
//! assert_eq!(names, ["p.Val600Glu", "c.743G>A", "-308G>A"]);
//!
//! let variant = genolit_variant::parse("ΔF508").unwrap();
//! assert_eq!(variant.hgvs().unwrap(), "p.Phe508del");
//! ```
//!
//! A [`Reference`] checks variants against human sequences and gives all spellings of one variant
//! the same id. [`VariantIdentifier`] does that as a stage.
//!
//! ```
//! # #[cfg(feature = "built-in")] {
//! let reference = genolit_variant::Reference::built_in();
//! for query in ["rs1801133", "MTHFR C677T", "NM_005957.5:c.665C>T"] {
//!     assert_eq!(reference.resolve_query(query).unwrap()[0].id, "MTHFR:p.Ala222Val");
//! }
//! # }
//! ```
//!
//! # Design
//!
//! Parsers of formal HGVS refuse most of what papers write, and a learned tagger finds a span but
//! not its meaning. So the rules here are written by hand, and each yields a typed [`Variant`].
//! They are tried only at words that can open a variant, and none reads far, so time is linear.
//!
//! The rules see no context. A second step does: it rejects lookalikes such as the cell line T47D,
//! and decides whether A123G changes DNA or a protein. It never supplies what the text does not
//! say, so "185delAG" has a [`change`](Variant::change) but no [`hgvs`](Variant::hgvs).
//!
//! Normal forms follow the [HGVS Nomenclature](https://hgvs-nomenclature.org/) recommendations.

mod common_names;
mod context;
mod criteria;
mod cues;
mod form;
mod grammar;
mod identity;
mod reference;
mod scan;
mod stages;
mod value;

use genolit_core::{Document, Span};

pub use crate::form::Form;
use crate::grammar::Meaning;
pub use crate::identity::{
    GeneEvidence, GeneSymbolRecognizer, Identity, QueryError, Support, VariantIdentifier,
};
pub use crate::reference::{
    Catalog, Fit, Gene, GeneRecord, Observation, Protein, ProteinStatus, Reference, Sequences,
    Transcript, get_chromosome_accession,
};
pub use crate::stages::{VariantNormalizer, VariantRecognizer};
pub use crate::value::{
    AminoAcid, Bases, Coordinates, Location, NucleotideEdit, NucleotideVariant, Origin, Position,
    ProteinEdit, ProteinVariant, Residue, Variant,
};

/// A variant in a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Found {
    /// Its bytes.
    pub span: Span,
    /// How it is written, which also tells how far to trust it.
    pub form: Form,
    /// What it is. Absent where the words do not identify it, as in "32-bp deletion".
    pub variant: Option<Variant>,
    /// The accession that is written before it, such as `NM_000249.4`.
    pub reference: Option<Span>,
}

/// The variants in a text, in order and without overlaps. Give it a whole document, because what a
/// name means may depend on other sentences.
pub fn find(text: &str) -> Vec<Found> {
    accepted(&context::judge(text))
}

/// As [`find`], but the document keeps the work for this crate's stages and for later calls.
pub fn find_in(doc: &Document) -> Vec<Found> {
    accepted(&context::judge_document(doc))
}

fn accepted(judged: &[context::Judged]) -> Vec<Found> {
    judged.iter().filter(|judged| judged.is_variant).map(|judged| judged.found.clone()).collect()
}

/// The variant that the whole of `name` spells, after any reference sequence and colon.
///
/// There is no context, so "T47D" is a variant, and "A123G" is taken for DNA.
pub fn parse(name: &str) -> Option<Variant> {
    let name = name.trim();
    let whole =
        |name: &str| grammar::longest_match(name, 0).filter(|found| found.span.end == name.len());
    let bare = name.split_once(':').map(|(_, bare)| bare.trim_start());
    let Some(found) = whole(name).or_else(|| whole(bare?)) else {
        let bare = bare.unwrap_or(name).replace(['(', ')'], "");
        let mut names = grammar::WHOLE_SEQUENCE_NAMES.into_iter();
        return names.find(|&known| known == bare).map(Variant::Unlocated);
    };
    match found.meaning {
        Meaning::Known(variant) => Some(variant),
        Meaning::Either(nucleotide, _) => Some(Variant::Nucleotide(nucleotide)),
        Meaning::Allele(..) | Meaning::Unplaced => None,
    }
}
