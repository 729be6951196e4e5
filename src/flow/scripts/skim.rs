//! What is left of a project's script that could not be followed to its end.
//!
//! Each command that has not been read is judged on its own, by every rule, as if it ran with unknown
//! variables in an unknown folder.

use crate::flow::commands::Launch;
use crate::flow::state::State;
use crate::flow::{Flow, Scope, Step};
use crate::model::{Effect, Language, Role, Word, mark, path};
use crate::syntax::tree::{Command, Kind, Script};

impl Flow<'_> {
    pub(crate) fn skim(&mut self, text: &Word, language: Language, scope: &Scope) -> Step<()> {
        let mut scope = Scope { stdin: None, upstream: None, ..scope.with_role(Role::FollowedFile) };
        (scope.route.language, scope.route.committed) = (language, true);
        let state = State::new(&mark::UNKNOWN.to_string());
        let segment = self.add_segment(&Launch::program(Vec::new(), text.span), &state, &scope)?;
        self.add_opaque(segment, language.name(), &scope);
        let first_action = self.trace.actions.len();
        // What follows a NUL is the payload of an installer.
        let mut rest = text.text().split('\0').next().unwrap_or_default();
        let mut goes_on = true;
        while goes_on && !rest.is_empty() {
            let (part, after) = rest.split_at(part_len(rest, self.script_bytes(language)));
            let part = text.sub(part);
            match self.parse(&part, language) {
                Ok(parsed) => {
                    self.skim_script(&parsed.script, &state, &scope)?;
                    goes_on = !parsed.script.iter().any(|it| it.rest.is_empty() && is_exit(&it.first.commands));
                    parsed.unread.into_iter().try_for_each(|unread| self.leave_unparsed(unread, &state, &scope))?;
                }
                Err(_) => self.leave_unparsed(part, &state, &scope)?,
            }
            self.check_the_clock()?;
            rest = after;
        }
        let found = self.trace.actions.split_off(first_action);
        self.trace.actions.extend(found.into_iter().filter(|action| !depends_on_what_was_skipped(&action.effect)));
        Ok(())
    }

    fn skim_script(&mut self, script: &Script, state: &State, scope: &Scope) -> Step<()> {
        for pipeline in script.iter().flat_map(|statement| statement.pipelines()) {
            if !pipeline.commands.iter().all(|command| matches!(command.kind, Kind::Simple(_))) {
                pipeline.commands.iter().try_for_each(|command| self.skim_command(command, state, scope))?;
            } else if !self.coverage.has_read(pipeline.span()) {
                self.in_shell(state.clone(), scope, |flow, state| flow.pipeline(pipeline, state, scope))?;
            }
        }
        Ok(())
    }

    fn skim_command(&mut self, command: &Command, state: &State, scope: &Scope) -> Step<()> {
        let scripts: Vec<&Script> = match &command.kind {
            Kind::Group(body) | Kind::Subshell(body) | Kind::Maybe(body) | Kind::For { body, .. } => vec![body],
            Kind::While { condition, body, .. } => vec![condition, body],
            Kind::If { branches, otherwise } => branches.iter().flat_map(|(a, b)| [a, b]).chain([otherwise]).collect(),
            Kind::Case { arms, .. } => arms.iter().map(|arm| &arm.body).collect(),
            Kind::Function { body, .. } => return self.skim_command(body, state, scope),
            Kind::Always { body, cleanup } => {
                return [body, cleanup].into_iter().try_for_each(|block| self.skim_command(block, state, scope));
            }
            _ if self.coverage.has_read(command.span) => Vec::new(),
            _ => {
                return self
                    .in_shell(state.clone(), scope, |flow, state| flow.command(command, state, scope))
                    .map(drop);
            }
        };
        scripts.into_iter().try_for_each(|script| self.skim_script(script, state, scope))
    }
}

/// How much of the text is parsed at once. An empty line is the likeliest to lie between two commands.
fn part_len(text: &str, most: usize) -> usize {
    if text.len() <= most {
        return text.len();
    }
    let window = &text[..text.ceil_char_boundary(most.max(1))];
    let late_gap = window.rfind("\n\n").filter(|gap| *gap > most / 2);
    late_gap.or_else(|| window.rfind('\n')).map_or(window.len(), |newline| newline + 1)
}

fn is_exit(pipeline: &[Command]) -> bool {
    matches!(pipeline, [Command { kind: Kind::Simple(simple), .. }] if simple.words.first().and_then(|word| word.bare()) == Some("exit"))
}

/// A script's cleanup is harmless with its own variables and in its own folder, and neither is known here.
fn depends_on_what_was_skipped(effect: &Effect) -> bool {
    let (Effect::Delete(target) | Effect::DeleteTree(target)) = effect else { return false };
    let target = target.text();
    target.contains(mark::UNKNOWN) || (!path::is_absolute(target) && !mark::is_known(target))
}
