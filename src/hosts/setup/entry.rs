//! dcg's entry in a host's list of hooks, whatever the file's syntax.

use std::path::PathBuf;

use serde_json::Value;

use super::Fault;
use super::command::HookCommand;

/// The keys under which hosts keep a handler's command.
const COMMAND_KEYS: [&str; 3] = ["command", "bash", "powershell"];

pub struct Entry {
    /// The keys that lead to the list.
    pub list: &'static [&'static str],
    /// Whether an item holds a matcher and a list of handlers, rather than being a handler.
    pub is_grouped: bool,
    /// Its key and its value, which names the shell tool first.
    pub matcher: Option<(&'static str, &'static str)>,
    /// A fixed field of the handler.
    pub label: Option<(&'static str, &'static str)>,
    pub command_key: &'static str,
    pub arguments: &'static [&'static str],
    /// Its key, and ten seconds in the host's unit.
    pub timeout: Option<(&'static str, u32)>,
    /// A top-level key that must be there, with the value 1.
    pub version_key: Option<&'static str>,
    /// The same, for the user's file only.
    pub user_version_key: Option<&'static str>,
    pub allows_comments: bool,
}

/// A handler that starts dcg.
pub struct Registered {
    pub file: PathBuf,
    /// Its place in the list, and within its group.
    pub item: usize,
    pub handler_index: usize,
    pub handler: Value,
    pub matcher: Option<String>,
    pub command: String,
    pub(super) parsed: HookCommand,
}

impl Entry {
    /// Claude Code's layout.
    pub fn group(matcher: &'static str) -> Self {
        Self { is_grouped: true, label: Some(("type", "command")), ..Self::flat(Some(("matcher", matcher))) }
    }

    pub fn flat(matcher: Option<(&'static str, &'static str)>) -> Self {
        Self {
            list: &["hooks", "PreToolUse"],
            is_grouped: false,
            matcher,
            label: None,
            command_key: "command",
            arguments: &[],
            timeout: Some(("timeout", 10)),
            version_key: None,
            user_version_key: None,
            allows_comments: false,
        }
    }

    pub(super) fn items<'a>(&self, settings: &'a Value) -> &'a [Value] {
        self.list.iter().fold(settings, |value, key| &value[key]).as_array().map_or(&[], Vec::as_slice)
    }

    pub(super) fn find(&self, settings: &Value, program: &str) -> Vec<Registered> {
        let mut found = Vec::new();
        for (item, group) in self.items(settings).iter().enumerate() {
            let handlers = match group["hooks"].as_array() {
                Some(handlers) if self.is_grouped => handlers.as_slice(),
                _ if self.is_grouped => &[],
                _ => std::slice::from_ref(group),
            };
            for (handler_index, handler) in handlers.iter().enumerate() {
                let Some(command) = COMMAND_KEYS.iter().find_map(|key| handler[key].as_str()) else { continue };
                let Some(parsed) = HookCommand::recognise(command, program) else { continue };
                let matcher = self.matcher.and_then(|(key, _)| group[key].as_str()).map(str::to_owned);
                let (file, handler, command) = (PathBuf::new(), handler.clone(), command.to_owned());
                found.push(Registered { file, item, handler_index, handler, matcher, command, parsed });
            }
        }
        found
    }

    /// The handler's fields in order, but for a matcher. What the user added to `old` is kept.
    pub(super) fn handler(&self, program: &str, old: Option<&Registered>) -> Vec<(String, Value)> {
        let arguments = match old.filter(|old| self.has_arguments(old)) {
            Some(old) => old.parsed.arguments.clone(),
            None => self.arguments.iter().map(ToString::to_string).collect(),
        };
        let command = HookCommand { program: program.to_owned(), arguments }.line();
        let timeout = self.timeout.map(|(key, usual)| {
            let chosen = old.and_then(|old| old.handler[key].as_u64()).unwrap_or(0);
            (key, chosen.max(usual.into()).into())
        });
        let label = self.label.map(|(key, value)| (key, value.into()));
        let ours = [label, Some((self.command_key, command.into())), timeout].into_iter().flatten();
        let mut fields: Vec<(String, Value)> = ours.map(|(key, value)| (key.to_owned(), value)).collect();
        for (key, value) in old.and_then(|old| old.handler.as_object()).into_iter().flatten() {
            let is_ours = fields.iter().any(|(name, _)| name == key)
                || self.matcher.is_some_and(|(name, _)| name == key)
                || COMMAND_KEYS.contains(&key.as_str())
                || key == "async";
            if !is_ours {
                fields.push((key.clone(), value.clone()));
            }
        }
        fields
    }

    /// How the registered hooks differ from what `install` would write, where it matters.
    pub(super) fn staleness(&self, found: &[Registered], program: &str) -> Option<Fault> {
        let hook = found.first()?;
        let missed = self.missed_tools(hook);
        let is_hasty =
            |(key, usual): (&str, u32)| hook.handler[key].as_f64().is_some_and(|time| time * 10.0 < usual.into());
        Some(match missed.as_slice() {
            [(0, tool), ..] => Fault::stale(true, format_args!("its matcher leaves out {tool}")),
            _ if self.timeout.is_some_and(is_hasty) => Fault::stale(true, "its timeout is under a second"),
            _ if hook.handler["async"] == true => Fault::stale(true, "the host does not wait for an async hook"),
            _ if hook.parsed.program != program => {
                Fault::stale(false, format_args!("it runs {}, not {program}", hook.parsed.program))
            }
            [(_, tool), ..] => Fault::stale(false, format_args!("its matcher leaves out {tool}")),
            _ if !self.has_arguments(hook) => {
                Fault::stale(false, format_args!("it lacks {}", self.arguments.join(" ")))
            }
            _ if found.len() > 1 => Fault::stale(false, "it is registered more than once"),
            _ => return None,
        })
    }

    fn has_arguments(&self, hook: &Registered) -> bool {
        self.arguments.iter().all(|needed| hook.parsed.arguments.iter().any(|argument| argument == needed))
    }

    /// The tools of our matcher that the hook's own leaves out, with their positions in ours.
    fn missed_tools(&self, hook: &Registered) -> Vec<(usize, &'static str)> {
        let (Some((_, ours)), Some(theirs)) = (self.matcher, hook.matcher.as_deref()) else { return Vec::new() };
        // What is no regex, such as `*`, matches every tool.
        let Ok(theirs) = fancy_regex::Regex::new(theirs) else { return Vec::new() };
        let tools = ours.trim_matches(['^', '(', ')', '$']).split('|').enumerate();
        tools.filter(|(_, tool)| !theirs.is_match(*tool).unwrap_or(false)).collect()
    }
}
