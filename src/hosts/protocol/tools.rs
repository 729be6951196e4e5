//! What the hosts' shells and editors do. Their names rarely clash, so one table serves them all.

use std::borrow::Cow;
use std::env;

use super::event::look_up;
use super::json::{Json, MAX_ITEMS, Object};
use super::patch;
use super::patch::FileEdit;
use super::paths::{is_on_windows, path_text, resolve};
use crate::model::{Effect, Language, Request, Span, Subject, Unfinished, Word, path};

/// Lower case, without `-` and `_`.
const TOOLS: &[(HostTool, &str)] = &[
    (
        HostTool::Shell,
        "bash monitor shell terminal launchprocess runshellcommand runterminalcommand runinterminal runcommand \
         execcommand executebash executecommand controlbashprocess",
    ),
    (HostTool::PowerShell, "powershell pwsh executepwsh controlpwshprocess"),
    (HostTool::Cmd, "executecmd"),
    (HostTool::File(FileEdit::Overwrite), "write writefile create createfile savefile writetofile fswrite"),
    (
        HostTool::File(FileEdit::Edit),
        "edit multiedit editfile editfiles notebookedit editnotebook editnotebookfile replace strreplace searchreplace \
         strreplaceeditor applypatch patch replacestringinfile multireplacestringinfile inserteditintofile \
         replacefilecontent multireplacefilecontent deleterange deletesymbol editor replaceinfile fsappend",
    ),
    (HostTool::File(FileEdit::Delete), "delete deletefile removefiles"),
];

const COMMAND_KEYS: &[&str] = &["command", "cmd", "CommandLine", "command_line"];
const FOLDER_KEYS: &[&str] = &["workdir", "dir_path", "working_directory", "working_dir", "cwd", "Cwd", "directory"];
const PATH_KEYS: &[&str] =
    &["file_path", "path", "filePath", "notebook_path", "target_notebook", "TargetFile", "targetFile", "target_file"];
const PATCH_KEYS: &[&str] = &["command", "patch", "patchText", "input"];

/// Grok passes on no more of a tool's input than this.
pub(super) const CUT_OFF: Unfinished =
    Unfinished::Limit { limit: 128 * 1024, what: "bytes, which is all that the host shows" };
pub(super) const TOO_MANY: Unfinished = Unfinished::Limit { limit: MAX_ITEMS, what: "calls, words or files" };

#[derive(Clone, Copy)]
pub struct Shell {
    /// Whether it is the user's own, and so may be zsh.
    is_users: bool,
    /// What takes its place on Windows.
    on_windows: Option<Language>,
}

impl Shell {
    pub(crate) const POSIX: Self = Self { is_users: false, on_windows: None };
    pub(crate) const NATIVE: Self = Self { is_users: false, on_windows: Some(Language::PowerShell) };
    pub(crate) const USERS_POSIX: Self = Self { is_users: true, on_windows: None };
    pub(crate) const USERS_NATIVE: Self = Self { is_users: true, on_windows: Some(Language::PowerShell) };
    pub(crate) const POSIX_OR_CMD: Self = Self { is_users: false, on_windows: Some(Language::Cmd) };

    /// `named` is the shell that the call asks for.
    fn language(self, named: Option<&str>, cwd: &str) -> Language {
        if let Some(language) = self.on_windows.filter(|_| is_on_windows(cwd)) {
            return language;
        }
        let set = |variable| env::var(variable).ok().filter(|shell| !shell.is_empty());
        let users = || self.is_users.then(|| set("CLAUDE_CODE_SHELL").or_else(|| set("SHELL")))?;
        let is_zsh = named.map(str::to_owned).or_else(users).is_some_and(|shell| path::name(&shell).starts_with("zsh"));
        if is_zsh { Language::Zsh } else { Language::Bash }
    }
}

#[derive(Clone, Copy)]
enum HostTool {
    Shell,
    PowerShell,
    Cmd,
    File(FileEdit),
}

pub struct ToolCall<'a> {
    pub name: Cow<'a, str>,
    /// An object, a string that holds one, or a string that is the tool's whole input.
    pub input: Option<Json<'a>>,
    /// JSON that stands for `input`, where the payload does not hold it as it is read.
    pub(in crate::hosts) made_input: Option<String>,
    /// Whether the host left out the end of the input.
    pub is_cut_off: bool,
}

impl<'a> ToolCall<'a> {
    pub(crate) fn new(name: Option<Cow<'a, str>>, input: Option<Json<'a>>) -> Self {
        Self { name: name.unwrap_or("shell".into()), input, made_input: None, is_cut_off: false }
    }

    /// A call to the shell whose input is this JSON.
    pub(crate) fn shell(input: String) -> Self {
        Self { made_input: Some(input), ..Self::new(None, None) }
    }

    /// A program that is started without a shell.
    pub(crate) fn argv(words: Vec<String>) -> Self {
        Self::shell(serde_json::json!({"command": words}).to_string())
    }

    /// For a host whose shell has a name that means other things elsewhere.
    pub(crate) fn with_shell_named(self, name: &str) -> Self {
        if self.name == name { Self::new(None, self.input) } else { self }
    }

    pub(crate) fn standard(fields: &Object<'a>) -> Self {
        Self::new(fields.text(&["tool_name", "toolName"]), fields.first(&["tool_input", "toolInput", "toolArgs"]))
    }

    /// `None` for a tool that dcg does not judge, or an input that names nothing to run or change.
    pub(crate) fn request(&self, shell: Shell, cwd: &str) -> Result<Option<Request>, Unfinished> {
        let input = self.made_input.as_deref().map(Json::new).or(self.input);
        let string = input.and_then(Json::text);
        let (arguments, bare) = match string.as_deref().map(|text| (text, Object::read(text))) {
            None => (input.map(Json::object).unwrap_or_default(), None),
            Some((_, (arguments, parsed))) if parsed.is_ok() || self.is_cut_off => (arguments, None),
            Some((text, _)) => (Object::default(), Some(text)),
        };
        let Some(tool) = look_up(TOOLS, &self.name) else { return self.tool_request(&arguments, cwd) };
        let cwd = match arguments.text(FOLDER_KEYS) {
            Some(folder) => resolve(cwd, short_path(&folder)?),
            None => cwd.to_owned(),
        };
        let language = match tool {
            HostTool::File(change) => {
                let request = self.file_request(change, &arguments, bare, cwd)?;
                return if request.is_none() && self.is_cut_off { Err(CUT_OFF) } else { Ok(request) };
            }
            _ if self.is_cut_off => return Err(CUT_OFF),
            HostTool::PowerShell => Language::PowerShell,
            HostTool::Cmd => Language::Cmd,
            HostTool::Shell => shell.language(arguments.text(&["shell"]).as_deref(), &cwd),
        };
        if let Some(command) = bare.map(Cow::Borrowed).or_else(|| arguments.text(COMMAND_KEYS)) {
            return Ok(Some(Request::command(&command, language, cwd)));
        }
        let argv = arguments.list(COMMAND_KEYS);
        within_limit(&argv)?;
        let mut text = String::new();
        let words = argv.iter().filter_map(|word| word.text()).map(|word| append(&mut text, &word)).collect();
        Ok((!argv.is_empty()).then(|| Request::new(&text, Subject::Argv(words), cwd)))
    }

    /// The request's text is the tool's name and its paths, never the content that it writes.
    fn file_request(
        &self,
        change: FileEdit,
        arguments: &Object,
        bare: Option<&str>,
        cwd: String,
    ) -> Result<Option<Request>, Unfinished> {
        // Some editor tools take their operation as an argument.
        let change = match arguments.text(&["command", "mode"]).as_deref() {
            Some("view") => return Ok(None),
            Some("create") => FileEdit::Overwrite,
            Some("append" | "insert" | "str_replace" | "strReplace") => FileEdit::Edit,
            _ => change,
        };
        let paths = paths(arguments)?;
        let patch = bare.map(Cow::Borrowed).or_else(|| arguments.text(PATCH_KEYS)).unwrap_or_default();
        let mut text = self.name.to_string();
        let mut effects = Vec::new();
        for (change, path) in paths.iter().map(|path| (change, &**path)).chain(patch::changes(&patch)) {
            within_limit(&effects)?;
            let word = append(&mut text, &path_text(&cwd, short_path(path)?));
            effects.push(match (change, effects.last()) {
                (FileEdit::MoveTo, Some(Effect::Edit(from))) => Effect::Move { from: from.clone(), to: word },
                (FileEdit::Overwrite | FileEdit::MoveTo, _) => Effect::Overwrite(word),
                (FileEdit::Edit, _) => Effect::Edit(word),
                (FileEdit::Delete, _) => Effect::Delete(word),
            });
        }
        let tool = self.name.to_string();
        Ok((!effects.is_empty()).then(|| Request::new(&text, Subject::Effects { tool, effects }, cwd)))
    }
}

fn paths<'a>(arguments: &Object<'a>) -> Result<Vec<Cow<'a, str>>, Unfinished> {
    let listed = arguments.list(&["file_paths", "files", "replacements"]);
    within_limit(&listed)?;
    let listed = listed.into_iter().filter_map(|item| item.text().or_else(|| item.object().text(PATH_KEYS)));
    Ok(arguments.text(PATH_KEYS).into_iter().chain(listed).collect())
}

fn short_path(path: &str) -> Result<&str, Unfinished> {
    (path.len() <= path::LONGEST)
        .then_some(path)
        .ok_or(Unfinished::Limit { limit: path::LONGEST, what: "bytes in a path" })
}

pub(super) fn within_limit<T>(items: &[T]) -> Result<(), Unfinished> {
    if items.len() > MAX_ITEMS { Err(TOO_MANY) } else { Ok(()) }
}

/// Adds a word to a request's text.
fn append(text: &mut String, word: &str) -> Word {
    if !text.is_empty() {
        text.push(' ');
    }
    text.push_str(word);
    Word::new(word, Span::new(0, text.len() - word.len()..text.len()))
}
