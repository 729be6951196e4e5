//! The systems that dcg runs on, and how their programs read a path.

use std::borrow::Cow;
use std::sync::Arc;

use super::{mark, path};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Platform {
    Linux,
    MacOs,
    Windows,
}

/// Turns a path, as a program is given it, into [path text](path).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum PathStyle {
    /// Linux and macOS.
    #[default]
    Unix,
    /// Windows' own, in which `/x` lies on the current drive.
    Windows,
    /// Git Bash and Cygwin. They take Windows' paths too, and mount the user's temp folder at `/tmp`.
    GitBash { temp: Arc<str> },
    /// A Linux that Windows runs. Only its mounts of the drives are this machine's files.
    Wsl,
}

/// Where Cygwin, WSL and Git Bash put the drives.
const DRIVE_MOUNTS: [&str; 4] = ["/cygdrive/", "/proc/cygdrive/", "/mnt/", "/"];

const WINDOWS_VARIABLES: [&str; 18] = [
    "HOME",
    "TMPDIR",
    "TMP",
    "TEMP",
    "USERPROFILE",
    "USERNAME",
    "HOMEDRIVE",
    "HOMEPATH",
    "APPDATA",
    "LOCALAPPDATA",
    "OneDrive",
    "PUBLIC",
    "SYSTEMDRIVE",
    "SYSTEMROOT",
    "WINDIR",
    "PROGRAMFILES",
    "ProgramData",
    "ALLUSERSPROFILE",
];

impl Platform {
    pub(crate) const HERE: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::MacOs
    } else {
        Self::Linux
    };

    /// Whether its disks take a name in any letter case, as they do unless they are set up otherwise.
    pub(crate) fn ignores_case(self) -> bool {
        self != Self::Linux
    }

    /// The only variables of the hook's own environment that a command is believed to share, as bash spells them.
    pub fn shared_variables(self) -> &'static [&'static str] {
        if self == Self::Windows { &WINDOWS_VARIABLES } else { &WINDOWS_VARIABLES[..4] }
    }
}

impl PathStyle {
    /// Path text that is relative if the path is. Only [`join`](Self::join) finds the drive of one that starts with `/`.
    pub(crate) fn with_slashes<'a>(&self, written: &'a str) -> Cow<'a, str> {
        match self {
            Self::Unix | Self::Wsl => written.into(),
            Self::Windows | Self::GitBash { .. } => path::from_windows(written).into(),
        }
    }

    /// The absolute path that a program in `folder` means. As in [`path::join`], a `..` may stay.
    pub fn join(&self, folder: &str, written: &str) -> String {
        if *self == Self::Unix {
            return path::join(folder, written);
        }
        let mut text = self.with_slashes(written);
        let drive = Some(&folder[..path::drive_len(folder)]).filter(|drive| !drive.is_empty()).unwrap_or("C:");
        if *self == Self::Windows {
            text = as_windows_opens(&text, drive).into();
        }
        let joined = path::join(folder, &text);
        if !joined.starts_with('/') {
            return joined;
        }
        let is_on_drive = match self {
            Self::Wsl => false,
            _ if written.starts_with('\\') => return [drive, &joined].concat(),
            _ => *self == Self::Windows && !joined.starts_with("/dev/"),
        };
        self.behind_mount(&joined).unwrap_or_else(|| if is_on_drive { [drive, &joined].concat() } else { joined })
    }

    /// Where a path from `/` lies on a drive. Windows' own programs may get one from Git Bash, which converts it.
    fn behind_mount(&self, rooted: &str) -> Option<String> {
        let normal = path::normalize(rooted);
        let mut mounts = DRIVE_MOUNTS.iter().filter(|mount| *self != Self::Wsl || **mount == "/mnt/");
        let on_drive = mounts.find_map(|mount| {
            let below = normal.strip_prefix(mount)?;
            let (letter, rest) = below.split_once('/').unwrap_or((below, ""));
            let is_letter = matches!(letter.as_bytes(), [only] if only.is_ascii_alphabetic());
            is_letter.then(|| format!("{}:/{rest}", letter.to_ascii_uppercase()))
        });
        let mut found = on_drive.or_else(|| match self {
            Self::GitBash { temp } => Some(path::normalize(&format!("{temp}/{}", path::relative(&normal, "/tmp")?))),
            _ => None,
        })?;
        if path::names_folder(rooted) && !found.ends_with('/') {
            found.push('/');
        }
        Some(found)
    }
}

/// Windows drops the dots and blanks at the end of a name. `D:x` starts in the folder that drive was last left in.
fn as_windows_opens(text: &str, current_drive: &str) -> String {
    let text = text.strip_suffix("::$DATA").unwrap_or(text);
    let names = text.split('/').map(|name| match name.trim_end_matches(['.', ' ']) {
        "" => name,
        trimmed => trimmed,
    });
    let text = names.collect::<Vec<_>>().join("/");
    match text.split_at_checked(2).filter(|(start, _)| path::drive_len(start) == 2 && path::drive_len(&text) == 0) {
        Some((drive, rest)) if drive.eq_ignore_ascii_case(current_drive) => rest.to_owned(),
        Some((drive, rest)) => format!("{}/{}/{rest}", drive.to_ascii_uppercase(), mark::UNKNOWN),
        None => text,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_spelling_has_one_path_text() {
        let git_bash = &PathStyle::GitBash { temp: "C:/Temp".into() };
        for (style, folder, written, meant) in [
            (git_bash, "D:/p", "/c/Users/ann", "C:/Users/ann"),
            (git_bash, "D:/p", "/cygdrive/c", "C:/"),
            (git_bash, "D:/p", "//c/x", "C:/x"),
            (git_bash, "D:/p", "/tmp/../c/x/.", "C:/x/"),
            (git_bash, "/", "c/x", "C:/x"),
            (git_bash, "D:/p", "/tmp/x", "C:/Temp/x"),
            (git_bash, "D:/p", "/tmpx", "/tmpx"),
            (git_bash, "D:/p", "/etc/hosts", "/etc/hosts"),
            (git_bash, "D:/p", r"c:\x\y", "C:/x/y"),
            (git_bash, "D:/p", r".git\index", "D:/p/.git/index"),
            (git_bash, "D:/p", r"\c\x", "D:/c/x"),
            (git_bash, "D:/p", r"\\?\C:\x", "C:/x"),
            (git_bash, "D:/p", r"\\localhost\c$\x", "C:/x"),
            (git_bash, "D:/p", "//nas/team/x", r"\\nas\team/x"),
            (git_bash, "D:/p", r"\\?\UNC\nas\team\x", r"\\nas\team/x"),
            (git_bash, "D:/p", r"\\nas\team/x", r"\\nas\team/x"),
            (&PathStyle::Windows, "D:/p", "/tmp/x", "D:/tmp/x"),
            (&PathStyle::Windows, r"\\nas\team/p", r"\x", r"\\nas\team/x"),
            (&PathStyle::Windows, "D:/p", "/dev/null", "/dev/null"),
            (&PathStyle::Windows, "D:/p", r"..\a. \.env.", "D:/p/../a/.env"),
            (&PathStyle::Windows, "D:/p", "d:x", "D:/p/x"),
            (&PathStyle::Wsl, "D:/p", "/mnt/c/x", "C:/x"),
            (&PathStyle::Wsl, "D:/p", "/c/x", "/c/x"),
            (&PathStyle::Wsl, "D:/p", "/tmp/x", "/tmp/x"),
            (&PathStyle::Unix, "/p", r"a\b", r"/p/a\b"),
            (&PathStyle::Unix, "/p", "/c/x", "/c/x"),
        ] {
            assert_eq!(style.join(folder, written), meant, "{style:?} {written}");
        }
    }
}
