//! Git's settings, as one run of git would see them.

use crate::model::{Invocation, Segment, Word, mark, path};
use crate::world::World;

/// In a rule's key, this stands for the remote that the command names.
const REMOTE: &str = "REMOTE";

/// The value from `-c`, the environment, an earlier `git config` of the same command, or git's files.
pub(crate) fn value<'a>(
    key: &str,
    git: &Invocation,
    segment: &Segment,
    mut earlier: impl Iterator<Item = &'a Invocation>,
    world: &dyn World,
) -> Option<String> {
    let key = key.replace(REMOTE, git.operands.first().map_or("origin", Word::text));
    let from_files = || {
        let folders =
            segment.cwd.iter().map(|cwd| path::normalize(&path::join(cwd, git.folder.as_deref().unwrap_or("."))));
        folders.filter(|folder| mark::is_known(folder)).find_map(|folder| world.git_setting(&folder, &key))
    };
    from_options(&key, git)
        .or_else(|| from_environment(&key, segment))
        .or_else(|| earlier.find_map(|earlier| set_by(&key, earlier)))
        .or_else(from_files)
}

/// A key without a value is true.
fn from_options(key: &str, git: &Invocation) -> Option<String> {
    let settings = git.values("c").map(|setting| setting.text().split_once('=').unwrap_or((setting.text(), "true")));
    settings.filter(|(name, _)| name.eq_ignore_ascii_case(key)).last().map(|(_, value)| value.to_owned())
}

fn from_environment(key: &str, segment: &Segment) -> Option<String> {
    let mut keys = segment.environment.iter().filter(|(_, value)| value.eq_ignore_ascii_case(key));
    let wanted =
        keys.find_map(|(name, _)| Some(format!("GIT_CONFIG_VALUE_{}", name.strip_prefix("GIT_CONFIG_KEY_")?)))?;
    segment.environment.iter().find(|(name, _)| *name == wanted).map(|(_, value)| value.clone())
}

fn set_by(key: &str, earlier: &Invocation) -> Option<String> {
    if earlier.program != "git" {
        return None;
    }
    match earlier.positionals().collect::<Vec<_>>()[..] {
        ["config", name, value] | ["config", "set", name, value] if name.eq_ignore_ascii_case(key) => {
            Some(value.to_owned())
        }
        _ => None,
    }
}
