//! What zsh's grammar has beyond bash's. It lowers to the same tokens, and so nests in the same way.

mod globs;
mod parameters;
mod short_forms;

pub(crate) use globs::{equals_command, number_range_len};

pub(crate) const JOINTS_TO_BACKGROUND: [&str; 2] = ["&!", "&|"];
/// The redirects that bash does not have, longest first. All of them write.
pub(crate) const REDIRECTS: [&str; 12] =
    ["&>>!", "&>>|", ">>&!", ">>&|", ">>&", "&>!", "&>|", ">&!", ">&|", ">>!", ">>|", ">!"];
