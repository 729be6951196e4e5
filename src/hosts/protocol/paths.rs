//! The paths in a payload, which are written as on the host's platform.

use std::borrow::Cow;
use std::env;

use crate::model::{PathStyle, path};
use crate::world::{ThisMachine, World};

pub(super) fn is_absolute(native: &str) -> bool {
    native.starts_with('/') || has_drive(native)
}

fn has_drive(native: &str) -> bool {
    matches!(native.as_bytes(), [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic())
}

pub(super) fn is_on_windows(folder: &str) -> bool {
    cfg!(windows) || has_drive(folder)
}

/// Path text for a path as a host wrote it, which is relative to `folder` if it is relative.
pub(super) fn path_text<'a>(folder: &str, native: &'a str) -> Cow<'a, str> {
    if let Some(below_home) = native.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with(['/', '\\']))
        && let Some(home) = env::home_dir()
    {
        return format!("{}{}", path::from_native(&home), path_text(folder, below_home)).into();
    }
    match is_on_windows(folder) || has_drive(native) {
        true if native.starts_with('\\') => PathStyle::Windows.join(folder, native).into(),
        true => path::from_windows(native).into(),
        false => native.into(),
    }
}

pub(crate) fn resolve(folder: &str, native: &str) -> String {
    path::normalize(&ThisMachine::default().path_style().join(folder, &path_text(folder, native)))
}
