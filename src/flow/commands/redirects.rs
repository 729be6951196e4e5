//! Where a command's input comes from and its output goes.

use super::Launch;
use crate::flow::state::files::{FileEntry, Files};
use crate::flow::state::stream::{Stream, Streams};
use crate::flow::state::{Ends, State};
use crate::flow::{Flow, Scope, Step};
use crate::model::{Effect, Redirection, Role, Span, Word};
use crate::syntax::tree::{Redirect, RedirectTarget};

#[derive(Default)]
pub(crate) struct Redirected {
    pub shown: Vec<Redirection>,
    pub stdin: Option<Streams>,
    writes: Vec<Write>,
    /// Whether standard output no longer goes where it went.
    diverts: bool,
}

struct Write {
    path: Word,
    appends: bool,
    is_stdout: bool,
}

impl Redirected {
    pub(crate) fn effects(&self) -> impl Iterator<Item = Effect> {
        self.writes.iter().map(|write| {
            if write.appends { Effect::Edit(write.path.clone()) } else { Effect::Overwrite(write.path.clone()) }
        })
    }

    fn write(&mut self, paths: Vec<Word>, appends: bool, is_stdout: bool) {
        for path in paths.into_iter().filter(|path| !matches!(path.text(), "/dev/stdout" | "/dev/fd/1")) {
            self.diverts |= is_stdout;
            if !matches!(path.text(), "/dev/null" | "/dev/stderr" | "/dev/tty") {
                self.writes.push(Write { path, appends, is_stdout });
            }
        }
    }
}

impl Flow<'_> {
    pub(crate) fn redirects(&mut self, redirects: &[Redirect], state: &mut State, scope: &Scope) -> Step<Redirected> {
        let mut redirected = Redirected::default();
        for redirect in redirects {
            let Some(word) = redirect.target.word() else { continue };
            let is_text = matches!(redirect.target, RedirectTarget::Heredoc(_) | RedirectTarget::HereString(_));
            let values = if is_text {
                self.expand_whole(word, state, scope)?
            } else {
                self.expand_fields(word, state, scope)?.concat()
            };
            if !is_text {
                redirected.shown.extend(
                    values.iter().map(|target| Redirection { operator: redirect.operator, target: target.clone() }),
                );
            }
            let is_stdout = redirect.descriptor.is_none_or(|descriptor| descriptor == 1);
            let is_descriptor = |value: &Word| {
                value
                    .known()
                    .is_none_or(|text| text.chars().all(|character| character.is_ascii_digit() || character == '-'))
            };
            let input = match redirect.target {
                RedirectTarget::Heredoc(_) => Streams::of(values.into_iter().map(Stream::text)),
                RedirectTarget::HereString(_) => Streams::of(values.into_iter().map(Stream::line)),
                RedirectTarget::Read(_) => {
                    values.iter().map(|path| state.content(path, scope)).reduce(|a, b| a.union(&b))
                }
                RedirectTarget::Duplicate(_) if redirect.operator == "<&" || values.iter().all(is_descriptor) => {
                    redirected.diverts |=
                        is_stdout && redirect.operator != "<&" && values.iter().all(|value| value.text() != "1");
                    None
                }
                RedirectTarget::Write(_) | RedirectTarget::Append(_) | RedirectTarget::Duplicate(_) => {
                    redirected.write(values, matches!(redirect.target, RedirectTarget::Append(_)), is_stdout);
                    None
                }
            };
            match (input, redirect.descriptor) {
                (None, _) => {}
                (input, None | Some(0)) => redirected.stdin = input,
                (Some(input), Some(other)) => {
                    state.remember(&Word::new(&format!("/dev/fd/{other}"), word.span), FileEntry::holding(&input))
                }
            }
        }
        Ok(redirected)
    }

    /// Records the writes of redirects that belong to no single program.
    pub(crate) fn redirect_only(
        &mut self,
        redirected: &Redirected,
        span: Span,
        state: &State,
        scope: &Scope,
    ) -> Step<()> {
        if !redirected.writes.is_empty() {
            self.add_segment(
                &Launch { redirected: Some(redirected), ..Launch::program(Vec::new(), span) },
                state,
                scope,
            )?;
        }
        Ok(())
    }

    /// Runs a command with its input and output in place, and remembers what it leaves in files.
    pub(crate) fn with_redirects(
        &mut self,
        redirected: &Redirected,
        mut state: State,
        scope: &Scope,
        run: impl FnOnce(&mut Self, State, &Scope) -> Step<Ends>,
    ) -> Step<Ends> {
        let fed = redirected.stdin.clone().map(|stdin| Scope { upstream: None, ..scope.with_stdin(Some(stdin)) });
        let scope = fed.as_ref().unwrap_or(scope);
        if !redirected.diverts && redirected.writes.is_empty() {
            return run(self, state, scope);
        }
        let (cwd, outer) = (state.cwd.clone(), state.output.clone());
        if redirected.diverts {
            state.output =
                redirected.writes.iter().any(|write| write.is_stdout).then(|| Streams::one(Stream::default()));
        }
        let mut ends = run(self, state, scope)?;
        // Success and failure mostly leave the same in the files, and are then kept alike, so that they merge for free.
        let mut written: Option<(Files, Option<Streams>, Files)> = None;
        for state in ends.each() {
            let printed = if redirected.diverts { std::mem::replace(&mut state.output, outer.clone()) } else { None };
            if let Some((before, text, after)) = written.take()
                && before.is(&state.files)
                && text.zip(printed.as_ref()).is_none_or(|(first, second)| first.same(second))
            {
                state.files = after;
                continue;
            }
            let before = state.files.clone();
            // The files were opened before the command could change folder.
            let now = std::mem::replace(&mut state.cwd, cwd.clone());
            for Write { path, appends, is_stdout } in &redirected.writes {
                let content =
                    printed.clone().filter(|_| *is_stdout).unwrap_or_else(|| Streams::one(Stream::unknown(path.span)));
                state.write(path, &content, *appends, scope);
            }
            state.cwd = now;
            written = Some((before, printed, state.files.clone()));
        }
        Ok(ends)
    }

    /// Runs each `>( … )` of the command that just ended, on what was written to it.
    pub(crate) fn run_sinks(&mut self, first: usize, ends: &mut Ends, scope: &Scope) -> Step<()> {
        for (path, script) in self.sinks.split_off(first) {
            if let Some(state) = ends.each().next() {
                let inner = scope.with_role(Role::Substitution).with_stdin(Some(state.content(&path, scope)));
                *state = self.subshell(state.clone(), &inner, |flow, state| flow.script(&script, state, &inner))?;
            }
        }
        Ok(())
    }
}
