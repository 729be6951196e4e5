//! Checks a pack against itself: its examples go through the whole analyzer.

mod spelling;

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use super::{Evaluation, evaluate};
use crate::config::{Problem, ProblemKind, Settings, files};
use crate::model::{Effect, Language, Request, Verdict};
use crate::packs::custom::{self, IndexedPack};
use crate::packs::schema::{Pack, Rule};
use crate::packs::{alias_id, builtin};
use crate::rules::advice::Adviser;

/// Nothing is there, so no verdict depends on the files of this machine.
const PROJECT: &str = "/nonexistent/user/project";

/// Something that a rule says of itself and that is not true.
#[derive(Clone, Debug)]
pub struct Fault {
    /// An index into `Pack::rules`.
    pub rule: usize,
    /// The example or name at fault, as the pack spells it.
    pub text: String,
    pub message: String,
}

/// The faults of a pack, whether it is built in or the user's.
pub fn faults(pack: &Pack) -> Vec<Fault> {
    let settings = settings_with(pack);
    let mut aliases = BTreeSet::new();
    let mut faults = Vec::new();
    for (index, rule) in pack.rules.iter().enumerate() {
        let mut found = missed_examples(&pack.id, rule, &settings);
        found.extend(near_miss_faults(&pack.id, rule, &settings));
        found.extend(advice_faults(&pack.id, rule, &settings));
        let matchers = rule.matchers.iter().chain(rule.partial_aliases.values().flat_map(|matchers| matchers.iter()));
        found.extend(matchers.flat_map(|matcher| spelling::faults(matcher, &pack.grammars)));
        // Rules may share another rule's name as an alias: an entry for that rule then covers them too.
        for alias in rule.aliases.iter().filter(|alias| !pack.rules.iter().any(|other| other.name == **alias)) {
            if !aliases.insert(alias_id(&pack.id, alias)) {
                found.push((alias.clone(), format!("the alias `{alias}` is used twice")));
            }
        }
        faults.extend(found.into_iter().map(|(text, message)| Fault { rule: index, text, message }));
    }
    faults
}

/// The `blocks` examples that their rules do not match, which shows that a rule is not the one that was meant.
pub(crate) fn misses(pack: &Pack) -> Vec<Fault> {
    let settings = settings_with(pack);
    let of_rule = |(index, rule): (usize, &Rule)| {
        missed_examples(&pack.id, rule, &settings).into_iter().map(move |(text, message)| Fault {
            rule: index,
            text,
            message,
        })
    };
    pack.rules.iter().enumerate().flat_map(of_rule).collect()
}

/// What `find` has against a loaded pack, each with its line.
pub(crate) fn problems(loaded: &IndexedPack, find: fn(&Pack) -> Vec<Fault>) -> Vec<Problem> {
    let (pack, source) =
        (loaded.open(), LazyCell::new(|| files::read(&loaded.file).ok().flatten().unwrap_or_default()));
    let problem = |Fault { rule, text, message }| {
        let name = &pack.rules[rule].name;
        let line = custom::line_in_rule(&source, name, &text).unwrap_or(0);
        Problem::new(ProblemKind::Error, &loaded.file, line, format!("{}:{name}: {message}", pack.id))
    };
    find(pack).into_iter().map(problem).collect()
}

/// What a well-made rule has and this one lacks.
pub fn omissions(rule: &Rule) -> Vec<&'static str> {
    let wanted = [
        (rule.reason.trim().is_empty(), "it gives no reason"),
        (rule.blocks.is_empty(), "it has no `blocks` example"),
        (rule.allows.is_empty(), "it has no `allows` example"),
    ];
    wanted.into_iter().filter_map(|(is_missing, message)| is_missing.then_some(message)).collect()
}

fn settings_with(pack: &Pack) -> Settings {
    let mut settings = Settings::default();
    match builtin::pack_header(&pack.id) {
        Some(_) => settings.packs.enabled.push(pack.id.clone()),
        None => settings.packs.custom.push(Arc::new(IndexedPack::new(pack.clone()))),
    }
    settings.limits = settings.packs.with_custom_interests(&settings.limits);
    // A busy machine must not fail a pack.
    settings.limits.time = Duration::from_secs(60);
    settings
}

fn judged(command: &str, settings: &Settings) -> Evaluation {
    evaluate(&Request::command(command, Language::Bash, PROJECT.to_owned()), settings)
}

fn has_fired(pack: &str, rule: &Rule, evaluation: &Evaluation) -> bool {
    let mut rules = evaluation.decision.rulings.iter().map(|ruling| &ruling.finding.rule);
    rules.any(|fired| fired.pack == pack && fired.name == rule.name)
}

fn missed_examples(pack: &str, rule: &Rule, settings: &Settings) -> Vec<(String, String)> {
    let miss = |command: &String| {
        let evaluation = Some(judged(command, settings)).filter(|it| !has_fired(pack, rule, it))?;
        let message =
            format!("`{command}` is under `blocks`, but the rule does not match it ({})", outcome(&evaluation));
        Some((command.clone(), message))
    };
    rule.blocks.iter().filter_map(miss).collect()
}

fn near_miss_faults(pack: &str, rule: &Rule, settings: &Settings) -> Vec<(String, String)> {
    let judge = |command: &str| judged(command, settings);
    let mut faults = Vec::new();
    let mut fault = |command: &str, what: &str| faults.push((command.to_owned(), format!("`{command}` {what}")));

    let near_misses: Vec<_> = rule.allows.iter().map(|command| (command, judge(command))).collect();
    // Some near misses may be another rule's business, but one must show what still gets through.
    let none_passes = near_misses.iter().all(|(_, evaluation)| evaluation.decision.verdict.blocks());
    for (command, evaluation) in &near_misses {
        if has_fired(pack, rule, evaluation) {
            fault(command, "is under `allows`, but the rule matches it");
        } else if !is_understood(evaluation) {
            fault(command, "is under `allows`, but dcg cannot read all of it");
        } else if none_passes {
            fault(command, &format!("is blocked ({}), and no other `allows` example passes", outcome(evaluation)));
        }
    }
    if let Some(command) = &rule.instead {
        let evaluation = judge(command);
        if !is_understood(&evaluation) {
            fault(command, "is suggested instead, but dcg cannot read all of it");
        } else if evaluation.decision.verdict != Verdict::Allow {
            fault(command, &format!("is suggested instead, but is not allowed ({})", outcome(&evaluation)));
        }
    }
    faults
}

/// Advice is only given once dcg has allowed it, so each template must be seen to come out of some example.
fn advice_faults(pack: &str, rule: &Rule, settings: &Settings) -> Vec<(String, String)> {
    // A rule that runs by default may advise what the rest of its pack stops.
    let mut by_default = settings.clone();
    by_default.packs.enabled.clear();
    let mut unseen: Vec<Option<&str>> = rule.advice.iter().map(|advice| Some(advice.run.text.as_str())).collect();
    for command in rule.blocks.iter().filter(|_| !rule.advice.is_empty()) {
        for (settings, shell) in
            [(settings, Language::Bash), (&by_default, Language::Bash), (settings, Language::PowerShell)]
        {
            let request = Request::command(command, shell, PROJECT.to_owned());
            let Evaluation { trace, decision, .. } = evaluate(&request, settings);
            let Some(adviser) = Adviser::new(&request, &trace, &settings.packs) else { continue };
            let findings = decision.rulings.iter().map(|ruling| &ruling.finding);
            let own = findings.filter(|finding| finding.rule.pack == pack && finding.rule.name == rule.name);
            for proposal in
                own.filter(|finding| finding.rule.instead.is_some()).filter_map(|finding| adviser.propose(finding))
            {
                unseen.get_mut(proposal.template).map(Option::take);
            }
        }
    }
    let fault = |text: &str| {
        (text.to_owned(), format!("the advice `{text}` gives no allowed command for any `blocks` example"))
    };
    unseen.into_iter().flatten().map(fault).collect()
}

fn is_understood(evaluation: &Evaluation) -> bool {
    evaluation.decision.unfinished.is_none()
        && !evaluation.trace.actions.iter().any(|action| matches!(action.effect, Effect::Unparsed(_)))
}

fn outcome(evaluation: &Evaluation) -> String {
    let verdict = evaluation.decision.verdict.name();
    evaluation.decision.deciding().map_or(verdict.to_owned(), |finding| format!("{verdict} by {}", finding.rule.id()))
}
