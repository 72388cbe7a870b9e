//! The output options of `rank` and `search`.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use genolit::WriterFormat;
use genolit::formats::{OutputFormat, check_output_name};

use crate::console::{Console, UsageError};
use crate::output::{classify_error, get_file_path};

/// The default of `--top` for the table format.
const DEFAULT_TABLE_ROW_COUNT: usize = 20;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum ListingFormat {
    /// For reading
    Table,
    /// For spreadsheets, with the best evidence
    Tsv,
    /// One JSON object for each row
    Jsonl,
}

#[derive(clap::Args)]
pub struct ListingArgs {
    /// The output's format [default: by the extension of -o, else a table on a terminal and jsonl in a pipe]
    #[arg(long, value_name = "FORMAT")]
    to: Option<ListingFormat>,
    /// The file to write, gzipped if it ends in .gz [default: standard output]
    #[arg(short, long, value_name = "PATH")]
    pub output: Option<PathBuf>,
    /// Show only the best N [default: 20 in a table, else all]
    #[arg(long, value_name = "N")]
    top: Option<NonZeroUsize>,
}

impl ListingArgs {
    /// `subject` names the output in the error message, as in "a ranking".
    pub fn select_format(&self, subject: &str) -> Result<ListingFormat> {
        let implied = match get_file_path(self.output.as_deref()) {
            Some(path) => {
                check_output_name(path).map_err(classify_error)?;
                match WriterFormat::from_path(path) {
                    Some(WriterFormat::Text(OutputFormat::Tsv)) => Some(ListingFormat::Tsv),
                    Some(WriterFormat::Text(OutputFormat::Table)) => Some(ListingFormat::Table),
                    Some(WriterFormat::Text(OutputFormat::Jsonl)) | None => {
                        Some(ListingFormat::Jsonl)
                    }
                    Some(_) => None,
                }
            }
            None if io::stdout().is_terminal() => Some(ListingFormat::Table),
            None => Some(ListingFormat::Jsonl),
        };
        let message = format!("{subject} is written as .tsv, .txt or .jsonl");
        self.to.or(implied).ok_or_else(|| UsageError(message).into())
    }

    /// Returns how many of `row_count` rows are shown, and tells the user if that is not all.
    pub fn limit_rows(&self, row_count: usize, format: ListingFormat, console: &Console) -> usize {
        let default = (format == ListingFormat::Table).then_some(DEFAULT_TABLE_ROW_COUNT);
        let top = self.top.map(NonZeroUsize::get).or(default).filter(|&top| top < row_count);
        if let Some(top) = top {
            console.info(format_args!("showing the best {top} of {row_count}; --top shows more"));
        }
        top.unwrap_or(row_count)
    }
}

/// Wraps each of `notes` as an indented paragraph under a row of a table.
pub fn format_notes(notes: impl IntoIterator<Item = String>) -> String {
    const LINE_WIDTH: usize = 110;
    const INDENT: &str = "        ";
    let options =
        textwrap::Options::new(LINE_WIDTH).initial_indent(&INDENT[2..]).subsequent_indent(INDENT);
    let wrap_note =
        |note: String| textwrap::fill(&genolit::formats::sanitize_text(&note), &options) + "\n";
    notes.into_iter().map(wrap_note).collect()
}
