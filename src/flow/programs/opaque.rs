//! Marks the segments that may change local files in ways that their actions do not name.

use crate::argv::{self, Program, Reading};
use crate::embedded;
use crate::flow::state::State;
use crate::flow::{Flow, Scope};
use crate::model::{Effect, Language, Machine, Purpose, Word, path};
use crate::packs::names::ProgramsList;
use crate::packs::schema::{Behaviour, Select};

impl Flow<'_> {
    /// Only what is about to run on this machine has anything to save.
    pub(super) fn is_saved_first(&self, scope: &Scope) -> bool {
        scope.route.machine == Machine::Local && self.request.purpose == Purpose::Run
    }

    pub(crate) fn add_opaque(&mut self, segment: usize, by: &str, scope: &Scope) {
        if self.is_saved_first(scope) {
            self.add_action(segment, by, Effect::Opaque);
        }
    }
}

/// Whether the program that will run is the one that the grammar means, and the grammar tells all that it does.
pub(crate) fn is_understood(program: &Program, command_word: &Word, reading: &Reading<'_>, state: &State) -> bool {
    program.is_exact
        && argv::is_described(reading)
        && is_installed(command_word.text())
        && !is_steered(state)
        && reading.behaviours().all(|behaviour| runs_no_hidden_code(behaviour, reading))
}

fn is_installed(command_word: &str) -> bool {
    let is_tool_folder = |folder: &str| ProgramsList::Folders.holds(folder);
    !command_word.contains(['/', '\\', '@', '#'])
        || (!command_word.contains("..") && path::parent(command_word).is_some_and(is_tool_folder))
}

/// Whether the command has set a variable that swaps a program, or makes it start another.
fn is_steered(state: &State) -> bool {
    let is_no_pager = |name: &str| {
        let mut words = state.variables.get(name).into_iter().flat_map(|values| values.iter().flatten());
        name.ends_with("PAGER") && words.all(|word| matches!(word.text(), "" | "cat"))
    };
    let steers = |name: &String| ProgramsList::SteeringVariables.holds(name) && !is_no_pager(name);
    state.variables.contains_key("PATH") || state.exported.iter().any(steers)
}

/// Shell code needs no look here, as each of its commands is a segment.
fn runs_no_hidden_code(behaviour: &Behaviour, reading: &Reading<'_>) -> bool {
    let words = |selectors: &[Select]| argv::select(selectors, &reading.invocation, None);
    let language = behaviour.language.unwrap_or(Language::Bash);
    let is_seen = |code: &Word| {
        code.known()
            .is_some_and(|code| language.is_shell() || (language == Language::Awk && embedded::awk_only_prints(code)))
    };
    words(&behaviour.file).is_empty()
        && !behaviour.code.contains(&Select::Stdin)
        && !behaviour.file.contains(&Select::Stdin)
        && words(&behaviour.code).iter().all(is_seen)
        && Word::joined(&words(&behaviour.sed_script), "\n").known().is_some_and(embedded::sed_only_prints)
}
