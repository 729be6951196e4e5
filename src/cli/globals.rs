use std::env;

use anstream::ColorChoice;
use clap::{ArgAction, Args};

use super::{Failure, OutputFormat};
use crate::config::{Context, is_set};
use crate::model::path;

#[derive(Args, Clone, Debug, Default)]
pub(crate) struct Globals {
    /// Show more detail; up to three times
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub verbose: u8,
    /// Print only what was asked for, and errors
    #[arg(short, long, global = true)]
    pub quiet: bool,
    /// Print no colour
    #[arg(long, global = true, alias = "legacy-output")]
    pub no_color: bool,
    /// Leave out safer commands
    #[arg(long, global = true)]
    pub no_suggestions: bool,
    /// JSON on standard output, nothing on standard error, and fixed exit codes
    #[arg(long, global = true)]
    pub robot: bool,
    /// The agent whose profile applies, or whose records are meant
    #[arg(long, global = true, value_name = "NAME")]
    pub agent: Option<String>,
    /// pretty, json, jsonl or compact; also csv in history and stats, and sarif or markdown in scan
    #[arg(short, long, global = true, value_name = "FORMAT", ignore_case = true, hide_possible_values = true)]
    pub(super) format: Option<OutputFormat>,
    /// The same as --format json
    #[arg(long, global = true)]
    pub(super) json: bool,
}

impl Globals {
    /// Adds what the `DCG_*` output variables ask for, and settles whether to use colour.
    pub(crate) fn with_environment(mut self) -> Self {
        self.robot |= is_set("DCG_ROBOT");
        self.quiet |= is_set("DCG_QUIET");
        self.no_suggestions |= is_set("DCG_NO_SUGGESTIONS");
        self.no_color |= ["DCG_NO_COLOR", "DCG_NO_RICH", "DCG_LEGACY_OUTPUT"].into_iter().any(is_set);
        let text = |name: &str| env::var(name).unwrap_or_default().trim().to_lowercase();
        self.verbose = self.verbose.max(text("DCG_VERBOSE").parse().unwrap_or(0));
        match text("DCG_COLOR").as_str() {
            _ if self.no_color || self.robot => ColorChoice::Never.write_global(),
            "never" => ColorChoice::Never.write_global(),
            "always" => ColorChoice::Always.write_global(),
            _ if is_set("CI") || text("TERM") == "dumb" => ColorChoice::Never.write_global(),
            _ => {}
        }
        self
    }

    /// Applies the config's wish for colour, unless a flag or a variable has settled it.
    pub(crate) fn prefer_color(&self, color: bool) {
        if ColorChoice::global() == ColorChoice::Auto && !(color && is_set("NO_COLOR")) {
            if color { ColorChoice::Always } else { ColorChoice::Never }.write_global();
        }
    }

    /// The format that was asked for, if any. It is one that the subcommand can print.
    pub(crate) fn chosen_format(&self) -> Option<OutputFormat> {
        match self.format {
            Some(OutputFormat::Compact) if self.robot => Some(OutputFormat::Jsonl),
            Some(format) if format.is_json() => Some(format),
            _ if self.robot => Some(OutputFormat::Json),
            other => other,
        }
    }

    pub(crate) fn output(&self) -> OutputFormat {
        self.chosen_format().unwrap_or(OutputFormat::Pretty)
    }

    pub(crate) fn is_json(&self) -> bool {
        self.output().is_json()
    }

    /// What `config::load` needs for a subcommand run in the current folder.
    pub(crate) fn context(&self) -> Result<Context, Failure> {
        let cwd = env::current_dir().map_err(|error| Failure::io("cannot find the current folder", &error))?;
        Ok(Context { cwd: path::from_native(&cwd), agent_flag: self.agent.clone(), ..Context::default() })
    }
}
