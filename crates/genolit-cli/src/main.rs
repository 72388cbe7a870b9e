//! The `genolit` command.

#[cfg(target_os = "linux")]
mod allocator;
mod args;
mod bulk;
mod commands;
mod console;
mod fetch;
mod input;
mod output;
mod overwrite;
mod papers;
#[cfg(unix)]
mod signals;

use std::io;
use std::num::NonZeroUsize;
use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::commands::{
    agree, completions, convert, evaluate, extract, index, lexicon, merge, rank, report, search,
    train,
};
use crate::console::{Console, UsageError, escape_controls};

/// This is faster than the system allocator, and builds without `make`.
#[cfg(not(target_os = "linux"))]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const EXAMPLES: &str = "\
Examples:
  genolit extract pubmed.xml.gz                  show the relations in a PubMed file
  genolit extract papers/ -o results.jsonl       save everything that is found
  genolit report results.jsonl -o report.html    explore and review it in a browser
  genolit index results.jsonl -o papers.db       index it,
  genolit search papers.db --variant rs1801133   and find a variant in any spelling
  genolit train mentions corpus/ -o models       learn your own annotations
  genolit extract --models models paper.txt      and use them

Exit status: 0 all done, 1 some input failed (the rest is written), 2 invalid arguments.";

/// Reads biomedical papers and reports which genes and variants are tied to which diseases.
#[derive(Parser)]
#[command(name = "genolit", version, after_help = EXAMPLES)]
struct Args {
    #[command(subcommand)]
    command: Command,
    /// How many threads to work on [default: all cores]
    #[arg(long, global = true, value_name = "N", display_order = 100)]
    threads: Option<NonZeroUsize>,
}

#[derive(Subcommand)]
enum Command {
    /// Find mentions and relations in papers
    Extract(extract::Args),
    /// Store papers or saved results in an index, to search, rank and report on
    Index(index::Args),
    /// Find papers in an index by variant, gene, disease, phenotype or text
    Search(search::Args),
    /// Rank a disease's genes, or a gene's diseases, across papers
    Rank(rank::Args),
    /// Write a web page in which to explore and review the findings
    Report(report::Args),
    /// Download PubMed records
    Fetch(commands::fetch::Args),
    /// Write documents and their annotations in another format
    Convert(convert::Args),
    /// Learn a model from annotated documents
    #[command(subcommand)]
    Train(train::Stage),
    /// Score the models against annotated documents
    Evaluate(evaluate::Args),
    /// Compare two annotators' work
    Agree(agree::Args),
    /// Merge two annotators' work
    Merge(merge::Args),
    /// Compile a vocabulary, or look a name up
    Lexicon(lexicon::Args),
    /// Print the script that lets a shell complete commands and options
    Completions(completions::Args),
}

/// Parses the command line, or exits with clap's message.
fn parse_arguments() -> ArgMatches {
    Args::command().try_get_matches().unwrap_or_else(|error| {
        // The message quotes the invalid argument, which may be a file name from a glob.
        let escaped = std::env::args_os().map(|word| escape_controls(&word.to_string_lossy()));
        Args::command().try_get_matches_from(escaped).err().unwrap_or(error).exit()
    })
}

fn run(matches: &ArgMatches, console: &Console) -> Result<()> {
    let args = Args::from_arg_matches(matches)?;
    overwrite::check_output_path(&Args::command(), matches)?;
    #[cfg(unix)]
    signals::install_handler()?;
    let thread_count = args.threads.map_or(0, NonZeroUsize::get);
    // This thread reads and writes the documents, so it counts as one of `--threads`.
    rayon::ThreadPoolBuilder::new()
        .num_threads(thread_count)
        .use_current_thread()
        .build_global()?;
    match args.command {
        Command::Extract(args) => extract::run(args, console),
        Command::Index(args) => index::run(args, console),
        Command::Search(args) => search::run(args, console),
        Command::Rank(args) => rank::run(args, console),
        Command::Report(args) => report::run(args, console),
        Command::Fetch(args) => commands::fetch::run(args, console),
        Command::Convert(args) => convert::run(args, console),
        Command::Train(stage) => train::run(stage, console),
        Command::Evaluate(args) => evaluate::run(args, console),
        Command::Agree(args) => agree::run(args, console),
        Command::Merge(args) => merge::run(args, console),
        Command::Lexicon(args) => lexicon::run(args, console),
        Command::Completions(args) => completions::run(args, Args::command()),
    }
}

/// Whether the process that reads standard output has exited, as `head` does.
fn is_broken_pipe(error: &anyhow::Error) -> bool {
    let mut io_errors = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    io_errors.any(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn main() -> ExitCode {
    let console = Console::default();
    if let Err(error) = run(&parse_arguments(), &console)
        && !is_broken_pipe(&error)
    {
        console.error(format_args!("{error:#}"));
        if error.is::<UsageError>()
            || matches!(error.downcast_ref(), Some(genolit::Error::Setting(_)))
            || error.downcast_ref().is_some_and(genolit::index::ResolveError::is_usage_error)
            || error.downcast_ref().is_some_and(genolit::training::TrainingError::is_usage_error)
        {
            return ExitCode::from(2);
        }
    }
    ExitCode::from(u8::from(console.has_errors()))
}
