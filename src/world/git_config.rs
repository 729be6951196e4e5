//! Git's configuration, read without git. gix-config's own search starts git to find the system file.

use std::env;
use std::path::{Path, PathBuf};

use gix_config::file::{Metadata, includes, init};
use gix_config::path::interpolate;
use gix_config::{File, Source};
use gix_ref::FullNameRef;

/// The repository that conditional includes are tested against.
pub(crate) struct IncludeContext<'a> {
    pub git_dir: &'a str,
    pub common_dir: &'a str,
    pub branch: Option<&'a FullNameRef>,
}

/// Every level, weakest first. A file that cannot be read or parsed is left out.
pub(crate) fn load(place: Option<&IncludeContext>) -> File {
    let home = env::home_dir();
    let conditions = includes::conditional::Context {
        git_dir: place.map(|place| Path::new(place.git_dir)),
        branch_name: place.and_then(|place| place.branch),
    };
    let mut includes = includes::Options::follow(paths(home.as_deref()), conditions);
    includes.err_on_missing_config_path = false;
    includes.err_on_max_depth_exceeded = false;
    let options = init::Options { includes, lossy: true, ignore_io_errors: true };

    let system = env::var_os("GIT_CONFIG_SYSTEM").map_or_else(|| "/etc/gitconfig".into(), PathBuf::from);
    let of_user = |source: Source| source.storage_location(&mut |name| env::var_os(name));
    let levels = [
        (Source::System, env::var_os("GIT_CONFIG_NOSYSTEM").is_none().then_some(system)),
        (Source::Git, of_user(Source::Git)),
        (Source::User, of_user(Source::User)),
        (Source::Local, place.map(|place| Path::new(place.common_dir).join("config"))),
        (Source::Worktree, place.map(|place| Path::new(place.git_dir).join("config.worktree"))),
    ];
    let mut merged = File::default();
    for (source, path) in levels {
        let Some(path) = path.filter(|path| path.is_file()) else { continue };
        let alone = init::Options { includes: includes::Options::no_follow(), ..options };
        if let Ok(Some(level)) = File::from_paths_metadata([Metadata::from(source).at(path)], alone) {
            merged.append(level).ok();
        }
    }
    // The user's file may include another on a condition about the repository's remotes.
    merged.resolve_includes(options).ok();
    merged
}

fn paths(home: Option<&Path>) -> interpolate::Context<'_> {
    interpolate::Context { git_install_dir: None, home_dir: home, home_for_user: None }
}

pub(crate) fn setting(config: &File, key: &str) -> Option<String> {
    // An alias has no subsection, so a second dot would be part of its name.
    let is_plain = |name: &str| name.chars().all(|character| character.is_ascii_alphanumeric() || character == '-');
    key.strip_prefix("alias.").or(key.rsplit('.').next()).filter(|name| !name.is_empty() && is_plain(name))?;
    config.string(key).map(|value| value.to_string())
}

pub(crate) fn flag(config: &File, key: &str) -> Option<bool> {
    config.boolean(key).ok().flatten()
}

/// The user's own ignore file.
pub(crate) fn excludes_file(config: &File) -> Option<PathBuf> {
    let home = env::home_dir();
    if let Some(configured) = config.path("core.excludesFile") {
        return configured.interpolate(paths(home.as_deref())).ok();
    }
    let base = env::var_os("XDG_CONFIG_HOME").filter(|base| !base.is_empty()).map(PathBuf::from);
    Some(base.or_else(|| Some(home?.join(".config")))?.join("git/ignore"))
}
