//! The working directory.

use crate::flow::state::{Ends, State, Value, Values};
use crate::flow::{Flow, Scope};
use crate::model::{Span, Word, mark, path};

/// The variable that holds the folders of `pushd`, last pushed first.
const STACK: &str = "DIRSTACK";

impl Flow<'_> {
    pub(crate) fn cd(&self, argv: &[Word], mut state: State, scope: &Scope) -> Ends {
        let span = argv[0].span;
        let is_option = |word: &&Word| word.text().len() > 1 && word.text().starts_with('-');
        let targets = match argv[1..].iter().find(|word| !is_option(word)) {
            None => self.home(span, &mut state, scope),
            Some(target) if target.text() == "-" => {
                self.variable("OLDPWD", span, &mut state, scope).iter().flatten().cloned().collect()
            }
            Some(target) => vec![target.clone()],
        };
        self.change_folder(&targets, state, scope)
    }

    /// Succeeds in one of the targets. It may also fail and stay, unless they are all known to exist.
    pub(crate) fn change_folder(&self, targets: &[Word], state: State, scope: &Scope) -> Ends {
        // `cd ""` stays where it is.
        let stays = |target: &Word| target.text().chars().all(|character| character == mark::UNSET_TEMP);
        let folders: Vec<String> = targets
            .iter()
            .flat_map(|target| if stays(target) { state.cwd.to_vec() } else { state.locate(target) })
            .collect();
        if folders.is_empty() {
            return Ends::either(state);
        }
        // Whatever the folder is, it and those above it exist.
        let exists = |folder: &String| {
            (!folder.contains(mark::UNKNOWN) && state.cwd.iter().all(|now| path::is_within(now, folder)))
                || self.is_folder(folder, &state, scope)
        };
        let may_fail = !folders.iter().all(exists);
        let mut moved = state.clone();
        moved.move_to(folders);
        moved.unchecked_cd.take_if(|_| targets.iter().all(|target| path::is_absolute(target.text())));
        if let Some(before) = Values::of(folder_values(&state)) {
            moved.assign("OLDPWD", before);
        }
        let command = self.trace.segments.last().map(|segment| segment.span).unwrap_or_default();
        let mut stayed = state;
        stayed.unchecked_cd = Some(command);
        Ends { ok: Some(moved), failed: may_fail.then_some(stayed) }
    }

    pub(crate) fn pushd(&self, argv: &[Word], state: State, scope: &Scope) -> Ends {
        let below = state.variables.get(STACK).map_or_else(|| vec![Vec::new()], |stacks| stacks.to_vec());
        let stacks =
            Values::of(folder_values(&state).flat_map(|top| below.iter().map(move |rest| [&top[..], rest].concat())));
        let mut ends = self.cd(argv, state, scope);
        // After a `pushd` that failed, `popd` leaves the shell in that same folder.
        for (state, stacks) in ends.each().zip(stacks.iter().cycle()) {
            state.assign(STACK, stacks.clone());
        }
        ends
    }
}

pub(crate) fn popd(mut state: State) -> Ends {
    let Some(stacks) = state.variables.get(STACK).cloned() else { return Ends::either(state) };
    let tops: Vec<String> = stacks.iter().filter_map(|stack| stack.first()).map(|top| top.text().to_owned()).collect();
    if !tops.is_empty() {
        state.move_to(tops);
    }
    if let Some(rest) = Values::of(stacks.iter().map(|stack| stack.iter().skip(1).cloned().collect())) {
        state.assign(STACK, rest);
    }
    Ends::either(state)
}

fn folder_values(state: &State) -> impl Iterator<Item = Value> {
    state.cwd.iter().map(|folder| vec![Word::new(folder, Span::default())])
}
