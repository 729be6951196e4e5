//! The one way into the engine. A call that is about to run also spends grants, is saved for and is recorded; for
//! anything else those are only rehearsed, so that every interface gives the hook's verdict.

pub mod hindsight;
mod record;
mod saving;

use std::panic::{AssertUnwindSafe, catch_unwind};

use jiff::Timestamp;

use super::Evaluation;
use super::evaluate::reach_verdict;
use crate::config::{Redaction, Settings};
pub(crate) use crate::model::Caller;
use crate::model::{Decision, Exception, Finding, Origin, Purpose, Request, Ruling, path};
use crate::store;
use crate::store::grants::{self, Denial, Grants};
use crate::store::net::{self, Report};
use crate::world::{ThisMachine, World};

/// The layer of the exception that a grant gives a finding.
pub(crate) const ALLOW_ONCE_LAYER: &str = "allow-once";
/// Stands for a rule in the denial of a command that dcg could not finish reading.
const UNFINISHED: &str = "indeterminate";

#[derive(Clone, Debug)]
pub struct Outcome {
    pub evaluation: Evaluation,
    pub allow_once: Option<AllowOnce>,
    /// Messages for the user that the model must not read.
    pub notices: Vec<String>,
    /// For the model and the user: what went, and how to get it back.
    pub losses: Vec<String>,
}

/// How a person can let this one command through.
#[derive(Clone, Debug)]
pub struct AllowOnce {
    pub code: String,
    pub full_hash: String,
}

/// What the hook would decide, with nothing written or spent.
pub fn evaluate(request: &Request, settings: &Settings) -> Evaluation {
    judge(request, settings, None).evaluation
}

/// The same without advice or a count of the loss, for a caller that shows neither.
pub(crate) fn verdict(request: &Request, settings: &Settings) -> Decision {
    let gate = Gate { request, settings, world: &ThisMachine::default(), now: Timestamp::now() };
    let mut evaluation = reach_verdict(request, gate.world, settings);
    let decided = evaluation.decision.clone();
    catch_unwind(AssertUnwindSafe(|| gate.rehearse(&mut evaluation))).map_or(decided, |()| evaluation.decision)
}

/// With a `caller`, the request is about to run. Whatever then goes wrong with the store, a block stays a block.
pub fn judge(request: &Request, settings: &Settings, caller: Option<&Caller>) -> Outcome {
    let world = &ThisMachine::default();
    let is_bypassed = settings.hook.bypass && caller.is_some();
    let evaluation =
        if is_bypassed { Evaluation::without_findings(request, None) } else { reach_verdict(request, world, settings) };
    let mut outcome = Outcome { evaluation, allow_once: None, notices: Vec::new(), losses: Vec::new() };
    let gate = Gate { request, settings, world, now: Timestamp::now() };
    let decided = outcome.evaluation.decision.clone();
    let settled = catch_unwind(AssertUnwindSafe(|| match caller {
        Some(caller) if is_bypassed => gate.record(&mut outcome, caller, None),
        Some(caller) => gate.admit(&mut outcome, caller),
        None => gate.rehearse(&mut outcome.evaluation),
    }));
    if settled.is_err() {
        outcome.evaluation.decision = decided;
        outcome.notices.push("dcg failed while it saved or recorded this call.".to_owned());
    }
    outcome.evaluation.count_loss();
    outcome.evaluation.advise(request, world, settings);
    outcome
}

/// At the person's prompt. The call after it says so if the store cannot be used.
pub(crate) fn at_prompt(settings: &Settings, caller: &Caller, cwd: &str) -> Report {
    store::last_call::note(settings);
    let is_wanted = settings.snapshots.enabled && !settings.hook.bypass;
    is_wanted.then(|| net::at_prompt(settings, caller, cwd).ok()).flatten().unwrap_or_default()
}

/// After a call has ended, well or not.
pub fn after_call(settings: &Settings, caller: &Caller, text: &str) -> Report {
    net::after_call(settings, caller, Some(text)).unwrap_or_default()
}

struct Gate<'a> {
    request: &'a Request,
    settings: &'a Settings,
    world: &'a dyn World,
    now: Timestamp,
}

impl Gate<'_> {
    fn rehearse(&self, evaluation: &mut Evaluation) {
        if !evaluation.decision.verdict.blocks() || self.request.purpose != Purpose::Run {
            return;
        }
        let denial = self.denial(&evaluation.decision);
        if matches!(self.grants().and_then(|grants| grants.find(&denial, None)), Ok(Some(_))) {
            lift(&mut evaluation.decision, &denial);
        } else {
            self.rehearse_saving(evaluation);
        }
    }

    /// Lifts a block by a grant or by saving, or else offers a code for it.
    fn admit(&self, outcome: &mut Outcome, caller: &Caller) {
        let was_blocked = outcome.evaluation.decision.verdict.blocks();
        let mut grant_code = self.spend_grant(outcome, caller);
        self.save(outcome, caller);
        if !was_blocked {
            grant_code = self.spend_grant(outcome, caller);
            if grant_code.is_some() {
                self.save(outcome, caller);
            }
        }
        if outcome.evaluation.decision.verdict.blocks() {
            let keeps_text = self.settings.history.redaction != Redaction::Full;
            let redaction = if keeps_text { Redaction::Secrets } else { Redaction::Full };
            let command = outcome.evaluation.secrets().stored(redaction, 0);
            let denial = Denial { command, ..self.denial(&outcome.evaluation.decision) };
            match self.grants().and_then(|grants| grants.offer(&denial)) {
                Ok(()) => {
                    outcome.allow_once = Some(AllowOnce { code: denial.code().to_owned(), full_hash: denial.full_hash })
                }
                Err(error) => outcome.notices.push(format!("dcg could not make an allow-once code: {error}")),
            }
        }
        if record::is_wanted(&outcome.evaluation, self.settings) || grant_code.is_some() {
            self.record(outcome, caller, grant_code);
        }
    }

    /// Returns the grant's code.
    fn spend_grant(&self, outcome: &mut Outcome, caller: &Caller) -> Option<String> {
        let decision = Some(&mut outcome.evaluation.decision).filter(|decision| decision.verdict.blocks())?;
        let denial = self.denial(decision);
        // Equal for both firings of one call, and for no two calls.
        let id = caller.call_id.as_ref().filter(|id| !id.is_empty());
        let call = id.map(|id| format!("{} {id}", caller.session_id.as_deref().unwrap_or_default()));
        match self.grants().ok()?.spend(&denial, call.as_deref()) {
            Ok(true) => lift(decision, &denial),
            Ok(false) => return None,
            Err(error) => {
                outcome.notices.push(format!("dcg could not use its allow-once grants: {error}"));
                return None;
            }
        }
        Some(denial.code().to_owned())
    }

    fn grants(&self) -> store::Result<Grants> {
        Grants::new(self.settings, self.now)
    }

    /// Without the command's text, which only an offer needs.
    fn denial(&self, decision: &Decision) -> Denial {
        let Request { text, cwd, .. } = self.request;
        let cwd = std::fs::canonicalize(cwd).map_or_else(|_| cwd.clone(), |real| path::from_native(&real));
        let findings = || blocking(decision).map(|ruling| &ruling.finding);
        let mut rules: Vec<String> = findings().map(|finding| finding.rule.id()).collect();
        rules.extend(decision.unfinished.as_ref().map(|_| UNFINISHED.to_owned()));
        rules.dedup();
        let unfinished = || decision.unfinished.as_ref().map(|why| format!("dcg could not judge it: {why}."));
        Denial {
            full_hash: grants::full_hash(text, &cwd, self.settings.grants.secret.as_deref()),
            command: String::new(),
            cwd,
            rules,
            reason: findings()
                .next()
                .map(|finding| finding.rule.reason.clone())
                .or_else(unfinished)
                .unwrap_or_default(),
            needs_force: findings().any(|finding: &Finding| finding.origin == Origin::ConfigOverride),
            created_at: self.now.as_second(),
        }
    }
}

fn blocking(decision: &Decision) -> impl Iterator<Item = &Ruling> {
    decision.rulings.iter().filter(|ruling| ruling.verdict().blocks())
}

fn lift(decision: &mut Decision, denial: &Denial) {
    let reason = format!("granted with `dcg allow-once`, for {}", denial.rules.join(", "));
    decision.unfinished = None;
    except(decision, |ruling| ruling.verdict().blocks(), &Exception { layer: ALLOW_ONCE_LAYER.to_owned(), reason });
}

fn except(decision: &mut Decision, chosen: impl Fn(&Ruling) -> bool, exception: &Exception) {
    let mut rulings = decision.rulings.clone();
    rulings.iter_mut().filter(|ruling| chosen(ruling)).for_each(|ruling| ruling.exception = Some(exception.clone()));
    *decision = Decision::new(rulings, decision.unfinished.clone());
}
