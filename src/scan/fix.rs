//! The change that rules an accident out, and making it in a file.

use std::ops::Range;
use std::path::Path;
use std::{fs, io};

use super::excerpt::Lines;
use super::{Options, Redact};
use crate::config::files;
use crate::formats::Format;
use crate::model::{Accident, Expansion, Language, Span};
use crate::store::redact::Secrets;

#[derive(Clone, Debug)]
pub(crate) struct Fix {
    /// In order, and apart from each other.
    pub edits: Vec<Edit>,
    /// Whether it changes nothing but the run that would have gone wrong.
    pub is_safe: bool,
    /// The changed lines, redacted: each one's number, old text and new text.
    pub lines: Vec<(usize, String, String)>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Edit {
    /// The line and column, both from 1.
    pub start: (usize, usize),
    pub end: (usize, usize),
    pub old: String,
    pub new: String,
}

/// A command with an accident, in its file.
pub(super) struct Site<'a> {
    pub text: &'a str,
    pub format: Format,
    pub language: Language,
    pub command: Range<usize>,
}

/// Text to put in place of a byte range.
pub(super) struct Replacement {
    range: Range<usize>,
    new: String,
    is_safe: bool,
}

impl Site<'_> {
    pub(crate) fn changes(&self, accident: &Accident) -> Vec<Replacement> {
        let change =
            |range: Range<usize>, new: &str, is_safe: bool| Replacement { range, new: new.to_owned(), is_safe };
        match accident {
            Accident::EmptyValue(doubts) => self.guards(doubts, &self.command),
            Accident::FailedCd { cd, doubts } => {
                let Some(cd) = self.range(*cd) else { return Vec::new() };
                // `exit` would close the terminal of whoever sources a library.
                let is_library = matches!(self.format, Format::Script(_)) && !self.text.starts_with("#!");
                let check = match self.language {
                    Language::PowerShell => " -ErrorAction Stop",
                    Language::Cmd => " || exit /b",
                    _ if is_library && self.is_in_function(cd.start) => " || return",
                    _ => " || exit",
                };
                let (before, after) =
                    (self.text[..cd.start].trim_end(), self.text[cd.end..].trim_start_matches([' ', '\t']));
                let stands_alone = !before.ends_with(['&', '|', '!']) && !after.starts_with(['&', '|']);
                let mut changes = if self.language.is_posix() { self.guards(doubts, &cd) } else { Vec::new() };
                changes.push(change(cd.end..cd.end, check, stands_alone && !is_library && self.language.is_posix()));
                changes
            }
            Accident::UnquotedValue(value) => {
                let quoted = |range: Range<usize>| change(range.clone(), &format!("\"{}\"", &self.text[range]), false);
                self.range(*value).map(quoted).into_iter().collect()
            }
            Accident::StraySpace(blanks) => {
                self.range(*blanks).map(|blanks| change(blanks, "", false)).into_iter().collect()
            }
            Accident::EmptiedInput(file) => {
                let Some(file) = self.range(*file) else { return Vec::new() };
                let (name, end) = (&self.text[file.clone()], self.command.end.max(file.end));
                let rest = format!(".new{} && mv {name}.new {name}", &self.text[file.end..end]);
                vec![change(file.end..end, &rest, false)]
            }
        }
    }

    /// What makes each of the values stop the command when it is empty.
    fn guards(&self, doubts: &[Expansion], command: &Range<usize>) -> Vec<Replacement> {
        let mut changes = Vec::new();
        for (doubt, range) in doubts.iter().filter_map(|doubt| Some((doubt, self.range(doubt.span)?))) {
            let written = &self.text[range.clone()];
            let (test, replacement) = self.guard(written, doubt.name.as_deref());
            // Elsewhere, or with several values, an empty one may be as the author meant.
            let is_safe = doubts.len() == 1 && command.contains(&range.start) && !written.contains(":-");
            // A substitution's output has to be named before the line that uses it, which may not be the command's.
            let line = self.text[..range.start].rsplit('\n').next().unwrap_or_default().trim_start();
            let is_elsewhere = doubt.name.is_none() && !command.contains(&range.start);
            let at = if is_elsewhere { range.start - line.len() } else { command.start };
            changes.extend(test.map(|new| Replacement { range: at..at, new, is_safe: false }));
            changes.extend(replacement.map(|new| Replacement { range, new, is_safe }));
        }
        changes
    }

    /// A test to put before the command, and text to put in place of the value.
    fn guard(&self, written: &str, name: Option<&str>) -> (Option<String>, Option<String>) {
        let inside = |open: &str, close: &str| Some(written.strip_prefix(open)?.strip_suffix(close)?.trim());
        let dollar = sigil(written);
        match (name, self.language, self.format) {
            (Some(name), Language::PowerShell, _) => {
                (Some(format!("if (-not {written}) {{ throw '{name} is empty' }}; ")), None)
            }
            (Some(_), Language::Cmd, _) => (Some(format!("if not \"{written}\"==\"\" ")), None),
            (Some(name), ..) if let Some(new) = required(written, name) => (None, Some(new)),
            (Some(name), ..) => {
                (Some(format!(": \"{}{{{name}:?}}\" && ", if dollar.is_empty() { "$" } else { dollar })), None)
            }
            (None, _, Format::Makefile) if let Some(name) = inside("$(", ")").or(inside("${", "}")) => {
                (None, Some(format!("$(or {written},$(error {} is empty))", name.split(' ').next().unwrap_or(name))))
            }
            (None, _, Format::Taskfile) if let Some(value) = inside("{{", "}}") => {
                let value = if value.contains(' ') { format!("({value})") } else { value.to_owned() };
                (None, Some(format!("{{{{or {value} (fail `a path is empty`)}}}}")))
            }
            (None, _, Format::Justfile) if let Some(value) = inside("{{", "}}") => {
                (None, Some(format!("{{{{ if {value} == '' {{ error('a path is empty') }} else {{ {value} }} }}}}")))
            }
            (None, _, Format::Ansible)
                if let Some((value, _)) = inside("{{", "}}").and_then(|it| it.split_once('|')) =>
            {
                (None, Some(format!("{{{{ {} }}}}", value.trim())))
            }
            (None, shell, _) if shell.is_posix() && written.ends_with([')', '`']) => {
                let dollar = if dollar.is_empty() { "$" } else { dollar };
                (Some(format!("folder={written} && ")), Some(format!("{dollar}{{folder:?}}")))
            }
            (None, ..) => (None, None),
        }
    }

    fn is_in_function(&self, offset: usize) -> bool {
        let opening = self.text[..offset].lines().rev().find(|line| !line.starts_with([' ', '\t']) && !line.is_empty());
        opening.is_some_and(|line| line.contains("()") || line.starts_with("function ") || line.starts_with('{'))
    }

    fn range(&self, span: Span) -> Option<Range<usize>> {
        self.text
            .get(span.start..span.end)
            .filter(|text| span.source == 0 && !text.is_empty())
            .map(|_| span.start..span.end)
    }
}

/// `$NAME` or `${NAME}` as `${NAME:?}`.
fn required(written: &str, name: &str) -> Option<String> {
    let rest = written.strip_prefix(sigil(written)).filter(|rest| rest.len() < written.len())?;
    let is_plain = [name.to_owned(), format!("{{{name}}}"), format!("{{{name}:-}}")].iter().any(|form| form == rest);
    is_plain.then(|| format!("{}{{{name}:?}}", sigil(written)))
}

/// The dollar as the file's format writes it: `$`, `$$` or `\$`.
fn sigil(written: &str) -> &str {
    &written[..written.len() - written.trim_start_matches(['$', '\\']).len()]
}

impl Fix {
    /// `None` if there is nothing to change, or the change would repeat a secret.
    pub(super) fn new(
        mut changes: Vec<Replacement>,
        lines: &Lines<'_>,
        secrets: &Secrets,
        options: &Options,
    ) -> Option<Self> {
        changes.sort_by_key(|change| (change.range.start, change.range.end));
        changes.dedup_by(|later, earlier| later.range.start < earlier.range.end || later.range == earlier.range);
        // SARIF carries the new text as it is.
        let is_private = |change: &Replacement| {
            (!change.range.is_empty() && secrets.touches(Span::new(0, change.range.clone())))
                || secrets.without_values(&change.new) != change.new
        };
        if options.redact != Redact::None && changes.iter().any(is_private) {
            return None;
        }
        let edit = |change: &Replacement| Edit {
            start: lines.position(change.range.start),
            end: lines.position(change.range.end),
            old: lines.text[change.range.clone()].to_owned(),
            new: change.new.clone(),
        };
        let edits: Vec<Edit> = changes.iter().map(edit).collect();
        let on_one_line =
            |one: &Replacement, next: &Replacement| !lines.text[one.range.end..next.range.start].contains('\n');
        let changed = changes.chunk_by(on_one_line).map(|group| {
            let (first, last) = (group[0].range.start, group[group.len() - 1].range.end);
            let whole = first - lines.before(first).len()..last + lines.after(last).len();
            let part = |range: Range<usize>| lines.part(range, secrets, options.redact);
            let (mut new, mut copied) = (String::new(), whole.start);
            for change in group {
                new.extend([&part(copied..change.range.start), change.new.as_str()]);
                copied = change.range.end;
            }
            let show = |text: String| options.redact.finish(&text, options.truncate);
            (lines.position(first).0, show(part(whole.clone())), show(new + &part(copied..whole.end)))
        });
        let is_safe = changes.iter().all(|change| change.is_safe);
        (!edits.is_empty()).then(|| Self { edits, is_safe, lines: changed.collect() })
    }

    /// The changed lines as a unified diff without its header.
    pub(crate) fn diff(&self) -> String {
        let marked = |sign: char, text: &str| text.lines().map(|line| format!("{sign}{line}\n")).collect::<String>();
        let hunk = |(line, old, new): &(usize, String, String)| {
            format!("@@ -{line} +{line} @@\n{}{}", marked('-', old), marked('+', new))
        };
        self.lines.iter().map(hunk).collect()
    }
}

/// The text after the edits, or `None` if it no longer holds what they replace. Line ends and a byte order mark stay.
pub(super) fn edited(text: &str, edits: &[&Edit]) -> Option<String> {
    let body = text.strip_prefix('\u{feff}').unwrap_or(text);
    let lines = Lines::new(body);
    let mut pieces = Vec::new();
    for edit in edits {
        let range = lines.offset(edit.start)?..lines.offset(edit.end)?;
        let is_apart = pieces.last().is_none_or(|(earlier, _): &(Range<usize>, _)| earlier.end <= range.start);
        pieces.push((is_apart && body.get(range.clone())? == edit.old).then_some((range, &*edit.new))?);
    }
    Some(text[..text.len() - body.len()].to_owned() + &replaced(body, pieces.into_iter()))
}

pub(super) fn apply(file: &Path, edits: &[&Edit]) -> io::Result<()> {
    let text = String::from_utf8(fs::read(file)?).map_err(|_| io::Error::other("it is not UTF-8"))?;
    let new = edited(&text, edits).ok_or_else(|| io::Error::other("it has changed since it was scanned"))?;
    files::write(file, &new)
}

fn replaced<'a>(text: &str, pieces: impl Iterator<Item = (Range<usize>, &'a str)>) -> String {
    let (mut result, mut copied) = (String::new(), 0);
    for (range, new) in pieces {
        result.extend([&text[copied..range.start], new]);
        copied = range.end;
    }
    result + &text[copied..]
}
