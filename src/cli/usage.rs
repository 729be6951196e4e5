//! Reading the command line. An option that would not be obeyed is an error.

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, CommandFactory, Error, FromArgMatches, ValueEnum};

use super::options::InputFile;
use super::{Cli, ErrorCode, Failure, Globals, OutputFormat, Status, print, tell};

pub(crate) fn parse() -> Result<Cli, Error> {
    let mut root = Cli::command();
    let matches = root.try_get_matches_from_mut(std::env::args_os())?;
    let mut cli = Cli::from_arg_matches(&matches)?;
    let (mut command, mut matches, mut names) = (&root, &matches, Vec::new());
    while let Some((name, inner_matches)) = matches.subcommand()
        && let Some(inner) = command.find_subcommand(name)
    {
        if let Some(stray) = given_to(command, matches).find(|given| !given.is_global_set()) {
            return Err(misplaced(stray, inner));
        }
        names.push(name);
        (command, matches) = (inner, inner_matches);
    }
    if InputFile::is_repeated(matches) {
        return Err(command.clone().error(ErrorKind::ArgumentConflict, "'-f' and '--file' both name a file"));
    }
    let subcommand = names.join(" ");
    // The hook answers as its host expects, and a host would take a usage error for a block.
    if !matches!(&*subcommand, "" | "hook") {
        let format = settle_format(&cli.globals, InputFile::format(matches), &subcommand);
        cli.globals.format = format.map_err(|why| command.clone().error(ErrorKind::InvalidValue, why))?;
    }
    Ok(cli)
}

fn given_to<'a>(command: &'a Command, matches: &ArgMatches) -> impl Iterator<Item = &'a Arg> {
    let is_given = |id: &str| matches.value_source(id) == Some(ValueSource::CommandLine);
    let is_known = |id: &str| matches.try_contains_id(id).is_ok();
    command.get_arguments().filter(move |argument| {
        let id = argument.get_id().as_str();
        is_known(id) && is_given(id)
    })
}

fn misplaced(stray: &Arg, subcommand: &Command) -> Error {
    let name = subcommand.get_name();
    let message = if subcommand.get_arguments().any(|own| own.get_id() == stray.get_id()) {
        format!("'{stray}' must come after '{name}'")
    } else {
        format!("'{name}' does not take '{stray}'")
    };
    subcommand.clone().error(ErrorKind::ArgumentConflict, message)
}

/// A format that only `DCG_FORMAT` asks for is a preference, which a subcommand may pass over.
fn settle_format(
    globals: &Globals,
    short: Option<OutputFormat>,
    subcommand: &str,
) -> Result<Option<OutputFormat>, String> {
    match short.or(globals.format).or(globals.json.then_some(OutputFormat::Json)) {
        Some(format) if globals.json && !format.is_json() => {
            Err(format!("'--json' cannot be used with '--format {}'", format.name()))
        }
        Some(format) if !format.suits(subcommand) => {
            let suitable = OutputFormat::value_variants().iter().filter(|it| it.suits(subcommand)).map(|it| it.name());
            let suitable = suitable.collect::<Vec<_>>().join(", ");
            Err(format!("'{subcommand}' cannot print {}; it prints {suitable}", format.name()))
        }
        Some(format) => Ok(Some(format)),
        None => {
            let preferred = OutputFormat::from_str(std::env::var("DCG_FORMAT").unwrap_or_default().trim(), true);
            Ok(preferred.ok().filter(|format| format.suits(subcommand)))
        }
    }
}

/// Prints help, the version or a usage error.
pub(crate) fn report(error: &Error) -> ExitCode {
    let robot = std::env::args_os().any(|argument| argument == "--robot");
    let globals = Globals { robot, ..Globals::default() }.with_environment();
    let text = if globals.robot { error.to_string() } else { error.render().ansi().to_string() };
    if !error.use_stderr() {
        return print(text.trim_end()).map_or_else(|unwritten| unwritten.conclude(false), |()| ExitCode::SUCCESS);
    }
    let text = format!("{}{}", text.trim_end(), quoting_tip().unwrap_or_default());
    if globals.robot {
        return Failure::new(ErrorCode::Unusable, text).conclude(true);
    }
    tell(text);
    Status::Unusable.exit(&globals)
}

/// A subcommand that takes a command got only its first word.
fn quoting_tip() -> Option<String> {
    let matches = Cli::command().ignore_errors(true).try_get_matches().ok()?;
    let innermost = std::iter::successors(Some(&matches), |matches| Some(matches.subcommand()?.1)).last()?;
    let first = innermost.try_get_one::<String>("command").ok()??;
    let is_followed = std::env::args_os().skip_while(|argument| argument != first.as_str()).nth(1).is_some();
    (is_followed && !first.contains(char::is_whitespace))
        .then(|| format!("\n\nIf these words are one command, quote the command: '{first} …'"))
}
