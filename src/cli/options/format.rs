//! The values of the global `--format`.

use clap::ValueEnum;

/// The subcommands that print tables.
const TABLES: [&str; 5] = ["history", "history list", "history export", "history stats", "stats"];
/// The subcommands whose output has one form.
const FIXED: [&str; 3] = ["completions", "man", "mcp-server"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum OutputFormat {
    #[value(alias = "text", alias = "human")]
    Pretty,
    // One line: a verdict in words, and anything else as JSON.
    Compact,
    #[value(alias = "structured")]
    Json,
    // JSON on one line, or one line for each record of history.
    Jsonl,
    // The same as `Json`, outside `scan`.
    Sarif,
    #[value(alias = "md")]
    Markdown,
    Csv,
}

impl OutputFormat {
    pub(crate) fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::Jsonl | Self::Compact | Self::Sarif)
    }

    pub(crate) fn is_one_line(self) -> bool {
        matches!(self, Self::Jsonl | Self::Compact)
    }

    pub(crate) fn name(self) -> String {
        self.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
    }

    /// Whether a subcommand, such as `history export`, can print it.
    pub(crate) fn suits(self, subcommand: &str) -> bool {
        match self {
            Self::Pretty => subcommand != "history export",
            Self::Json | Self::Jsonl | Self::Compact | Self::Sarif => !FIXED.contains(&subcommand),
            Self::Markdown => subcommand == "scan",
            Self::Csv => TABLES.contains(&subcommand),
        }
    }
}
