//! Dockerfiles: the shell, exec and heredoc forms of `RUN`, and the container's own command.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use parse_dockerfile::{Command, Instruction, Source, UnescapedString, parse_iter};

use super::recognise::{interpreter_language, shebang_language};
use super::template::{Escapes, expand_dollars, is_name_character, locate};
use super::{Extraction, Snippet, SnippetSetup};
use crate::model::{Language, Machine, Span, Subject, Word, path};

const WINDOWS_IMAGES: [&str; 3] = ["microsoft.com/windows", "servercore", "nanoserver"];

#[derive(Clone)]
struct Stage {
    surroundings: SnippetSetup,
    shell: Language,
}

struct Reader<'a> {
    text: &'a str,
    escape: char,
    /// Each instruction's heredocs with their closing lines, by the offset at which they start.
    heredocs: BTreeMap<usize, Range<usize>>,
    stage: Stage,
    stage_name: Option<String>,
    earlier_stages: HashMap<String, Stage>,
    snippets: Vec<Snippet>,
    copies: Vec<(String, String)>,
}

pub(super) fn extract(text: &str) -> Extraction {
    let plain = read(text);
    let is_template = plain.fault.is_some() && (text.contains("{{") || text.contains("{%"));
    // Only its output has to be a Dockerfile, so a template is read as far as it makes sense.
    if is_template { Extraction { fault: None, ..read(&filled_in(text)) } } else { plain }
}

/// A Jinja template with every branch taken and a plain word for every value. No offset moves.
fn filled_in(template: &str) -> String {
    let mut text = template.to_owned();
    for (open, close, filler) in [("{%", "%}", " "), ("{#", "#}", " "), ("{{", "}}", "x")] {
        let mut from = 0;
        while let Some(start) = text[from..].find(open).map(|at| from + at)
            && let Some(end) = text[start..].find(close).map(|at| start + at + close.len())
        {
            // A value that starts a line stands for whole instructions.
            let filler = if text[..start].ends_with('\n') { " " } else { filler };
            text.replace_range(start..end, &filler.repeat(end - start));
            from = end;
        }
    }
    text
}

fn read(text: &str) -> Extraction {
    let directives = text.lines().map_while(|line| line.strip_prefix('#')?.split_once('='));
    let backtick =
        directives.into_iter().any(|(key, value)| key.trim().eq_ignore_ascii_case("escape") && value.trim() == "`");
    let escape = if backtick { '`' } else { '\\' };
    let (without_heredocs, heredocs) = lift_heredocs(text, escape);
    let stage = Stage { surroundings: SnippetSetup::default(), shell: Language::Bash };
    let mut reader = Reader {
        text,
        escape,
        heredocs,
        stage,
        stage_name: None,
        earlier_stages: HashMap::new(),
        snippets: Vec::new(),
        copies: Vec::new(),
    };
    let read = parse_iter(&without_heredocs).and_then(|mut instructions| {
        instructions.try_for_each(|next| next.map(|instruction| reader.read(&instruction)))
    });
    Extraction {
        snippets: reader.snippets,
        copies: reader.copies,
        includes: Vec::new(),
        fault: read.err().map(|error| format!("not a valid Dockerfile: {error}")),
    }
}

impl Reader<'_> {
    fn read(&mut self, instruction: &Instruction<'_>) {
        match instruction {
            Instruction::From(from) => {
                let image = from.image.value.to_lowercase();
                self.earlier_stages.extend(self.stage_name.take().map(|name| (name, self.stage.clone())));
                self.stage_name = from.as_.as_ref().map(|(_, name)| name.value.to_lowercase());
                let on_windows = WINDOWS_IMAGES.iter().any(|name| image.contains(name));
                self.stage = self.earlier_stages.get(&image).cloned().unwrap_or_else(|| Stage {
                    surroundings: SnippetSetup { folder: Some("/".to_owned()), ..SnippetSetup::default() },
                    shell: if on_windows { Language::Cmd } else { Language::Bash },
                });
            }
            Instruction::Arg(arg) => self.assign(&arg.arguments.value),
            Instruction::Env(env) => match env.arguments.value.split_once([' ', '\t']) {
                Some((name, value)) if !name.contains('=') => {
                    self.stage.surroundings.set_expanded(name, &Word::whole(0, value.trim().trim_matches('"')));
                }
                _ => self.assign(&env.arguments.value),
            },
            Instruction::Workdir(workdir) => {
                let written = Word::whole(0, workdir.arguments.value.trim_matches('"'));
                let folder = expand_dollars(&written, &self.stage.surroundings.variables);
                self.stage.surroundings.enter(folder.text());
            }
            Instruction::Shell(shell) => {
                let language = shell.arguments.iter().find_map(|word| interpreter_language(&word.value));
                self.stage.shell = language.unwrap_or(Language::Bash);
            }
            Instruction::Copy(copy) => self.note_copies(&copy.src, &copy.dest),
            Instruction::Add(add) => self.note_copies(&add.src, &add.dest),
            Instruction::Run(run) => {
                run.options
                    .iter()
                    .filter_map(|flag| flag.value.as_ref())
                    .for_each(|mount| self.note_mount(&mount.value));
                self.add(&run.arguments, "dockerfile.run", "dockerfile.run.exec");
            }
            Instruction::Cmd(cmd) => self.add(&cmd.arguments, "dockerfile.cmd", "dockerfile.cmd"),
            Instruction::Entrypoint(entry) => self.add(&entry.arguments, "dockerfile.cmd", "dockerfile.cmd"),
            Instruction::Onbuild(onbuild) => self.read(&onbuild.instruction),
            _ => {}
        }
    }

    /// `--mount=type=bind,source=tools,target=/mnt`
    fn note_mount(&mut self, mount: &str) {
        let setting = |names: &[&str]| {
            mount
                .split(',')
                .filter_map(|pair| pair.split_once('='))
                .find(|(name, _)| names.contains(name))
                .map(|(_, value)| value)
        };
        if let Some(to) =
            setting(&["target", "dst", "destination"]).filter(|_| setting(&["type"]).is_none_or(|kind| kind == "bind"))
        {
            self.copies.push((path::normalize(setting(&["source", "src"]).unwrap_or(".")), path::normalize(to)));
        }
    }

    fn note_copies(&mut self, sources: &[Source<'_>], to: &UnescapedString<'_>) {
        let folder = self.stage.surroundings.folder.as_deref().unwrap_or("/");
        for source in sources {
            if let Source::Path(from) = source {
                self.copies.push((path::normalize(&from.value), path::normalize(&path::join(folder, &to.value))));
            }
        }
    }

    fn assign(&mut self, assignments: &str) {
        for assignment in shlex::Shlex::new(assignments) {
            if let Some((name, value)) = assignment.split_once('=') {
                self.stage.surroundings.set_expanded(name, &Word::whole(0, value));
            }
        }
    }

    fn add(&mut self, command: &Command<'_>, shell_form: &'static str, exec_form: &'static str) {
        let (extractor, subject) = match command {
            Command::Exec(words) => {
                (exec_form, Subject::Argv(words.value.iter().map(|word| self.word(word)).collect()))
            }
            Command::Shell(line) if line.value.trim_matches(['_', ' ']).is_empty() => return,
            Command::Shell(line) => (shell_form, self.shell_form(line.span.clone())),
            _ => return,
        };
        let surroundings = self.stage.surroundings.clone();
        self.snippets.push(Snippet {
            extractor,
            subject,
            other_language: None,
            machine: Machine::Throwaway,
            surroundings,
        });
    }

    fn word(&self, string: &UnescapedString<'_>) -> Word {
        let raw = Word::new(&self.text[string.span.clone()], Span::new(0, string.span.clone()));
        locate(&string.value, raw, Escapes::Backslash)
    }

    fn shell_form(&self, range: Range<usize>) -> Subject {
        let line_end = self.text[range.end..].find('\n').map_or(self.text.len(), |newline| range.end + newline);
        let mut code = Word::empty(Span::new(0, range.clone()));
        let mut at = range.start;
        // Docker joins continued lines itself, and drops the comments between them.
        for line in self.text[range].split_inclusive('\n') {
            if !is_comment_or_blank(line) {
                let kept = line.trim_end().strip_suffix(self.escape).unwrap_or(line);
                code.push(kept, Span::new(0, at..at + kept.len()));
            }
            at += line.len();
        }
        let mut language = self.stage.shell;
        if let Some(heredocs) = self.heredocs.get(&(line_end + 1)) {
            let body = Word::new(&self.text[heredocs.clone()], Span::new(0, heredocs.clone()));
            if code.text().starts_with("<<") && code.text().split_whitespace().count() == 1 {
                code = body.slice(0..body.text().trim_end().rfind('\n').map_or(0, |closing| closing + 1));
                language = shebang_language(code.text().trim_start()).unwrap_or(language);
            } else {
                code = Word::joined([&code, &body], "\n");
            }
        }
        Subject::Code { code, language }
    }
}

/// The text with its heredocs blanked out, and where they were. The parser knows a heredoc only at
/// the very start of a `RUN`, and would read the body of any other as instructions.
fn lift_heredocs(text: &str, escape: char) -> (String, BTreeMap<usize, Range<usize>>) {
    let mut blanked = String::with_capacity(text.len());
    let mut heredocs = BTreeMap::new();
    let mut lines = text.split_inclusive('\n');
    let mut instruction = String::new();
    while let Some(line) = lines.next() {
        if is_comment_or_blank(line) {
            blanked.push_str(line);
            continue;
        }
        blanked.push_str(&parsable(line));
        let continued = line.trim_end().strip_suffix(escape);
        instruction.push_str(continued.unwrap_or(line));
        if continued.is_some() {
            continue;
        }
        let start = blanked.len();
        for delimiter in delimiters(&std::mem::take(&mut instruction)) {
            // A shift such as `$((1 <<x))` has no closing line.
            let Some(closing) = lines.clone().position(|line| line.trim() == delimiter) else { break };
            for line in lines.by_ref().take(closing + 1) {
                blanked.extend(line.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
            }
            heredocs.insert(start, start..blanked.len());
        }
    }
    (blanked, heredocs)
}

/// A line of the same length that opens no heredoc. The parser also refuses `ENTRYPOINT []`, which
/// is how an image drops an inherited one.
fn parsable(line: &str) -> String {
    match line.trim_end().strip_suffix(']').map(str::trim_end) {
        Some(exec_form) if exec_form.ends_with('"') => line.to_owned(),
        Some(empty_list) if empty_list.ends_with('[') => line.replace(['[', ']'], "_"),
        _ => line.replace("<<", "__"),
    }
}

fn delimiters(instruction: &str) -> Vec<String> {
    if !instruction.contains("<<") {
        return Vec::new();
    }
    let words: Vec<String> = shlex::Shlex::new(instruction).collect();
    let delimiter = |(index, word): (usize, &String)| {
        let attached = word.trim_start_matches(|digit: char| digit.is_ascii_digit()).strip_prefix("<<")?;
        let attached = attached.strip_prefix('-').unwrap_or(attached);
        let name = if attached.is_empty() { words.get(index + 1)? } else { attached };
        name.starts_with(is_name_character).then(|| name.to_owned())
    };
    words.iter().enumerate().filter_map(delimiter).collect()
}

fn is_comment_or_blank(line: &str) -> bool {
    line.trim_start().chars().next().is_none_or(|first| first == '#')
}
