//! GitLab CI: jobs and templates, with `extends` and `!reference` resolved across the pipeline's local includes.

use super::document::{Document, MAX_DEPTH, Node};
use super::template::{replace, unknown};
use super::{Extraction, File, Project, Snippet, SnippetSetup, with_shell_options};
use crate::model::{Language, Machine, Word, mark};

const TOP_FILE: &str = ".gitlab-ci.yml";
/// GitLab's own limit.
const MOST_INCLUDES: usize = 150;
/// The sections that share one shell.
const SHELLS: [&[&str]; 2] = [&["before_script", "script"], &["after_script"]];

/// The files of one pipeline, the one that wins first.
struct Pipeline<'a>(Vec<Node<'a>>);

/// `.gitlab-ci.yml` and every file of the project that it leads to, each with its text.
pub(crate) fn pipeline_files(project: &dyn Project) -> Vec<(String, String)> {
    let mut files: Vec<(String, String)> =
        project.read(TOP_FILE).map(|text| (TOP_FILE.to_owned(), text)).into_iter().collect();
    let mut next = 0;
    while let Some(document) = files.get(next).map(|(_, text)| Document::yaml(&Word::whole(0, text))) {
        for pattern in document.tops().flat_map(includes) {
            let pattern =
                mark::glob(&pattern.trim_start_matches("./").trim_start_matches('/').replace("**/", "*")).into_owned();
            let named = if mark::is_known(&pattern) { std::slice::from_ref(&pattern) } else { project.files() };
            for name in named.iter().filter(|name| mark::fits(&pattern, name)) {
                if files.len() <= MOST_INCLUDES && files.iter().all(|(known, _)| known != name) {
                    files.extend(project.read(name).map(|text| (name.clone(), text)));
                }
            }
        }
        next += 1;
    }
    files
}

/// The local files that a file includes, or starts as child pipelines.
fn includes(top: Node<'_>) -> Vec<&str> {
    let children = top.entries().into_iter().map(|(_, job)| job.get("trigger"));
    let entries = children.chain([top]).flat_map(|holder| holder.get("include").one_or_many());
    entries.filter_map(|entry| entry.get("local").or(entry).text()).filter(|name| !name.contains("://")).collect()
}

pub(super) fn extract(file: &File<'_>) -> Extraction {
    let own = Document::yaml(&file.word());
    let all = file.project.gitlab_pipeline();
    let is_included = all.iter().any(|(name, _)| name == file.path);
    let others = all.iter().filter(|(name, _)| is_included && name != file.path);
    let others: Vec<Document> = others.map(|(_, text)| Document::yaml(&Word::whole(1, text))).collect();
    let mut snippets = Vec::new();
    for top in own.tops() {
        let pipeline = Pipeline([top].into_iter().chain(others.iter().flat_map(Document::tops)).collect());
        let mut shared = SnippetSetup::default();
        pipeline.0.iter().rev().for_each(|file| pipeline.add_variables(*file, &mut shared));
        let jobs = top.entries().into_iter().filter(|(name, _)| *name != "variables").map(|(_, job)| job);
        // The file itself may have a `before_script` and an `after_script`.
        jobs.chain([top]).for_each(|job| pipeline.collect(job, shared.clone(), &mut snippets));
    }
    Extraction { snippets, fault: own.fault(), ..Extraction::default() }
}

impl<'a> Pipeline<'a> {
    fn collect(&self, job: Node<'a>, mut surroundings: SnippetSetup, snippets: &mut Vec<Snippet>) {
        let mut lineage = Vec::new();
        self.add_lineage(job, MAX_DEPTH, &mut lineage);
        lineage.iter().for_each(|level| self.add_variables(*level, &mut surroundings));
        let section = |key: &&str| lineage.iter().map(|level| level.get(key)).rfind(|section| section.exists());
        let setting = |key: &str| section(&key).unwrap_or_else(|| self.get("default").get(key).or(self.get(key)));
        let tags = setting("tags");
        // A tag picks one of the team's own runners, which without an image runs the job on its own disk.
        let is_shared = !tags.exists()
            || setting("image").exists()
            || ["saas-", "docker", "gitlab-org"].iter().any(|tag| tags.mentions(tag));
        let machine = if is_shared { Machine::Throwaway } else { Machine::Remote };
        let (language, other) = if tags.mentions("windows") {
            (Language::PowerShell, Language::Bash)
        } else {
            (Language::Bash, Language::PowerShell)
        };
        let shells = SHELLS.map(|keys| keys.iter().filter_map(section).collect::<Vec<_>>());
        for sections in shells.into_iter().chain([vec![job.get("hooks").get("pre_get_sources_script")]]) {
            let mut lines = Vec::new();
            for section in sections {
                self.add_lines(section, MAX_DEPTH, &mut lines);
            }
            if !lines.is_empty() {
                let options = if is_shared || !language.is_posix() { "" } else { "-e" };
                let code = with_shell_options(without_inputs(&Word::joined(lines, "\n")), options);
                let snippet = Snippet::code("gitlab_ci.script", code, language, machine, surroundings.clone());
                snippets.push(Snippet { other_language: Some(other), ..snippet });
            }
        }
    }

    fn get(&self, key: &str) -> Node<'a> {
        self.0.iter().map(|file| file.get(key)).find(|node| node.exists()).unwrap_or_else(|| self.0[0].get(key))
    }

    fn add_variables(&self, level: Node<'a>, surroundings: &mut SnippetSetup) {
        for (name, value) in self.resolve(level.get("variables")).assignments() {
            surroundings.set_expanded(name, &without_inputs(&value));
        }
    }

    /// The templates that a job extends, and then the job.
    fn add_lineage(&self, job: Node<'a>, depth: usize, lineage: &mut Vec<Node<'a>>) {
        if job.can_descend(depth) {
            for name in job.get("extends").texts() {
                self.add_lineage(self.get(name), depth - 1, lineage);
            }
            lineage.push(job);
        }
    }

    fn add_lines(&self, script: Node<'a>, depth: usize, lines: &mut Vec<&'a Word>) {
        if !script.can_descend(depth) {
            return;
        }
        lines.extend(script.word());
        let parts = if script.is_reference() { vec![self.resolve(script)] } else { script.items() };
        for part in parts {
            self.add_lines(part, depth - 1, lines);
        }
    }

    /// What a `!reference` points to; any other node is itself.
    fn resolve(&self, node: Node<'a>) -> Node<'a> {
        match node.texts().split_first() {
            Some((first, rest)) if node.is_reference() => rest.iter().copied().fold(self.get(first), Node::get),
            _ => node,
        }
    }
}

fn without_inputs(word: &Word) -> Word {
    replace(word, "$[[", "]]", |_| Some(unknown()))
}
