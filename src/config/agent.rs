//! Which agent is calling.

use std::env;

use serde::Serialize;

use super::Context;
use super::document::{is_set, switch};

const UNKNOWN: &str = "unknown";
const CLAUDE_CODE: &str = "claude-code";

/// For each agent: its profile name and its other names, and the variables that mark it.
/// Markers are tried in this order. Oh My Pi sets Claude Code's marker too, and Posit Assistant's
/// is also set for the agents that run inside it.
const AGENTS: &[(&str, &[&str])] = &[
    ("omp oh-my-pi", &["OMPCODE"]),
    ("pi", &["PI_CODING_AGENT"]),
    ("claude-code claude", &["CLAUDECODE", "CLAUDE_CODE", "CLAUDE_CODE_SESSION_ID", "CLAUDE_SESSION_ID"]),
    ("augment-code augment auggie", &["AUGMENT_AGENT", "AUGMENT_CONVERSATION_ID"]),
    ("aider", &["AIDER_SESSION"]),
    ("continue", &["CONTINUE_SESSION_ID", "CONTINUE_PROJECT_DIR"]),
    ("codex-cli codex", &["CODEX_CLI", "CODEX_MANAGED_BY_NPM"]),
    ("gemini-cli gemini", &["GEMINI_CLI", "GEMINI_SESSION_ID"]),
    ("copilot-cli copilot github-copilot", &["COPILOT_CLI", "COPILOT_AGENT_START_TIME_SEC"]),
    ("cursor cursor-ide cursor-agent", &["CURSOR_IDE", "CURSOR_VERSION"]),
    ("hermes hermes-agent", &["HERMES_AGENT", "HERMES_SESSION_ID"]),
    ("grok grok-cli", &["GROK_SESSION_ID", "GROK_HOOK_EVENT", "GROK_WORKSPACE_ROOT"]),
    ("crush", &["CRUSH"]),
    ("muse muse-code", &["MUSE_SESSION_ID"]),
    ("opencode", &["OPENCODE"]),
    ("vscode-copilot vscode", &[]),
    ("antigravity agy", &[]),
    ("reasonix", &[]),
    ("windsurf", &[]),
    ("kiro kiro-cli", &[]),
    ("cline", &[]),
    ("qwen-code qwen", &[]),
    ("kimi-code kimi", &[]),
    ("factory-droid droid", &[]),
    ("goose", &[]),
    ("devin", &[]),
    ("amp", &[]),
    ("posit-assistant posit", &["PA_PROJECT_DIR"]),
];

/// Hosts start their hooks through a shell or two.
const MAX_SHELLS: usize = 3;

/// Serializes as the `agent` object of `dcg test`.
#[derive(Clone, Debug, Serialize)]
pub struct Agent {
    /// The profile name, such as `claude-code`, or `unknown`.
    #[serde(rename = "detected")]
    pub name: String,
    pub trust_level: TrustLevel,
    #[serde(rename = "detection_method")]
    pub detection: Detection,
    /// What gave it away, such as `CLAUDECODE` or `--agent`.
    #[serde(skip)]
    pub evidence: Option<String>,
    /// The `[agents.NAME]` table that applies.
    #[serde(skip)]
    pub profile: Option<String>,
}

/// A label for people and records. It changes no verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum TrustLevel {
    Low,
    #[default]
    Medium,
    High,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Detection {
    Explicit,
    Payload,
    EnvironmentVariable,
    Process,
    None,
}

impl Default for Agent {
    fn default() -> Self {
        Self {
            name: UNKNOWN.to_owned(),
            trust_level: TrustLevel::default(),
            detection: Detection::None,
            evidence: None,
            profile: None,
        }
    }
}

impl Agent {
    /// Every spelling of every agent that dcg knows.
    pub(crate) fn spellings() -> impl Iterator<Item = &'static str> {
        agents().flat_map(|(names, _)| names.split(' ')).chain([UNKNOWN, "default"])
    }

    /// `profiles` are the names of the user's `[agents.NAME]` tables.
    pub(super) fn detect(context: &Context, profiles: &[&str]) -> Self {
        let found = |name: &str, detection, evidence: &str| Self {
            name: canonical(name),
            detection,
            evidence: Some(evidence.to_owned()),
            ..Self::default()
        };
        let marked = |name: &str, marker: &str| found(name, Detection::EnvironmentVariable, marker);
        let by_flag = || Some(found(context.agent_flag.as_deref()?, Detection::Explicit, "--agent"));
        let by_own_marker = || {
            let mut custom = profiles.iter().filter(|name| is_custom(name)).map(|name| (name, own_marker(name)));
            let (name, marker) = custom.find(|(_, it)| env::var(it).is_ok_and(|value| switch(&value) == Some(true)))?;
            Some(marked(name, &marker))
        };
        let by_payload = || Some(found(context.agent_from_payload?, Detection::Payload, "the hook's payload"));
        let by_marker = |only: Option<&str>| {
            let mut agents = agents().filter(|(names, _)| only.is_none_or(|only| names.starts_with(only)));
            agents.find_map(|(names, markers)| {
                Some(marked(names.split(' ').next()?, markers.iter().find(|marker| is_set(marker))?))
            })
        };
        let by_process = || {
            let program = if profiles.is_empty() { None } else { parent_program() }?;
            known(&program).map(|name| found(name, Detection::Process, &format!("the parent process {program}")))
        };
        // Markers leak into nested agents, so a payload outranks them. Claude Code's shape is the
        // one that wrappers imitate, so it does that only together with Claude Code's own marker.
        let by_host = || match context.agent_from_payload {
            Some(CLAUDE_CODE) => by_marker(Some(CLAUDE_CODE)).or_else(|| by_marker(None)).or_else(by_payload),
            _ => by_payload().or_else(|| by_marker(None)),
        };
        by_flag().or_else(by_own_marker).or_else(by_host).or_else(by_process).unwrap_or_default()
    }

    /// The profile that applies: the agent's own, `unknown` if dcg does not know the agent, then `default`.
    pub(super) fn pick<'a>(&self, profiles: &[&'a str]) -> Option<&'a str> {
        profiles.first()?;
        let choices = [Some(self.name.as_str()), known(&self.name).is_none().then_some(UNKNOWN), Some("default")];
        choices.into_iter().flatten().find_map(|choice| profiles.iter().copied().find(|name| *name == choice))
    }
}

/// The profile name for any spelling of an agent's name.
pub(crate) fn canonical(name: &str) -> String {
    let name = name.trim().to_lowercase().replace(['_', ' '], "-");
    known(&name).map_or(name, str::to_owned)
}

pub(super) fn known_names() -> impl Iterator<Item = &'static str> {
    agents().filter_map(|(names, _)| names.split(' ').next()).chain([UNKNOWN, "default"])
}

pub(super) fn is_custom(name: &str) -> bool {
    known_names().all(|known| known != name)
}

/// `MY_BOT` for `my-bot`.
pub(super) fn own_marker(name: &str) -> String {
    name.to_uppercase().replace(|character: char| !character.is_ascii_alphanumeric(), "_")
}

fn agents() -> impl Iterator<Item = (&'static str, &'static [&'static str])> {
    AGENTS.iter().copied()
}

fn known(name: &str) -> Option<&'static str> {
    agents().find(|(names, _)| names.split(' ').any(|known| known == name))?.0.split(' ').next()
}

/// The name of the nearest ancestor that is not a shell, where `/proc` tells it.
fn parent_program() -> Option<String> {
    let process = |id: &str| {
        let stat = std::fs::read_to_string(format!("/proc/{id}/stat")).ok()?;
        let (name, rest) = stat.split_once('(')?.1.rsplit_once(')')?;
        Some((name.to_owned(), rest.split_whitespace().nth(1)?.to_owned()))
    };
    let ancestors = std::iter::successors(process("self"), |(_, parent)| process(parent)).skip(1);
    let is_shell = |name: &str| matches!(name, "sh" | "bash" | "dash" | "zsh" | "fish");
    ancestors.take(MAX_SHELLS + 1).map(|(name, _)| name).find(|name| !is_shell(name))
}

impl TrustLevel {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }
}

impl Detection {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Explicit => "explicit",
            Self::Payload => "payload",
            Self::EnvironmentVariable => "environment_variable",
            Self::Process => "process",
            Self::None => "none",
        }
    }
}
