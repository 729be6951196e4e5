//! Puts the real command's words, paths and names into a template.

use super::Adviser;
use super::spelling::{AdvisedCommand, Argument};
use crate::embedded::sql::{self, ObjectChange};
use crate::model::{Effect, Finding, Statement, Word, mark, path};
use crate::packs::names::ContextList;
use crate::packs::schema::{Item, Template, TemplatePiece};

const MOST_REPETITIONS: usize = 8;
const RENAMED_SUFFIX: &str = "_old";

impl Adviser<'_> {
    /// `None` if the command lacks something that the template needs.
    pub(super) fn fill(&self, template: &Template, finding: &Finding, segment: usize) -> Option<Vec<AdvisedCommand>> {
        let mut pieces = template.commands.iter().flat_map(|command| &command.words).flatten();
        let repeated = pieces.find_map(|piece| if let TemplatePiece::Each(item) = piece { Some(item) } else { None });
        let repetitions = match repeated {
            Some(item) => self.items(item, finding, segment)?.len(),
            None => 1,
        };
        if !(1..=MOST_REPETITIONS).contains(&repetitions) {
            return None;
        }
        let mut steps = Vec::new();
        for round in 0..repetitions {
            for command in &template.commands {
                let words = command.words.iter().map(|pieces| self.word(pieces, round, finding, segment));
                steps.push(AdvisedCommand::new(command.is_piped, words.collect::<Option<Vec<_>>>()?.concat()));
            }
        }
        if matches!(repeated, Some(Item::Deleted)) {
            steps.extend(self.rest_of_the_delete(finding, segment));
        }
        Some(steps)
    }

    /// The real command with only the paths that may go, if it has any.
    fn rest_of_the_delete(&self, finding: &Finding, segment: usize) -> Option<AdvisedCommand> {
        let (line, actions) = (self.lineage.command_line(segment)?, &self.lineage.trace.actions);
        let is_stopped = |word: &Word| {
            finding.actions.iter().any(|&action| {
                matches!(&actions[action].effect, Effect::Delete(path) | Effect::DeleteTree(path) if path.text() == word.text())
            })
        };
        let rest: Vec<Word> = line.argv.iter().filter(|word| !is_stopped(word)).cloned().collect();
        let takes_more = rest.len() < line.argv.len() && !line.invocation.operands.iter().all(is_stopped);
        Some(AdvisedCommand::new(
            false,
            self.arguments(&rest, segment).filter(|_| takes_more && line.invocation.program == "rm")?,
        ))
    }

    /// A slot that stands alone may give several words, or none.
    fn word(&self, pieces: &[TemplatePiece], round: usize, finding: &Finding, segment: usize) -> Option<Vec<Argument>> {
        let words_of = |piece: &TemplatePiece| match piece {
            TemplatePiece::Text(text) => Some(vec![Word::new(text, Default::default())]),
            TemplatePiece::Words(pick) => self.lineage.command_line(segment)?.pick(pick),
            TemplatePiece::Each(item) => Some(vec![self.items(item, finding, segment)?.into_iter().nth(round)?]),
        };
        if let [alone] = pieces {
            return self.arguments(&words_of(alone)?, segment);
        }
        let mut joined = String::new();
        for piece in pieces {
            let [word] = &words_of(piece)?[..] else { return None };
            joined += word.known()?;
        }
        Some(vec![Argument::new(&joined)])
    }

    fn items(&self, item: &Item, finding: &Finding, segment: usize) -> Option<Vec<Word>> {
        let effects = finding.actions.iter().map(|&action| &self.lineage.trace.actions[action].effect);
        let mut items: Vec<Word> = Vec::new();
        for effect in effects {
            match (item, effect) {
                (Item::Word(pick), _) => return self.lineage.command_line(segment)?.pick(pick),
                (Item::Deleted, Effect::Delete(path) | Effect::DeleteTree(path))
                | (Item::Replaced, Effect::Overwrite(path)) => items.push(renamable(path)?),
                (_, Effect::Statement(statement)) if self.stays_in_one_database(segment) => {
                    items.extend(names(item, statement)?);
                }
                _ => return None,
            }
        }
        items.dedup_by(|next, previous| next.text() == previous.text());
        Some(items)
    }

    /// After `USE`, the client's own words no longer say where a statement goes.
    fn stays_in_one_database(&self, client: usize) -> bool {
        let actions = self.lineage.trace.actions.iter();
        !actions
            .filter(|action| self.lineage.parent(action.segment) == Some(client))
            .any(|action| matches!(&action.effect, Effect::Statement(statement) if sql::changes_database(statement)))
    }

    /// `None` if one of the words cannot be written so that it has its value again.
    pub(super) fn arguments(&self, words: &[Word], segment: usize) -> Option<Vec<Argument>> {
        let argument = |word: &Word| {
            let is_unknown =
                word.text().contains(|character| mark::is_mark(character) && !mark::is_wildcard(character));
            let keeps_its_variables = is_unknown || (word.indirect && !self.stands_alone());
            let written = keeps_its_variables.then(|| self.as_written(word, segment)).flatten();
            (written.is_some() || !is_unknown).then(|| Argument { value: word.text().to_owned(), written })
        };
        words.iter().map(argument).collect()
    }

    /// The word as it was typed, such as `"$DATABASE_URL"`, where that would mean the same in the advice.
    fn as_written(&self, word: &Word, segment: usize) -> Option<String> {
        let trace = self.lineage.trace;
        let typed_with = &trace.segments[self.surroundings(segment).last()?];
        let written = trace.text(word.span);
        let is_whole =
            word.span.source == 0 && typed_with.argv.iter().filter(|typed| typed.span == word.span).count() == 1;
        let is_loader = |words: &[Word]| words.first().is_some_and(|first| ContextList::Loaders.holds(first.text()));
        let is_inherited = |name: &str| {
            let text = &self.request.text;
            let mut mentions = text.match_indices(name).map(|(at, _)| text[..at].trim_end_matches('{'));
            name.starts_with(|first: char| first.is_ascii_alphabetic()) && mentions.all(|before| before.ends_with('$'))
        };
        let means_the_same = || {
            variables(written).all(is_inherited)
                && !trace.segments[..segment].iter().any(|earlier| is_loader(&earlier.argv))
        };
        (is_whole && written.contains(['$', '~']) && (!self.stands_alone() || means_the_same()))
            .then(|| written.to_owned())
    }
}

/// The name after each `$` that opens no command.
fn variables(written: &str) -> impl Iterator<Item = &str> {
    written.split('$').skip(1).filter(|after| !after.starts_with('(')).map(|after| {
        let mut names = after.trim_start_matches('{').split(|next: char| !next.is_ascii_alphanumeric() && next != '_');
        names.next().unwrap_or_default()
    })
}

/// The path in a form that a suffix can be added to, and that no program takes for an option.
fn renamable(path: &Word) -> Option<Word> {
    let text = path.known()?.trim_end_matches('/');
    let start = if text.starts_with('-') { "./" } else { "" };
    (!matches!(path::name(text), "" | "." | "..")).then(|| path.with_text(&[start, text].concat()))
}

fn names(item: &Item, statement: &Statement) -> Option<Vec<Word>> {
    let (names, table) = match sql::deed(statement)? {
        ObjectChange::Destroys { names, .. } => (names, None),
        ObjectChange::Alters { table, column } => (vec![column?], Some(table)),
        _ => return None,
    };
    match item {
        Item::Name => Some(names),
        Item::Table => Some(vec![table?]),
        Item::NewName { qualified } => names.iter().map(|name| new_name(name, *qualified)).collect(),
        Item::Word(_) | Item::Deleted | Item::Replaced => None,
    }
}

/// `app."Users"` becomes `app."Users_old"`, or `"Users_old"`.
fn new_name(name: &Word, qualified: bool) -> Option<Word> {
    let text = name.known()?;
    let (stem, quote) = text.split_at(text.trim_end_matches(['"', '`', ']']).len());
    let last_part = match quote {
        "" => stem.rfind('.').map_or(0, |dot| dot + 1),
        "]" => stem.rfind('[')?,
        _ => stem.rfind(quote)?,
    };
    Some(name.with_text(&[if qualified { stem } else { &stem[last_part..] }, RENAMED_SUFFIX, quote].concat()))
}
