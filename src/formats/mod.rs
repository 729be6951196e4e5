//! Files that hold commands, to snippets that remember where each byte was written.

mod azure;
mod circleci;
mod compose;
mod dockerfile;
mod github;
mod gitlab;
pub mod make;
pub mod package_json;
mod recognise;
mod template;
mod terraform;
mod yaml;

use std::collections::BTreeMap;

pub use recognise::{by_name, by_shebang};

use crate::model::{Language, Machine, Span, Subject, Word, path};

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
    pub surroundings: Surroundings,
}

/// What the file sets up around a snippet.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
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
}

/// The snippets of a file's text, which is source 0 and has [plain line ends](with_plain_line_ends). `neighbour` reads
/// another file, by a path relative to this one's folder.
pub fn extract(format: Format, text: &str, neighbour: &dyn Fn(&str) -> Option<String>) -> Extraction {
    match format {
        _ if text.trim().is_empty() => Extraction::default(),
        Format::Script(language) => script(text, language),
        Format::Dockerfile => dockerfile::extract(text),
        Format::GithubActions => yaml::extract(text, github::collect),
        Format::GitlabCi => yaml::extract(text, gitlab::collect),
        Format::AzurePipelines => yaml::extract(text, azure::collect),
        Format::CircleCi => yaml::extract(text, circleci::collect),
        Format::Compose => yaml::extract(text, compose::collect),
        Format::Makefile => make::extract(text, neighbour),
        Format::PackageJson => package_json::extract(text),
        Format::Terraform => terraform::extract(text),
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
    let options = text.strip_prefix("#!").and_then(|rest| rest.lines().next()).filter(|_| language == Language::Bash);
    let code = with_shell_options(Word::whole(0, text), options.unwrap_or_default());
    let snippet = Snippet::code(extractor, code, language, Machine::Local, Surroundings::default());
    Extraction { snippets: vec![snippet], fault: None }
}

/// The code as a shell started with these options runs it. Only `-e` changes what it may run.
fn with_shell_options(code: Word, options: &str) -> Word {
    let is_errexit =
        |word: &str| word == "errexit" || word.starts_with('-') && !word.starts_with("--") && word.contains('e');
    if !options.split_whitespace().any(is_errexit) {
        return code;
    }
    Word::joined([&Word::new("set -e", Span { end: code.span.start, ..code.span }), &code], "\n")
}

impl Format {
    /// Whether its commands start in the file's own folder, rather than at the top of the project.
    pub fn starts_beside_file(self) -> bool {
        matches!(self, Self::Makefile | Self::PackageJson | Self::Terraform)
    }
}

impl Snippet {
    fn code(
        extractor: &'static str,
        code: Word,
        language: Language,
        machine: Machine,
        surroundings: Surroundings,
    ) -> Self {
        Self { extractor, subject: Subject::Code { code, language }, other_language: None, machine, surroundings }
    }
}

impl Surroundings {
    fn enter(&mut self, folder: &str) {
        self.folder = Some(self.folder.as_ref().map_or_else(|| folder.to_owned(), |outer| path::join(outer, folder)));
    }

    /// Sets a variable whose value may name the ones set before it.
    fn set_expanded(&mut self, name: &str, value: &Word) {
        let value = template::expand_dollars(value, &self.variables);
        self.variables.insert(name.to_owned(), value.text().to_owned());
    }
}
