//! What a shell knows at one point of a script, over all the ways to get there.

pub(crate) mod choices;
pub(crate) mod files;
pub(crate) mod options;
pub(crate) mod outside;
pub(crate) mod stream;
pub(crate) mod table;

use std::collections::BTreeSet;
use std::ops::{Deref, DerefMut};
use std::rc::Rc;
use std::sync::Arc;

use crate::model::{Earlier, PathStyle, Platform, Span, Successes, Word, mark};
use crate::syntax::tree::Command;
use choices::{Choice, Choices};
use files::{FileEntry, Files};
use options::ShellOptions;
use stream::Streams;
use table::Table;

const MOST_FOLDERS: usize = 8;
/// Each relative `cd` makes the folder longer, and every later command pays for its length.
const LONGEST_FOLDER: usize = 512;
const UNKNOWN_TEXT: &str = "\u{FDD0}";
/// The variable that holds the positional arguments.
pub(crate) const ARGUMENTS: &str = "@";

/// A variable's content: one word, or the items of an array. No words means unset.
pub(crate) type Value = Vec<Word>;
pub(crate) type Values = Choices<Value>;

/// What a shell remembers of a name besides its value. It is kept among the variables, to be copied and merged as they are.
#[derive(Clone, Copy)]
pub(crate) enum NameNote {
    /// Its value is the alias's text.
    Alias,
    /// In zsh, a scalar and an array of one item differ in their subscripts.
    Array,
    /// The file at this path has been sourced.
    Sourced,
}

impl NameNote {
    /// No variable has a space in its name.
    pub(crate) fn key(self, name: &str) -> String {
        let kind = match self {
            Self::Alias => "alias",
            Self::Array => "array",
            Self::Sourced => "sourced",
        };
        [kind, " ", name].concat()
    }
}

/// Every command copies its state, and most change nothing, so copies share one [`ShellState`] until one is changed.
#[derive(Clone)]
pub(crate) struct State(Rc<ShellState>);

#[derive(Clone)]
pub(crate) struct ShellState {
    pub variables: Table<Value>,
    pub exported: Rc<BTreeSet<String>>,
    pub functions: Table<Rc<Command>>,
    /// Code that runs when the shell ends.
    pub traps: Rc<Vec<Word>>,
    pub cwd: Arc<[String]>,
    pub paths: PathStyle,
    pub unchecked_cd: Option<Span>,
    pub options: ShellOptions,
    pub succeeded: Successes,
    /// What the command itself has written so far.
    pub files: Files,
    /// What it has moved, copied and linked so far.
    pub earlier: Earlier,
    /// What has been printed, where something will read it.
    pub output: Option<Streams>,
}

/// The states in which a command may end. `None` is a way that it cannot.
#[derive(Clone, Default)]
pub(crate) struct Ends {
    pub ok: Option<State>,
    pub failed: Option<State>,
}

impl Choice for Value {
    fn same(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().zip(other).all(|(ours, theirs)| ours.text() == theirs.text())
    }

    fn says_more_than(&self, other: &Self) -> bool {
        let doubts = |value: &Self| value.iter().flat_map(Word::emptinesses).count();
        self.iter().any(|word| !word.expansions().is_empty()) && doubts(self) > doubts(other)
    }

    fn summary(_many: Vec<Self>) -> Self {
        vec![Word::unknown(Span::default())]
    }
}

impl Choice for Rc<Command> {
    fn same(&self, other: &Self) -> bool {
        Rc::ptr_eq(self, other)
    }

    fn summary(mut many: Vec<Self>) -> Self {
        many.swap_remove(0)
    }
}

impl Deref for State {
    type Target = ShellState;

    #[inline]
    fn deref(&self) -> &ShellState {
        &self.0
    }
}

impl DerefMut for State {
    #[inline]
    fn deref_mut(&mut self) -> &mut ShellState {
        Rc::make_mut(&mut self.0)
    }
}

impl State {
    pub(crate) fn new(cwd: &str) -> Self {
        Self(Rc::new(ShellState {
            variables: Table::default(),
            exported: Rc::default(),
            functions: Table::default(),
            traps: Rc::default(),
            cwd: Arc::new([cwd.to_owned()]),
            paths: PathStyle::Unix,
            unchecked_cd: None,
            options: ShellOptions::default(),
            succeeded: Successes::default(),
            files: Files::default(),
            earlier: Earlier::default(),
            output: None,
        }))
    }

    /// The same state, whose output goes to `output` or nowhere.
    pub(crate) fn printing_to(mut self, output: Option<Streams>) -> Self {
        if self.output.is_some() || output.is_some() {
            self.output = output;
        }
        self
    }

    /// The state of a new process: only exported variables reach it.
    pub(crate) fn inherited(&self) -> Self {
        // The hook's own environment is exported, so assigning to one of its variables is enough.
        let mut variables = Table::default();
        let platform = if self.paths == PathStyle::Unix { Platform::Linux } else { Platform::Windows };
        for name in self.exported.iter().map(String::as_str).chain(platform.shared_variables().iter().copied()) {
            self.variables.get(name).into_iter().for_each(|values| variables.insert(name, values.clone()));
        }
        Self(Rc::new(ShellState {
            variables,
            traps: Rc::default(),
            options: ShellOptions::default(),
            ..ShellState::clone(self)
        }))
    }

    /// Takes over what outlasts a subshell or a child process.
    pub(crate) fn absorb(&mut self, child: State) {
        let (ours, theirs) = (&mut **self, Rc::unwrap_or_clone(child.0));
        (ours.files, ours.earlier, ours.output) = (theirs.files, theirs.earlier, theirs.output);
    }

    pub(crate) fn assign(&mut self, name: &str, values: Values) {
        self.variables.insert(name, values);
    }

    pub(crate) fn set(&mut self, name: &str, value: Word) {
        self.assign(name, Values::one(vec![value]));
    }

    pub(crate) fn set_script_name(&mut self, name: &Word) {
        self.set("0", name.clone());
        self.set("BASH_SOURCE", name.clone());
    }

    pub(crate) fn export(&mut self, name: &str, value: Word) {
        self.set(name, value);
        self.mark_exported(name);
    }

    pub(crate) fn mark_exported(&mut self, name: &str) {
        if !self.exported.contains(name) {
            Rc::make_mut(&mut self.exported).insert(name.to_owned());
        }
    }

    /// Each exported variable that is set, with its text.
    pub(crate) fn environment(&self) -> impl Iterator<Item = (&str, &str)> {
        self.exported.iter().filter_map(|name| Some((name.as_str(), only_text(self.variables.get(name)?)?)))
    }

    /// Puts a variable back as it was in an earlier state.
    pub(crate) fn restore(&mut self, name: &str, earlier: &State) {
        match earlier.variables.get(name) {
            Some(values) => self.assign(name, values.clone()),
            None => self.forget(name),
        }
    }

    pub(crate) fn forget(&mut self, name: &str) {
        self.variables.remove(name);
    }

    pub(crate) fn move_to(&mut self, folders: impl IntoIterator<Item = String>) {
        let bounded = |folder: String| if folder.len() > LONGEST_FOLDER { mark::UNKNOWN.to_string() } else { folder };
        let mut folders: Vec<String> = folders.into_iter().map(bounded).collect();
        folders.sort_unstable();
        folders.dedup();
        if folders.len() > MOST_FOLDERS {
            folders.truncate(MOST_FOLDERS - 1);
            folders.push(mark::UNKNOWN.to_string());
        }
        self.cwd = folders.into();
    }

    /// Whether a loop that went from one state to the other has nothing new to show in another round.
    pub(crate) fn repeats(&self, earlier: &State) -> bool {
        // What one round moves into place, the next may delete.
        let has_moved = |state: &State| state.earlier != Earlier::default();
        self.cwd == earlier.cwd && has_moved(self) == has_moved(earlier) && self.variables.same(&earlier.variables)
    }

    pub(crate) fn merge(mut self, other: State) -> State {
        if Rc::ptr_eq(&self.0, &other.0) {
            return self;
        }
        self.add_exports_and_traps(&other);
        if !Arc::ptr_eq(&self.cwd, &other.cwd) && self.cwd != other.cwd {
            self.move_to([&self.cwd[..], &other.cwd].concat());
        }
        let ours = &mut *self;
        ours.variables.merge(&other.variables, |name, values| values.union(&never_assigned(name, values)));
        ours.functions.merge(&other.functions, |_, bodies| bodies.clone());
        ours.files.merge(&other.files, |path, entries| {
            entries.union(&Choices::one(FileEntry::on_disk(path, Span::default())))
        });
        ours.earlier = ours.earlier.or(other.earlier);
        ours.unchecked_cd = ours.unchecked_cd.or(other.unchecked_cd);
        ours.succeeded = ours.succeeded.shared_with(&other.succeeded);
        ours.options = ours.options.shared_with(other.options);
        ours.output = ours.output.as_ref().zip(other.output.as_ref()).map(|(ours, theirs)| ours.union(theirs));
        self
    }

    pub(crate) fn add_exports_and_traps(&mut self, other: &State) {
        if !Rc::ptr_eq(&self.exported, &other.exported) {
            other.exported.iter().for_each(|name| self.mark_exported(name));
        }
        if !Rc::ptr_eq(&self.traps, &other.traps) {
            let new: Vec<Word> =
                other.traps.iter().filter(|trap| self.traps.iter().all(|old| old.span != trap.span)).cloned().collect();
            Rc::make_mut(&mut self.traps).extend(new);
        }
    }
}

/// The text of a variable that is set. It is unknown if there are several.
pub(crate) fn only_text(values: &Values) -> Option<&str> {
    match &**values {
        [only] => only.first().map(Word::text),
        _ => Some(UNKNOWN_TEXT),
    }
}

/// What a variable holds on a path that never assigned or read it. One that elsewhere gets a
/// `mktemp` result is the command's own, and so is empty; any other may come from the environment.
fn never_assigned(name: &str, elsewhere: &Values) -> Values {
    let is_temp = |word: &Word| word.text().contains([mark::FRESH, mark::UNSET_TEMP]);
    if elsewhere.iter().flatten().all(is_temp) {
        return Values::one(vec![Word::new(&mark::UNSET_TEMP.to_string(), Span::default())]);
    }
    Values::one(vec![outside::from_outside(name, Span::default())])
}

/// The state after either of two paths.
pub(crate) fn join(first: Option<State>, second: Option<State>) -> Option<State> {
    match (first, second) {
        (Some(first), Some(second)) => Some(first.merge(second)),
        (first, second) => first.or(second),
    }
}

impl Ends {
    pub(crate) fn ok(state: State) -> Self {
        Self { ok: Some(state), failed: None }
    }

    pub(crate) fn either(state: State) -> Self {
        Self { ok: Some(state.clone()), failed: Some(state) }
    }

    /// `None` when it is not known whether the command succeeds.
    pub(crate) fn decided(state: State, succeeds: Option<bool>) -> Self {
        match succeeds {
            Some(true) => Self::ok(state),
            Some(false) => Self { ok: None, failed: Some(state) },
            None => Self::either(state),
        }
    }

    pub(crate) fn negated(self) -> Self {
        Self { ok: self.failed, failed: self.ok }
    }

    pub(crate) fn or(self, other: Self) -> Self {
        Self { ok: join(self.ok, other.ok), failed: join(self.failed, other.failed) }
    }

    pub(crate) fn merged(self) -> Option<State> {
        join(self.ok, self.failed)
    }

    pub(crate) fn each(&mut self) -> impl Iterator<Item = &mut State> {
        self.ok.iter_mut().chain(&mut self.failed)
    }
}
