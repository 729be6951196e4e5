use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use crate::config::Settings;
use crate::model::{Decision, Purpose, Request, Trace, Unfinished};
use crate::world::{ThisMachine, World};
use crate::{flow, policy, rules};

#[derive(Clone, Debug)]
pub struct Evaluation {
    pub trace: Trace,
    pub decision: Decision,
    /// What the deciding finding would lose, such as "3 modified files, 142 lines".
    pub loss: Option<String>,
    /// How long each stage took.
    pub stages: Vec<(&'static str, Duration)>,
}

/// Judges a request. It writes nothing, and a panic on the way makes the verdict indeterminate.
pub fn evaluate(request: &Request, settings: &Settings) -> Evaluation {
    catch_unwind(AssertUnwindSafe(|| run_stages(request, settings))).unwrap_or_else(|_| Evaluation {
        trace: Trace::default(),
        decision: Decision::new(Vec::new(), Some(Unfinished::Crash)),
        loss: None,
        stages: Vec::new(),
    })
}

fn run_stages(request: &Request, settings: &Settings) -> Evaluation {
    let world = ThisMachine::default();
    let mut stages = Vec::new();
    let trace = timed(&mut stages, "flow", || flow::trace(request, &world, &settings.limits));
    let findings = timed(&mut stages, "rules", || rules::judge(request, &trace, &world, &settings.packs));
    let decision = timed(&mut stages, "policy", || policy::decide(&trace, findings));
    let loss = decision.deciding().filter(|_| request.purpose == Purpose::Run).and_then(|finding| {
        let folder = finding.git_folder.as_ref().unwrap_or(&request.cwd);
        timed(&mut stages, "evidence", || world.describe_loss(finding.stake?, folder, &finding.targets))
    });
    Evaluation { trace, decision, loss, stages }
}

fn timed<T>(stages: &mut Vec<(&'static str, Duration)>, name: &'static str, stage: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = stage();
    stages.push((name, start.elapsed()));
    result
}
