//! For a review: whether a value may be empty where it is used.
//!
//! A value that may be empty carries its [`Emptiness`] along. A test, or a command that would have
//! failed on it, takes that away again in the state that follows.

use crate::flow::control::conditions;
use crate::flow::state::{ARGUMENTS, Ends, State, Value, Values};
use crate::flow::{Flow, Scope};
use crate::model::{Cause, Emptiness, Expansion, Language, Purpose, Span, Word, mark, path};
use crate::packs::names::ShellList;
use crate::syntax::tree::{Assignment, Parameter, Script};

impl Flow<'_> {
    pub(crate) fn is_review(&self) -> bool {
        self.request.purpose != Purpose::Run
    }

    /// Notes on a value that this parameter gave it.
    pub(crate) fn note_parameter(&self, value: &mut Word, parameter: &Parameter, state: &State, scope: &Scope) {
        let (name, span) = (parameter.name.as_str(), parameter.span);
        let emptiness = match value.emptiness().cloned() {
            _ if name == "#" || (!scope.route.language.is_posix() && ShellList::AlwaysSetOnWindows.holds(name)) => None,
            // Without its argument, a parameter of PowerShell has its default.
            _ if name == ARGUMENTS && scope.route.language == Language::PowerShell => None,
            Some(Emptiness { cause: Cause::MissingArgument, name: Some(list), .. }) if &*list == ARGUMENTS => {
                Some(Emptiness::new(Cause::MissingArgument, Some(name), span))
            }
            None if value.text().is_empty() => Some(Emptiness::new(Cause::Assigned, Some(name), value.span)),
            inherited => inherited,
        };
        // `set -u` ends the script where the variable itself is unset.
        let is_caught = |emptiness: &Emptiness| {
            state.options.rejects_unset
                && matches!(emptiness.cause, Cause::Unset | Cause::MissingArgument)
                && emptiness.name.as_deref() == Some(name)
        };
        value.note_expansion(Some(name), span, emptiness.filter(|emptiness| !is_caught(emptiness)));
    }

    /// Notes on a value that this substitution, which has just run, gave it.
    pub(crate) fn note_substitution(&self, value: &mut Word, script: &Script, span: Span, state: &State) {
        let last = self.trace.segments.last().and_then(|segment| segment.argv.first());
        let always_prints = last.is_some_and(|program| ShellList::AlwaysPrint.holds(path::name(program.text())));
        let is_piped = script.last().is_some_and(|last| last.pipelines().any(|pipeline| pipeline.commands.len() > 1));
        let cause = if is_piped && !state.options.fails_with_any_stage { Cause::NoOutput } else { Cause::Failure };
        let emptiness = match value.text() {
            "" => Some(Emptiness::new(cause, None, span)),
            _ if always_prints => None,
            _ if !value.expansions().is_empty() => value.emptiness().cloned(),
            text => text.chars().all(|it| it == mark::UNKNOWN || it == '\n').then(|| Emptiness::new(cause, None, span)),
        };
        value.note_expansion(None, span, emptiness);
    }

    /// A branch that only a filled value can reach has one.
    pub(crate) fn narrow_by_test(&self, words: &[Word], ends: &mut Ends) {
        let Some(before) = ends.ok.as_ref().or(ends.failed.as_ref()) else { return };
        let doubted: Vec<_> = words.iter().flat_map(Word::expansions).filter(|it| before.is_in_doubt(it)).collect();
        for expansion in doubted {
            let emptied = words.iter().filter_map(|word| without(word, expansion));
            let (when_ok, when_failed) = match conditions::outcome_when_emptied(&emptied.collect::<Vec<_>>()) {
                Some(holds) => (!holds, holds),
                // The author looks at the value, in a way that is not worked out here.
                None if words.iter().any(|word| matches!(word.text(), "(" | "=~")) => (true, true),
                None => (false, false),
            };
            let states = ends.ok.iter_mut().filter(|_| when_ok).chain(ends.failed.iter_mut().filter(|_| when_failed));
            states.for_each(|state| state.rule_out(expansion));
        }
    }

    /// `mkdir "$DIR"` succeeds only with a name, and `check_name "$DIR"` returns only with one.
    pub(crate) fn narrow_by_program(&self, argv: &[Word], ends: &mut Ends) {
        if self.is_review() && argv.len() > 1 && ShellList::Validators.holds(argv[0].text()) {
            ends.each().for_each(|state| argv[1..].iter().for_each(|operand| state.rule_out_in(operand)));
        }
        let mut operands = argv[1..].iter().filter(|word| word.emptiness().is_some()).peekable();
        if let Some(state) = &mut ends.ok
            && operands.peek().is_some()
            && ShellList::FailOnEmpty.holds(path::name(argv[0].text()))
        {
            operands.for_each(|operand| state.rule_out_in(operand));
        }
    }

    /// An assignment fails when its substitution does.
    pub(crate) fn narrow_by_assignments(&self, assignments: &[Assignment], command: Span, ends: &mut Ends) {
        let Some(state) = &mut ends.ok else { return };
        let failed_here = |emptiness: &Emptiness| emptiness.cause == Cause::Failure && command.contains(emptiness.span);
        for assignment in assignments {
            state.fill(&assignment.name, |word| word.emptiness().is_some_and(failed_here), failed_here);
        }
    }

    /// The conditions of PowerShell and cmd are hardly worked out, so what one has read counts as checked.
    pub(crate) fn narrow_by_condition(&mut self, ends: &mut Ends) {
        for name in std::mem::take(&mut self.read_by_condition) {
            for state in ends.each() {
                if !state.variables.contains_key(&name) {
                    state.set(&name, Word::unknown(Span::default()));
                }
                state.rule_out_variable(&name);
            }
        }
    }

    /// What a condition that is not worked out has read counts as checked.
    pub(crate) fn narrow_by_mention(&self, word: &Word, state: &mut State, scope: &Scope) {
        if scope.tested {
            state.rule_out_in(word);
        }
    }
}

impl State {
    /// From here on, what was expanded into the word is not empty.
    pub(crate) fn rule_out_in(&mut self, word: &Word) {
        for expansion in word.expansions() {
            if self.is_in_doubt(expansion) {
                self.rule_out(expansion);
            }
        }
    }

    /// Another of a variable's values may be the empty one. A test of `$#` says whether there are arguments.
    fn is_in_doubt(&self, expansion: &Expansion) -> bool {
        let has_others = |name: &str| self.variables.get(name).is_some_and(|values| values.len() > 1);
        expansion.emptiness.is_some() || expansion.name.as_deref().is_some_and(|name| name == "#" || has_others(name))
    }

    /// From here on the variable is not empty, and nor is anything else that has its value from the same place.
    fn rule_out(&mut self, expansion: &Expansion) {
        if let Some(name) = &expansion.name {
            self.rule_out_variable(name);
        }
        let Some(source) = &expansion.emptiness else { return };
        self.fill_all(|emptiness| emptiness == source);
    }

    pub(crate) fn rule_out_variable(&mut self, name: &str) {
        if name.parse::<usize>().is_ok() || matches!(name, ARGUMENTS | "*" | "#") {
            self.fill(ARGUMENTS, |_| false, |_| true);
            self.fill_all(|emptiness| emptiness.cause == Cause::MissingArgument);
        } else {
            self.fill(name, |_| true, |_| true);
        }
    }

    fn fill_all(&mut self, is_ruled_out: impl Fn(&Emptiness) -> bool + Copy) {
        let has_it = |values: &Values| values.iter().flatten().flat_map(Word::emptinesses).any(is_ruled_out);
        let names: Vec<_> =
            self.variables.iter().filter(|(_, it)| has_it(it)).map(|(name, _)| name.to_owned()).collect();
        for name in names {
            self.fill(&name, |word| word.emptiness().is_some_and(is_ruled_out), is_ruled_out);
        }
    }

    /// Drops the empty values of a variable that `is_dropped` picks, and the doubts of the others.
    fn fill(&mut self, name: &str, is_dropped: impl Fn(&Word) -> bool, is_ruled_out: impl Fn(&Emptiness) -> bool) {
        let Some(values) = self.variables.get(name) else { return };
        let is_empty = |value: &Value| value.iter().all(|word| word.text().is_empty() && is_dropped(word));
        let is_gone = |value: &Value| name != ARGUMENTS && is_empty(value);
        if !values.iter().any(|value| is_gone(value) || value.iter().flat_map(Word::emptinesses).any(&is_ruled_out)) {
            return;
        }
        let filled = |value: &Value| value.iter().map(|word| word.clone().filled(&is_ruled_out)).collect();
        let kept = Values::of(values.iter().filter(|value| !is_gone(value)).map(filled));
        let kept = kept.unwrap_or_else(|| Values::one(vec![Word::unknown(Span::default())]));
        self.assign(name, kept);
    }
}

/// The word's text if the expansion gave nothing, and whether that changes it. Unquoted, the word may vanish.
fn without(word: &Word, expansion: &Expansion) -> Option<(String, bool)> {
    let Some(found) = word.expansions().iter().find(|it| it.span == expansion.span) else {
        return Some((word.text().to_owned(), false));
    };
    let text = [&word.text()[..found.range.start], &word.text()[found.range.end..]].concat();
    if expansion.name.as_deref() == Some("#") {
        return Some(("0".to_owned(), true));
    }
    (!text.is_empty() || !found.splits).then_some((text, true))
}
