use std::borrow::Cow;
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use jiff::Timestamp;

use super::elsewhere::{self, Visit};
use crate::config::{Redaction, Settings};
use crate::loss::{Facts, Losses};
use crate::model::{
    Decision, Effect, Finding, Origin, Owner, Purpose, Request, Risk, RuleInfo, Ruling, Severity, Trace, Unfinished,
    path,
};
use crate::packs::custom::IndexedPack;
use crate::policy::Circumstances;
use crate::store::redact::{HIDDEN, Secrets, Shown, redact};
use crate::world::{self, Elsewhere, ThisMachine, World};
use crate::{flow, policy, rules};

/// The redactor cuts a longer command short, and the rest could then be anything.
const LONGEST_REDACTED: usize = 4096;

#[derive(Clone, Debug)]
pub struct Evaluation {
    pub trace: Trace,
    pub decision: Decision,
    /// What the findings that block would lose, such as "3 modified files, 142 lines".
    pub loss: Option<String>,
    /// Whose work that is, if any is work.
    pub owner: Option<Owner>,
    /// How long each stage took.
    pub stages: Vec<(&'static str, Duration)>,
    text: Arc<str>,
    shown: Shown,
    secrets: OnceLock<Arc<Secrets>>,
}

/// Judges a file's snippet, in the world that a scan sets up for it. Nothing runs, so the store has no say.
pub fn review(request: &Request, world: &dyn World, settings: &Settings) -> Evaluation {
    let mut evaluation = Evaluation { shown: Shown::Findings, ..reach_verdict(request, world, settings) };
    evaluation.advise(request, world, settings);
    evaluation
}

/// The stages that need no store. A panic on the way makes the verdict indeterminate.
pub(super) fn reach_verdict(request: &Request, world: &dyn World, settings: &Settings) -> Evaluation {
    catch_unwind(AssertUnwindSafe(|| run_stages(request, world, settings)))
        .unwrap_or_else(|_| Evaluation::without_findings(request, Some(Unfinished::Crash)))
}

pub(super) fn run_stages(request: &Request, world: &dyn World, settings: &Settings) -> Evaluation {
    let mut stages = Vec::new();
    let mut trace = timed(&mut stages, "flow", || follow(request, world, settings));
    let mut visits = elsewhere::visits(request, &trace, world, settings);
    if let Some(wider) = visits.iter().find_map(|visits| follow_for(visits, request, world, settings)) {
        trace = if wider.unfinished.is_none() { wider } else { Trace { unfinished: wider.unfinished, ..trace } };
        visits = elsewhere::visits(request, &trace, world, settings);
    }
    let facts = Facts { request, trace: &trace, this_machine: world };
    let losses = Losses::new(facts);
    let (mut findings, unfinished) = timed(&mut stages, "rules", || find(facts, &losses, settings));
    timed(&mut stages, "loss", || {
        findings.iter_mut().for_each(|finding| finding.risk = losses.risk(finding).map(Arc::new))
    });
    let mut decision = timed(&mut stages, "policy", || decide(request, &trace, findings, settings));
    let mut unfinished = trace.unfinished.clone().or(unfinished).or(visits.as_ref().err().cloned());
    for visit in visits.iter().flatten() {
        let (mut findings, cut_short) = find(facts, &losses, &visit.settings);
        findings.retain(|finding| visit.concerns(finding, &trace));
        for finding in &mut findings {
            let known = decision.rulings.iter().find(|ruling| ruling.finding.is_same_match(finding));
            finding.risk = known.map_or_else(|| losses.risk(finding).map(Arc::new), |it| it.finding.risk.clone());
        }
        decision = elsewhere::merge(decision, decide(request, &trace, findings, &visit.settings));
        unfinished = unfinished.or(cut_short);
    }
    let decision = Decision::new(decision.rulings, unfinished.clone());
    trace.unfinished = unfinished;
    Evaluation {
        trace,
        decision,
        loss: None,
        owner: None,
        stages,
        text: request.text.clone(),
        shown: Shown::JudgedText,
        secrets: OnceLock::new(),
    }
}

impl Evaluation {
    /// The way to every text of the command that is shown or stored. They are searched on first use.
    pub(crate) fn secrets(&self) -> &Arc<Secrets> {
        self.secrets.get_or_init(|| Arc::new(Secrets::of(&self.text, &self.trace, &self.decision, self.shown)))
    }

    /// The same, for showing more of the followed files than their findings.
    pub(crate) fn all_secrets(&self) -> Secrets {
        Secrets::of(&self.text, &self.trace, &self.decision, Shown::Everything)
    }

    pub(super) fn without_findings(request: &Request, unfinished: Option<Unfinished>) -> Self {
        let decision = Decision::new(Vec::new(), unfinished);
        let (text, shown, secrets) = (request.text.clone(), Shown::JudgedText, OnceLock::new());
        Self { trace: Trace::default(), decision, loss: None, owner: None, stages: Vec::new(), text, shown, secrets }
    }

    /// Counts what all the findings behind the verdict would lose together.
    pub(super) fn count_loss(&mut self) {
        let verdict = self.decision.verdict;
        let counts = |ruling: &&Ruling| ruling.exception.is_none() && ruling.verdict().blocks() == verdict.blocks();
        let risk =
            Risk::together(self.decision.rulings.iter().filter(counts).filter_map(|it| it.finding.risk.as_deref()));
        self.loss = risk.describe();
        self.owner = (self.loss.is_some() && risk.may_take_work()).then(|| self.owner.unwrap_or(Owner::Person));
    }
}

fn follow(request: &Request, world: &dyn World, settings: &Settings) -> Trace {
    let trace = flow::trace(request, world, &settings.limits);
    match &settings.users_packs {
        // The calls that a project's pack asks about must not use up the budget before a denial is reached.
        Some(users) if trace.unfinished.is_some() && users.custom.len() < settings.packs.custom.len() => {
            let limits = users.with_custom_interests(&settings.limits);
            Trace { unfinished: trace.unfinished, ..flow::trace(request, world, &limits) }
        }
        _ => trace,
    }
}

/// The trace with what the other projects' packs look out for, if they have any of their own.
fn follow_for(visits: &[Visit], request: &Request, world: &dyn World, settings: &Settings) -> Option<Trace> {
    let is_new = |pack: &&Arc<IndexedPack>| settings.packs.custom.iter().all(|own| own.file != pack.file);
    let mut packs = visits.iter().flat_map(|visit| &visit.settings.packs.custom).filter(is_new).peekable();
    let mut limits = packs.peek().map(|_| settings.limits.clone())?;
    packs.for_each(|pack| pack.add_interests(&mut limits));
    Some(flow::trace(request, world, &limits))
}

/// The findings of every kind of rule. A regex that runs out of its allowance leaves the analysis unfinished.
fn find(facts: Facts<'_>, losses: &Losses<'_>, settings: &Settings) -> (Vec<Finding>, Option<Unfinished>) {
    let trace = facts.trace;
    let mut packs = Cow::Borrowed(&settings.packs);
    if trace.actions.iter().any(|action| !matches!(action.effect, Effect::Run(_) | Effect::Opaque))
        && let Some(guard) = settings.guard_for_moved_files()
    {
        packs.to_mut().custom.push(Arc::new(IndexedPack::new(guard)));
    }
    let reads_apart = |pack: &Arc<IndexedPack>| rules::own_grammars::are_needed(pack, trace);
    let apart: Vec<_> = settings.packs.custom.iter().filter(|pack| reads_apart(pack)).collect();
    if !apart.is_empty() {
        packs.to_mut().custom.retain(|pack| !reads_apart(pack));
    }
    let mut findings = rules::judge(facts, losses, &packs);
    if let Some(users_packs) = settings.users_packs.as_ref().filter(|_| !findings.is_empty()) {
        let key = |finding: &Finding| (finding.rule.id(), finding.segment, finding.span);
        let mut of_user = rules::judge(facts, losses, users_packs);
        let found: HashSet<_> = of_user.iter().map(key).collect();
        of_user.extend(findings.into_iter().filter(|finding| !found.contains(&key(finding))));
        findings = of_user;
    }
    findings.extend(apart.into_iter().flat_map(|pack| rules::own_grammars::judge(facts, pack, &settings.packs)));
    if settings.policy.blocks_unparsed_scripts {
        findings.extend(unparsed_scripts(trace));
    }
    let regex_packs: Vec<_> =
        settings.regex_packs.iter().filter(|pack| !settings.packs.is_disabled(&pack.id)).collect();
    let unfinished = rules::custom::judge(trace, &regex_packs, settings.limits.time, &mut findings);
    (findings, unfinished)
}

fn unparsed_scripts(trace: &Trace) -> impl Iterator<Item = Finding> {
    let reason = "This script does not parse, and `heredoc.fallback_on_parse_error` is off.".to_owned();
    let rule = Arc::new(RuleInfo::new("config", "unparsed-script", Severity::High, reason));
    trace.actions.iter().filter_map(move |action| {
        let Effect::Unparsed(code) = &action.effect else { return None };
        let segment = &trace.segments[action.segment];
        let is_nested = !segment.route.wrappers.is_empty() || action.by != segment.route.language.name();
        let finding =
            Finding::new(rule.clone(), Some(action.segment), code.span, segment.confidence(), Origin::HeredocAst);
        (is_nested && code.span.source == 0).then_some(finding)
    })
}

pub(super) fn decide(request: &Request, trace: &Trace, mut findings: Vec<Finding>, settings: &Settings) -> Decision {
    // Only a match makes the allowlists worth reading.
    if findings.is_empty() {
        return Decision::new(Vec::new(), trace.unfinished.clone());
    }
    if !settings.output.explanations {
        findings.iter_mut().for_each(|finding| Arc::make_mut(&mut finding.rule).explanation = None);
    }
    let now = Timestamp::now();
    let exceptions = settings.exceptions_in_force(now);
    let is_scoped = exceptions.iter().any(|entry| !entry.paths.is_empty() || entry.project.is_some());
    let worktrees = if is_scoped { world::project::worktrees(&settings.project) } else { Vec::new() };
    let home = settings.folders.home.as_deref().map(path::from_native);
    let circumstances = Circumstances {
        request,
        trace,
        policy: &settings.policy,
        exceptions: &exceptions,
        worktrees: &worktrees,
        world: if request.purpose == Purpose::Run { &ThisMachine::default() } else { &Elsewhere },
        home: home.as_deref(),
        packs: &settings.packs,
        is_redacted_from,
        now,
    };
    policy::decide(findings, &circumstances)
}

/// A hidden part stands for a secret, and never for a command.
fn is_redacted_from(stored: &str, line: &str) -> bool {
    let starters = |text: &str| text.matches(['(', '`', '\n']).count();
    stored.contains(HIDDEN)
        && line.len() < LONGEST_REDACTED
        && starters(stored) == starters(line)
        && redact(line, Redaction::Secrets, 0) == stored
}

fn timed<T>(stages: &mut Vec<(&'static str, Duration)>, name: &'static str, stage: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = stage();
    stages.push((name, start.elapsed()));
    result
}
