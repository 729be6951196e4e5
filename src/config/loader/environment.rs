//! The layers above the files: variables, then flags.

use std::env;

use super::{Layer, Loader};
use crate::config::Context;
use crate::config::document::{ConfigNode, Setting, switch};

const LISTS: [&str; 4] = ["packs.enabled", "packs.disabled", "packs.custom_paths", "heredoc.languages"];

/// A line for each variable, with the key that it sets.
const POLICY_VARIABLES: &str = "\
DCG_PACKS packs.enabled
DCG_DISABLE packs.disabled
DCG_CUSTOM_PATHS packs.custom_paths
DCG_POLICY_DEFAULT_MODE policy.default_mode
DCG_POLICY_OBSERVE_UNTIL policy.observe_until
DCG_HOOK_TIMEOUT_MS general.hook_timeout_ms
DCG_HEREDOC_ENABLED heredoc.enabled
DCG_HEREDOC_LANGUAGES heredoc.languages
DCG_HEREDOC_TIMEOUT heredoc.timeout_ms
DCG_HEREDOC_TIMEOUT_MS heredoc.timeout_ms
DCG_GIT_AWARENESS_ENABLED git_awareness.enabled
DCG_GIT_AWARENESS_WARN_IF_NOT_GIT git_awareness.warn_if_not_git
DCG_GIT_PROTECTED_BRANCHES git_awareness.protected_branches
DCG_GIT_RELAXED_BRANCHES git_awareness.relaxed_branches
DCG_GIT_PROTECTED_STRICTNESS git_awareness.protected_strictness
DCG_GIT_RELAXED_STRICTNESS git_awareness.relaxed_strictness
DCG_GIT_DEFAULT_STRICTNESS git_awareness.default_strictness";

/// These hold under `--config` too, which tries another policy on the same records.
const STATE_VARIABLES: &str = "\
DCG_COLOR general.color
DCG_HISTORY_ENABLED history.enabled
DCG_HISTORY_DB history.database_path
DCG_HISTORY_REDACTION_MODE history.redaction_mode";

/// An empty variable counts as unset.
pub(crate) fn variable(name: &str) -> Option<String> {
    env::var_os(name).map(|value| value.to_string_lossy().into_owned()).filter(|value| !value.trim().is_empty())
}

impl Loader {
    pub(super) fn policy_variables(&mut self) {
        self.variables(POLICY_VARIABLES);
    }

    pub(super) fn state_variables(&mut self) {
        self.variables(STATE_VARIABLES);
        let is_on = |name: &str| variable(name).is_some_and(|value| switch(&value) == Some(true));
        self.settings.hook.bypass = is_on("DCG_BYPASS");
        self.settings.history.disabled = is_on("DCG_HISTORY_DISABLED");
        self.settings.grants.secret = variable("DCG_ALLOW_ONCE_SECRET");
        self.settings.grants.pending_path = self.path_variable("DCG_PENDING_EXCEPTIONS_PATH");
        self.settings.grants.granted_path = self.path_variable("DCG_ALLOW_ONCE_PATH");
    }

    pub(super) fn flags(&mut self, context: &Context) {
        if !context.extra_packs.is_empty() {
            self.outside_files("flag", "--with-packs");
            self.entry("packs.enabled", &list(&context.extra_packs.join(",")));
        }
        if let Some(enabled) = context.heredoc {
            self.outside_files("flag", if enabled { "--heredoc-scan" } else { "--no-heredoc-scan" });
            self.entry("heredoc.enabled", &ConfigNode::unplaced(Setting::Flag(enabled)));
        }
        if let Some(languages) = &context.heredoc_languages {
            self.outside_files("flag", "--heredoc-languages");
            self.entry("heredoc.languages", &list(&languages.join(",")));
        }
    }

    fn variables(&mut self, table: &str) {
        for (name, key) in table.lines().filter_map(|line| line.split_once(' ')) {
            let Some(text) = variable(name) else { continue };
            self.outside_files("environment", name);
            if LISTS.contains(&key) {
                self.clear(key);
                self.entry(key, &list(&text));
            } else {
                self.entry(key, &ConfigNode::unplaced(Setting::Variable(text)));
            }
        }
    }

    fn path_variable(&mut self, name: &str) -> Option<std::path::PathBuf> {
        let written = variable(name)?;
        self.outside_files("environment", name);
        Some(self.resolve(&written).into())
    }

    /// Relative paths start at the top of the project, so that they mean the same in its subfolders.
    fn outside_files(&mut self, name: &'static str, origin: &str) {
        self.layer = Layer { name, file: origin.into(), folder: self.settings.project.clone(), ..Layer::default() };
    }
}

fn list(text: &str) -> ConfigNode {
    let items = text.split(',').map(str::trim).filter(|item| !item.is_empty());
    ConfigNode::unplaced(Setting::List(
        items.map(|item| ConfigNode::unplaced(Setting::Text(item.to_owned()))).collect(),
    ))
}
