//! Calls to MCP tools, and to hosts' tools other than their shells and editors.

use std::borrow::Cow;

use super::event::look_up;
use super::json::{Json, MAX_ITEMS, Object};
use super::paths::path_text;
use super::tools::{CUT_OFF, TOO_MANY, ToolCall};
use crate::model::{Request, Span, Subject, Unfinished, Word};
use crate::packs::pattern;
use crate::packs::tools::{self, MCP_PREFIX, OWN_PREFIX, snake_case};

/// Tools that call the MCP tool which their arguments name.
const DISPATCHERS: &[((), &str)] = &[((), "callmcptool mcpcalltool usemcptool toolmcp")];
/// Some servers take all their arguments in one object.
const WRAPPER_KEYS: &[&str] = &["params", "request", "input", "arguments", "args"];
const PATH_KEYS: &str = "*path|*paths|*dir|*directory|cwd|file|filename|source|destination";
/// Beside a path, these hold a file's content, which dcg neither judges nor records.
const CONTENT_KEYS: &str = "content|contents|text|data|body|edits|repl|needle|old_*|new_str*|new_text|file_text";

impl<'a> ToolCall<'a> {
    /// Without `server`, the tool's name may start with the server's.
    pub(crate) fn mcp(server: Option<&str>, tool: &str, input: Option<Json<'a>>) -> Self {
        let server = server.map(|server| [server, "__"].concat()).unwrap_or_default();
        Self::new(Some([MCP_PREFIX, &server, tool].concat().into()), input)
    }

    /// The call as a command. `None` for a tool of the host's that is not known to do anything.
    pub(super) fn tool_request(&self, arguments: &Object, cwd: &str) -> Result<Option<Request>, Unfinished> {
        if look_up(DISPATCHERS, &self.name).is_some()
            && let Some(tool) = arguments.text(&["ToolName", "tool_name", "tool"])
        {
            let server = arguments.text(&["ServerName", "server_name", "server"]);
            let input = arguments.first(&["Arguments", "arguments", "args"]);
            return ToolCall::mcp(server.as_deref(), &tool, input).request(super::Shell::POSIX, cwd);
        }
        let marked = marked_name(&self.name);
        let name = marked.clone().unwrap_or_else(|| [OWN_PREFIX, &self.name].concat());
        let mut line = Line::new(&name.replace(|it: char| !it.is_alphanumeric() && !"_-.".contains(it), "_"));
        let is_whole = line.add_arguments(arguments, cwd);
        let acts = || {
            tools::invocation(&line.argv)
                .and_then(|call| tools::describe(&call))
                .is_some_and(|tool| !tool.does.is_empty())
        };
        match is_whole {
            _ if marked.is_none() && !acts() => Ok(None),
            // What was left out is only data, unless the tool runs its arguments.
            Err(unfinished) if acts() => Err(unfinished),
            _ if self.is_cut_off && (acts() || line.argv.len() == 1) => Err(CUT_OFF),
            _ => Ok(Some(Request::new(&line.text, Subject::Argv(line.argv), cwd.to_owned()))),
        }
    }
}

/// The name in Claude Code's spelling, if it shows that the tool is none of the host's own.
fn marked_name(name: &str) -> Option<String> {
    if name.starts_with(MCP_PREFIX) || name.starts_with(OWN_PREFIX) {
        return Some(name.to_owned());
    }
    let bare = name.strip_prefix("mcp_").or_else(|| name.strip_prefix("MCP:"));
    Some([MCP_PREFIX, bare.or(name.contains("__").then_some(name))?].concat())
}

/// A command's words, and the text that a shell would read as them.
struct Line {
    text: String,
    argv: Vec<Word>,
}

impl Line {
    fn new(name: &str) -> Self {
        Self { text: name.to_owned(), argv: vec![Word::whole(0, name)] }
    }

    /// In the order of their keys, so that a call which is tried again reads the same.
    fn add_arguments(&mut self, arguments: &Object, cwd: &str) -> Result<(), Unfinished> {
        let keys = arguments.keys();
        let wrapped = arguments.first(WRAPPER_KEYS).filter(|_| keys.len() == 1).map(Json::object);
        let arguments = wrapped.as_ref().filter(|inner| !inner.keys().is_empty()).unwrap_or(arguments);
        let keys: Vec<(&str, String)> = arguments.keys().into_iter().map(|key| (key, snake_case(key))).collect();
        let names_file = keys.iter().any(|(_, key)| pattern::matches("*path", key));
        let mut is_whole = Ok(());
        for (key, snake) in keys.iter().filter(|(_, snake)| !(names_file && pattern::matches(CONTENT_KEYS, snake))) {
            let Some(value) = arguments.get(key).filter(|_| !key.contains('=')) else { continue };
            let items = if value.raw().starts_with('[') { value.list() } else { vec![value] };
            let room = if self.argv.len() > MAX_ITEMS { 1 } else { MAX_ITEMS };
            if items.len() > room {
                is_whole = Err(TOO_MANY);
            }
            for item in items.into_iter().take(room) {
                let text = item.text().unwrap_or(Cow::Borrowed(item.raw()));
                self.add(
                    key,
                    &if pattern::matches(PATH_KEYS, snake) { path_text(cwd, &text) } else { Cow::Borrowed(&*text) },
                );
            }
        }
        is_whole
    }

    fn add(&mut self, key: &str, value: &str) {
        self.text.push(' ');
        let start = self.text.len();
        let mut word = Word::default();
        self.write(&["--", key, "="].concat(), &mut word);
        self.write(value, &mut word);
        word.span = Span::new(0, start..self.text.len());
        self.argv.push(word);
    }

    fn write(&mut self, part: &str, word: &mut Word) {
        let is_plain = part.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-=./:@+,".contains(&byte));
        let quote = if is_plain { "" } else { "'" };
        self.text.push_str(quote);
        for (index, piece) in part.split('\'').enumerate() {
            for (written, meant) in (index > 0).then_some((r"'\''", "'")).into_iter().chain([(piece, piece)]) {
                self.text.push_str(written);
                word.push(meant, Span::new(0, self.text.len() - written.len()..self.text.len()));
            }
        }
        self.text.push_str(quote);
    }
}
