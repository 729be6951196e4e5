//! Judgement that fits a file which is only reviewed.
//!
//! The hook asks whether one run would lose work. A file's author has had time to think, so here an error is an
//! accident, which destroys something other than what was meant, or a command that destroys shared data or the
//! caller's work. What a script makes or installs is its own to remove.

mod accidents;
mod commands;
mod extent;
mod git;
mod location;
mod paths;
mod reviewed;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use accidents::Mishap;
use location::Location;
use reviewed::Reviewed;

use super::Facts;
use crate::model::{
    Accident, Action, Effect, Finding, Machine, Origin, Purpose, Role, RuleInfo, Segment, Severity, Word, mark,
};
use crate::packs::names::ReviewList;
use crate::packs::schema::Activation;
use crate::packs::{self, Selection, builtin};
use extent::Whole;

/// The rule that an accident is reported under when no other has matched its command.
const DELETING_RULE: (&str, &str) = ("core.filesystem", "rm-rf-general");

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Grade {
    Routine,
    Note,
    Warning,
    /// It stands as its rule has it.
    Destructive,
}

impl Grade {
    fn milder_if(self, holds: bool) -> Self {
        match self {
            Self::Destructive if holds => Self::Warning,
            Self::Warning if holds => Self::Note,
            other => other,
        }
    }
}

pub(crate) fn review(findings: Vec<Finding>, facts: Facts<'_>, selection: &Selection) -> Vec<Finding> {
    let Purpose::Review { path } = &facts.request.purpose else { return findings };
    let script = Reviewed::new(facts, path);
    let mut mishaps = mishaps(&script);
    let mut reviewed = Vec::new();
    for finding in findings {
        let actions: Vec<&Action> = finding.actions.iter().map(|&index| &facts.trace.actions[index]).collect();
        let Some(first) = actions.first() else {
            reviewed.push(finding);
            continue;
        };
        let id = finding.rule.id();
        if listed(ReviewList::InputRules, &id) {
            reviewed.push(Finding { accident: emptied_input(first, &script), ..finding });
        } else if facts.segment(first).route.machine == Machine::Throwaway && commands::stays_on_its_machine(&id, first)
        {
            continue;
        } else if !is_on_by_default(&finding.rule) {
            reviewed.push(finding);
        } else {
            let grade = actions.iter().map(|action| grade(&id, action, &script)).max().unwrap_or(Grade::Destructive);
            let grade = grade.milder_if(actions.iter().all(|action| is_a_choice(action, &script)));
            let grade = grade.milder_if(facts.segment(first).role == Role::Guessed);
            let grade = if may_be_meant(&id, first, &script) { grade.min(Grade::Warning) } else { grade };
            let mishap = mishaps.remove(&first.segment).or_else(|| git::in_wrong_folder(&id, first, &script));
            let mishap = mishap.or_else(|| accidents::in_a_bucket(first, &script));
            reviewed.extend(match mishap.filter(|mishap| mishap.grade >= grade) {
                Some(mishap) => Some(mishap.reported(finding)),
                None => graded(finding, grade),
            });
        }
    }
    soften_optional(&mut reviewed, &script);
    if let Some(rule) =
        (!mishaps.is_empty()).then(|| selection.builtin_rule(DELETING_RULE.0, DELETING_RULE.1)).flatten()
    {
        let rule = Arc::new(packs::describe(DELETING_RULE.0, &rule));
        reviewed.extend(mishaps.into_iter().map(|(index, mishap)| {
            let segment = &facts.trace.segments[index];
            mishap.reported(Finding::new(rule.clone(), Some(index), segment.span, segment.confidence(), Origin::Pack))
        }));
    }
    for finding in reviewed.iter_mut().filter(|it| it.severity >= Severity::High && is_on_by_default(&it.rule)) {
        let cd = if let Some(Accident::FailedCd { cd, .. }) = finding.accident { Some(cd) } else { None };
        if script.is_overruled(cd.unwrap_or(finding.span)) {
            finding.severity = Severity::Medium;
        }
    }
    reviewed
}

/// The worst that each segment may do by accident. The hook's rules spare some of these, such as a cache's name.
fn mishaps(script: &Reviewed<'_>) -> BTreeMap<usize, Mishap> {
    let mut worst: BTreeMap<usize, Mishap> = BTreeMap::new();
    for action in &script.facts.trace.actions {
        if let Some(mishap) = accidents::of(action, script)
            && worst.get(&action.segment).is_none_or(|earlier| earlier.grade < mishap.grade)
        {
            worst.insert(action.segment, mishap);
        }
    }
    worst
}

fn grade(rule_id: &str, action: &Action, script: &Reviewed<'_>) -> Grade {
    match &action.effect {
        _ if listed(ReviewList::RoutineRules, rule_id) && !commands::is_for_production(action, script) => Grade::Note,
        Effect::Run(git) if rule_id.starts_with("core.git:") => git::grade(rule_id, git, action, script),
        _ => paths::grade(action, script).unwrap_or_else(|| commands::grade(rule_id, action, script)),
    }
}

/// Whether a command shows signs of doing just what its caller asks for.
fn may_be_meant(rule_id: &str, action: &Action, script: &Reviewed<'_>) -> bool {
    let segment = script.facts.segment(action);
    if !commands::stays_on_its_machine(rule_id, action) {
        return script.is_a_remover(segment) && !commands::is_for_production(action, script);
    }
    let is_announced =
        listed(ReviewList::CleaningRules, rule_id) && script.is_headed(ReviewList::CleaningWords, segment);
    let clears_a_cache = rule_id.starts_with("containers.") && script.is_headed(ReviewList::CacheWords, segment);
    let target = action.effect.changed_path().or(segment.argv.last());
    script.is_a_job() || is_announced || clears_a_cache || target.is_some_and(|it| script.keeps_account(it, segment))
}

/// Whether the author has said when it is to run. No condition makes it right to lose a machine or production.
fn is_a_choice(action: &Action, script: &Reviewed<'_>) -> bool {
    let segment = script.facts.segment(action);
    let deleted = match &action.effect {
        // A list that the script reads is taken for all that its search could find.
        Effect::Delete(target) if target.indirect => Vec::new(),
        Effect::Delete(target) | Effect::DeleteTree(target) => Location::all(target.text(), segment),
        _ => Vec::new(),
    };
    let is_machines =
        |location: &Location| location.whole(script) == Some(Whole::Machine) && !script.links_next(location, action);
    segment.route.is_optional
        && !matches!(action.effect, Effect::ForkBomb)
        && !commands::is_for_production(action, script)
        && !deleted.iter().any(is_machines)
}

/// A deliberate command that destroys with only some of its values, such as an optional `--force`, was asked to.
fn soften_optional(findings: &mut [Finding], script: &Reviewed<'_>) {
    let segments = &script.facts.trace.segments;
    let is_error = |finding: &Finding| finding.severity >= Severity::High;
    let errors = findings.iter().filter(|it| is_error(it)).filter_map(|it| Some(&segments[it.segment?]));
    let destroying: BTreeSet<String> = errors.map(Segment::command_line).collect();
    let is_deliberate = |it: &&mut Finding| is_error(it) && it.accident.is_none();
    for finding in findings.iter_mut().filter(is_deliberate).filter(|it| is_on_by_default(&it.rule)) {
        let Some(segment) = finding.segment.map(|index| &segments[index]) else { continue };
        let is_harmless = |other: &Segment| {
            other.argv.first().map(Word::text) == segment.argv.first().map(Word::text)
                && !destroying.contains(&other.command_line())
        };
        let is_for_production =
            |&index: &usize| commands::is_for_production(&script.facts.trace.actions[index], script);
        if !listed(ReviewList::NeverOptionalRules, &finding.rule.id())
            && !finding.actions.iter().any(is_for_production)
            && segment.argv.iter().any(|word| word.indirect)
            && script.segments_at(segment.span).any(is_harmless)
        {
            finding.severity = Severity::Medium;
        }
    }
}

fn graded(finding: Finding, grade: Grade) -> Option<Finding> {
    let most = match grade {
        Grade::Routine => return None,
        Grade::Note => Severity::Low,
        Grade::Warning => Severity::Medium,
        Grade::Destructive => Severity::Critical,
    };
    Some(Finding { severity: finding.severity.min(most), ..finding })
}

impl Mishap {
    fn reported(self, finding: Finding) -> Finding {
        let rule = RuleInfo { reason: self.reason, instead: None, ..RuleInfo::clone(&finding.rule) };
        let severity = match self.grade {
            Grade::Routine | Grade::Note => Severity::Low,
            Grade::Warning => Severity::Medium,
            Grade::Destructive => finding.severity.max(Severity::High),
        };
        Finding { rule: Arc::new(rule), severity, accident: Some(self.accident), ..finding }
    }
}

fn emptied_input(action: &Action, script: &Reviewed<'_>) -> Option<Accident> {
    let mut redirects = script.facts.segment(action).redirects.iter();
    redirects
        .rfind(|redirect| redirect.operator.contains('>') && !redirect.target.text().starts_with("/dev/"))
        .map(|it| Accident::EmptiedInput(it.target.span))
}

/// Whoever wrote a rule or turned it on wants to hear of every match.
fn is_on_by_default(rule: &RuleInfo) -> bool {
    let is_always_on = builtin::pack_header(&rule.pack).is_some_and(|pack| pack.activation == Activation::Always);
    is_always_on || builtin::rule(&rule.pack, &rule.name).is_some_and(|rule| rule.default)
}

/// Whether the text fits a list in `grammars/names/review.yaml`.
fn listed(list: ReviewList, text: &str) -> bool {
    list.holds(&mark::display(text))
}

/// Whether one of the words in a name fits a list, as `remove` does in `remove-user` and `removeUser`.
fn has_listed_word(list: ReviewList, name: &str) -> bool {
    let is_one_word = |before: &u8, next: &u8| !(before.is_ascii_lowercase() && next.is_ascii_uppercase());
    let runs = name.split(|character: char| !character.is_ascii_alphanumeric());
    runs.flat_map(|run| run.as_bytes().chunk_by(is_one_word)).any(|word| list.holds(&String::from_utf8_lossy(word)))
}
