//! What the reviewed file is for, and what it has made by the time that a command runs.

use std::cell::OnceCell;

use foldhash::HashMap;

use super::location::Location;
use super::{Facts, has_listed_word, listed};
use crate::model::{Action, Effect, Invocation, Segment, Span, Word, mark, path};
use crate::packs::names::ReviewList;

/// How many lines with one program, or later commands, are looked at for each finding.
const MOST_LINES: usize = 200;

pub(crate) struct Reviewed<'a> {
    pub facts: Facts<'a>,
    /// The top of the project.
    pub top: String,
    /// From there.
    file: &'a str,
    made: OnceCell<Made>,
    /// Every place that the file writes to, and the folders above those.
    written: OnceCell<Times>,
    /// The places that the file moves away.
    set_aside: OnceCell<Times>,
    by_span: OnceCell<HashMap<Span, Vec<usize>>>,
    /// The first segment that asks whether to go on.
    first_question: OnceCell<Option<usize>>,
}

/// For each thing, the first and the last segment that has to do with it.
#[derive(Default)]
struct Times(HashMap<String, (usize, usize)>);

/// What the file's programs make.
#[derive(Default)]
struct Made {
    /// Databases, volumes, branches and the like: by value where that is known, else as written.
    names: Times,
    /// By program and subcommand, as in `git init`.
    commands: Times,
    first_branching: Option<usize>,
}

/// When a thing is made, seen from the command that removes it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Making {
    Never,
    Later,
    Earlier,
}

impl<'a> Reviewed<'a> {
    pub(crate) fn new(facts: Facts<'a>, file: &'a str) -> Self {
        let top = facts.this_machine.work_tree(file).unwrap_or_else(|| facts.request.cwd.clone());
        let file = path::relative(file, &top).unwrap_or(file);
        Self {
            facts,
            top,
            file,
            made: OnceCell::new(),
            written: OnceCell::new(),
            set_aside: OnceCell::new(),
            by_span: OnceCell::new(),
            first_question: OnceCell::new(),
        }
    }

    /// Whether it lies in a folder of tests, or is named for a suite of them.
    pub(crate) fn is_test(&self) -> bool {
        path::parent(self.file).is_some_and(|folder| has_listed_word(ReviewList::TestWords, folder))
            || has_listed_word(ReviewList::TestFileWords, path::name(self.file))
            || listed(ReviewList::TestFiles, path::name(self.file))
    }

    /// Whether the file, or a function that leads to the segment, is named for installing or removing something.
    pub(crate) fn manages_an_installation(&self, segment: &Segment) -> bool {
        self.is_named_with(ReviewList::InstallerWords, segment)
    }

    /// Whether it is a script that a person runs to be rid of something.
    pub(crate) fn is_a_remover(&self, segment: &Segment) -> bool {
        self.facts.request.text.starts_with("#!") && self.is_named_with(ReviewList::RemovingWords, segment)
    }

    /// Whether the file looks after the account whose home it names, which is then not its caller's.
    pub(crate) fn keeps_account(&self, home: &Word, segment: &Segment) -> bool {
        if home.text().starts_with("/root/.") {
            return segment.route.is_optional;
        }
        let Some(account) = home.text().strip_prefix("/home/").and_then(|rest| rest.split('/').next()) else {
            return false;
        };
        let text = &self.facts.request.text;
        let is_picked = home.expansions().iter().any(|name| name.range.start == "/home/".len());
        let is_named_apart = || text.match_indices(account).any(|(at, _)| text[..at].ends_with([' ', ':']));
        let is_a_name = !account.is_empty() && mark::is_known(account);
        is_picked || (is_a_name && (home.indirect || self.manages_an_installation(segment) || is_named_apart()))
    }

    fn is_named_with(&self, list: ReviewList, segment: &Segment) -> bool {
        let functions = segment.route.wrappers.iter().map(String::as_str).filter(|name| name.ends_with("()"));
        functions.chain([self.file]).any(|name| has_listed_word(list, name))
    }

    /// Whether the file's name, or the recipe or function that holds the segment, has a word of a list.
    pub(crate) fn is_headed(&self, list: ReviewList, segment: &Segment) -> bool {
        let before = self.facts.trace.text(Span { start: 0, end: segment.span.start, ..segment.span });
        let starts_a_block = |line: &&str| line.starts_with(|first: char| !first.is_whitespace() && first != '#');
        let heading = before.rsplit('\n').find(starts_a_block).and_then(|line| line.split_once([':', '(']));
        let heading = heading.filter(|(name, _)| !name.starts_with('{'));
        heading.map(|(name, _)| name).into_iter().chain([path::name(self.file)]).any(|name| has_listed_word(list, name))
    }

    /// Whether it lies where a project keeps the steps of its CI, whose caller may be in another repository.
    pub(crate) fn is_a_job(&self) -> bool {
        path::parent(self.file).is_some_and(|folder| has_listed_word(ReviewList::JobWords, folder))
    }

    /// Whether the file or one of its folders is named for a program, whose data it then looks after.
    pub(crate) fn is_named_for(&self, program: &str) -> bool {
        self.file.split(['/', '.', '-', '_']).any(|word| word.eq_ignore_ascii_case(program))
    }

    /// Whether its name makes it a subcommand of git, which a person runs for just what it does.
    pub(crate) fn extends_git(&self) -> bool {
        path::name(self.file).starts_with("git-") && !path::name(self.file).contains('.')
    }

    /// Each run of the command that stands at a span.
    pub(crate) fn segments_at(&self, span: Span) -> impl Iterator<Item = &Segment> {
        let segments = &self.facts.trace.segments;
        let by_span = self.by_span.get_or_init(|| {
            let mut all: HashMap<Span, Vec<usize>> = HashMap::default();
            segments.iter().enumerate().for_each(|(index, segment)| all.entry(segment.span).or_default().push(index));
            all
        });
        by_span.get(&span).into_iter().flatten().map(|&index| &segments[index])
    }

    /// Whether the target's wildcard stands for a list that the file picks, as with `ls | grep` or make's `$(wildcard …)`.
    pub(crate) fn has_unwritten_wildcard(&self, target: &Word) -> bool {
        let Some(start) = target.text().strip_suffix(mark::ANY).map(str::len) else { return false };
        let written = self.facts.trace.text(target.span_of(start..target.text().len()));
        target.indirect && !target.text().contains(mark::is_descent) && written != "*"
    }

    pub(crate) fn has_other_values(&self, segment: &Segment) -> bool {
        self.segments_at(segment.span).any(|other| other.command_line() != segment.command_line())
    }

    /// Whether the script has asked its user whether to go on, before the action.
    pub(crate) fn has_asked(&self, action: &Action) -> bool {
        let asks = |segment: &Segment| {
            let mut texts = segment.argv.iter().map(Word::text).chain([self.facts.trace.text(segment.span)]);
            segment.argv.first().is_some_and(|program| listed(ReviewList::AskingPrograms, program.text()))
                && texts.any(|text| listed(ReviewList::Questions, text))
        };
        self.first_question
            .get_or_init(|| self.facts.trace.segments.iter().position(asks))
            .is_some_and(|first| first < action.segment)
    }

    /// Whether a comment above the command at a span says that its author has seen the danger.
    pub(crate) fn is_overruled(&self, command: Span) -> bool {
        let before = self.facts.trace.text(Span { start: 0, end: command.start, ..command });
        let mut comments = before.rsplit('\n').skip(1).map(str::trim).take_while(|line| line.starts_with('#'));
        comments.any(|comment| listed(ReviewList::OverruledWarnings, comment))
    }

    /// Whether the file's text holds one of a list's phrases, in this step or in another.
    pub(crate) fn mentions(&self, list: ReviewList) -> bool {
        listed(list, &self.facts.request.text)
    }

    pub(crate) fn makes_name(&self, name: &Word, action: &Action) -> Making {
        self.made().names.seen_from(action, &self.identity(name))
    }

    pub(crate) fn makes_place(&self, location: &Location, action: &Action) -> Making {
        let written = self.written.get_or_init(|| {
            let mut written = Times::default();
            for action in &self.facts.trace.actions {
                let locations = |word: &Word| Location::all(word.text(), self.facts.segment(action));
                for location in written_by(action).into_iter().flat_map(locations) {
                    path::ancestors(&location.place).for_each(|folder| written.note(folder, action));
                }
            }
            written
        });
        written.seen_from(action, location.folder())
    }

    /// Whether the next command puts a link where the action has removed a folder.
    pub(crate) fn links_next(&self, location: &Location, action: &Action) -> bool {
        let actions = &self.facts.trace.actions;
        let later = &actions[actions.partition_point(|it| it.segment <= action.segment)..];
        later.iter().take_while(|it| it.segment == action.segment + 1).any(|next| match &next.effect {
            Effect::Link { to, .. } => {
                Location::all(to.text(), self.facts.segment(next)).iter().any(|it| it.place == location.place)
            }
            _ => false,
        })
    }

    /// Whether one of the next commands names the path again, and so most likely fills it.
    pub(crate) fn names_later(&self, path: &Word, action: &Action) -> bool {
        let later = self.facts.trace.segments.iter().skip(action.segment + 1).take(MOST_LINES);
        let span = self.facts.segment(action).span;
        later.filter(|it| it.span != span).flat_map(|it| it.argv.iter()).any(|word| word.text().ends_with(path.text()))
    }

    /// Whether it has moved away what was at the place, so that what is there now is its own.
    pub(crate) fn has_set_aside(&self, location: &Location, action: &Action) -> bool {
        let set_aside = self.set_aside.get_or_init(|| {
            let mut set_aside = Times::default();
            for action in &self.facts.trace.actions {
                let Effect::Move { from, .. } = &action.effect else { continue };
                let locations = Location::all(from.text(), self.facts.segment(action));
                locations.iter().for_each(|location| set_aside.note(&location.place, action));
            }
            set_aside
        });
        set_aside.seen_from(action, &location.place) == Making::Earlier
    }

    /// Whether one of the commands in a list has run before the action.
    pub(crate) fn has_run(&self, list: ReviewList, action: &Action) -> bool {
        self.made().commands.0.iter().any(|(command, (first, _))| *first < action.segment && listed(list, command))
    }

    pub(crate) fn has_made_a_branch(&self, action: &Action) -> bool {
        self.made().first_branching.is_some_and(|first| first < action.segment)
    }

    /// Whether a line of the file has the action's program make one of the names, or with none, anything. Each step
    /// or recipe is analyzed by itself, so only the text tells what the others do.
    pub(crate) fn makes_elsewhere(&self, names: &[Word], action: &Action) -> bool {
        let Some(program) = self.facts.segment(action).argv.first().map(|word| path::name(word.text())) else {
            return false;
        };
        let names: Vec<String> = names.iter().map(|name| self.identity(name)).collect();
        let is_making = |line: &str| {
            let line = line.replace(['"', '\'', '{', '}'], "");
            let words: Vec<&str> = line.split([' ', '\t', '=']).skip_while(|word| !word.ends_with(program)).collect();
            words.iter().any(|word| listed(ReviewList::MakingVerbs, word))
                && (names.is_empty() || names.iter().any(|name| words.contains(&name.as_str())))
        };
        self.facts.request.text.lines().filter(|line| line.contains(program)).take(MOST_LINES).any(is_making)
    }

    /// Whether a statement somewhere in the file makes or fills the database or table again.
    pub(crate) fn refills(&self, name: &Word) -> bool {
        let Some(name) = name.known() else { return false };
        let text = &self.facts.request.text;
        let line_before = |(at, _): (usize, &str)| text[..at].rsplit('\n').next().unwrap_or_default();
        text.match_indices(name).take(MOST_LINES).map(line_before).any(|it| listed(ReviewList::RefillingStatements, it))
    }

    /// Quotes and braces aside, the same text is the same value.
    fn identity(&self, name: &Word) -> String {
        name.known().map_or_else(|| self.facts.trace.text(name.span).replace(['"', '\'', '{', '}'], ""), str::to_owned)
    }

    fn made(&self) -> &Made {
        self.made.get_or_init(|| {
            let mut made = Made::default();
            for action in &self.facts.trace.actions {
                let Effect::Run(invocation) = &action.effect else { continue };
                let words: Vec<&str> =
                    [invocation.program.as_str()].into_iter().chain(invocation.positionals().take(1)).collect();
                made.commands.note(&words.join(" "), action);
                made.first_branching = made.first_branching.or(makes_a_branch(invocation).then_some(action.segment));
                for word in made_by(invocation) {
                    // A mount names its volume before the colon.
                    made.names.note(self.identity(word).split(':').next().unwrap_or_default(), action);
                }
            }
            made
        })
    }
}

impl Times {
    fn note(&mut self, thing: &str, action: &Action) {
        match self.0.get_mut(thing) {
            Some((_, last)) => *last = action.segment,
            None => drop(self.0.insert(thing.to_owned(), (action.segment, action.segment))),
        }
    }

    fn seen_from(&self, action: &Action, thing: &str) -> Making {
        match self.0.get(thing) {
            Some(&(first, _)) if first < action.segment => Making::Earlier,
            Some(&(_, last)) if last > action.segment => Making::Later,
            _ => Making::Never,
        }
    }
}

/// The words that may name a place which the action fills.
fn written_by(action: &Action) -> Vec<&Word> {
    match &action.effect {
        Effect::Create(to) | Effect::Overwrite(to) | Effect::Move { to, .. } | Effect::Link { to, .. } => vec![to],
        Effect::Run(invocation) => made_by(invocation),
        _ => Vec::new(),
    }
}

/// The words of a command that makes something, among which is that thing's name.
fn made_by(invocation: &Invocation) -> Vec<&Word> {
    let mut verbs = [invocation.program.as_str()].into_iter().chain(invocation.positionals().take(4));
    let values = invocation.options.iter().filter_map(|option| option.value.as_ref());
    let is_making = makes_a_branch(invocation) || verbs.any(|verb| listed(ReviewList::MakingVerbs, verb));
    if is_making { invocation.operands.iter().chain(values).collect() } else { Vec::new() }
}

fn makes_a_branch(invocation: &Invocation) -> bool {
    matches!(invocation.positionals().next(), Some("checkout" | "switch"))
        && invocation.options.iter().any(|option| listed(ReviewList::BranchingOptions, &option.spelling))
}
