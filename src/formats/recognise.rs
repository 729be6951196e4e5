//! Which format a file is in, and which language an interpreter reads.

use super::Format;
use crate::model::{Language, path};

/// Endings of files that are named after a Dockerfile without being one.
const ABOUT_DOCKERFILES: &[&str] = &[
    "dockerignore",
    "md",
    "rst",
    "txt",
    "go",
    "py",
    "rb",
    "rs",
    "js",
    "ts",
    "json",
    "yml",
    "yaml",
    "svg",
    "snap",
    "vim",
];

/// The format that a path's name announces, in any letter case.
pub fn by_name(file: &str) -> Option<Format> {
    let file = format!("/{}", file.to_lowercase());
    let name = path::name(&file);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let first = name.split('.').next().unwrap_or(name);
    match extension {
        "sh" | "bash" | "zsh" | "dash" | "ksh" => Some(Format::Script(Language::Bash)),
        "ps1" | "psm1" => Some(Format::Script(Language::PowerShell)),
        "bat" | "cmd" => Some(Format::Script(Language::Cmd)),
        "tf" | "tofu" => Some(Format::Terraform),
        "mk" => Some(Format::Makefile),
        "dockerfile" | "containerfile" => Some(Format::Dockerfile),
        "yml" | "yaml" => yaml_format(&file, stem, first),
        _ if matches!(name, "makefile" | "gnumakefile") => Some(Format::Makefile),
        _ if name == "package.json" => Some(Format::PackageJson),
        _ if ABOUT_DOCKERFILES.contains(&extension) => None,
        _ => matches!(first, "dockerfile" | "containerfile").then_some(Format::Dockerfile),
    }
}

fn yaml_format(file: &str, stem: &str, first: &str) -> Option<Format> {
    if file.contains("/.github/workflows/") || stem == "action" {
        Some(Format::GithubActions)
    } else if stem.ends_with(".gitlab-ci") || file.contains("/.gitlab/ci/") {
        Some(Format::GitlabCi)
    } else if stem.trim_start_matches('.').starts_with("azure-pipelines") || file.contains("/.azure-pipelines/") {
        Some(Format::AzurePipelines)
    } else if file.contains("/.circleci/") {
        Some(Format::CircleCi)
    } else {
        (first == "compose" || first.starts_with("docker-compose")).then_some(Format::Compose)
    }
}

/// A shell script's format, from the start of its text.
pub fn by_shebang(start: &str) -> Option<Format> {
    shebang_language(start).filter(|language| language.is_shell()).map(Format::Script)
}

pub(super) fn shebang_language(text: &str) -> Option<Language> {
    interpreter_language(text.strip_prefix("#!")?.lines().next()?)
}

/// The language of a command line such as `/usr/bin/env -S bash -e` or `python3 {0}`.
pub(super) fn interpreter_language(command: &str) -> Option<Language> {
    let programs = command.split_whitespace().filter(|word| !word.starts_with('-') && !word.contains('='));
    let mut names = programs.map(|word| word.rsplit(['/', '\\']).next().unwrap_or(word).to_lowercase());
    let name = names.find(|name| !matches!(name.as_str(), "env" | "sudo" | "busybox" | "with-contenv"))?;
    match name.trim_end_matches(".exe").trim_end_matches(|last: char| last.is_ascii_digit() || last == '.') {
        "sh" | "bash" | "zsh" | "dash" | "ksh" | "mksh" | "ash" | "msys" | "wsl-bash" => Some(Language::Bash),
        "pwsh" | "powershell" => Some(Language::PowerShell),
        "cmd" => Some(Language::Cmd),
        "python" => Some(Language::Python),
        "node" => Some(Language::JavaScript),
        "ruby" => Some(Language::Ruby),
        "perl" => Some(Language::Perl),
        "php" => Some(Language::Php),
        _ => None,
    }
}
