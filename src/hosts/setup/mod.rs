//! Registering dcg with a host, taking it out again, and checking that it works.

mod bridge;
mod change;
mod checkup;
mod command;
mod entry;
mod fault;
mod files;
mod installation;
mod json_file;
mod probe;
mod program;
mod receipt;
mod toml_file;
mod yaml_file;

use std::env;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

pub(crate) use change::{Done, SettingsEdit, SetupOptions, install, uninstall};
pub(crate) use checkup::{Checkup, check, is_hooked, is_registered};
use command::HookCommand;
pub use entry::Registered;
pub(crate) use entry::{HookEntry, HookFile, HookList, system_message};
pub(crate) use fault::Fault;
pub(crate) use files::read_settings;
pub(crate) use probe::PROBE_SESSION;

/// Near the start of each file that is dcg's alone.
pub(crate) const MARKER: &str = "Written by `dcg install`";

/// The folders that hosts' files are found from.
#[derive(Default)]
pub struct Places {
    pub home: PathBuf,
    /// `$XDG_CONFIG_HOME`, else `~/.config`.
    pub config: PathBuf,
    /// dcg's own state folder.
    pub state: PathBuf,
    pub project: PathBuf,
    pub cwd: PathBuf,
    /// The folder that holds `etc` and `Library`.
    pub root: PathBuf,
    /// This binary.
    pub running: PathBuf,
    /// The path that the user's hooks name it by, as path text.
    pub program: String,
}

/// How dcg is registered with one host.
pub struct Setup {
    /// The name of its flag.
    pub id: &'static str,
    pub name: &'static str,
    /// Its program on `PATH`, or its own folder, shows that the host is on this machine.
    pub program: &'static str,
    pub folder: PathBuf,
    /// What another host keeps in that folder, by the start of its name.
    pub lodgers: &'static [&'static str],
    pub user_file: PathBuf,
    pub project_file: Option<PathBuf>,
    /// More files of [`Form::Own`], each beside one of those two.
    pub companions: Vec<PathBuf>,
    /// Why `user_file` cannot be where the environment puts it.
    pub refusal: Option<String>,
    pub form: Form,
    /// The form of the project's file, where that differs.
    pub project_form: Option<Form>,
    /// What is left for the user to do after `install`.
    pub step: Option<&'static str>,
    /// The same, for `--project` only.
    pub project_step: Option<&'static str>,
    /// The least that the host would send before it runs a command.
    pub payload: fn(&str) -> Value,
    /// What, in the host's other settings, keeps it from running a registered hook.
    pub obstacles: fn(&Setup, &Places, &Registered) -> Vec<Fault>,
    /// The file by which dcg's plugin or an administrator has already hooked the host.
    pub provider: fn(&Setup, &Places) -> Option<Provider>,
}

/// A registration that `install` did not make.
pub struct Provider {
    pub file: PathBuf,
    command: HookCommand,
}

impl Provider {
    /// dcg's plugin starts the `dcg` on `PATH`.
    pub(crate) fn plugin(file: PathBuf) -> Self {
        Self { file, command: HookCommand { program: program::ON_PATH.to_owned(), ..HookCommand::default() } }
    }
}

pub enum Form {
    Json(HookEntry),
    Yaml(HookEntry),
    Toml(HookEntry),
    /// A whole file: the host's part of the source.
    Bridge(&'static str),
    /// Any other whole file.
    Own(fn(HookFile) -> String),
}

impl Form {
    fn entry(&self) -> Option<&HookEntry> {
        match self {
            Self::Json(entry) | Self::Yaml(entry) | Self::Toml(entry) => Some(entry),
            Self::Bridge(_) | Self::Own(_) => None,
        }
    }

    /// The text of a file that is dcg's alone.
    fn whole(&self, target: HookFile) -> Option<String> {
        match self {
            Self::Bridge(source) => Some(bridge::assemble(source, target)),
            Self::Own(text) => Some(text(target)),
            Self::Json(_) | Self::Yaml(_) | Self::Toml(_) => None,
        }
    }
}

impl Places {
    /// The folder that `variable` names, else `usual` below the home folder.
    pub(crate) fn moved(&self, variable: &str, usual: impl AsRef<Path>) -> PathBuf {
        match env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from) {
            Some(folder) => {
                folder.strip_prefix("~").map_or_else(|_| self.cwd.join(&folder), |rest| self.home.join(rest))
            }
            None => self.home.join(usual),
        }
    }

    /// The folder in which an administrator keeps a host's settings.
    pub(crate) fn managed(&self, linux: &str, macos: &str, windows: &str) -> PathBuf {
        self.root.join(match env::consts::OS {
            "macos" => macos,
            "windows" => windows,
            _ => linux,
        })
    }
}

impl Setup {
    pub(crate) fn new(
        id: &'static str,
        name: &'static str,
        program: &'static str,
        folder: PathBuf,
        form: Form,
    ) -> Self {
        Self {
            id,
            name,
            program,
            folder,
            lodgers: &[],
            user_file: PathBuf::new(),
            project_file: None,
            companions: Vec::new(),
            refusal: None,
            form,
            project_form: None,
            step: None,
            project_step: None,
            payload: |command| json!({"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": command}}),
            obstacles: |_, _, _| Vec::new(),
            provider: |_, _| None,
        }
    }

    pub(crate) fn is_present(&self) -> bool {
        let names = ["", ".exe", ".cmd"].map(|suffix| format!("{}{suffix}", self.program));
        let has_program = |folder: PathBuf| names.iter().any(|name| folder.join(name).is_file());
        self.has_folder() || env::var_os("PATH").is_some_and(|path| env::split_paths(&path).any(has_program))
    }

    fn has_folder(&self) -> bool {
        let Ok(entries) = self.folder.read_dir() else { return false };
        let names: Vec<_> = entries.flatten().map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
        names.is_empty() || names.iter().any(|name| !self.lodgers.iter().any(|lodger| name.starts_with(lodger)))
    }

    /// The first of these files that starts dcg before a shell call.
    pub(crate) fn hooked_by(&self, files: Vec<PathBuf>, places: &Places) -> Option<Provider> {
        let entry = self.form.entry()?;
        let list = entry.lists.first()?;
        files.into_iter().find_map(|file| {
            let hook = entry.find(list, &read_settings(&file), &places.program).into_iter().next()?;
            Some(Provider { file, command: hook.parsed })
        })
    }

    pub(crate) fn companions_of(&self, file: &Path) -> impl Iterator<Item = &PathBuf> {
        self.companions.iter().filter(move |other| other.parent() == file.parent())
    }

    /// The user's file, then the project's.
    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.user_file].into_iter().chain(self.project_file.iter().filter(|file| **file != self.user_file))
    }
}
