//! What is wrong with a host's hook, and what to do about it.

use std::fmt::Display;
use std::path::Path;

pub struct Fault {
    /// Whether destructive commands get through.
    pub is_error: bool,
    pub message: String,
    /// What the user can do, where `install` does not help.
    pub remedy: String,
}

impl Fault {
    pub(crate) fn error(message: impl Display, remedy: &str) -> Self {
        Self { is_error: true, message: message.to_string(), remedy: remedy.to_owned() }
    }

    pub(crate) fn warning(message: &str, remedy: &str) -> Self {
        Self { is_error: false, ..Self::error(message, remedy) }
    }

    pub(crate) fn disabled(switch: &str, file: &Path) -> Self {
        Self::error(
            format_args!("disabled: {switch} turns the hook off"),
            &format!("Change {switch} in {}.", file.display()),
        )
    }

    pub(crate) fn managed(switch: &str, file: &Path) -> Self {
        let remedy = format!("Ask your administrator to register dcg in {}, or to change {switch}.", file.display());
        Self::error(format_args!("disabled: the managed setting {switch} turns the hook off"), &remedy)
    }

    pub(super) fn stale(is_error: bool, why: impl Display) -> Self {
        Self { is_error, ..Self::error(format_args!("stale: {why}"), "") }
    }

    pub(crate) fn install_helps(&self) -> bool {
        self.remedy.is_empty()
    }
}
