//! Files that run in the current shell.

mod libraries;

use crate::flow::state::{self, ARGUMENTS, Ends, NameNote, State, Value, Values};
use crate::flow::{Flow, Scope, Step};
use crate::model::{Role, ScriptUse, Span, Word};

/// The bytes of a sourced function that a review follows: deep in other calls, and near the top.
const SHORT_FUNCTION: usize = 400;
const LONG_FUNCTION: usize = 4000;

impl Flow<'_> {
    /// `source FILE ARGS`
    pub(crate) fn source(&mut self, argv: &[Word], state: State, scope: &Scope) -> Step<Ends> {
        let operands = &argv[1 + usize::from(argv.get(1).is_some_and(|word| word.text() == "--"))..];
        let Some((file, arguments)) = operands.split_first() else { return Ok(Ends::either(state)) };
        let segment = self.trace.segments.len() - 1;
        let mut entry = state.clone();
        entry.set("BASH_SOURCE", file.clone());
        if !arguments.is_empty() {
            entry.assign(ARGUMENTS, Values::one(arguments.to_vec()));
        }
        let mut ends = Ends::default();
        let inner = scope.wrapped_by("source", Role::NestedScript);
        self.note_script(file, true, &state, scope);
        if let Some(after) = self.source_library(file, entry.clone(), &inner)? {
            ends = after;
        } else {
            self.with_each_text(
                segment,
                &state.content(file, scope),
                scope.route.language,
                &inner,
                |flow, loaded, scope| {
                    let after = flow.until_return(|flow| flow.evaluate(&loaded.text, entry.clone(), scope))?;
                    ends = std::mem::take(&mut ends).or(after);
                    Ok(())
                },
            )?;
        }
        for after in ends.each() {
            after.restore("BASH_SOURCE", &state);
            if !arguments.is_empty() {
                after.restore(ARGUMENTS, &state);
            }
        }
        Ok(if ends.each().next().is_some() { ends } else { Ends::either(state) })
    }

    /// In a review, runs the project's script that is sourced, for its variables and functions.
    fn source_library(&mut self, file: &Word, mut entry: State, scope: &Scope) -> Step<Option<Ends>> {
        if !self.is_review() {
            return Ok(None);
        }
        let found = entry.locate(file).iter().find_map(|located| self.this_machine.sourced_script(located));
        let Some((path, text)) = found.filter(|(path, _)| !self.following.contains(path)) else { return Ok(None) };
        // Libraries source each other, and all that one defines is there after the first time.
        let key = NameNote::Sourced.key(&path);
        if entry.variables.contains_key(&key) {
            return Ok(Some(Ends::either(entry)));
        }
        entry.assign(&key, Values::one(Vec::new()));
        let name = Word::new(&path, file.span);
        let parsed = self.parsed_library(&name, &text, scope.route.language)?;
        entry.set("BASH_SOURCE", name);
        self.following.push(path);
        let ends =
            self.until_return(|flow| flow.script(&parsed.script, entry, &scope.with_role(Role::FollowedFile)))?;
        self.following.pop();
        Ok(Some(ends))
    }

    /// Whether a review has gone far enough into a sourced file's functions, which matter only for what they set.
    pub(crate) fn is_beyond_review(&self, body: Span) -> bool {
        let longest = if self.calls.depth() > 1 { SHORT_FUNCTION } else { LONG_FUNCTION };
        self.is_review() && body.source != 0 && body.len() > longest
    }

    /// Takes each name before a `=` in code that is not followed for a variable that it sets.
    pub(crate) fn assume_assignments(&self, code: Span, state: &mut State) {
        let is_name = |character: char| character.is_ascii_alphanumeric() || character == '_';
        let text = self.trace.text(code);
        for (equals, _) in text.match_indices('=') {
            let name = &text[text[..equals].trim_end_matches(is_name).len()..equals];
            if !name.is_empty() && !state.variables.contains_key(name) {
                state.set(name, Word::unknown(code));
            }
        }
    }

    /// In a review, notes that a script is sourced or run from this state.
    pub(crate) fn note_script(&mut self, file: &Word, is_sourced: bool, state: &State, scope: &Scope) {
        if !self.is_review() {
            return;
        }
        let machine = scope.route.machine;
        for path in state.locate(file) {
            if self
                .trace
                .scripts
                .iter()
                .all(|old| (&old.path, old.is_sourced, old.machine) != (&path, is_sourced, machine))
            {
                let reaching = state.variables.iter().filter(|(name, _)| is_sourced || state.exported.contains(*name));
                let variables = reaching.filter_map(|(name, values)| filled_variable(name, values)).collect();
                self.trace.scripts.push(ScriptUse { path, is_sourced, machine, variables });
            }
        }
    }

    /// A sourced file has a review of its own.
    pub(crate) fn drop_what_libraries_do(&mut self) {
        if self.is_review() && self.trace.sources.len() > 1 {
            let segments = &self.trace.segments;
            self.trace.actions.retain(|action| segments[action.segment].span.source == 0);
        }
    }
}

/// A variable with its text, unless it is the shell's own or may be empty.
fn filled_variable(name: &str, values: &Values) -> Option<(String, String)> {
    let is_plain = name.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
        && !name.contains(' ')
        && !matches!(name, "BASH_SOURCE" | "OLDPWD" | "DIRSTACK" | "IFS");
    let is_filled = |value: &Value| value.first().is_some_and(|word| !word.when_empty().is_empty());
    (is_plain && values.iter().all(is_filled))
        .then(|| (name.to_owned(), state::only_text(values).unwrap_or_default().to_owned()))
}
