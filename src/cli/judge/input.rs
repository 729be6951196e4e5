//! The command to judge, and the settings to judge it by.

use std::io::{self, Read};
use std::path::PathBuf;

use clap::ValueEnum;

use crate::cli::{ErrorCode, Failure, Globals, warn};
use crate::config::{self, Context, MAX_HOOK_INPUT_BYTES, Problem, ProblemKind, Settings};
use crate::hosts;
use crate::model::text::decode;
use crate::model::{Language, Request};

#[derive(clap::Args)]
pub(crate) struct Input {
    /// The command, as one argument
    #[arg(required_unless_present = "stdin", conflicts_with = "stdin")]
    command: Option<String>,
    /// Read the command from standard input
    #[arg(long)]
    stdin: bool,
    /// Judge a call to this tool, such as mcp__db__query; the command is then its arguments, as JSON
    #[arg(long, value_name = "NAME", conflicts_with = "dialect")]
    tool: Option<String>,
    /// The shell that the command is written for
    #[arg(long, default_value = "posix", ignore_case = true)]
    dialect: Dialect,
    /// Use this config file in place of every other
    #[arg(short, long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Turn on these packs too
    #[arg(long, value_name = "PACKS", value_delimiter = ',')]
    with_packs: Vec<String>,
    /// Read embedded code, even if the config says not to
    #[arg(long, overrides_with = "no_heredoc_scan")]
    heredoc_scan: bool,
    /// Do not read embedded code
    #[arg(long)]
    no_heredoc_scan: bool,
    /// Read embedded code only in these languages
    #[arg(long, value_name = "LANGUAGES", value_delimiter = ',')]
    heredoc_languages: Option<Vec<String>>,
    /// Accepted for the original dcg's scripts; counted work bounds the analysis instead
    #[arg(long, value_name = "MS", hide = true)]
    heredoc_timeout: Option<u64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Dialect {
    #[value(alias = "bash", alias = "sh")]
    Posix,
    Zsh,
    #[value(alias = "powershell", alias = "pwsh")]
    Ps,
    Cmd,
}

impl Input {
    /// The argument, if it is one word of a shell.
    pub(crate) fn lone_word(&self) -> Option<&str> {
        let is_plain = |character: char| character.is_alphanumeric() || "._-:".contains(character);
        self.command.as_deref().filter(|word| self.tool.is_none() && word.chars().all(is_plain))
    }

    pub(crate) fn language(&self) -> Language {
        match self.dialect {
            Dialect::Posix => Language::Bash,
            Dialect::Zsh => Language::Zsh,
            Dialect::Ps => Language::PowerShell,
            Dialect::Cmd => Language::Cmd,
        }
    }

    pub(crate) fn load(&self, globals: &Globals) -> Result<(Request, Settings), Failure> {
        let context = Context {
            config_file: self.config.clone(),
            extra_packs: self.with_packs.clone(),
            heredoc: (self.heredoc_scan || self.no_heredoc_scan).then_some(self.heredoc_scan),
            heredoc_languages: self.heredoc_languages.clone(),
            ..globals.context()?
        };
        let settings = config::load(&context);
        // A verdict by other settings than the ones asked for would mislead, and a robot reads no warnings.
        let named = self.config.as_ref().map(|file| file.to_string_lossy());
        let in_named_file = |problem: &&Problem| {
            problem.kind == ProblemKind::Error
                && named.as_ref().is_some_and(|file| problem.file.ends_with(file.trim_start_matches("./")))
        };
        if let Some(problem) =
            settings.problems.iter().find(in_named_file).filter(|_| settings.config_missing || globals.robot)
        {
            return Err(Failure::new(
                if settings.config_missing { ErrorCode::ConfigMissing } else { ErrorCode::ConfigInvalid },
                problem,
            ));
        }
        if let Some(color) = settings.output.color {
            globals.prefer_color(color);
        }
        let command = self.command.clone().map_or_else(read_stdin, Ok)?;
        let request = match &self.tool {
            Some(tool) => hosts::read_tool_call(tool, &command, &context.cwd)
                .map_err(|why| Failure::new(ErrorCode::Unusable, why))?,
            None => Request::command(&command, self.language(), context.cwd),
        };
        Ok((request, settings))
    }
}

pub(crate) fn report_problems(settings: &Settings, globals: &Globals) {
    settings.all_problems().iter().for_each(|problem| warn(problem, globals));
}

fn read_stdin() -> Result<String, Failure> {
    let mut bytes = Vec::new();
    let read = io::stdin().take(MAX_HOOK_INPUT_BYTES as u64 + 1).read_to_end(&mut bytes);
    if read.map_err(|error| Failure::io("cannot read standard input", &error))? > MAX_HOOK_INPUT_BYTES {
        return Err(Failure::new(
            ErrorCode::Unusable,
            format_args!("the command is longer than {MAX_HOOK_INPUT_BYTES} bytes"),
        ));
    }
    // The line ends that `echo` or an editor adds are no part of the command. A stray `\r` is.
    let text = decode(&bytes);
    let text = if text.ends_with("\r\n") { text.replace("\r\n", "\n") } else { text.into_owned() };
    Ok(text.trim_end_matches('\n').to_owned())
}
