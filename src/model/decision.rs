use serde::Serialize;

use super::{Finding, Mode, Unfinished};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Allow,
    Warn,
    Ask,
    /// Analysis could not finish. It never passes silently: the host asks, or denies.
    Indeterminate,
    Deny,
}

/// The answer for one request.
#[derive(Clone, Debug)]
pub struct Decision {
    pub verdict: Verdict,
    /// Every finding with what policy made of it: the strictest first, the excepted ones last.
    pub rulings: Vec<Ruling>,
    pub unfinished: Option<Unfinished>,
}

#[derive(Clone, Debug)]
pub struct Ruling {
    pub finding: Finding,
    pub mode: Mode,
    pub exception: Option<Exception>,
}

/// A person's leave for a finding to pass.
#[derive(Clone, Debug, Serialize)]
pub struct Exception {
    /// Where it was granted: `project`, `user`, `system`, `allow-once` and so on.
    pub layer: String,
    pub reason: String,
}

impl Verdict {
    pub fn blocks(self) -> bool {
        self >= Self::Ask
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Warn => "warn",
            Self::Ask => "ask",
            Self::Indeterminate => "indeterminate",
            Self::Deny => "deny",
        }
    }
}

impl Ruling {
    /// The layer of the exception that a match gets when it would lose nothing.
    pub(crate) const HARMLESS_LAYER: &str = "nothing-lost";

    pub(crate) fn is_harmless(&self) -> bool {
        self.exception.as_ref().is_some_and(|exception| exception.layer == Self::HARMLESS_LAYER)
    }

    /// A snapshot mode denies until the snapshot is on disk, which then is the ruling's exception.
    pub(crate) fn verdict(&self) -> Verdict {
        match self.mode {
            _ if self.exception.is_some() => Verdict::Allow,
            Mode::Log => Verdict::Allow,
            Mode::Warn => Verdict::Warn,
            Mode::Ask => Verdict::Ask,
            Mode::Snapshot | Mode::Deny => Verdict::Deny,
        }
    }
}

impl Decision {
    /// The strictest ruling decides; among equals, the most severe and then the earliest.
    pub(crate) fn new(mut rulings: Vec<Ruling>, unfinished: Option<Unfinished>) -> Self {
        rulings.sort_by_key(|ruling| {
            std::cmp::Reverse((ruling.exception.is_none(), ruling.verdict(), ruling.mode, ruling.finding.severity))
        });
        let ruled = rulings.first().map_or(Verdict::Allow, Ruling::verdict);
        let verdict = if unfinished.is_some() { ruled.max(Verdict::Indeterminate) } else { ruled };
        Self { verdict, rulings, unfinished }
    }

    /// The finding behind the verdict. For a pass, that is a logged one.
    pub fn deciding(&self) -> Option<&Finding> {
        let ruling = self.rulings.first()?;
        (ruling.exception.is_none() && ruling.verdict() == self.verdict).then_some(&ruling.finding)
    }
}
