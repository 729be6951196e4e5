//! Records what a segment does to files, and remembers it for the segments after it.

use super::Run;
use crate::flow::state::State;
use crate::flow::state::choices::Choices;
use crate::flow::state::files::FileEntry;
use crate::flow::state::stream::{Stream, Streams};
use crate::flow::{Flow, Scope, Step};
pub(crate) use crate::model::Transfer;
use crate::model::{Action, Effect, Word, mark, path};
use crate::packs::schema::{Behaviour, Select};
use crate::world::Kind;

/// The rules look at the disk for each path, and have no budget of their own.
const STEPS_PER_PATH: usize = 25;

impl Flow<'_> {
    pub(crate) fn add_action(&mut self, segment: usize, by: &str, effect: Effect) {
        self.trace.actions.push(Action { segment, by: by.to_owned(), effect });
    }

    /// Records an effect on one path, which is relative to the state's folder.
    pub(crate) fn affect(
        &mut self,
        segment: usize,
        by: &str,
        effect: fn(Word) -> Effect,
        path: &Word,
        state: &mut State,
    ) {
        for path in self.anchored(segment, path, state) {
            self.add_action(segment, by, state.softened(effect(path)));
        }
        match effect(Word::default()) {
            Effect::Delete(_) | Effect::DeleteTree(_) => state.remember(path, Choices::one(FileEntry::Gone)),
            Effect::Overwrite(_) => state.remember(path, Choices::one(FileEntry::File(Stream::unknown(path.span)))),
            _ => {}
        }
    }

    /// Paths in actions are relative to the segment's folder, so a program that has moved gives absolute ones.
    fn anchored(&self, segment: usize, path: &Word, state: &State) -> Vec<Word> {
        if state.cwd == self.trace.segments[segment].cwd || path::is_absolute(path.text()) || path.text().is_empty() {
            return vec![path.clone()];
        }
        state.cwd.iter().map(|folder| path.with_text(&state.paths.join(folder, path.text()))).collect()
    }

    pub(crate) fn file_effects(
        &mut self,
        behaviour: &Behaviour,
        run: &Run<'_>,
        state: &mut State,
        scope: &Scope,
    ) -> Step<()> {
        let (segment, by) = (run.segment, run.invocation.program.as_str());
        let simple = [
            (&behaviour.deletes, Effect::Delete as fn(Word) -> Effect),
            (&behaviour.deletes_tree, Effect::DeleteTree),
            (&behaviour.creates, Effect::Create),
        ];
        for (selectors, effect) in simple {
            for path in run.select(selectors) {
                self.spend(STEPS_PER_PATH)?;
                self.affect(segment, by, effect, &path, state);
            }
        }
        for path in run.select(&behaviour.creates).iter().filter(|_| behaviour.folders) {
            state.remember(path, Choices::one(FileEntry::Folder));
        }
        let content = match &*behaviour.content {
            [] => None,
            [Select::Stdin] => scope.stdin.clone(),
            selectors => Some(Streams::one(Stream::line(Word::joined(&run.select(selectors), "\n")))),
        };
        for (selectors, appends) in [(&behaviour.overwrites, false), (&behaviour.edits, true)] {
            for path in run.select(selectors).iter().filter(|path| path.text() != "-") {
                self.spend(STEPS_PER_PATH)?;
                self.affect(segment, by, if appends { Effect::Edit } else { Effect::Overwrite }, path, state);
                content.iter().for_each(|content| state.write(path, content, appends, scope));
            }
        }
        for (selectors, transfer) in [
            (&behaviour.moves, Transfer::Move),
            (&behaviour.copies, Transfer::Copy),
            (&behaviour.links, Transfer::Link),
        ] {
            let sources = run.select(selectors);
            let Some(to) = sources.first().and_then(|_| run.select(&behaviour.to).pop()) else { continue };
            let into_folder = behaviour.folders || sources.len() > 1;
            for from in &sources {
                self.spend(STEPS_PER_PATH)?;
                if transfer == Transfer::Move && to.text() == "/dev/null" {
                    self.affect(segment, by, Effect::DeleteTree, from, state);
                    continue;
                }
                let to = self.destination(from, &to, into_folder, state, scope);
                match (behaviour.keeps_existing.then(|| self.is_taken(&to, state, scope)), transfer) {
                    (Some(Some(true)), Transfer::Move | Transfer::Link) => {}
                    (Some(Some(true) | None), Transfer::Copy) => self.affect(segment, by, Effect::Create, &to, state),
                    _ => self.transfer(segment, by, transfer, [from, &to], state, scope),
                }
            }
        }
        Ok(())
    }

    /// Whether something is at the path by now, if that can be known.
    fn is_taken(&self, place: &Word, state: &State, scope: &Scope) -> Option<bool> {
        let [located] = &state.locate(place)[..] else { return None };
        if path::ancestors(located).any(|touched| state.files.contains_key(touched)) || !mark::is_known(located) {
            return None;
        }
        Some(self.world(scope).kind(located)? != Kind::Absent)
    }

    /// The path that `from` gets: `to` itself, or a name inside it if it is a folder.
    pub(crate) fn destination(&self, from: &Word, to: &Word, into_folder: bool, state: &State, scope: &Scope) -> Word {
        let (from, to) = (&*state.with_slashes(from), &*state.with_slashes(to));
        let into_folder = into_folder
            || to.text().ends_with('/')
            || state.locate(to).iter().all(|folder| self.is_folder(folder, state, scope));
        if into_folder {
            to.with_text(&format!("{}/{}", to.text().trim_end_matches('/'), path::name(from.text())))
        } else {
            to.clone()
        }
    }

    /// Records a move, copy or link between two exact paths.
    pub(crate) fn transfer(
        &mut self,
        segment: usize,
        by: &str,
        transfer: Transfer,
        [from, to]: [&Word; 2],
        state: &mut State,
        scope: &Scope,
    ) {
        let is_folder = state.locate(from).iter().all(|located| self.is_folder(located, state, scope));
        let content =
            if is_folder { Choices::one(FileEntry::Folder) } else { FileEntry::holding(&state.content(from, scope)) };
        for (from, to) in self.anchored(segment, from, state).into_iter().cycle().zip(self.anchored(segment, to, state))
        {
            self.add_arrival(segment, transfer, [&from, &to], state);
            self.add_action(
                segment,
                by,
                match transfer {
                    Transfer::Move => Effect::Move { from, to },
                    Transfer::Link => Effect::Link { from, to },
                    Transfer::Copy => state.softened(Effect::Overwrite(to)),
                },
            );
        }
        if transfer == Transfer::Move {
            state.remember(from, Choices::one(FileEntry::Gone));
        }
        state.remember(to, content);
    }
}
