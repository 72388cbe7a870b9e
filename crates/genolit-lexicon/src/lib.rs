//! Vocabularies compiled to an index that loads without copying.
//!
//! [`read_vocabulary`] reads NCBI gene_info, OBO, CTD and plain tables into [`Record`]s, and
//! [`Lexicon::compile`] turns those into a [`Lexicon`], which is stored as any
//! [`Model`](genolit_core::Model) is. It answers three questions: what a name may mean
//! ([`lookup`](Lexicon::lookup)), which names resemble it ([`neighbours`](Lexicon::neighbours)),
//! and where a sentence has names ([`scan`](Lexicon::scan)).
//!
//! ```
//! use genolit_lexicon::{Lexicon, read_vocabulary};
//!
//! let table = "NCBIGene:7040\tTGFB1\tTGF-beta 1\nMONDO:0005835\tLynch syndrome\n";
//! let lexicon = Lexicon::compile(read_vocabulary(table, None)?.items)?;
//!
//! assert_eq!(lexicon.lookup("TGFβ-1")[0].entry.name(), "TGFB1");
//! # Ok::<(), genolit_lexicon::Error>(())
//! ```
//!
//! # Design
//!
//! Names are stored by their [`Key`], which has no spaces, so a run of tokens can be walked through
//! the finite-state transducer one token at a time however it was split. The transducer is the only
//! copy of the synonyms: its values ascend with its keys, so a key can be spelled out again from
//! its value. Everything else is a flat array that is read where it lies, with every access
//! checked, so loading costs one checksum and a forged file can give wrong answers but no panic.

mod automaton;
mod class;
mod compile;
mod entry;
mod error;
mod id_cache;
mod key;
mod lexicon;
mod record;
mod scan;
mod similar;
mod source;
mod volume;

pub use class::{Class, Classes, Match};
pub use entry::{Entry, EntryRef, Hit};
pub use error::Error;
pub use key::{Case, Key, singular};
pub use lexicon::Lexicon;
pub use record::{Record, Role};
pub use source::{
    BadLine, Parsed, Scope, Synonym, Term, read_famplex, read_mesh, read_obo, read_vocabulary,
};
