//! Relates each variant in a table to the gene, protein change, disease, patient and count in its
//! row, or else in its column's header, the subheading above it or the caption.
//!
//! [`Tables`] is three stages. As a [`Recognizer`] it adds the mentions that only a column's header
//! identifies. As a [`Normalizer`], after the linker, it resolves the variant in each cell. As a
//! [`RelationExtractor`] it relates the cells of a row.
//!
//! ```
//! use genolit_cohort::tables::Tables;
//! use genolit_core::{Recognizer, RelationExtractor, Tokenizer};
//! use genolit_formats::{ReadOptions, Reader};
//!
//! let xml = "<article><body><table><tr><th>Gene</th><th>Change</th></tr>\
//!            <tr><td>MLH1</td><td>c.350C>T</td></tr></table></body></article>";
//! let mut doc = Reader::new("1", xml.as_bytes(), ReadOptions::default())?.next().unwrap()?;
//! doc.set_segmentation(genolit_tokenize::BiomedicalTokenizer.segment(&doc))?;
//! let mut mentions = Vec::new();
//! genolit_variant::VariantRecognizer.recognize(&doc, &mut mentions);
//! Tables.recognize(&doc, &mut mentions);
//! doc.set_mentions(mentions)?;
//!
//! let relation = &Tables.extract(&doc)[0];
//! assert_eq!((&*relation.subject.name, &*relation.object.name), ("MLH1", "c.350C>T"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Design
//!
//! - In a table the layout says what a sentence's syntax would, so there are rules and no model.
//! - The linker takes a variant's gene from the text near it, which in a table is often another
//!   row. So its choices for cells are made again here, and a variant gets no gene in doubt.
//! - Rows are read in one pass with the cells that span them, so time is linear in the cells.

mod columns;
mod disease_filter;
mod grid;
mod notation;
pub(crate) mod orientation;
mod recognition;
mod relations;
mod resolution;
mod row;
mod variant_groups;

use genolit_core::{Document, Mention, Normalizer, Recognizer, Relation, RelationExtractor};

/// The stages that read tables. They do nothing to a document without cells.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tables;

impl Recognizer for Tables {
    fn recognize(&self, doc: &Document, mentions: &mut Vec<Mention>) {
        recognition::recognize_cells(doc, mentions);
    }
}

impl Normalizer for Tables {
    fn normalize(&self, doc: &Document, mentions: &mut [Mention]) {
        resolution::resolve_variants(doc, mentions);
    }
}

impl RelationExtractor for Tables {
    fn extract(&self, doc: &Document) -> Vec<Relation> {
        relations::extract_relations(doc)
    }
}
