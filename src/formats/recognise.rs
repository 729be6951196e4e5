//! Which format a file is in, and which language an interpreter reads.

use super::Format;
use crate::model::{Language, path};

/// Endings of files that are named after a Dockerfile or a Jenkinsfile without being one.
const OTHER_ENDINGS: &[&str] = &[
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
    "java",
    "html",
    "png",
    "xml",
    "j2",
    "tpl",
    "tmpl",
    "template",
];

/// The kinds of Kubernetes object that hold containers.
const WORKLOADS: &[&str] = &[
    "Pod",
    "Deployment",
    "StatefulSet",
    "DaemonSet",
    "ReplicaSet",
    "ReplicationController",
    "Job",
    "CronJob",
    "List",
    "DeploymentConfig",
    "Rollout",
    "Task",
    "Workflow",
    "WorkflowTemplate",
    "CronWorkflow",
];

/// The format that a path's name announces, in any letter case.
pub fn by_name(file: &str) -> Option<Format> {
    let file = format!("/{}", file.to_lowercase());
    let name = path::name(&file);
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let first = name.split('.').next().unwrap_or(name);
    match extension {
        "sh" | "bash" | "dash" | "ksh" | "bashrc" | "bash_profile" => Some(Format::Script(Language::Bash)),
        "zsh" | "zsh-theme" | "zshrc" | "zshenv" | "zprofile" | "zlogin" => Some(Format::Script(Language::Zsh)),
        "ps1" | "psm1" => Some(Format::Script(Language::PowerShell)),
        "bat" | "cmd" => Some(Format::Script(Language::Cmd)),
        "tf" | "tofu" => Some(Format::Terraform),
        "mk" => Some(Format::Makefile),
        "dockerfile" | "containerfile" => Some(Format::Dockerfile),
        "bats" => Some(Format::Bats),
        "just" | "justfile" => Some(Format::Justfile),
        "jenkinsfile" | "jenkins" => Some(Format::Jenkinsfile),
        "toml" => is_mise_config(&file, stem).then_some(Format::Mise),
        "json" if stem.trim_start_matches('.') == "devcontainer" => Some(Format::DevContainer),
        "yml" | "yaml" => yaml_format(&file, stem, first),
        _ if matches!(name, "makefile" | "gnumakefile") => Some(Format::Makefile),
        _ if name == "package.json" => Some(Format::PackageJson),
        _ if name == "justfile" => Some(Format::Justfile),
        _ if OTHER_ENDINGS.contains(&extension) => None,
        _ if name.starts_with("jenkinsfile") => Some(Format::Jenkinsfile),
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
    } else if first == "taskfile" || stem.ends_with(".taskfile") {
        Some(Format::Taskfile)
    } else if file.contains("/roles/") && ["/tasks/", "/handlers/"].iter().any(|folder| file.contains(folder)) {
        Some(Format::Ansible)
    } else {
        (first == "compose" || first.starts_with("docker-compose")).then_some(Format::Compose)
    }
}

fn is_mise_config(file: &str, stem: &str) -> bool {
    let in_own_folder =
        |folder: &&str| file.contains(&format!("{folder}config.")) || file.contains(&format!("{folder}conf.d/"));
    stem.trim_start_matches('.').split('.').next() == Some("mise") || ["/mise/", "/.mise/"].iter().any(in_own_folder)
}

/// Whether only its whole text can tell what a file with this name is.
pub(crate) fn needs_content(file: &str) -> bool {
    let name = path::name(file).to_lowercase();
    name.ends_with(".yml") || name.ends_with(".yaml") || name == "project.json"
}

/// The format of such a file. It goes by lines, so that a file with a syntax error is recognised too.
pub fn by_content(text: &str) -> Option<Format> {
    let has_line = |starts: &[&str]| text.lines().any(|line| starts.iter().any(|start| line.starts_with(start)));
    let has_key = |keys: &[&str]| {
        text.lines().any(|line| keys.contains(&line.trim_start_matches([' ', '-']).split(':').next().unwrap_or(line)))
    };
    let first = text.lines().find(|line| {
        !line.trim().is_empty() && !["#", "//", "---", "%"].iter().any(|start| line.trim_start().starts_with(start))
    })?;
    if first.starts_with('{') && !first.starts_with("{{") {
        text.contains("\"targets\"").then_some(Format::NxProject)
    } else if has_line(&["apiVersion:"]) {
        let mut kinds = text.lines().filter_map(|line| line.strip_prefix("kind:")?.split('#').next());
        kinds.any(|kind| WORKLOADS.contains(&kind.trim().trim_matches(['"', '\'']))).then_some(Format::Kubernetes)
    } else if first.starts_with("- ") {
        let is_task_list =
            has_line(&["- name:"]) && (text.contains("ansible.") || has_line(&["  shell:", "  command:", "  raw:"]));
        (has_line(&["- hosts:", "  hosts:", "- shell:", "- command:"]) || is_task_list).then_some(Format::Ansible)
    } else {
        let is_version_3 = |line: &str| {
            line.strip_prefix("version:").is_some_and(|it| it.trim_matches([' ', '"', '\'']).starts_with('3'))
        };
        (text.lines().any(is_version_3) && has_line(&["tasks:"]) && has_key(&["cmds", "cmd"]))
            .then_some(Format::Taskfile)
    }
}

/// A shell script's format, from the start of its text.
pub fn by_shebang(start: &str) -> Option<Format> {
    if start.starts_with("#!") && start.lines().next()?.trim_end().ends_with("bats") {
        return Some(Format::Bats);
    }
    // In `#!/bin/sh /usr/bin/tool`, the shell runs the tool, whose data the file is.
    let mut words = start.lines().next()?.strip_prefix("#!").unwrap_or_default().split_whitespace();
    if words.next().is_some_and(|first| first.ends_with("sh")) && words.next().is_some_and(|it| it.starts_with('/')) {
        return None;
    }
    shebang_language(start)
        .or(start.starts_with("#compdef ").then_some(Language::Zsh))
        .filter(|language| language.is_shell())
        .map(Format::Script)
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
        "zsh" => Some(Language::Zsh),
        "sh" | "bash" | "dash" | "ksh" | "mksh" | "ash" | "msys" | "wsl-bash" => Some(Language::Bash),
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
