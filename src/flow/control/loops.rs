//! `for` and `while`.

use std::mem;

use crate::flow::state::choices::Choices;
use crate::flow::state::stream::{Stream, Streams};
use crate::flow::state::{ARGUMENTS, Ends, State, join};
use crate::flow::{Flow, Scope, Step};
use crate::model::{Span, Word, mark};
use crate::syntax::tree::{self, Kind, Script, Statement};

/// A loop whose condition stays known, such as one over a script's arguments, is followed this far.
const MOST_KNOWN_ROUNDS: usize = 64;
/// The second round shows what the first one's assignments lead to.
const UNKNOWN_ROUNDS: usize = 2;

impl Flow<'_> {
    /// Runs a loop, which gives the state at its normal end, and catches its `break`.
    pub(super) fn in_loop(&mut self, run: impl FnOnce(&mut Self) -> Step<Option<State>>) -> Step<Ends> {
        let outer = (mem::take(&mut self.jumps.broke), mem::take(&mut self.jumps.continued));
        let finished = join(run(self)?, self.jumps.broke.take());
        (self.jumps.broke, self.jumps.continued) = outer;
        Ok(finished.map(Ends::either).unwrap_or_default())
    }

    fn round(&mut self, body: &Script, state: State, scope: &Scope) -> Step<Option<State>> {
        let ends = self.metered(span_of(body), |flow| flow.script(body, state, scope))?;
        Ok(join(ends.merged(), self.jumps.continued.take()))
    }

    pub(super) fn for_each(
        &mut self,
        names: &[String],
        items: Option<&[tree::Word]>,
        body: &Script,
        mut entry: State,
        scope: &Scope,
    ) -> Step<Option<State>> {
        let lists = match items {
            Some(items) => self.expand_words(items, &mut entry, scope)?.into_vec(),
            None => self.variable(ARGUMENTS, Default::default(), &mut entry, scope).to_vec(),
        };
        let mut finished = None;
        let mut put_off = Vec::new();
        for list in lists {
            let mut state = Some(entry.clone());
            for items in list.chunks(names.len().max(1)) {
                if self.has_had_its_share(span_of(body)) {
                    put_off.extend(items.iter().map(|item| vec![as_item(item)]));
                    continue;
                }
                // A wildcard or an unknown stands for any number of items.
                let once = items.iter().all(|item| mark::is_known(&item.text().replace(mark::FRESH, "")));
                for _ in 0..if once { 1 } else { UNKNOWN_ROUNDS } {
                    let Some(mut before) = state.take() else { break };
                    for (position, name) in names.iter().enumerate() {
                        let item = items.get(position).or(items.last().filter(|_| !once));
                        before.set(name, item.map(as_item).unwrap_or_default());
                    }
                    let after = self.round(body, before.clone(), scope)?;
                    let settled = after.as_ref().is_none_or(|after| after.repeats(&before));
                    state = if once { after } else { join(after, Some(before)) };
                    if settled {
                        break;
                    }
                }
            }
            finished = join(finished, state);
        }
        // One round stands for all the items that had none of their own.
        if let Some((mut state, items)) = finished.clone().zip(Choices::of(put_off)) {
            names.iter().for_each(|name| state.assign(name, items.clone()));
            finished = join(finished, self.round(body, state, scope)?);
        }
        Ok(finished)
    }

    pub(super) fn repeat_while(
        &mut self,
        condition: &Script,
        until: bool,
        body: &Script,
        mut state: State,
        scope: &Scope,
    ) -> Step<Option<State>> {
        let mut lines = if reads_a_line(condition) { self.input_lines(scope)? } else { Vec::new() }.into_iter();
        let (mut finished, mut unknown_rounds) = (None, 0);
        for _ in 0..MOST_KNOWN_ROUNDS.max(lines.len()) {
            let line = lines.next().map(|line| scope.with_stdin(Some(Streams::one(Stream::line(line)))));
            let scope = line.as_ref().unwrap_or(scope);
            let tested = self.script(condition, state, &scope.testing())?;
            let Ends { ok, failed } = if until { tested.negated() } else { tested };
            unknown_rounds += usize::from(failed.is_some());
            finished = join(finished, failed);
            let Some(before) = ok else { return Ok(finished) };
            let Some(after) = self.round(body, before.clone(), scope)? else { return Ok(finished) };
            let settled = lines.len() == 0 && (after.repeats(&before) || unknown_rounds >= UNKNOWN_ROUNDS);
            state = after;
            if settled || self.has_had_its_share(span_of(body)) {
                break;
            }
        }
        Ok(join(finished, Some(state)))
    }
}

/// An empty list has no rounds, so an item that is all one expansion is not empty.
fn as_item(item: &Word) -> Word {
    let is_whole = item.emptiness().is_some();
    item.clone().filled(|_| is_whole)
}

fn span_of(body: &Script) -> Span {
    body.first().map(Statement::span).unwrap_or_default()
}

fn reads_a_line(condition: &Script) -> bool {
    let first = condition.first().and_then(|statement| statement.first.commands.first());
    first.is_some_and(|command| matches!(&command.kind, Kind::Simple(simple) if simple.words.first().and_then(tree::Word::bare) == Some("read")))
}
