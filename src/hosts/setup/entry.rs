//! dcg's entry in each of a host's lists of hooks, whatever the file's syntax.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::Fault;
use super::command::{HookCommand, NEVER_FAIL, or_say_gone};
use super::program::ON_PATH;
use crate::hosts::Event;

/// The keys under which hosts keep a handler's command.
const COMMAND_KEYS: [&str; 3] = ["command", "bash", "powershell"];

pub struct HookEntry {
    /// The top-level key that holds the lists, unless they are at the top level themselves.
    pub section: Option<&'static str>,
    /// For a host with one list for all events: the key under which an item names its own.
    pub event_key: Option<&'static str>,
    /// The first is for the event before a shell call.
    pub lists: Vec<HookList>,
    /// Whether an item holds a matcher and a list of handlers, rather than being a handler.
    pub is_grouped: bool,
    pub matcher_key: &'static str,
    /// A fixed field of the handler.
    pub label: Option<(&'static str, &'static str)>,
    pub command_key: &'static str,
    /// Where a project's file repeats the command, for the other platform.
    pub other_command_key: Option<&'static str>,
    pub arguments: &'static [&'static str],
    /// Its key, and ten seconds in the host's unit.
    pub timeout: Option<(&'static str, u32)>,
    /// A top-level key that must be there, with the value 1.
    pub version_key: Option<&'static str>,
    /// The same, for the user's file only.
    pub user_version_key: Option<&'static str>,
    pub allows_comments: bool,
    /// The field that has the host block a call when dcg is missing or fails. Set only for a host
    /// that was seen to let a silent pass through with it.
    pub fail_closed: Option<(&'static str, &'static str)>,
    /// Whether the host blocks, unasked, whatever a missing hook was to see.
    pub blocks_on_failure: bool,
    /// The reply to a prompt that shows the user a text. Set only for a host that starts hooks with a shell.
    pub tell_user: Option<fn(&str) -> Value>,
}

/// The file that an entry is written to.
#[derive(Clone, Copy)]
pub struct HookFile<'a> {
    pub file: &'a Path,
    /// Others use such a file too, and they may not have dcg.
    pub is_project: bool,
    pub program: &'a str,
}

impl HookFile<'_> {
    /// The command that says which agent calls.
    pub(super) fn command_for(self, agent: &str) -> HookCommand {
        let arguments = vec!["--agent".to_owned(), agent.to_owned()];
        HookCommand { program: self.program.to_owned(), arguments, tail: String::new() }
    }

    pub(crate) fn line_for(self, agent: &str) -> String {
        self.command_for(agent).line()
    }
}

/// The hooks of one event.
pub struct HookList {
    pub event: &'static str,
    /// One for each of dcg's items, with the shell tool first. With none, one item sees everything.
    pub matchers: &'static [&'static str],
}

/// A handler that starts dcg.
#[derive(Clone, Default)]
pub struct Registered {
    pub file: PathBuf,
    pub event: &'static str,
    /// Its place in the list, and within its group.
    pub item: usize,
    pub handler_index: usize,
    pub handler: Value,
    pub matcher: Option<String>,
    pub command: String,
    pub(super) parsed: HookCommand,
}

impl Registered {
    /// Stands for the hooks of a plugin or an administrator, which `file` turns on.
    pub(super) fn provided(file: &Path) -> Self {
        Self { file: file.to_owned(), command: ON_PATH.to_owned(), ..Self::default() }
    }

    pub(crate) fn is_provided(&self) -> bool {
        self.handler.is_null()
    }
}

impl HookList {
    pub(crate) fn new(event: &'static str, matchers: &'static [&'static str]) -> Self {
        Self { event, matchers }
    }

    /// The events around a call to these tools, and the one at a prompt.
    pub(crate) fn around(tools: &'static [&'static str], events: &[&'static str], prompt: &'static str) -> Vec<Self> {
        events.iter().map(|event| Self::new(event, tools)).chain([Self::new(prompt, &[])]).collect()
    }

    /// Claude Code's events.
    pub(crate) fn usual(tools: &'static [&'static str]) -> Vec<Self> {
        Self::around(tools, &["PreToolUse", "PostToolUse", "PostToolUseFailure"], "UserPromptSubmit")
    }

    /// The matcher of each of dcg's items.
    pub(super) fn items(&self) -> impl Iterator<Item = Option<&'static str>> {
        self.matchers.iter().copied().map(Some).chain(self.matchers.is_empty().then_some(None))
    }

    /// The first tool of ours that every hook's matcher leaves out, with its position.
    fn missed_tool(&self, found: &[Registered]) -> Option<(usize, &'static str)> {
        let is_seen = |tool| found.iter().any(|hook| hook.matcher.as_deref().is_none_or(|theirs| fits(theirs, tool)));
        let tools = self.matchers.iter().flat_map(|ours| ours.trim_matches(['^', '(', ')', '$']).split('|'));
        tools.enumerate().find(|(_, tool)| !is_seen(tool))
    }
}

fn fits(matcher: &str, tool: &str) -> bool {
    if !matcher.is_empty() && matcher.chars().all(|letter| letter.is_alphanumeric() || "|_-".contains(letter)) {
        return matcher.split('|').any(|name| name == tool);
    }
    // What is no regex, such as `*`, matches every tool.
    fancy_regex::Regex::new(matcher).ok().is_none_or(|pattern| pattern.is_match(tool).unwrap_or(false))
}

impl HookEntry {
    /// Claude Code's layout.
    pub(crate) fn group(lists: Vec<HookList>) -> Self {
        Self { is_grouped: true, label: Some(("type", "command")), ..Self::flat(lists) }
    }

    pub(crate) fn flat(lists: Vec<HookList>) -> Self {
        Self {
            section: Some("hooks"),
            event_key: None,
            lists,
            is_grouped: false,
            matcher_key: "matcher",
            label: None,
            command_key: "command",
            other_command_key: None,
            arguments: &[],
            timeout: Some(("timeout", 10)),
            version_key: None,
            user_version_key: None,
            allows_comments: false,
            fail_closed: None,
            blocks_on_failure: false,
            tell_user: None,
        }
    }

    /// The keys that lead to the list.
    pub(super) fn path(&self, list: &HookList) -> Vec<&'static str> {
        self.section.into_iter().chain(self.event_key.is_none().then_some(list.event)).collect()
    }

    pub(super) fn find(&self, list: &HookList, settings: &Value, program: &str) -> Vec<Registered> {
        let mut found = Vec::new();
        for (item, group) in items(settings, &self.path(list)).iter().enumerate() {
            if self.event_key.is_some_and(|key| group[key] != list.event) {
                continue;
            }
            let handlers = match group["hooks"].as_array() {
                Some(handlers) if self.is_grouped => handlers.as_slice(),
                _ if self.is_grouped => &[],
                _ => std::slice::from_ref(group),
            };
            for (handler_index, handler) in handlers.iter().enumerate() {
                let Some(command) = COMMAND_KEYS.iter().find_map(|key| handler[key].as_str()) else { continue };
                let Some(parsed) = HookCommand::recognise(command, program) else { continue };
                let matcher = group[self.matcher_key].as_str().map(str::to_owned);
                let (file, handler, command) = (PathBuf::new(), handler.clone(), command.to_owned());
                found.push(Registered {
                    file,
                    event: list.event,
                    item,
                    handler_index,
                    handler,
                    matcher,
                    command,
                    parsed,
                });
            }
        }
        found
    }

    /// The handler's fields in order, but for a matcher. What the user added to the list's first hook in
    /// `kept` stays, and a list that has none takes the arguments of another's.
    pub(super) fn handler(&self, list: &HookList, target: HookFile, kept: &[Registered]) -> Vec<(String, Value)> {
        let old = kept.iter().find(|hook| hook.event == list.event);
        let arguments = match old.or(kept.first()).filter(|old| self.has_arguments(old)) {
            Some(old) => old.parsed.arguments.clone(),
            None => self.arguments.iter().map(ToString::to_string).collect(),
        };
        let command =
            HookCommand { program: target.program.to_owned(), arguments, tail: self.tail(list, target) }.line();
        let timeout = self.timeout.map(|(key, usual)| {
            let chosen = old.and_then(|old| old.handler[key].as_u64()).unwrap_or(0);
            (key, chosen.max(usual.into()).into())
        });
        let label = self.label.map(|(key, value)| (key, value.into()));
        let other_command =
            self.other_command_key.filter(|_| target.is_project).map(|key| (key, command.clone().into()));
        let closing = self.closing(list, target).map(|(key, value)| {
            (key, old.and_then(|old| old.handler.get(key).cloned()).unwrap_or_else(|| value.into()))
        });
        let ours = [label, Some((self.command_key, command.into())), other_command, timeout, closing];
        let ours = ours.into_iter().flatten();
        let mut fields: Vec<(String, Value)> = ours.map(|(key, value)| (key.to_owned(), value)).collect();
        for (key, value) in old.and_then(|old| old.handler.as_object()).into_iter().flatten() {
            let is_ours = fields.iter().any(|(name, _)| name == key)
                || self.matcher_key == key
                || self.event_key == Some(key)
                || COMMAND_KEYS.contains(&key.as_str())
                || key == "async";
            if !is_ours {
                fields.push((key.clone(), value.clone()));
            }
        }
        fields
    }

    /// How the hooks `found` in one list differ from what `install` would write, where it matters.
    pub(super) fn staleness(&self, list: &HookList, found: &[Registered], target: HookFile) -> Option<Fault> {
        let program = target.program;
        let guards_shell = self.lists.first().is_some_and(|first| first.event == list.event);
        let stale = |is_error: bool, why: String| Some(Fault::stale(is_error && guards_shell, why));
        if found.is_empty() {
            return stale(true, format!("it is not registered for {}", list.event));
        }
        let is_hasty = |hook: &Registered| {
            let is_short =
                |(key, usual): (&str, u32)| hook.handler[key].as_f64().is_some_and(|time| time * 10.0 < usual.into());
            self.timeout.is_some_and(is_short)
        };
        let other_program = found.iter().map(|hook| &hook.parsed.program).find(|other| *other != program);
        let lacks = |key: &&str| found.iter().any(|hook| hook.handler.get(key).is_none());
        let keys =
            [self.closing(list, target).map(|(key, _)| key), self.other_command_key.filter(|_| target.is_project)];
        match (list.missed_tool(found), other_program) {
            (Some((0, tool)), _) => stale(true, format!("its matcher leaves out {tool}")),
            _ if found.iter().any(is_hasty) => stale(true, "its timeout is under a second".into()),
            _ if found.iter().any(|hook| hook.handler["async"] == true) => {
                stale(true, "the host does not wait for an async hook".into())
            }
            (_, Some(other)) => stale(false, format!("it runs {other}, not {program}")),
            (Some((_, tool)), _) => stale(false, format!("its matcher leaves out {tool}")),
            _ if !found.iter().all(|hook| self.has_arguments(hook)) => {
                stale(false, format!("it lacks {}", self.arguments.join(" ")))
            }
            _ if let Some(key) = keys.into_iter().flatten().find(lacks) => stale(false, format!("it lacks {key}")),
            _ if found.iter().any(|hook| hook.parsed.tail != self.tail(list, target)) => {
                stale(false, format!("its {} hook is not ready for dcg to be missing", list.event))
            }
            _ if found.len() > list.items().count() => stale(false, "it is registered more than once".into()),
            _ => None,
        }
    }

    /// Only the user's own hook before a call may block for want of dcg: any other would lock someone out.
    fn may_block(list: &HookList, target: HookFile) -> bool {
        !target.is_project && Event::named(list.event) == Event::Before
    }

    fn closing(&self, list: &HookList, target: HookFile) -> Option<(&'static str, &'static str)> {
        self.fail_closed.filter(|_| Self::may_block(list, target))
    }

    fn tail(&self, list: &HookList, target: HookFile) -> String {
        // Windows PowerShell has no `||`.
        let can_tell = !target.is_project && !cfg!(windows) && Event::named(list.event) == Event::Prompt;
        match self.tell_user {
            Some(reply) if can_tell => or_say_gone(target.file, reply),
            _ if self.blocks_on_failure && !Self::may_block(list, target) => NEVER_FAIL.to_owned(),
            _ => String::new(),
        }
    }

    fn has_arguments(&self, hook: &Registered) -> bool {
        self.arguments.iter().all(|needed| hook.parsed.arguments.iter().any(|argument| argument == needed))
    }
}

/// How most hosts take text for the user.
pub(crate) fn system_message(text: &str) -> Value {
    json!({"systemMessage": text})
}

pub(super) fn items<'a>(settings: &'a Value, path: &[&str]) -> &'a [Value] {
    path.iter().fold(settings, |value, key| &value[key]).as_array().map_or(&[], Vec::as_slice)
}
