//! SQL, and the commands of its clients, read statement by statement.

mod classify;
mod objects;
mod tokens;

use std::collections::BTreeSet;

use super::{Act, MAX_STEPS, Occurrence};
use crate::model::{Statement, Word, mark};
use crate::packs::schema::{ClientCommand, Dialect};
use crate::packs::{builtin, pattern};
use tokens::{Kind, Token, Tokens};

pub(crate) use objects::{Class, ObjectChange};

pub(crate) const IN_MEMORY: &str = ":memory:";
/// The engine of a database that dcg cannot tell.
const ANY_ENGINE: &str = "sql";
/// The clients' own ways to go to another database, and the kind of statement that they count as.
const CONNECT_COMMANDS: &str = "\\c|\\connect|\\u|\\r|:connect";
const CONNECT: &str = "connect";
/// How deep blocks and strings that are run may nest.
const MAX_DEPTH: usize = 8;
/// A longer statement, such as one `INSERT` of a whole dump, is classified in pieces.
const MAX_TOKENS: usize = 50_000;
/// A token that is spelled apart remembers where it was written, which takes many times its own size.
const SPELLED_TOKENS: usize = 64;

struct Session<'a> {
    engine: &'a str,
    dialect: &'a Dialect,
    database: Option<Word>,
    /// What the session made itself, whose loss is no loss.
    made: &'a mut BTreeSet<String>,
    /// Whether a failed statement ends the session, as an exception ends a script.
    stops_on_error: bool,
    /// How many steps there were when the open transaction began.
    transaction: Option<usize>,
    steps: Vec<Occurrence>,
}

/// What a database client does with its input.
pub(crate) fn read_input(code: &Word, engine: Option<&str>, database: Option<&Word>) -> Vec<Occurrence> {
    read(code, engine.unwrap_or(ANY_ENGINE), database.cloned(), &mut BTreeSet::new(), false)
}

/// What a script's query does, given what its earlier ones made.
pub(crate) fn read_query(
    code: &Word,
    engine: &str,
    database: Option<Word>,
    made: &mut BTreeSet<String>,
) -> Vec<Occurrence> {
    let mut steps = read(code, engine, database, made, true);
    steps.retain(|step| step.statement().is_some());
    steps
}

/// What the statement does to the things that it names, if dcg can tell.
pub(crate) fn deed(statement: &Statement) -> Option<ObjectChange> {
    let (code, dialect) = (&statement.text, dialect_of(&statement.engine)?);
    if statement.kind == CONNECT {
        let mut words = code.text().trim_end_matches(';').split_whitespace().skip(1);
        return Some(ObjectChange::Enters(words.next().filter(|_| words.next().is_none()).map(|name| code.sub(name))));
    }
    objects::deed(code, &Tokens::new(code.text(), &dialect).take(SPELLED_TOKENS).collect::<Vec<_>>())
}

/// Whether it sends the statements after it elsewhere.
pub(crate) fn changes_database(statement: &Statement) -> bool {
    pattern::matches("use*|connect*|set-*", &statement.kind) && matches!(deed(statement), Some(ObjectChange::Enters(_)))
}

/// The engine behind a script's call, by its driver or its connection string.
pub(crate) fn engine_of(callee: &str, database: &str) -> String {
    let fits = |dialect: &Dialect| [database, callee].iter().any(|name| pattern::matches(&dialect.drivers, name));
    dialects().into_iter().find(fits).map_or(ANY_ENGINE.to_owned(), |dialect| dialect.engine)
}

/// A database in memory holds nothing that could be lost.
pub(crate) fn is_in_memory(database: &str) -> bool {
    database.contains(IN_MEMORY) || database.contains("mode=memory") || database == "sqlite://"
}

fn dialects() -> Vec<Dialect> {
    builtin::calls("sql").unwrap_or_default().dialects
}

fn dialect_of(engine: &str) -> Option<Dialect> {
    let mut dialects = dialects();
    dialects.iter().position(|dialect| dialect.engine == engine).map(|at| dialects.swap_remove(at)).or(dialects.pop())
}

fn read(
    code: &Word,
    engine: &str,
    database: Option<Word>,
    made: &mut BTreeSet<String>,
    stops_on_error: bool,
) -> Vec<Occurrence> {
    let Some(dialect) = &dialect_of(engine) else { return Vec::new() };
    let mut session = Session { engine, dialect, database, made, stops_on_error, transaction: None, steps: Vec::new() };
    session.run(code, 0);
    session.steps
}

impl Session<'_> {
    fn run(&mut self, code: &Word, depth: usize) {
        let mut tokens = Tokens::new(code.text(), self.dialect);
        let mut pending: Vec<Token> = Vec::new();
        let mut open_blocks = 0_usize;
        while let Some(token) = tokens.next().filter(|_| self.steps.len() <= MAX_STEPS) {
            match token.kind {
                Kind::Delimiter if open_blocks > 0 && tokens.delimiter == ";" => pending.push(token),
                Kind::Delimiter | Kind::Command(Some(ClientCommand::Send | ClientCommand::SendResults)) => {
                    if token.kind == Kind::Command(Some(ClientCommand::SendResults)) {
                        self.run_strings(code, &pending, depth);
                    }
                    if pending.first().is_some_and(|first| first.is("copy"))
                        && pending.iter().any(|word| word.is("stdin"))
                    {
                        tokens.skip_rows();
                    }
                    self.statement(code, &std::mem::take(&mut pending), depth);
                    open_blocks = 0;
                }
                Kind::Command(Some(ClientCommand::Delimiter)) if !token.inner.is_empty() => {
                    tokens.delimiter = token.inner
                }
                Kind::Command(Some(command)) => self.command(command, code, &token),
                Kind::Command(None)
                    if pattern::matches(CONNECT_COMMANDS, token.text.split(' ').next().unwrap_or_default()) =>
                {
                    self.made.clear();
                    self.add_statement(CONNECT, code.sub(token.text));
                }
                Kind::Command(None) => {}
                _ => {
                    // The body of a routine has semicolons of its own.
                    if token.is("begin case end if loop while repeat") && classify::defines_routine(&pending) {
                        let after_end = pending.last().is_some_and(|last| last.is("end"));
                        if token.is("end") {
                            open_blocks = open_blocks.saturating_sub(1);
                        } else if token.is("begin case") != after_end {
                            open_blocks += 1;
                        }
                    }
                    pending.push(token);
                    if pending.len() >= MAX_TOKENS {
                        self.statement(code, &std::mem::take(&mut pending), depth);
                    }
                }
            }
        }
        if self.steps.len() <= MAX_STEPS {
            self.statement(code, &pending, depth);
        }
    }

    fn command(&mut self, command: ClientCommand, code: &Word, token: &Token) {
        let argument = code.sub(token.inner.trim_end_matches(';').trim_matches(['\'', '"']));
        let act = match command {
            ClientCommand::Shell => Act::shell(code.sub(token.inner)),
            ClientCommand::Include => Act::Include { path: argument, database: self.database.clone() },
            ClientCommand::Restore => {
                Act::statement(self.engine, "restore", code.sub(token.text), self.database.clone())
            }
            ClientCommand::Output if argument.text().starts_with('|') => {
                Act::shell(argument.slice(1..argument.text().len()))
            }
            ClientCommand::Output if !argument.text().is_empty() => {
                Act::Write { content: Word::unknown(argument.span), path: argument, append: false }
            }
            ClientCommand::Open => return self.database = Some(argument),
            _ => return,
        };
        self.steps.push(Occurrence::new(code.sub(token.text), self.engine, act));
    }

    fn statement(&mut self, code: &Word, tokens: &[Token], depth: usize) {
        let Some(first) = tokens.first() else { return };
        self.follow_transaction(tokens, depth);
        if first.is("attach") {
            self.database = None;
        }
        match objects::deed(code, tokens) {
            Some(ObjectChange::Makes { class, name, is_temporary }) if is_temporary || self.stops_on_error => {
                self.made.extend(name.known().map(|name| key(class, name)));
            }
            Some(ObjectChange::Renames) => self.made.clear(),
            _ => {}
        }
        let executes = |token: &Token| token.is("execute exec sp_executesql");
        if first.is("do prepare") {
            self.run_strings(code, tokens, depth);
        } else if let Some(at) =
            tokens.iter().position(executes).filter(|_| !first.is("create grant revoke select insert"))
        {
            self.run_strings(code, &tokens[at..], depth);
        }
        for found in classify::classify(tokens) {
            let tokens = &tokens[found.tokens];
            if !self.takes_only_its_own(code, tokens) {
                self.add_statement(&found.kind, spelled(code, tokens));
            }
        }
    }

    fn add_statement(&mut self, kind: &str, text: Word) {
        let act = Act::statement(self.engine, kind, text.clone(), self.database.clone());
        self.steps.push(Occurrence::new(text, self.engine, act));
    }

    fn takes_only_its_own(&self, code: &Word, tokens: &[Token]) -> bool {
        let Some((class, names)) = objects::deed(code, tokens).and_then(ObjectChange::victims) else { return false };
        // In SQL Server, `#` starts the name of a temporary table.
        names.iter().all(|name| name.text().starts_with('#') || self.made.contains(&key(class, name.text())))
    }

    fn follow_transaction(&mut self, tokens: &[Token], depth: usize) {
        let plain = tokens[1..].iter().all(|token| token.is("transaction work deferred immediate exclusive"));
        if depth > 0 || !self.dialect.transactional {
            return;
        }
        if tokens[0].is("begin start") && plain {
            self.transaction.get_or_insert(self.steps.len());
        } else if tokens[0].is("commit end") {
            self.transaction = None;
        } else if let Some(start) = self.transaction.take_if(|_| tokens[0].is("rollback abort") && plain) {
            let undone = self.steps.split_off(start);
            self.steps.extend(undone.into_iter().filter(|step| step.statement().is_none()));
        }
    }

    /// Reads as SQL the string that the tokens build, with an unknown for each name between its parts.
    fn run_strings(&mut self, code: &Word, tokens: &[Token], depth: usize) {
        let Some(start) = tokens.iter().position(|token| token.kind == Kind::Text).filter(|_| depth < MAX_DEPTH) else {
            return;
        };
        let mut built = Word::empty(code.span);
        for token in tokens[start..].iter().take_while(|token| !token.is("from using into language ,")) {
            match token.kind {
                Kind::Text if token.text.starts_with('$') => built.append(&code.sub(token.inner)),
                Kind::Text => built.append(&code.sub(token.inner).with_text(&token.inner.replace("''", "'"))),
                Kind::Word if !built.text().ends_with(mark::UNKNOWN) => {
                    built.append(&Word::unknown(code.sub(token.text).span))
                }
                _ => {}
            }
        }
        self.run(&built, depth + 1);
    }
}

fn key(class: Class, name: &str) -> String {
    format!("{} {}", class.name(), name.replace(['"', '`', '[', ']'], "").to_lowercase())
}

/// The statement without its comments, and with single spaces. The rest of a long one stays as it was written.
fn spelled(code: &Word, tokens: &[Token]) -> Word {
    let mut text = Word::empty(code.span);
    let mut end = None;
    for token in tokens.iter().take(SPELLED_TOKENS) {
        if end.is_some_and(|end| end != token.text.as_ptr()) {
            text.push_filler(" ");
        }
        text.append(&code.sub(token.text));
        end = Some(token.text.as_bytes().as_ptr_range().end);
    }
    if let Some([before, .., last]) = tokens.get(SPELLED_TOKENS - 1..) {
        let end_of = |token: &Token| token.text.as_ptr().addr() + token.text.len() - code.text().as_ptr().addr();
        text.append(&code.slice(end_of(before)..end_of(last)));
    }
    text.span = text.span_of(0..text.text().len());
    text
}
