//! Makes advice run where the real command would have: behind its wrappers, in its folder, with its variables.

use super::Adviser;
use super::spelling::{AdvisedCommand, Argument, spell};
use crate::model::{Language, Machine, Segment, Word, mark, path};
use crate::packs::names::ContextList;

/// Each wrapper may take its command in several ways.
const MOST_DRAFTS: usize = 8;

/// Steps, and the segment whose folder and variables they need.
#[derive(Clone)]
struct Draft<'a> {
    steps: Vec<AdvisedCommand>,
    like: &'a Segment,
}

impl<'a> Adviser<'a> {
    /// Ways to write the steps so that they run as the segment would have.
    pub(super) fn place(&self, steps: &[AdvisedCommand], segment: usize) -> Vec<String> {
        let segments = &self.lineage.trace.segments;
        let program = steps.first().and_then(|step| step.words.first()).map_or("", |word| path::name(&word.value));
        let surroundings: Vec<usize> = self.surroundings(segment).collect();
        let inside = &segments[surroundings.last().copied().unwrap_or(segment)..segment];
        let prepared = self.preparations(segment, program).filter(|_| !inside.iter().any(loses_the_folder));
        let Some(prepared) = prepared else { return Vec::new() };
        let mut drafts = vec![Draft { steps: [&prepared, steps].concat(), like: &segments[segment] }];
        for pair in surroundings.windows(2) {
            let wrapped = drafts.iter().flat_map(|draft| self.wrap(draft, pair[0], pair[1], program));
            drafts = wrapped.take(MOST_DRAFTS).collect();
        }
        let at_the_top = |draft: &Draft<'_>| {
            let (text, typed) = (self.lineage.trace.text(draft.like.span), draft.like.environment.iter());
            // In a file, what the lines around the command have set is still in force.
            let in_force: Vec<_> = typed.filter(|(name, _)| !text.contains(&format!("{name}="))).cloned().collect();
            if self.stands_alone() {
                draft.starting_from(std::slice::from_ref(&self.request.cwd), &self.request.variables, program)
            } else {
                draft.starting_from(&draft.like.cwd, &in_force, program)
            }
        };
        drafts.iter().filter_map(|draft| spell(&at_the_top(draft)?, self.shell)).collect()
    }

    /// The segment and those around it that the advice has to stand in for, innermost first.
    pub(super) fn surroundings(&self, segment: usize) -> impl Iterator<Item = usize> {
        let segments = &self.lineage.trace.segments;
        let encloses =
            move |outer: &usize| self.stands_alone() || segments[*outer].span.contains(segments[segment].span);
        self.lineage.ancestry(segment).take_while(encloses)
    }

    /// The earlier commands that decide what the program works on. They were stopped with it, so advice repeats them.
    fn preparations(&self, segment: usize, program: &str) -> Option<Vec<AdvisedCommand>> {
        let segments = &self.lineage.trace.segments;
        let mut steps = Vec::new();
        if !self.stands_alone() {
            return Some(steps);
        }
        let needs_loaders = !ContextList::SelfContained.holds(program);
        for (index, earlier) in segments[..segment].iter().enumerate() {
            let Some(name) = earlier.argv.first().map(|word| path::name(word.text())) else { continue };
            let is_needed = (name == program && self.lineage.switches_context(index))
                || (needs_loaders && ContextList::Loaders.holds(name));
            if !is_needed || self.lineage.ancestry(segment).any(|outer| outer == index) {
                continue;
            }
            let is_alongside = self.lineage.parent(index) == self.lineage.parent(segment);
            if !is_alongside
                || earlier.cwd != segments[segment].cwd
                || earlier.stdin.is_some()
                || steps.len() > MOST_DRAFTS
            {
                return None;
            }
            steps.push(AdvisedCommand::new(false, self.arguments(&earlier.argv, index)?));
        }
        Some(steps)
    }

    /// Ways to run the draft as `outer` runs `inner`.
    fn wrap(&self, draft: &Draft<'a>, inner: usize, outer: usize, program: &str) -> Vec<Draft<'a>> {
        let (child, parent) = (&self.lineage.trace.segments[inner], &self.lineage.trace.segments[outer]);
        let stays_here = child.route.machine == parent.route.machine;
        let wrapper = self.lineage.invocation(outer).map(|invocation| invocation.program.as_str());
        let Some(wrapper) = wrapper.filter(|wrapper| !ContextList::Repeaters.holds(wrapper)) else {
            return Vec::from_iter(stays_here.then(|| draft.clone()));
        };
        let shared = parent.argv.iter().rev().zip(child.argv.iter().rev());
        let shared = shared.take_while(|(ours, theirs)| ours.text() == theirs.text()).count();
        let (prefix, added) = (&parent.argv[..parent.argv.len() - shared], &child.argv[..child.argv.len() - shared]);
        let holds_words = shared > 0 && added.iter().all(|word| word.span == parent.argv[0].span);
        let only_finds_the_program = ContextList::PackageRunners.holds(wrapper) || !added.is_empty();
        let holds_code = |word: &Word| child.route.language.is_posix() && word.span.contains(child.span);

        let as_code = |before: &[Word], after: &[Word]| {
            let unknown = [mark::UNKNOWN.to_string()];
            let (folder, variables) =
                if stays_here { (&*parent.cwd, &*parent.environment) } else { (&unknown[..], &[][..]) };
            let steps = draft.starting_from(folder, variables, program)?;
            let code = spell(&steps, Language::Bash)
                .filter(|_| steps.iter().flat_map(|step| &step.words).all(|word| word.written.is_none()))?;
            let words = [self.arguments(before, outer)?, vec![Argument::new(&code)], self.arguments(after, outer)?];
            Some(Draft { steps: vec![AdvisedCommand::new(false, words.concat())], like: parent })
        };
        if holds_words && (draft.all_start_with(&child.argv[..added.len().max(1)]) || !only_finds_the_program) {
            let as_words = self.arguments(prefix, outer).and_then(|prefix| {
                let steps = draft.starting_from(&child.cwd, &child.environment, program)?;
                let is_in_place =
                    steps.len() == draft.steps.len() && steps.iter().all(|step| step.variables.is_empty());
                let behind = |step: AdvisedCommand| {
                    AdvisedCommand::new(step.is_piped, [&prefix, &step.words[added.len()..]].concat())
                };
                is_in_place.then(|| Draft { steps: steps.into_iter().map(behind).collect(), like: parent })
            });
            as_words.into_iter().chain(as_code(prefix, &[])).collect()
        } else if let Some(at) = parent.argv.iter().rposition(holds_code).filter(|_| !holds_words) {
            Vec::from_iter(as_code(&parent.argv[..at], &parent.argv[at + 1..]))
        } else if !stays_here {
            // The code is in several words, or comes from standard input.
            let is_code = |word: &Word| word.span.source == child.span.source && word.span.end > child.span.start;
            Vec::from_iter(as_code(
                &parent.argv[..parent.argv.iter().position(is_code).unwrap_or(parent.argv.len())],
                &[],
            ))
        } else if ContextList::PackageRunners.holds(wrapper) {
            vec![draft.through_npx()]
        } else {
            vec![draft.clone()]
        }
    }
}

/// On another machine, an unknown folder cannot be told from the one that a command starts in.
fn loses_the_folder(segment: &Segment) -> bool {
    let [program, arguments @ ..] = &segment.argv[..] else { return false };
    let is_unknown = arguments.is_empty() || arguments.iter().any(|word| word.known().is_none());
    segment.route.machine != Machine::Local && matches!(program.text(), "cd" | "pushd") && is_unknown
}

impl Draft<'_> {
    /// The steps, with what it takes to get from this folder and these variables to their own.
    fn starting_from(
        &self,
        folder: &[String],
        variables: &[(String, String)],
        program: &str,
    ) -> Option<Vec<AdvisedCommand>> {
        let own_prefix = format!("{}_", program.to_uppercase());
        let steers = |name: &str| name.starts_with(&own_prefix) || !ContextList::SelfContained.holds(program);
        let needed =
            self.like.environment.iter().filter(|variable| steers(&variable.0) && !variables.contains(variable));
        let needed: Vec<(String, String)> = needed.cloned().collect();
        let mut steps: Vec<AdvisedCommand> =
            self.steps.iter().map(|step| AdvisedCommand { variables: needed.clone(), ..step.clone() }).collect();
        if *self.like.cwd != *folder {
            let ([wanted], [start]) = (&*self.like.cwd, folder) else { return None };
            // A whole path holds wherever the shell has got to. Only another machine's may be out of reach.
            let way = if mark::is_known(start) { wanted } else { path::relative(wanted, start).unwrap_or(wanted) };
            steps.insert(0, AdvisedCommand::new(false, vec![Argument::new("cd"), Argument::new(way)]));
        }
        Some(steps)
    }

    fn all_start_with(&self, start: &[Word]) -> bool {
        let starts_so = |step: &AdvisedCommand| {
            step.words.iter().map(|word| &word.value).take(start.len()).eq(start.iter().map(Word::text))
        };
        self.steps.iter().all(starts_so)
    }

    fn through_npx(&self) -> Self {
        let mut draft = self.clone();
        for step in &mut draft.steps {
            if step.words.first().is_some_and(|first| ContextList::NodePrograms.holds(&first.value)) {
                step.words.insert(0, Argument::new("npx"));
            }
        }
        draft
    }
}
