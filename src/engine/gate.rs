//! The evaluation of a call that is about to run, with the grants and records that go with it.

use super::{Evaluation, evaluate};
use crate::config::Settings;
use crate::model::Request;

/// What the host says about its call.
#[derive(Clone, Debug, Default)]
pub struct Caller {
    pub session_id: Option<String>,
    /// Equal when a host fires the hook twice for one call.
    pub call_id: Option<String>,
    /// Whether the host lets a person answer an `ask`, so that the command may still run.
    pub can_ask: bool,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub evaluation: Evaluation,
    pub allow_once: Option<AllowOnce>,
    /// Messages for the user that the model must not read.
    pub notices: Vec<String>,
}

/// How a person can let this one command through.
#[derive(Clone, Debug)]
pub struct AllowOnce {
    pub code: String,
    pub full_hash: String,
}

pub fn admit(request: &Request, settings: &Settings, _caller: &Caller) -> Outcome {
    Outcome { evaluation: evaluate(request, settings), allow_once: None, notices: Vec::new() }
}
