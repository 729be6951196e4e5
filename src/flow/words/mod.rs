//! From a word as written to each list of arguments that it may become.

pub(crate) mod emptiness;
mod fields;
pub(crate) mod parameters;
pub(crate) mod variables;

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::state::State;
use super::state::choices::{Few, MOST_COMBINATIONS, combinations, picks};
use super::state::files::FileEntry;
use super::state::stream::{Stream, Streams};
use super::{Flow, Scope, Step, cost};
use crate::model::{Language, Role, Span, Word};
use crate::syntax::tree::{self, Part, Script};
use fields::Splitting;

/// A review reads whole scripts, whose commands gather their options from many variables.
const MOST_RUNS_IN_A_REVIEW: usize = 16;

/// One possible value of one part of a word.
#[derive(Clone)]
pub(crate) struct Piece {
    /// Several for an array, whose items stay apart.
    pub items: Vec<Word>,
    pub quoting: Quoting,
    /// Whether the rest of the word is repeated for each item.
    pub distributes: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Quoting {
    Quoted,
    /// Unquoted text, which has wildcards but is not split.
    Bare,
    /// The result of an unquoted expansion, which vanishes if it is empty. bash also splits and globs it.
    Expanded {
        splits: bool,
        globs: bool,
    },
}

impl Piece {
    pub(crate) fn one(word: Word, quoting: Quoting) -> Self {
        Self { items: vec![word], quoting, distributes: false }
    }
}

impl Quoting {
    pub(crate) fn of_expansion(quoted: bool) -> Self {
        if quoted { Self::Quoted } else { Self::Expanded { splits: true, globs: true } }
    }

    pub(crate) fn globs(self) -> bool {
        matches!(self, Self::Bare | Self::Expanded { globs: true, .. })
    }
}

impl Flow<'_> {
    /// Each list of arguments that the words may become.
    pub(crate) fn expand_words(
        &mut self,
        words: &[tree::Word],
        state: &mut State,
        scope: &Scope,
    ) -> Step<Few<Vec<Word>>> {
        // Most words have one value, and are gathered until one has several.
        let (mut each, mut settled) = (Vec::new(), Vec::with_capacity(words.len()));
        for word in words {
            if let Some(literal) = literal(word) {
                self.spend_on(&literal)?;
                settled.push(literal);
                continue;
            }
            let mut lists = self.expand_fields(word, state, scope)?;
            match lists.as_mut_slice() {
                [only] => settled.append(only),
                _ => each.extend([smallvec![std::mem::take(&mut settled)], lists]),
            }
        }
        if each.is_empty() {
            return Ok(smallvec![settled]);
        }
        each.push(smallvec![settled]);
        let most = if self.is_review() { MOST_RUNS_IN_A_REVIEW } else { MOST_COMBINATIONS };
        let lists: Few<Vec<Word>> = picks(most, &each).map(|fields| fields.flatten().cloned().collect()).collect();
        self.spend(lists.iter().skip(1).map(Vec::len).sum())?;
        Ok(lists)
    }

    pub(crate) fn expand_fields(
        &mut self,
        word: &tree::Word,
        state: &mut State,
        scope: &Scope,
    ) -> Step<Few<Vec<Word>>> {
        let choices = self.pieces(word, state, scope)?;
        let mut splitting = Splitting { separators: separators(state, scope), options: state.options };
        splitting.options.globs_recursively |= scope.route.language == Language::Zsh;
        let lists: Few<Vec<Word>> = choices.into_iter().map(|pieces| splitting.fields(pieces, word.span)).collect();
        self.spend(lists.iter().map(|fields| fields.len().saturating_sub(1)).sum())?;
        Ok(lists)
    }

    /// Each value of a word that is neither split nor globbed, as on the right of an assignment.
    pub(crate) fn expand_whole(&mut self, word: &tree::Word, state: &mut State, scope: &Scope) -> Step<Vec<Word>> {
        if let Some(literal) = literal(word) {
            return self.spend_on(&literal).map(|()| vec![literal]);
        }
        Ok(self
            .pieces(word, state, scope)?
            .into_iter()
            .map(|pieces| whole(pieces, word.span, |item, _| item))
            .collect())
    }

    /// Each value of a word whose unquoted wildcards match text, as in `case`.
    pub(crate) fn expand_pattern(&mut self, word: &tree::Word, state: &mut State, scope: &Scope) -> Step<Vec<Word>> {
        let marked = |item: Word, quoting: Quoting| if quoting.globs() { item.globbed() } else { item };
        Ok(self.pieces(word, state, scope)?.into_iter().map(|pieces| whole(pieces, word.span, marked)).collect())
    }

    /// Runs an expression's substitutions, and forgets the variables that it may assign.
    pub(crate) fn arithmetic(&mut self, expression: &tree::Word, state: &mut State, scope: &Scope) -> Step<()> {
        for text in self.deeper(|flow| flow.expand_whole(expression, state, scope))? {
            variables::forget_assigned(&text, state);
            self.narrow_by_mention(&text, state, scope);
        }
        Ok(())
    }

    fn pieces(&mut self, word: &tree::Word, state: &mut State, scope: &Scope) -> Step<Few<Vec<Piece>>> {
        let mut each: SmallVec<[Few<Piece>; 4]> = SmallVec::new();
        for part in &word.parts {
            each.push(self.part(part, state, scope)?);
        }
        // Paid before the copies are made.
        let copies = each.iter().map(Few::len).max().unwrap_or(1);
        self.spend(copies * each.iter().flatten().flat_map(|piece| &piece.items).map(cost).sum::<usize>())?;
        Ok(combinations(&mut each))
    }

    fn part(&mut self, part: &Part, state: &mut State, scope: &Scope) -> Step<Few<Piece>> {
        let quoted = |word: Word| Few::from_buf([Piece::one(word, Quoting::Quoted)]);
        Ok(match part {
            Part::Text { text, quoted } => {
                Few::from_buf([Piece::one(text.clone(), if *quoted { Quoting::Quoted } else { Quoting::Bare })])
            }
            Part::Home(span) => self.home(*span, state, scope).into_iter().flat_map(quoted).collect(),
            Part::Parameter(parameter) => self.parameter(parameter, state, scope)?,
            Part::Zsh(expansion) => self.deeper(|flow| flow.zsh_parameter(expansion, state, scope))?,
            Part::Opaque(expression) => {
                self.arithmetic(expression, state, scope)?;
                quoted(Word::unknown(expression.span))
            }
            Part::Substitution { script, quoted, span } => {
                let printed = self.substitute(script, state, scope)?;
                let quoting = match scope.route.language {
                    Language::Zsh if !quoted => {
                        Quoting::Expanded { splits: true, globs: state.options.globs_parameters }
                    }
                    _ => Quoting::of_expansion(*quoted),
                };
                let texts = self.read_streams(&printed, scope)?;
                let value = |text: &Word| {
                    let mut value = text.sub(text.text().trim_end_matches('\n'));
                    (value.indirect, value.span) = (true, *span);
                    if self.is_review() {
                        self.note_substitution(&mut value, script, *span, state);
                    }
                    Piece::one(value, quoting)
                };
                texts.iter().map(|text| value(text)).collect()
            }
            Part::Process { script, reads, span } => {
                let path = Word::new(&format!("/dev/fd/{}", 63 + self.steps), *span);
                let content = if *reads {
                    self.sinks.push((path.clone(), Rc::clone(script)));
                    Streams::one(Stream::unknown(*span))
                } else {
                    self.substitute(script, state, scope)?
                };
                state.remember(&path, FileEntry::holding(&content));
                quoted(path)
            }
        })
    }

    fn substitute(&mut self, script: &Script, state: &mut State, scope: &Scope) -> Step<Streams> {
        let inner = scope.with_role(Role::Substitution);
        // `$(<file)` is `$(cat file)`.
        if let [statement] = script.as_slice()
            && let [command] = statement.first.commands.as_slice()
            && matches!(&command.kind, tree::Kind::Simple(simple) if simple.words.is_empty())
            && matches!(command.redirects.as_slice(), [tree::Redirect { target: tree::RedirectTarget::Read(_), .. }])
            && statement.rest.is_empty()
        {
            let redirected = self.deeper(|flow| flow.redirects(&command.redirects, state, &inner))?;
            return Ok(redirected.stdin.unwrap_or_else(|| Streams::one(Stream::default())));
        }
        self.capture(state, &inner, |flow, state| flow.script(script, state, &inner))
    }
}

/// The value of a word that is one text with nothing to expand.
fn literal(word: &tree::Word) -> Option<Word> {
    let [Part::Text { text, quoted }] = word.parts.as_slice() else { return None };
    let is_special = |byte: u8| matches!(byte, b'*' | b'?' | b'[' | b'^');
    let is_plain =
        *quoted || (text.expansions().is_empty() && (text.text() == "[" || !text.text().bytes().any(is_special)));
    is_plain.then(|| {
        let mut value = text.clone();
        value.span = word.span;
        value
    })
}

/// The characters that split the result of an unquoted expansion.
pub(crate) fn separators<'a>(state: &'a State, scope: &Scope) -> &'a str {
    match state.variables.get("IFS").map(|values| &**values) {
        _ if !scope.route.language.is_posix() => "\n",
        Some([only])
            if let [text] = only.as_slice()
                && let Some(known) = text.known() =>
        {
            known
        }
        _ => " \t\n",
    }
}

fn whole(pieces: Vec<Piece>, span: Span, prepare: impl Fn(Word, Quoting) -> Word) -> Word {
    let mut word = Word::empty(span);
    for Piece { items, quoting, .. } in pieces {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                word.push_filler(" ");
            }
            word.absorb(prepare(item, quoting));
        }
    }
    word
}
