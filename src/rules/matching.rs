//! Whether one matcher holds for one action.

use super::candidate::Candidate;
use super::{command_line, git, git_settings, http, manifests};
use crate::loss::{Facts, Losses, PlacedLoss};
use crate::model::{Action, Effect, Invocation, Machine, Segment, Span, Word, mark, path};
use crate::packs::pattern;
use crate::packs::schema::{Check, List, Matcher, Patterns, ShelfKey};

/// How far `after` looks back, so that a long script takes no more than linear time.
const MOST_EARLIER_ACTIONS: usize = 500;

impl<'a> Candidate<'a> {
    /// One subject for each loss that the action may cause, or a single one if there is none.
    pub(crate) fn of(index: usize, facts: Facts<'a>, paths: &Losses<'_>) -> Vec<Self> {
        let action = &facts.trace.actions[index];
        let subject = |judged: Option<PlacedLoss>| Self { index, action, segment: facts.segment(action), judged };
        let losses = paths.of(index);
        if losses.is_empty() { vec![subject(None)] } else { losses.into_iter().map(Some).map(subject).collect() }
    }

    /// Where the matchers that could hold are filed.
    pub(crate) fn keys(&self) -> Vec<ShelfKey<'a>> {
        match &self.action.effect {
            Effect::Run(invocation) => vec![ShelfKey::Program(&invocation.program)],
            Effect::Statement(_) => vec![ShelfKey::Statement],
            Effect::Http(request) if request.method == "DELETE" => vec![ShelfKey::HttpDelete, ShelfKey::Http],
            Effect::Http(_) => vec![ShelfKey::Http],
            Effect::Call(_) => vec![ShelfKey::Call],
            Effect::ForkBomb => vec![ShelfKey::ForkBomb],
            Effect::Create(_) | Effect::Unparsed(_) | Effect::Opaque => Vec::new(),
            _ if self.judged.is_some() => vec![ShelfKey::Destroys, ShelfKey::Path],
            _ => vec![ShelfKey::Path],
        }
    }

    /// An invocation's subcommand, or its first operand.
    pub(crate) fn first_word(&self) -> Option<&'a str> {
        let Effect::Run(invocation) = &self.action.effect else { return None };
        Some(invocation.positionals().next().unwrap_or_default())
    }

    pub(crate) fn span(&self) -> Span {
        match &self.action.effect {
            Effect::Statement(statement) if !statement.text.span.is_empty() => statement.text.span,
            _ => self.segment.span,
        }
    }

    /// The invocation of the segment that this action belongs to.
    pub(crate) fn invocation(&self, facts: Facts<'a>) -> Option<&'a Invocation> {
        invocation_of(self.action.segment, &facts.trace.actions[..=self.index])
    }

    pub(crate) fn fits(&self, matcher: &Matcher, facts: Facts<'a>, paths: &Losses<'_>) -> bool {
        // The names are cheap to compare and rule out most matchers.
        (matcher.program.is_empty() || matcher.program.contains(&self.action.by))
            && self.effect_fits(matcher, paths)
            && (!matcher.reads_words()
                || self.invocation(facts).is_some_and(|invocation| command_line::words_fit(matcher, invocation)))
            && self.circumstances_fit(matcher, facts)
            && (matcher.operand_path.is_empty() || self.has_operand_at(&matcher.operand_path, facts, paths))
            && matcher.check.is_none_or(|check| self.passes(check, facts, paths))
    }

    fn has_operand_at(&self, patterns: &Patterns, facts: Facts<'a>, paths: &Losses<'_>) -> bool {
        self.invocation(facts).is_some_and(|Invocation { operands, folder, .. }| {
            let located = |it: &Word| it.with_text(&path::join(folder.as_deref().unwrap_or("."), it.text()));
            operands.iter().any(|operand| paths.is_named(self.index, &located(operand), patterns))
        })
    }

    fn effect_fits(&self, matcher: &Matcher, paths: &Losses<'_>) -> bool {
        let effect = &self.action.effect;
        let (deleted, written) = match effect {
            Effect::Delete(path) | Effect::DeleteTree(path) => (Some(path), None),
            Effect::Overwrite(path) | Effect::Edit(path) | Effect::Link { to: path, .. } => (None, Some(path)),
            Effect::Move { from, to } => (Some(from), Some(to)),
            _ => (None, None),
        };
        let path_fits = |path: Option<&Word>, patterns: &Patterns| {
            !patterns.is_empty() && path.is_some_and(|path| paths.is_named(self.index, path, patterns))
        };
        (matcher.destroys.is_empty()
            || self.judged.as_ref().is_some_and(|judged| matcher.destroys.contains(&judged.loss)))
            && ((matcher.deletes.is_empty() && matcher.writes.is_empty())
                || path_fits(deleted, &matcher.deletes)
                || path_fits(written, &matcher.writes))
            && matcher.statement.as_ref().is_none_or(|wanted| {
                matches!(effect, Effect::Statement(statement) if pattern::permits(&wanted.engine, &statement.engine)
                    && pattern::permits(&wanted.kind, &statement.kind)
                    && pattern::permits(&wanted.text, statement.text.text()))
            })
            && matcher
                .http
                .as_ref()
                .is_none_or(|wanted| matches!(effect, Effect::Http(request) if http::holds(wanted, request)))
            && (matcher.pattern.is_empty()
                || matches!(effect, Effect::Call(call) if matcher.pattern.contains(&call.name)))
            && (matcher.call.is_empty()
                || matches!(effect, Effect::Call(call) if pattern::matches_any(&matcher.call, &call.name)))
    }

    fn circumstances_fit(&self, matcher: &Matcher, facts: Facts<'a>) -> bool {
        let Segment { route, stdin, environment, .. } = self.segment;
        let is_feeder = |invocation: &Invocation| {
            let words: Vec<&str> = [invocation.program.as_str()].into_iter().chain(invocation.positionals()).collect();
            matcher.piped_from.iter().any(|pattern| pattern::leading_words(pattern, &words).is_some())
        };
        let has_variable = |(name, patterns): (&String, &List<String>)| {
            let exported = environment.iter().map(|(set, value)| (set.as_str(), value.as_str()));
            let mut variables = exported.chain(self.variables_from_wrapper(facts));
            variables.any(|(set, value)| set == name && pattern::matches_any(patterns, &mark::display(value)))
        };
        let is_written_so = |(option, patterns): (&String, &List<String>)| {
            let mut values = self.invocation(facts).into_iter().flat_map(|invocation| invocation.values(option));
            values.any(|value| pattern::matches_any(patterns, value.known().unwrap_or(facts.trace.text(value.span))))
        };
        let is_one_of =
            |matchers: &[Matcher], other: &Invocation| matchers.iter().any(|one| command_line::fits(one, other));
        let follows = |matchers: &[Matcher]| self.earlier_runs(facts).any(|earlier| is_one_of(matchers, earlier));
        matcher.machine.is_none_or(|machine| machine == route.machine)
            && (matcher.language.is_empty() || matcher.language.contains(&route.language))
            && (matcher.via.is_empty() || route.wrappers.iter().any(|wrapper| matcher.via.contains(wrapper)))
            && (matcher.stdin.is_empty()
                || stdin
                    .as_ref()
                    .is_some_and(|text| pattern::matches_any(&matcher.stdin, mark::display(text.text()).trim())))
            && (matcher.manifest.is_empty()
                || stdin.as_ref().is_some_and(|text| manifests::holds_kind(text.text(), &matcher.manifest)))
            && !matcher.without_written.iter().any(is_written_so)
            && (matcher.piped_from.is_empty() || self.feeders(facts).any(is_feeder))
            && (matcher.fed_by.is_empty() || self.feeders(facts).any(|feeder| is_one_of(&matcher.fed_by, feeder)))
            && matcher.variables.iter().all(has_variable)
            && !matcher.without_variables.iter().any(has_variable)
            && matcher.git_setting.iter().all(|(key, patterns)| {
                self.git_setting(key, facts).is_some_and(|value| pattern::matches_any(patterns, &value))
            })
            && (matcher.after.is_empty() || follows(&matcher.after))
            && (matcher.not_after.is_empty() || !follows(&matcher.not_after))
    }

    fn git_setting(&self, key: &str, facts: Facts<'a>) -> Option<String> {
        git_settings::value(
            key,
            self.invocation(facts)?,
            self.segment,
            self.earlier_runs(facts),
            facts.world(self.segment),
        )
    }

    /// The programs that the command has run before this one, the latest first.
    fn earlier_runs(&self, facts: Facts<'a>) -> impl Iterator<Item = &'a Invocation> {
        facts.trace.actions[..self.index]
            .iter()
            .rev()
            .take(MOST_EARLIER_ACTIONS)
            .filter_map(|action| action.effect.invocation())
    }

    /// What `docker exec -e NAME=value` and its kin set on the other machine.
    fn variables_from_wrapper(&self, facts: Facts<'a>) -> impl Iterator<Item = (&'a str, &'a str)> {
        let (segments, actions) = (&facts.trace.segments, &facts.trace.actions[..self.index]);
        let first = self.segment.parent.filter(|_| self.segment.route.machine != Machine::Local);
        let wrappers = std::iter::successors(first, |&wrapper| segments[wrapper].parent);
        let invocations = wrappers.filter_map(|wrapper| invocation_of(wrapper, actions));
        invocations.flat_map(|wrapper| wrapper.values("env")).filter_map(|value| value.text().split_once('='))
    }

    /// The earlier stages of the pipeline, and the substitutions in the segment's own words.
    pub(crate) fn feeders(&self, facts: Facts<'a>) -> impl Iterator<Item = &'a Invocation> {
        let (segments, actions) = (&facts.trace.segments, &facts.trace.actions[..self.index]);
        let stages = std::iter::successors(self.segment.upstream, |&stage| segments[stage].upstream);
        let span = self.segment.span;
        let inside = (0..self.action.segment)
            .rev()
            .take_while(move |&earlier| segments[earlier].span.contains(span) || span.contains(segments[earlier].span));
        let substitutions = inside.filter(move |&earlier| !segments[earlier].span.contains(span));
        stages.chain(substitutions).filter_map(move |segment| invocation_of(segment, actions))
    }

    fn passes(&self, check: Check, facts: Facts<'a>, paths: &Losses<'_>) -> bool {
        let any_operand = |holds: &dyn Fn(&Word) -> bool| {
            self.invocation(facts).is_some_and(|invocation| invocation.operands.iter().any(holds))
        };
        match check {
            Check::ForkBomb => matches!(self.action.effect, Effect::ForkBomb),
            Check::Confirmed => self.segment.stdin.as_deref().is_some_and(Invocation::is_confirmed_by),
            Check::VitalOperand => any_operand(&|operand| paths.is_vital_operand(self.index, operand)),
            Check::DeviceOperand => any_operand(&|operand| paths.may_be_device(self.index, operand)),
            Check::LastingOperand => any_operand(&|operand| !paths.is_temp_operand(self.index, operand)),
            _ => self.invocation(facts).is_some_and(|invocation| git::passes(check, invocation, self, facts)),
        }
    }
}

/// A segment's own actions come before those of any later segment, but for those of what it wraps.
fn invocation_of(segment: usize, actions: &[Action]) -> Option<&Invocation> {
    actions.iter().rev().take_while(|action| action.segment >= segment).find_map(|action| match &action.effect {
        Effect::Run(invocation) if action.segment == segment => Some(&**invocation),
        _ => None,
    })
}
