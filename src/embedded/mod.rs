//! Python, JavaScript, SQL and the like to a list of effects. Nested code is handed back, never followed.

mod applescript;
mod awk;
mod redis;
mod script;
mod sed;
mod sieve;
pub(crate) mod sql;

pub(crate) use awk::only_prints as awk_only_prints;
pub(crate) use script::pattern_fault;
pub(crate) use sed::only_prints as sed_only_prints;

use crate::model::{Effect, Language, PathStyle, Statement, Unfinished, Word, text};

/// How many things one script may do. A reader stops soon after.
const MAX_STEPS: usize = 10_000;

/// Code, and the circumstances that it runs in.
pub(crate) struct EmbeddedCode<'a> {
    pub code: &'a Word,
    pub language: Language,
    /// For SQL, the kind of database.
    pub engine: Option<&'a str>,
    /// For SQL, the first names the database.
    pub arguments: &'a [Word],
    /// The absolute path of the file that holds the code.
    pub path: Option<&'a str>,
    /// Every folder that it may start in.
    pub folders: &'a [String],
    pub paths: &'a PathStyle,
    /// The `call` patterns of custom packs.
    pub custom_calls: &'a [String],
    /// Their ast-grep patterns.
    pub custom_patterns: &'a [(Language, String)],
    /// What an environment variable may hold; nothing if that is not known.
    pub variable: &'a dyn Fn(&str) -> Vec<String>,
}

#[derive(Debug, Default)]
pub(crate) struct Reading {
    pub steps: Vec<Occurrence>,
    /// What the reading cost, in steps of analysis.
    pub work: usize,
    /// Set when reading stopped early.
    pub unfinished: Option<Unfinished>,
}

/// One thing that the code does.
#[derive(Debug)]
pub(crate) struct Occurrence {
    /// The callee or statement. Its span covers the whole call.
    pub call: Word,
    /// The name that rules know the call by.
    pub by: String,
    /// Every folder that it may run in; empty for those that the script started in.
    pub folders: Vec<String>,
    pub act: Act,
}

#[derive(Debug)]
pub(crate) enum Act {
    Effect(Effect),
    /// A line of output, which a pipe may hand to a shell.
    Print(Word),
    Write {
        path: Word,
        content: Word,
        append: bool,
    },
    Copy {
        from: Word,
        to: Word,
    },
    Code {
        code: Word,
        language: Language,
        stdin: Option<Word>,
    },
    Spawn {
        argv: Vec<Word>,
        stdin: Option<Word>,
    },
    /// Runs a file in the script's own language, on this database.
    Include {
        path: Word,
        database: Option<Word>,
    },
}

pub(crate) fn read(script: &EmbeddedCode) -> Reading {
    let mut reading = read_language(script);
    reading.steps.retain(|step| {
        step.statement()
            .and_then(|statement| statement.database.as_ref())
            .is_none_or(|database| !sql::is_in_memory(database.text()))
    });
    reading
}

fn read_language(script: &EmbeddedCode) -> Reading {
    let steps = match script.language {
        Language::Awk => awk::read(script.code),
        Language::AppleScript => applescript::read(script.code),
        Language::Redis => redis::read(script.code),
        Language::Sql => sql::read_input(script.code, script.engine, script.arguments.first()),
        _ => return script::read(script),
    };
    let unfinished = (steps.len() > MAX_STEPS).then_some(Unfinished::Limit { limit: MAX_STEPS, what: "statements" });
    Reading { steps, unfinished, work: 0 }
}

impl Occurrence {
    fn statement(&self) -> Option<&Statement> {
        if let Act::Effect(Effect::Statement(statement)) = &self.act { Some(statement) } else { None }
    }

    fn new(call: Word, by: &str, act: Act) -> Self {
        Self { call, by: by.to_owned(), folders: Vec::new(), act }
    }
}

impl Act {
    /// The words that a segment shows after the callee.
    pub(crate) fn operands(&self) -> Vec<Word> {
        match self {
            Self::Effect(Effect::Delete(path) | Effect::DeleteTree(path) | Effect::Create(path))
            | Self::Write { path, .. }
            | Self::Code { code: path, language: Language::Bash, .. } => vec![path.clone()],
            Self::Effect(Effect::Move { from, to } | Effect::Link { from, to }) | Self::Copy { from, to } => {
                vec![from.clone(), to.clone()]
            }
            Self::Spawn { argv, .. } => argv.clone(),
            _ => Vec::new(),
        }
    }

    fn shell(code: Word) -> Self {
        Self::Code { code, language: Language::Bash, stdin: None }
    }

    fn statement(engine: &str, kind: &str, text: Word, database: Option<Word>) -> Self {
        Self::Effect(Effect::Statement(Statement { engine: engine.to_owned(), kind: kind.to_owned(), text, database }))
    }
}

/// The length of the quoted text at the start of `text`, with its quotes, and whether it is closed.
fn quoted_len(text: &str, close: &str, backslash_escapes: bool) -> (usize, bool) {
    let bytes = text.as_bytes();
    let mut at = close.len();
    while at < bytes.len() {
        if bytes[at..].starts_with(close.as_bytes()) {
            return (at + close.len(), true);
        }
        at += if backslash_escapes && bytes[at] == b'\\' { 2 } else { 1 };
    }
    (text.len(), false)
}

/// What one escape sequence stands for, such as `\n`, `\x2f`, `\u{2f}` or `{{`.
fn escape_value(escape: &str) -> String {
    let Some(body) = escape.strip_prefix('\\') else { return escape.chars().take(1).collect() };
    let braced = body.get(1..).and_then(|digits| digits.strip_prefix('{')?.strip_suffix('}'));
    let numbered = braced.and_then(|digits| char::from_u32(u32::from_str_radix(digits, 16).ok()?));
    match numbered.or_else(|| Some(text::escape(body)?.0)) {
        Some(character) => character.to_string(),
        None => body.trim_start_matches(['\r', '\n']).to_owned(),
    }
}
