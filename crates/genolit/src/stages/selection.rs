//! Which results a pipeline is asked for.

use std::str::FromStr;

use genolit_formats::{OutputFormat, WriterFormat};

use crate::Error;

/// A group of standard stages, named after its result. Selecting one also runs the stages that it
/// needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum StageGroup {
    /// Tokens, sentences and abbreviations, which every selection has.
    Tokens,
    /// The section role of each sentence.
    Sections,
    /// Mentions of genes, variants, diseases, phenotypes, chemicals, species and cell lines.
    Mentions,
    /// Their database ids.
    Links,
    /// A dependency parse of every sentence.
    Parses,
    /// Relations, with the mentions of cohorts and the details of variants.
    Relations,
    /// Patients and their relatives.
    Individuals,
    /// The ranking of the document's genes.
    KeyGenes,
}

impl StageGroup {
    /// Every group.
    pub const ALL: &[Self] = &[
        Self::Tokens,
        Self::Sections,
        Self::Mentions,
        Self::Links,
        Self::Parses,
        Self::Relations,
        Self::Individuals,
        Self::KeyGenes,
    ];

    /// Returns its name on a command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Tokens => "tokens",
            Self::Sections => "sections",
            Self::Mentions => "mentions",
            Self::Links => "links",
            Self::Parses => "parses",
            Self::Relations => "relations",
            Self::Individuals => "individuals",
            Self::KeyGenes => "key-genes",
        }
    }

    /// Returns the groups whose results `format` can hold.
    pub const fn list_for_format(format: WriterFormat) -> &'static [Self] {
        use OutputFormat::{Conllu, Individuals, Jsonl, Phenopackets, Variants, VariantsTsv};
        match format {
            WriterFormat::Text(Jsonl) => &[Self::Relations, Self::Individuals, Self::KeyGenes],
            WriterFormat::Text(Conllu) => &[Self::Parses],
            WriterFormat::Text(Individuals | Phenopackets) => &[Self::Individuals],
            WriterFormat::Text(Variants | VariantsTsv) => &[Self::Individuals, Self::Relations],
            _ => &[Self::Relations],
        }
    }
}

impl FromStr for StageGroup {
    type Err = Error;

    /// Parses a [name](Self::name).
    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|group| group.name() == name).ok_or(Error::Setting(
            "the stages are tokens, sections, mentions, links, parses, relations, individuals and key-genes",
        ))
    }
}
