//! A request to the segments and actions that it would run, in execution order.
//!
//! This is an abstract interpreter. It walks the tree with a [`State`] of everything that a variable,
//! the working directory or a file may be; where branches meet, their states merge.

mod commands;
mod control;
mod programs;
mod recipes;
mod scripts;
mod state;
mod windows;
mod words;
mod zsh;

use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use crate::argv::Library;
use crate::model::{
    Language, Limits, Machine, Purpose, Request, Role, Route, Source, Span, Subject, Trace, Unfinished, Word, path,
};
use crate::syntax::tree::Script;
use crate::world::{Elsewhere, World};
use commands::Launch;
use control::functions::Calls;
use control::jumps::Jumps;
use scripts::allowance::{Allowance, Ownership};
use scripts::coverage::Coverage;
use state::choices::Choices;
use state::files::FileEntry;
use state::stream::Streams;
use state::{Ends, State};

/// A result, unless a limit was reached.
type Step<T> = Result<T, Unfinished>;

/// How many steps pass between two looks at the clock.
const STEPS_PER_TICK: usize = 512;
/// How much text one step pays for.
const BYTES_PER_STEP: usize = 1024;

struct Flow<'a> {
    request: &'a Request,
    this_machine: &'a dyn World,
    limits: &'a Limits,
    trace: Trace,
    library: Library<'a>,
    steps: usize,
    coverage: Coverage,
    ownership: Ownership,
    depth: usize,
    started: Instant,
    jumps: Jumps,
    calls: Calls,
    /// The files being followed, outermost first.
    following: Vec<String>,
    allowance: Option<Allowance>,
    /// In a review of PowerShell or cmd, the variables that the current condition has read.
    read_by_condition: Vec<String>,
    /// Each `>( … )` that has yet to run, with the path that stands for it.
    sinks: Vec<(Word, Rc<Script>)>,
}

/// What surrounds a command and, unlike its [`State`], is not changed by it.
#[derive(Clone)]
struct Scope {
    route: Route,
    role: Role,
    /// `None` when nothing is piped or redirected in.
    stdin: Option<Streams>,
    upstream: Option<usize>,
    /// Whether a failure here is tested, so that `set -e` does not end the script.
    tested: bool,
}

pub fn trace(request: &Request, world: &dyn World, limits: &Limits) -> Trace {
    let source = Source { text: request.text.clone(), path: None, reached_from: None };
    let mut flow = Flow {
        request,
        this_machine: world,
        limits,
        trace: Trace { sources: vec![source], ..Trace::default() },
        library: Library::with(&limits.custom_grammars),
        steps: 0,
        coverage: Coverage::default(),
        ownership: Ownership::default(),
        depth: 0,
        started: Instant::now(),
        jumps: Jumps::default(),
        calls: Calls::default(),
        following: Vec::new(),
        allowance: None,
        read_by_condition: Vec::new(),
        sinks: Vec::new(),
    };
    flow.trace.unfinished = flow.start().err();
    flow.drop_what_libraries_do();
    flow.trace
}

impl<'a> Flow<'a> {
    fn start(&mut self) -> Step<()> {
        let request = self.request;
        let whole = Span::new(0, 0..request.text.len());
        let language = if let Subject::Code { language, .. } = request.subject { language } else { Language::Bash };
        let route =
            Route { wrappers: Arc::new([]), language, machine: request.machine, committed: false, is_optional: false };
        let scope = Scope { route, role: Role::Command, stdin: None, upstream: None, tested: false };
        let mut state = State::new(&request.cwd);
        state.paths = self.path_style(language, &state.paths, &scope);
        for (name, value) in &request.variables {
            state.export(name, Word::new(value, Span::default()));
        }
        if let Purpose::Review { path } = &request.purpose {
            state.set_script_name(&Word::new(path, Span::default()));
            state.options.read_shebang(&request.text);
            // The folders around the file exist, so `cd "$(dirname "$0")"` cannot fail.
            for folder in path::ancestors(path).skip(1).take_while(|folder| path::is_within(folder, &request.cwd)) {
                state.remember(&Word::new(folder, Span::default()), Choices::one(FileEntry::Folder));
            }
        }
        match &request.subject {
            Subject::Code { code, language } => self
                .in_shell(state, &scope, |flow, mut state| {
                    // Only a file format may put marks into the code that it hands on.
                    let code = &if flow.is_review() { code.clone() } else { code.clone().without_marks() };
                    if !language.is_shell() {
                        flow.run_code(&scripts::Code::new(code, *language), &mut state, &scope)?;
                        return Ok(Ends::either(state));
                    }
                    let entry = state.clone();
                    let ends = flow.evaluate(code, state, &scope)?;
                    flow.review_uncalled_functions(
                        ends.clone().merged().or_else(|| flow.jumps.exited.clone().take()).unwrap_or(entry),
                        &scope,
                    )?;
                    Ok(ends)
                })
                .map(drop),
            Subject::Argv(argv) => self.launch(Launch::program(argv.clone(), whole), state, &scope).map(drop),
            Subject::Effects { tool, effects } => {
                let segment =
                    self.add_segment(&Launch::program(vec![Word::new(tool, whole)], whole), &state, &scope)?;
                effects.iter().for_each(|effect| self.add_action(segment, tool, effect.clone()));
                Ok(())
            }
        }
    }

    /// What can be known about the machine where this scope runs. A review is given a world that knows only the project.
    fn world(&self, scope: &Scope) -> &'a dyn World {
        if scope.route.machine == Machine::Local { self.this_machine } else { &Elsewhere }
    }

    fn spend(&mut self, steps: usize) -> Step<()> {
        let ticks = self.steps / STEPS_PER_TICK;
        self.steps += steps;
        self.coverage.pay(steps);
        if self.charged_steps() > self.limits.steps || self.has_used_its_allowance() {
            return Err(Unfinished::Limit { limit: self.limits.steps, what: "steps of analysis" });
        }
        if self.steps / STEPS_PER_TICK > ticks { self.check_the_clock() } else { Ok(()) }
    }

    /// The steps that count against the limit.
    fn charged_steps(&self) -> usize {
        self.steps - self.coverage.free_steps
    }

    fn check_the_clock(&mut self) -> Step<()> {
        let elapsed = self.started.elapsed();
        if elapsed > self.limits.time || (elapsed > self.limits.time / 2 && self.gives_up_following()) {
            return Err(Unfinished::Limit { limit: self.limits.time.as_millis() as usize, what: "milliseconds" });
        }
        Ok(())
    }

    /// Pays for making or reading a text.
    fn spend_on(&mut self, text: &Word) -> Step<()> {
        self.spend(cost(text))
    }

    /// Every recursion passes through here.
    fn deeper<T>(&mut self, run: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        if self.depth >= self.limits.depth {
            return Err(self.limits.too_deep());
        }
        self.depth += 1;
        let result = run(self);
        self.depth -= 1;
        result
    }
}

/// The steps that making or reading a text takes.
fn cost(text: &Word) -> usize {
    1 + text.text().len() / BYTES_PER_STEP + text.piece_count() / 8
}

impl Scope {
    /// A role only ever gets less direct on the way in.
    fn with_role(&self, role: Role) -> Self {
        Self { role: self.role.max(role), ..self.clone() }
    }

    fn wrapped_by(&self, wrapper: &str, role: Role) -> Self {
        let mut inner = self.with_role(role);
        inner.route.wrappers = self.route.wrappers.iter().cloned().chain([wrapper.to_owned()]).collect();
        inner
    }

    fn with_stdin(&self, stdin: Option<Streams>) -> Self {
        Self { stdin, ..self.clone() }
    }

    /// The scope of an arm, which is optional if there is another way.
    fn in_arm(&self, has_other_way: bool) -> Self {
        let mut inner = self.clone();
        inner.route.is_optional |= has_other_way;
        inner
    }

    fn testing(&self) -> Self {
        Self { tested: true, ..self.clone() }
    }
}
