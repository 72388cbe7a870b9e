//! Keeps a command from overwriting its own inputs or a read-only file.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::{ArgMatches, Command};
use genolit::{Models, MultiReader, check_writable, formats};

use crate::console::UsageError;

/// The clap id of every command's `-o` option.
const OUTPUT_ID: &str = "output";

/// Fails if `-o` names a read-only file, an index that the command would replace, or a file that
/// any other argument makes the command read.
///
/// The paths come from clap's `matches`, so that a new option is covered without a change here.
pub fn check_output_path(command: &Command, matches: &ArgMatches) -> Result<()> {
    if let Some((name, matches)) = matches.subcommand() {
        let subcommand = command.find_subcommand(name).expect("clap has matched the name");
        return check_output_path(subcommand, matches);
    }
    let Ok(Some(output)) = matches.try_get_one::<PathBuf>(OUTPUT_ID) else { return Ok(()) };
    let Some(resolved_output) = output.canonicalize().ok().filter(|_| output != "-") else {
        return Ok(());
    };
    // Only `train` replaces files in an output directory without checking their content.
    let is_model_in_output = |path: &Path| {
        path.parent() == Some(&resolved_output) && formats::extension(path) == "model"
    };
    let is_overwritten = |path: &&PathBuf| {
        path.canonicalize().is_ok_and(|path| {
            path.is_file() && path == resolved_output || is_model_in_output(&path)
        })
    };
    for argument in command.get_arguments().filter(|argument| argument.get_id() != OUTPUT_ID) {
        let Ok(values) = matches.try_get_many::<PathBuf>(argument.get_id().as_str()) else {
            continue;
        };
        let mut paths: Vec<PathBuf> = values.into_iter().flatten().cloned().collect();
        if resolved_output.is_file() && argument.is_positional() {
            paths = list_input_files(&paths);
        } else if resolved_output.is_file() {
            paths = paths.iter().flat_map(|path| list_option_files(path)).collect();
        }
        if let Some(path) = paths.iter().find(is_overwritten) {
            let role =
                argument.get_long().map_or("an input".into(), |name| format!("read by --{name}"));
            let path = if resolved_output.is_file() { output } else { path };
            bail!(UsageError(format!("{} is also {role}; name another output", path.display())));
        }
    }
    if command.get_name() != "index" && genolit::index::is_index_file(output) {
        bail!(UsageError(format!(
            "{} is an index or another database; name another output",
            output.display()
        )));
    }
    check_writable(output)
        .map_err(|error| UsageError(format!("cannot write {}: {error}", output.display())).into())
}

/// Returns every file that reading the documents at `paths` opens.
fn list_input_files(paths: &[PathBuf]) -> Vec<PathBuf> {
    let mut files: Vec<_> = formats::list_input_files(paths).0;
    let companions: Vec<_> = files.iter().filter_map(|path| formats::companion(path)).collect();
    files.extend(companions);
    // The shell may have opened the file, as in `-o a.csv < a.csv`.
    if paths.is_empty() || paths.iter().any(|path| path == MultiReader::STANDARD_INPUT) {
        files.push("/dev/stdin".into());
    }
    files
}

/// Returns the files that an option's value stands for: itself, or the models in a directory.
fn list_option_files(path: &Path) -> Vec<PathBuf> {
    match Models::default().with_folder(path) {
        Ok(models) => models.names().map(|name| path.join(name)).collect(),
        Err(_) => vec![path.to_owned()],
    }
}
