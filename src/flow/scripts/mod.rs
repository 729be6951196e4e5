//! Text that runs: in this shell, in a new one, or in another language.

pub(crate) mod allowance;
pub(crate) mod coverage;
pub(crate) mod embedded;
mod follow;
mod skim;
mod sourcing;

use super::commands::Launch;
use super::programs::Run;
use super::state::options::ShellOptions;
use super::state::{ARGUMENTS, Ends, State, Values};
use super::{Flow, Scope, Step};
use crate::model::{Effect, Language, Limits, Role, Word, path};
use crate::syntax;
use crate::syntax::tree::Parsed;

/// A script in a file may be so many times as long as a command.
const SCRIPTS_PER_COMMAND: usize = 4;

/// Code for a new process.
#[derive(Clone, Copy)]
pub(crate) struct Code<'a> {
    pub text: &'a Word,
    pub language: Language,
    /// The database that its statements go to.
    pub engine: Option<&'a str>,
    /// `$0`: the script's path, where it has one.
    pub name: Option<&'a Word>,
    pub arguments: &'a [Word],
    /// As in `sh -e`.
    pub options: ShellOptions,
}

impl<'a> Code<'a> {
    pub(crate) fn new(text: &'a Word, language: Language) -> Self {
        Self { text, language, engine: None, name: None, arguments: &[], options: ShellOptions::default() }
    }
}

impl Flow<'_> {
    /// Runs text in the current shell, as `eval` does.
    pub(crate) fn evaluate(&mut self, code: &Word, state: State, scope: &Scope) -> Step<Ends> {
        // Parsing costs several times what copying does.
        self.spend(code.text().len().min(self.limits.code_bytes) / 64)?;
        let parsed = self.parse(code, scope.route.language)?;
        let ends = self.script(&parsed.script, state.clone(), scope)?;
        // What is open at the end hides nothing, but a review reports it.
        let unclosed = parsed.unclosed.filter(|_| self.is_review() && parsed.unread.is_empty()).map(Word::empty);
        for unread in parsed.unread.into_iter().chain(unclosed) {
            self.leave_unparsed(unread, &state, scope)?;
        }
        Ok(ends)
    }

    /// The most code that a followed script may hold.
    pub(crate) fn script_bytes(&self, language: Language) -> usize {
        self.limits.code_bytes.saturating_mul(if language.is_posix() { SCRIPTS_PER_COMMAND } else { 1 })
    }

    pub(crate) fn parse(&self, code: &Word, language: Language) -> Step<Parsed> {
        if code.text().len() > self.limits.code_bytes && code.span.source > 0 {
            return syntax::parse(
                code,
                language,
                &Limits { code_bytes: self.script_bytes(language), ..self.limits.clone() },
            );
        }
        syntax::parse(code, language, self.limits)
    }

    /// Hands text to the regex fallback.
    pub(crate) fn leave_unparsed(&mut self, text: Word, state: &State, scope: &Scope) -> Step<()> {
        let segment =
            self.add_segment(&Launch::program(Vec::new(), text.span), state, &scope.with_role(Role::Regex))?;
        self.add_action(segment, scope.route.language.name(), Effect::Unparsed(text));
        Ok(())
    }

    pub(crate) fn run_code(&mut self, code: &Code<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        if self.is_repeated(code, state, scope) {
            state.print_unknown(code.text.span);
            return Ok(());
        }
        let mut inner = Scope {
            tested: false,
            ..scope.with_role(if code.language.is_shell() { Role::NestedScript } else { Role::Embedded })
        };
        inner.route.language = code.language;
        let mut child = state.inherited();
        child.paths = self.path_style(code.language, &state.paths, scope);
        if code.language.is_shell() {
            child.assign(ARGUMENTS, Values::one(code.arguments.to_vec()));
            code.name.into_iter().for_each(|name| child.set_script_name(name));
            child.options = code.options;
            child = self.in_shell(child, &inner, |flow, child| flow.evaluate(code.text, child, &inner))?;
        } else {
            if !self.limits.skipped_languages.contains(&code.language) {
                self.deeper(|flow| flow.run_embedded(code, &mut child, &inner))?;
            }
            child.print_unknown(code.text.span);
        }
        state.absorb(child);
        Ok(())
    }

    /// `sh -c CODE NAME ARGS`, `sh FILE ARGS` or `sh -s ARGS`.
    pub(crate) fn run_shell(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let invocation = run.invocation;
        let stdin = Word::new("-", run.span);
        let is_zsh = path::name(run.argv[0].text()).starts_with("zsh");
        let mut like = Code::new(&stdin, if is_zsh { Language::Zsh } else { Language::Bash });
        like.options.read(&run.argv[1..]);
        match invocation.operands.as_slice() {
            [text, rest @ ..] if invocation.has("c") => self.run_code(
                &Code { text, name: rest.first(), arguments: rest.get(1..).unwrap_or_default(), ..like },
                state,
                scope,
            ),
            [file, arguments @ ..] if !invocation.has("s") => {
                self.run_file(run.segment, file, &Code { arguments, ..like }, state, scope)
            }
            arguments => self.run_file(run.segment, &stdin, &Code { arguments, ..like }, state, scope),
        }
    }
}
