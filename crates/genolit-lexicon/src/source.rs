//! Readers of vocabularies. Each takes decoded text, with any line endings.

mod famplex;
mod mesh;
mod obo;
mod rows;
mod table;

use std::fmt;

pub use famplex::read_famplex;
use genolit_core::Kind;
pub use mesh::read_mesh;
pub use obo::{Scope, Synonym, Term, read_obo};

use crate::{Error, Record};

/// What a reader found, and the lines that it had to skip.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parsed<T> {
    /// The sound items, in file order.
    pub items: Vec<T>,
    /// The other lines.
    pub bad_lines: Vec<BadLine>,
}

impl<T> Default for Parsed<T> {
    fn default() -> Self {
        Self { items: Vec::new(), bad_lines: Vec::new() }
    }
}

impl<T> Parsed<T> {
    fn skip(&mut self, line: usize, reason: impl Into<String>) {
        self.bad_lines.push(BadLine { line, reason: reason.into() });
    }
}

/// A line that a reader skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadLine {
    /// Its number, from 1.
    pub line: usize,
    /// What is wrong with it.
    pub reason: String,
}

impl fmt::Display for BadLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.reason)
    }
}

/// Reads NCBI gene_info, OBO, a CTD vocabulary or a plain table, told apart by content.
///
/// A plain table has an id, a name and then synonyms on each line, between tabs, commas or
/// semicolons. Title rows may stand above a header. With a
/// header, its columns are `id`, `name` and any of `synonyms`, `type`, `taxon`, `description`,
/// `chromosome`, `map_location`, `papers`, `xrefs` and `parents`, in any order.
///
/// The entries are of `kind` if that is given, and else of the kind that the file or a well-known
/// id prefix implies.
pub fn read_vocabulary(text: &str, kind: Option<Kind>) -> Result<Parsed<Record>, Error> {
    let parsed = if lines(text).any(|(_, line)| line.trim() == "[Term]") {
        let Parsed { items, bad_lines } = read_obo(text);
        let mut terms = items.into_iter().filter(|term| !term.is_obsolete).peekable();
        let first_id = &terms.peek().ok_or(Error::NoEntries)?.id;
        let usual = kind.map_or_else(|| kind_of_id(first_id), Ok)?;
        let kind_of = |term: &Term| kind.or(kind_of_id(&term.id).ok()).unwrap_or(usual);
        Parsed { items: terms.map(|term| term.to_record(kind_of(&term))).collect(), bad_lines }
    } else {
        table::read(text, kind)?
    };
    if parsed.items.is_empty() { Err(Error::NoEntries) } else { Ok(parsed) }
}

fn kind_of_id(id: &str) -> Result<Kind, Error> {
    let prefix = id.split([':', '_']).next().unwrap_or_default();
    Ok(match prefix.to_ascii_uppercase().as_str() {
        "NCBIGENE" | "HGNC" | "MGI" | "RGD" | "ZFIN" | "SGD" => Kind::Gene,
        "FPLX" => Kind::GeneFamily,
        "MONDO" | "DOID" | "OMIM" | "MIM" | "ORPHA" | "ORPHANET" => Kind::Disease,
        "HP" | "MP" => Kind::Phenotype,
        "CHEBI" | "DRUGBANK" => Kind::Chemical,
        "NCBITAXON" => Kind::Species,
        "CVCL" | "CELLOSAURUS" | "CLO" => Kind::CellLine,
        _ => return Err(Error::UnknownKind { id: id.to_owned() }),
    })
}

/// What a decoder leaves of bytes that it cannot read. A name with one would never match.
const UNDECODED: char = char::REPLACEMENT_CHARACTER;
const NOT_UTF8: &str = "it is not UTF-8: save the file as UTF-8";

/// The lines that are not blank, with their numbers and without a byte-order mark.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let all = text.lines().flat_map(|line| line.split('\r'));
    (1..)
        .zip(all.map(|line| line.trim_start_matches('\u{feff}')))
        .filter(|(_, line)| !line.trim().is_empty())
}
