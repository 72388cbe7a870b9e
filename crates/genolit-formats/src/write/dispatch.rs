//! Dispatches from an [`OutputFormat`] to its writer.

use genolit_core::Document;

use super::omissions::{Omission, Omissions, has_variant_argument};
use super::spreadsheet::Dialect;
use super::{bioc, brat, conllu, individuals, jsonl, phenopackets, pubtator, table, tsv, variants};
use crate::format::OutputFormat;

impl OutputFormat {
    /// Returns the text before the first document. Empty for most formats.
    pub fn header(self) -> &'static str {
        match self {
            Self::Table | Self::FullTable => table::get_header(),
            Self::Variants => variants::get_header(Dialect::Csv),
            Self::VariantsTsv => variants::get_header(Dialect::Tsv),
            Self::Individuals => individuals::get_header(),
            Self::Tsv => tsv::get_header(),
            Self::BiocXml => bioc::XML_HEADER,
            Self::BiocJson => bioc::JSON_HEADER,
            _ => "",
        }
    }

    /// Returns the text between two documents. Empty for most formats.
    pub fn separator(self) -> &'static str {
        if self == Self::BiocJson { ",\n" } else { "" }
    }

    /// Returns the text after the last document. Empty for most formats.
    pub fn footer(self) -> &'static str {
        match self {
            Self::BiocXml => bioc::XML_FOOTER,
            Self::BiocJson => bioc::JSON_FOOTER,
            _ => "",
        }
    }

    /// Returns the text between the header and the footer of a file without documents. It is empty
    /// except in BioC XML, whose DTD requires a document; the reader skips that placeholder.
    pub fn empty_body(self) -> &'static str {
        if self == Self::BiocXml { bioc::XML_PLACEHOLDER } else { "" }
    }

    /// Returns whether `document` is a deletion and the format has no representation for one.
    /// [`Self::write`] then appends nothing.
    pub fn skips(self, document: &Document) -> bool {
        document.is_deleted() && !matches!(self, Self::Jsonl | Self::BiocXml | Self::BiocJson)
    }

    /// Counts the data of `document` that [`Self::write`] omits.
    ///
    /// The tabular formats are views of relations or variants. For them, only omitted relations
    /// are counted, and no fields that the view has no column for.
    pub fn find_omissions(self, document: &Document) -> Omissions {
        use Omission::*;
        if self.skips(document) {
            return Omissions::find(document, &[Deletion], |_, _| true);
        }
        #[rustfmt::skip]
        let categories: &[Omission] = match self {
            Self::Jsonl => &[BratAnnotation],
            Self::BiocXml | Self::BiocJson => {
                &[Individual, NegatedRelation, RejectedRelation, BratAnnotation, KeyGene, Explanation]
            }
            Self::PubTator => &[
                Retraction, NegatedRelation, RejectedRelation, MentionNegation, Statistics,
                VariantDetails, PaperId, LocalIdType, Version, DiscontinuousSpan, EquivalentId,
                BratAnnotation, Score, KeyGene, Explanation, Attribution, Mechanism, Individual,
            ],
            Self::Brat => &[
                Retraction, NegatedRelation, RejectedRelation, Statistics, VariantDetails, Novelty,
                PaperId, LocalIdType, Version, EquivalentId, Score, KeyGene, Explanation,
                Attribution, Mechanism, Individual,
            ],
            Self::Conllu => &[
                UnsegmentedDocument, Mention, Relation, Individual, RejectedRelation, BratAnnotation,
                KeyGene,
            ],
            Self::Phenopackets => &[Retraction],
            Self::Individuals => &[],
            Self::Table | Self::FullTable | Self::Tsv => &[RejectedRelation],
            Self::Variants | Self::VariantsTsv => {
                let categories = [NegatedRelation, HedgedRelation, RejectedRelation];
                return Omissions::find(document, &categories, has_variant_argument);
            }
        };
        let mut omissions = Omissions::find(document, categories, |_, _| true);
        if self == Self::Brat {
            omissions.subtract(NegatedRelation, brat::count_kept_negations(document));
        }
        omissions
    }

    /// Passes a complete file to `write` in chunks: the header, the serialized `documents` with
    /// their separators, and the footer.
    pub fn frame<E>(
        self,
        documents: impl IntoIterator<Item = Vec<u8>>,
        mut write: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        write(self.header().as_bytes())?;
        let mut documents = documents.into_iter().peekable();
        if documents.peek().is_none() {
            write(self.empty_body().as_bytes())?;
        }
        for (index, document) in documents.enumerate() {
            write(if index == 0 { b"" } else { self.separator().as_bytes() })?;
            write(&document)?;
        }
        write(self.footer().as_bytes())
    }

    /// Appends one document to `out`, as UTF-8.
    pub fn write(self, document: &Document, out: &mut Vec<u8>) {
        if self.skips(document) {
            return;
        }
        let result = match self {
            Self::Jsonl => jsonl::write_document(document, out),
            Self::Table => table::write_summary(document, out),
            Self::FullTable => table::write_all_relations(document, out),
            Self::Brat => brat::write_document(document, out),
            Self::PubTator => pubtator::write_document(document, out),
            Self::Conllu => conllu::write_document(document, out),
            Self::Variants => variants::write_document(Dialect::Csv, document, out),
            Self::VariantsTsv => variants::write_document(Dialect::Tsv, document, out),
            Self::Phenopackets => phenopackets::write_document(document, out),
            Self::Individuals => individuals::write_document(document, out),
            Self::Tsv => tsv::write_document(document, out),
            Self::BiocXml => bioc::write_xml(document, out),
            Self::BiocJson => bioc::write_json(document, out),
        };
        result.expect("writing to memory cannot fail");
    }
}
