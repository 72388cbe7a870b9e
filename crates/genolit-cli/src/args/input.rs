//! The options that name a command's documents.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use genolit::formats::{Encoding, InputFormat, ReadOptions};
use genolit::{Document, MultiReader};

use crate::console::{Console, UsageError};
use crate::input::{Documents, has_content};

#[derive(clap::Args)]
pub struct InputArgs {
    /// Files or directories to read, gzipped or not; `-` or nothing reads standard input
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// The input's format [default: detected from the content]
    #[arg(long, value_name = "FORMAT")]
    #[arg(value_parser = PossibleValuesParser::new(InputFormat::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse::<InputFormat>()))]
    from: Option<InputFormat>,
    /// The encoding of text files, such as windows-1252 for Excel's CSV [default: UTF-8]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
}

impl InputArgs {
    /// Returns the given paths, or else standard input unless that is a terminal.
    pub fn get_paths(&self) -> Result<Vec<PathBuf>> {
        if !self.paths.is_empty() {
            return Ok(self.paths.clone());
        }
        let message = "name a file or directory to read, or pipe a text in";
        ensure!(!io::stdin().is_terminal(), UsageError(message.to_owned()));
        Ok(vec![MultiReader::STANDARD_INPUT.into()])
    }

    pub fn get_read_options(&self, annotations: bool) -> ReadOptions {
        ReadOptions { format: self.from, annotations, encoding: self.encoding }
    }

    /// Returns a reader of the documents and deletions, which reads their annotations if
    /// `annotations` is set.
    pub fn create_reader(&self, annotations: bool) -> Result<MultiReader> {
        Ok(MultiReader::new(self.get_paths()?).with_options(self.get_read_options(annotations)))
    }

    /// Reads all documents with their annotations. At least one must have text.
    pub fn read_corpus(&self, console: &Console) -> Result<Vec<Document>> {
        let options = self.get_read_options(true);
        let documents: Vec<_> = Documents::new(&self.get_paths()?, options, console).collect();
        ensure!(documents.iter().any(has_content), "the input holds no document with text");
        Ok(documents)
    }
}
