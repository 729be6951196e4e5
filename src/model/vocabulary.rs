//! Names that packs, grammars and config files spell out. The build script compiles this file too.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Low,
    Medium,
    High,
    Critical,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
            Self::Critical => "critical",
        }
    }
}

/// What happens when a rule matches, from mildest to strictest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    Log,
    Warn,
    /// Save what would be lost and let the command run; deny when it cannot all be saved.
    Snapshot,
    Ask,
    Deny,
}

impl Mode {
    pub fn name(self) -> &'static str {
        match self {
            Self::Log => "log",
            Self::Warn => "warn",
            Self::Snapshot => "snapshot",
            Self::Ask => "ask",
            Self::Deny => "deny",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Bash,
    PowerShell,
    Cmd,
    Python,
    JavaScript,
    TypeScript,
    Ruby,
    Perl,
    Php,
    Go,
    Awk,
    AppleScript,
    Sql,
    Redis,
    Mongo,
    Zsh,
}

impl Language {
    pub(crate) fn is_shell(self) -> bool {
        matches!(self, Self::Bash | Self::Zsh | Self::PowerShell | Self::Cmd)
    }

    /// Whether it is a shell of the Bourne family.
    pub(crate) fn is_posix(self) -> bool {
        matches!(self, Self::Bash | Self::Zsh)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bash => "bash",
            Self::Zsh => "zsh",
            Self::PowerShell => "powershell",
            Self::Cmd => "cmd",
            Self::Python => "python",
            Self::JavaScript => "javascript",
            Self::TypeScript => "typescript",
            Self::Ruby => "ruby",
            Self::Perl => "perl",
            Self::Php => "php",
            Self::Go => "go",
            Self::Awk => "awk",
            Self::AppleScript => "applescript",
            Self::Sql => "sql",
            Self::Redis => "redis",
            Self::Mongo => "mongo",
        }
    }
}

/// Where a segment runs, which decides what local files can prove about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Machine {
    Local,
    /// Behind `ssh`, `docker exec` and their kin.
    Remote,
    /// An image build or CI job, whose own files are thrown away afterwards.
    Throwaway,
}

/// The local thing that a rule's command would lose: what a denial counts and a snapshot saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stake {
    /// Whatever lies at the finding's target paths.
    Files,
    /// Staged and unstaged changes to tracked files below the target paths.
    Changes,
    /// Untracked files below the target paths.
    Untracked,
    /// The commits behind the branches or refs that the targets name.
    Refs,
    Stashes,
    /// Reflogs, and the commits that only they reach.
    History,
}
