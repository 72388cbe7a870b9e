//! The input and output formats, with their names and file extensions.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use crate::error::UnknownFormat;
use crate::files;

/// A format that can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFormat {
    /// Plain text: one document, whose id is the file's stem.
    Text,
    /// JSON Lines: `id`, `title`, and `text` or `sections`; or what [`OutputFormat::Jsonl`] wrote.
    Jsonl,
    /// PubTator, with its mentions and relations.
    PubTator,
    /// PubMed's XML: baseline, update and efetch files.
    PubMedXml,
    /// CoNLL-U, with its tokens, sentences and parses.
    Conllu,
    /// brat standoff: a `.txt` with an `.ann` beside it.
    Brat,
    /// JATS: full texts from PubMed Central, with their tables.
    Jats,
    /// BioC as XML, with its annotations and relations.
    BiocXml,
    /// BioC as JSON, also as PubTator 3 exports it.
    BiocJson,
    /// MEDLINE's tagged text, which PubMed also saves as `.nbib`.
    Medline,
    /// RIS, from reference managers.
    Ris,
    /// PubMed's export of abstracts as text.
    PubMedText,
    /// A list of papers or a table of data, separated by commas, semicolons or tabs.
    Csv,
    /// An article as PDF. Reading it needs the `pdf` feature.
    Pdf,
    /// A tar archive of files in the other formats.
    Tar,
    /// Ovid's export of MEDLINE, Embase and other databases, with tags or labels.
    Ovid,
    /// Web of Science's plain text export.
    WebOfScience,
    /// The Cochrane Library's plain text export.
    Cochrane,
    /// EndNote's tagged text, `.enw`.
    EndNote,
    /// EndNote's XML export.
    EndNoteXml,
    /// BibTeX and BibLaTeX.
    BibTex,
    /// An `.xlsx`, `.xls` or `.ods` workbook. It needs the `office` feature.
    Spreadsheet,
    /// A Word document. It needs the `office` feature.
    Docx,
    /// An article's saved web page. It needs the `html` feature.
    Html,
    /// A zip archive of files in the other formats. It needs the `office` feature.
    Zip,
}

impl InputFormat {
    /// Every input format.
    pub const ALL: &[Self] = &[
        Self::Text,
        Self::Jsonl,
        Self::PubTator,
        Self::PubMedXml,
        Self::Conllu,
        Self::Brat,
        Self::Jats,
        Self::BiocXml,
        Self::BiocJson,
        Self::Medline,
        Self::Ris,
        Self::PubMedText,
        Self::Csv,
        Self::Pdf,
        Self::Tar,
        Self::Ovid,
        Self::WebOfScience,
        Self::Cochrane,
        Self::EndNote,
        Self::EndNoteXml,
        Self::BibTex,
        Self::Spreadsheet,
        Self::Docx,
        Self::Html,
        Self::Zip,
    ];

    /// Returns the name used on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Jsonl => "jsonl",
            Self::PubTator => "pubtator",
            Self::PubMedXml => "pubmed",
            Self::Conllu => "conllu",
            Self::Brat => "brat",
            Self::Jats => "jats",
            Self::BiocXml => "bioc-xml",
            Self::BiocJson => "bioc-json",
            Self::Medline => "medline",
            Self::Ris => "ris",
            Self::PubMedText => "pubmed-text",
            Self::Csv => "csv",
            Self::Pdf => "pdf",
            Self::Tar => "tar",
            Self::Ovid => "ovid",
            Self::WebOfScience => "wos",
            Self::Cochrane => "cochrane",
            Self::EndNote => "endnote",
            Self::EndNoteXml => "endnote-xml",
            Self::BibTex => "bibtex",
            Self::Spreadsheet => "spreadsheet",
            Self::Docx => "docx",
            Self::Html => "html",
            Self::Zip => "zip",
        }
    }
}

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum OutputFormat {
    /// One line of JSON for each document, with everything that is known about it.
    Jsonl,
    /// PubTator: text, mentions, and non-negated relations. A hedged one has a `Hedged_` type.
    PubTator,
    /// The main findings with their evidence, and a line for each cohort, laid out for a terminal.
    Table,
    /// CoNLL-U: tokens, sentences and parses.
    Conllu,
    /// The content of a brat `.ann` file, which belongs beside a `.txt` with the document's text.
    Brat,
    /// The curator's table as CSV: a row for each variant and cohort.
    Variants,
    /// The curator's table as TSV.
    VariantsTsv,
    /// A row for each relation, separated by tabs.
    Tsv,
    /// BioC as XML: passages, mentions, and the relations that are not negated.
    BiocXml,
    /// BioC as JSON, with the same content as [`Self::BiocXml`].
    BiocJson,
    /// One line of GA4GH Phenopacket v2 JSON for each affected individual.
    Phenopackets,
    /// CSV with a row for each individual and variant.
    Individuals,
    /// Like [`Self::Table`], with a row for every relation.
    FullTable,
}

impl OutputFormat {
    /// Every output format.
    pub const ALL: &[Self] = &[
        Self::Jsonl,
        Self::PubTator,
        Self::Table,
        Self::FullTable,
        Self::Conllu,
        Self::Brat,
        Self::Variants,
        Self::VariantsTsv,
        Self::Tsv,
        Self::BiocXml,
        Self::BiocJson,
        Self::Phenopackets,
        Self::Individuals,
    ];

    /// Returns the name used on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Jsonl => "jsonl",
            Self::PubTator => "pubtator",
            Self::Table => "table",
            Self::FullTable => "full-table",
            Self::Conllu => "conllu",
            Self::Brat => "brat",
            Self::Variants => "variants",
            Self::VariantsTsv => "variants-tsv",
            Self::Phenopackets => "phenopackets",
            Self::Individuals => "individuals",
            Self::Tsv => "tsv",
            Self::BiocXml => "bioc-xml",
            Self::BiocJson => "bioc-json",
        }
    }

    /// Returns the variant of this format for `path`: the variant table is tab-separated in a
    /// `.tsv`.
    #[must_use]
    pub fn for_path(self, path: &Path) -> Self {
        let has_tabs = self == Self::Variants && Self::from_path(path) == Some(Self::Tsv);
        if has_tabs { Self::VariantsTsv } else { self }
    }

    /// Infers the format from the extension of `path`, ignoring a final `.gz`.
    pub fn from_path(path: &Path) -> Option<Self> {
        match files::extension(path).as_str() {
            "json" if files::extension(Path::new(&files::document_id(path))) == "bioc" => {
                Some(Self::BiocJson)
            }
            "jsonl" | "ndjson" | "json" => Some(Self::Jsonl),
            "pubtator" => Some(Self::PubTator),
            "txt" => Some(Self::Table),
            "conllu" => Some(Self::Conllu),
            "ann" => Some(Self::Brat),
            "csv" => Some(Self::Variants),
            "tsv" => Some(Self::Tsv),
            "xml" | "bioc" => Some(Self::BiocXml),
            _ => None,
        }
    }
}

macro_rules! convert_by_name {
    ($($format:ty),*) => {$(
        impl FromStr for $format {
            type Err = UnknownFormat;

            fn from_str(name: &str) -> Result<Self, UnknownFormat> {
                let formats = || Self::ALL.iter().copied();
                formats().find(|format| format.name().eq_ignore_ascii_case(name)).ok_or_else(|| {
                    UnknownFormat { name: name.to_owned(), known: formats().map(Self::name).collect() }
                })
            }
        }

        impl fmt::Display for $format {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(self.name())
            }
        }
    )*};
}

convert_by_name!(InputFormat, OutputFormat);
