//! Files that hold commands, to snippets that remember where each byte was written.

mod ansible;
mod azure;
mod bats;
mod circleci;
mod compose;
mod devcontainer;
mod dockerfile;
mod document;
mod github;
pub(crate) mod gitlab;
mod jenkins;
pub(crate) mod just;
mod kubernetes;
pub mod make;
pub(crate) mod mise;
mod moustache;
pub(crate) mod nx;
pub(crate) mod package_json;
mod recognise;
pub mod runner;
pub(crate) mod taskfile;
mod template;
mod terraform;
pub(crate) mod turbo;

use std::collections::BTreeMap;

use document::Document;
pub(crate) use recognise::needs_content;
pub use recognise::{by_content, by_name, by_shebang};

use crate::model::{Language, Machine, ScriptUse, Span, Subject, Word, path};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Script(Language),
    Dockerfile,
    GithubActions,
    GitlabCi,
    AzurePipelines,
    CircleCi,
    Makefile,
    PackageJson,
    Terraform,
    Compose,
    Justfile,
    Taskfile,
    Mise,
    NxProject,
    Jenkinsfile,
    Ansible,
    Kubernetes,
    DevContainer,
    Bats,
}

/// A file to read. Its text is source 0 and has [plain line ends](with_plain_line_ends).
pub struct File<'a> {
    /// From the top of the project.
    pub path: &'a str,
    pub text: &'a str,
    pub project: &'a dyn Project,
    /// The variables that it gets from the files that include or run it.
    pub given: &'a BTreeMap<String, String>,
}

/// The files around one, by their paths from the top of the project.
pub trait Project {
    fn read(&self, _path: &str) -> Option<String> {
        None
    }

    fn files(&self) -> &[String] {
        &[]
    }

    /// What [`gitlab::pipeline_files`] gives, which is worked out once for all of them.
    fn gitlab_pipeline(&self) -> &[(String, String)] {
        &[]
    }
}

/// Code that one shell or program would be given.
#[derive(Clone, Debug)]
pub struct Snippet {
    /// The `extractor_id` of reports.
    pub extractor: &'static str,
    pub subject: Subject,
    /// The language that it may be in instead, when the file leaves the operating system open.
    pub other_language: Option<Language>,
    pub machine: Machine,
    pub surroundings: SnippetSetup,
}

/// What the file sets up around a snippet.
#[derive(Clone, Debug, Default)]
pub struct SnippetSetup {
    pub variables: BTreeMap<String, String>,
    /// Where it starts: absolute, or relative to the format's own [starting folder](Format::starts_beside_file).
    pub folder: Option<String>,
}

/// All that could be read of a file.
#[derive(Debug, Default)]
pub struct Extraction {
    pub snippets: Vec<Snippet>,
    /// Why the rest could not be read.
    pub fault: Option<String>,
    /// Files and folders of the project that it copies into an image, each with its path there.
    pub copies: Vec<(String, String)>,
    /// The files that it includes, by their paths from the top of the project.
    pub includes: Vec<ScriptUse>,
}

pub fn extract(format: Format, file: &File<'_>) -> Extraction {
    match format {
        _ if file.text.trim().is_empty() => Extraction::default(),
        Format::Script(language) => script(file.text, language),
        Format::Dockerfile => dockerfile::extract(file.text),
        Format::GithubActions => Document::yaml(&file.word()).extract(github::collect),
        Format::GitlabCi => gitlab::extract(file),
        Format::AzurePipelines => Document::yaml(&file.word()).extract(azure::collect),
        Format::CircleCi => Document::yaml(&file.word()).extract(circleci::collect),
        Format::Compose => Document::yaml(&file.word()).extract(compose::collect),
        Format::Makefile => make::extract(file),
        Format::PackageJson => package_json::extract(file),
        Format::Terraform => terraform::extract(file.text),
        Format::Justfile => just::extract(file),
        Format::Taskfile => taskfile::extract(file),
        Format::Mise => mise::extract(file),
        Format::NxProject => nx::extract(file),
        Format::Jenkinsfile => jenkins::extract(file),
        Format::Ansible => ansible::extract(file),
        Format::Kubernetes => kubernetes::extract(file),
        Format::DevContainer => Document::json(&file.word()).extract(devcontainer::collect),
        Format::Bats => bats::extract(file),
    }
}

/// The text with `\r\n` as `\n`, which leaves every line and column where it was.
pub fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n")
}

fn script(text: &str, by_name: Language) -> Extraction {
    let language = recognise::shebang_language(text).unwrap_or(by_name);
    let extractor = match language {
        Language::PowerShell => "powershell.script",
        Language::Cmd => "batch.script",
        _ => "shell.script",
    };
    let snippet = Snippet::code(extractor, Word::whole(0, text), language, Machine::Local, SnippetSetup::default());
    Extraction { snippets: vec![snippet], ..Extraction::default() }
}

/// The code as a shell started with these options runs it.
fn with_shell_options(code: Word, options: &str) -> Word {
    let has = |letter: Option<char>, name: &&str| {
        let is_cluster =
            |word: &str| word.starts_with('-') && !word.starts_with("--") && letter.is_some_and(|it| word.contains(it));
        options.split_whitespace().any(|word| word == *name || is_cluster(word))
    };
    let known = [(Some('e'), "errexit", " -e"), (Some('u'), "nounset", " -u"), (None, "pipefail", " -o pipefail")];
    let set: String = known.iter().filter(|(letter, name, _)| has(*letter, name)).map(|(.., option)| *option).collect();
    if set.is_empty() {
        return code;
    }
    Word::joined([&Word::new(&format!("set{set}"), Span { end: code.span.start, ..code.span }), &code], "\n")
}

impl Format {
    /// Whether its commands start in the file's own folder, rather than at the top of the project.
    pub(crate) fn starts_beside_file(self) -> bool {
        matches!(
            self,
            Self::Makefile
                | Self::Justfile
                | Self::Taskfile
                | Self::Mise
                | Self::PackageJson
                | Self::NxProject
                | Self::Terraform
        )
    }
}

impl File<'_> {
    fn word(&self) -> Word {
        Word::whole(0, self.text)
    }

    fn line_of(&self, offset: usize) -> usize {
        self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
    }

    /// Another file, by a path from this one's folder.
    fn neighbour(&self, name: &str) -> Option<String> {
        self.project.read(&self.path_of(name))
    }

    fn path_of(&self, name: &str) -> String {
        path::normalize(&path::join(path::parent(self.path).unwrap_or("."), name))
    }
}

impl Snippet {
    fn code(
        extractor: &'static str,
        code: Word,
        language: Language,
        machine: Machine,
        surroundings: SnippetSetup,
    ) -> Self {
        let code = template::with_doubts(code);
        Self { extractor, subject: Subject::Code { code, language }, other_language: None, machine, surroundings }
    }
}

impl SnippetSetup {
    fn enter(&mut self, folder: &str) {
        self.folder = Some(self.folder.as_ref().map_or_else(|| folder.to_owned(), |outer| path::join(outer, folder)));
    }

    /// Sets a variable whose value may name the ones set before it.
    fn set_expanded(&mut self, name: &str, value: &Word) {
        let value = template::expand_dollars(value, &self.variables);
        self.variables.insert(name.to_owned(), value.text().to_owned());
    }
}
