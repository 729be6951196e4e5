//! What a call does.

use super::calls::CallSite;
use super::value::Evaluated;
use super::{FOLDER, Walk, results};
use crate::embedded::{Act, Occurrence, sql};
use crate::model::{Call, Effect, Language, Word, mark};
use crate::packs::schema::{Deed, Meaning};

impl<'t> Walk<'t> {
    pub(super) fn perform(&mut self, meaning: &Meaning, call: &CallSite<'t>) {
        let Some(deed) = meaning.does else { return };
        let at = self.span(&call.node);
        let mut operands = self.fill_all(&meaning.of, call);
        if operands.iter().all(|operand| matches!(operand, Evaluated::Nothing)) {
            operands = vec![Evaluated::Unknown];
        }
        let operands = Evaluated::List(operands);
        let to = Evaluated::List(self.fill_all(&meaning.to, call)).texts(at);
        let content =
            self.fill_all(&meaning.content, call).first().map(|content| one_text(content.texts(at), call, self));
        let acts: Vec<Act> = match deed {
            Deed::Shell | Deed::Spawn | Deed::Command => {
                let effect = Effect::Call(Call { name: call.name.clone() });
                let runs = operands.sequences(at).into_iter().map(|words| run(deed, words, content.clone()));
                [Act::Effect(effect)].into_iter().chain(runs).collect()
            }
            Deed::Sql => {
                return operands.texts(at).iter().for_each(|text| self.send_sql(text, meaning, call, to.first()));
            }
            Deed::Statement => {
                let (engine, kind) =
                    (self.engine(meaning, call, to.first()), meaning.kind.as_deref().unwrap_or_default());
                vec![Act::statement(&engine, kind, self.word(&call.node), self.database(to.first()))]
            }
            Deed::Write => return operands.texts(at).iter().for_each(|path| self.add_content(path, content.as_ref())),
            _ => {
                let language = meaning.language.unwrap_or(self.script.language);
                let acts = |operand| on_operand(deed, operand, &to, content.as_ref(), language);
                operands.texts(at).into_iter().flat_map(acts).collect()
            }
        };
        for act in acts {
            self.emit(meaning, call, act);
        }
    }

    pub(super) fn emit(&mut self, meaning: &Meaning, call: &CallSite<'t>, act: Act) {
        let at = self.span(&call.node);
        let mut folders = self.scope.get(FOLDER).cloned().unwrap_or(Evaluated::Unknown);
        if let Some(folder) = self.fill_all(&meaning.folder, call).into_iter().next() {
            folders = folders.combine(&self.with_slashes(folder, at), at, results::absolute);
        }
        let mut folders: Vec<String> = folders.texts(at).iter().map(|folder| folder.text().to_owned()).collect();
        if folders == self.script.folders {
            folders.clear();
        }
        let shown = call.name.replace(['<', '>'], "");
        let step = Occurrence::new(Word::new(&shown, at), meaning.id.as_deref().unwrap_or(&shown), act);
        self.reading.steps.push(Occurrence { folders, ..step });
    }

    fn add_content(&mut self, file: &Word, more: Option<&Word>) {
        let opened = self.reading.steps.iter_mut().rev().find_map(|step| match &mut step.act {
            Act::Write { path, content, .. } if path.text() == file.text() => Some(content),
            _ => None,
        });
        if let (Some(content), Some(more)) = (opened, more) {
            content.append(more);
        }
    }

    fn send_sql(&mut self, text: &Word, meaning: &Meaning, call: &CallSite<'t>, database: Option<&Word>) {
        let engine = self.engine(meaning, call, database);
        for step in sql::read_query(text, &engine, self.database(database), &mut self.tables) {
            self.emit(meaning, call, step.act);
        }
    }

    fn engine(&self, meaning: &Meaning, call: &CallSite, database: Option<&Word>) -> String {
        meaning.engine.clone().unwrap_or_else(|| sql::engine_of(&call.name, database.map_or("", Word::text)))
    }

    /// A connection that cannot be traced, such as a framework's, is in memory if the script sets one up so.
    fn database(&self, traced: Option<&Word>) -> Option<Word> {
        let code = self.script.code;
        traced.cloned().or_else(|| code.text().contains(sql::IN_MEMORY).then(|| code.with_text(sql::IN_MEMORY)))
    }
}

/// Content that may be one of several texts is all of them, line by line.
fn one_text(texts: Vec<Word>, call: &CallSite, walk: &Walk) -> Word {
    if texts.is_empty() { Word::unknown(walk.span(&call.node)) } else { Word::joined(&texts, "\n") }
}

fn run(deed: Deed, words: Vec<Word>, stdin: Option<Word>) -> Act {
    if deed == Deed::Spawn || (deed == Deed::Command && words.len() > 1) {
        return Act::Spawn { argv: words, stdin };
    }
    Act::Code { code: Word::joined(&words, " "), language: Language::Bash, stdin }
}

fn on_operand(deed: Deed, operand: Word, to: &[Word], content: Option<&Word>, language: Language) -> Vec<Act> {
    let write = |path: Word, append| {
        let content = content.cloned().unwrap_or_else(|| Word::empty(path.span));
        Act::Write { path, content, append }
    };
    let transfers = |act: fn(Word, Word) -> Act| to.iter().map(|to| act(operand.clone(), to.clone())).collect();
    vec![match deed {
        Deed::Move => return transfers(|from, to| Act::Effect(Effect::Move { from, to })),
        Deed::Link => return transfers(|from, to| Act::Effect(Effect::Link { from, to })),
        Deed::Copy => return transfers(|from, to| Act::Copy { from, to }),
        Deed::Delete => Act::Effect(Effect::Delete(operand)),
        Deed::DeleteTree => Act::Effect(Effect::DeleteTree(operand)),
        Deed::Create => Act::Effect(Effect::Create(operand)),
        Deed::Overwrite | Deed::Append => write(operand, deed == Deed::Append),
        Deed::Code if operand.text().chars().any(|character| !mark::is_mark(character)) => {
            Act::Code { code: operand, language, stdin: None }
        }
        Deed::Open => {
            let text = operand.text().trim();
            let name = operand.sub(text.trim_matches(['>', '|', ' ']));
            match text {
                _ if text.starts_with('>') => write(name, text.starts_with(">>")),
                _ if text.starts_with('|') || text.ends_with('|') => Act::shell(name),
                _ => return Vec::new(),
            }
        }
        _ => return Vec::new(),
    }]
}
