//! `--file`, in the subcommands where `-f` has always meant it.

use std::path::{Path, PathBuf};

use clap::{ArgMatches, Args, ValueEnum};

use super::OutputFormat;

const EITHER: &str = "file_or_format";

// Only a deferred subcommand has the global `--format` in time to take `-f` from it.
#[derive(Args)]
#[group(skip)]
#[command(mut_arg("format", |format| format.short(None)))]
pub(crate) struct InputFile {
    /// Read this file
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// The same as --file, or as --format if it names a format and no file
    #[arg(short = 'f', id = EITHER, value_name = "FILE|FORMAT")]
    either: Option<PathBuf>,
}

impl InputFile {
    pub(crate) fn path(&self) -> Option<&Path> {
        self.file.as_deref().or(self.either.as_deref().filter(|word| format_named(word).is_none()))
    }

    /// Whether `-f` and `--file` each name a file.
    pub(crate) fn is_repeated(matches: &ArgMatches) -> bool {
        let given = |id: &str| matches.try_get_one::<PathBuf>(id).ok().flatten();
        given(EITHER).is_some_and(|word| format_named(word).is_none()) && given("file").is_some()
    }

    /// The format that `-f` gave, if these are the matches of such a subcommand.
    pub(crate) fn format(matches: &ArgMatches) -> Option<OutputFormat> {
        format_named(matches.try_get_one::<PathBuf>(EITHER).ok()??)
    }
}

fn format_named(word: &Path) -> Option<OutputFormat> {
    OutputFormat::from_str(word.to_str()?, true).ok().filter(|_| !word.is_file())
}
