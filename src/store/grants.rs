//! Allow-once: a code for each denial, and the grants that a person makes from them.
//!
//! A command is matched by its hash. Its text is kept only to show, and only redacted.

use std::collections::HashSet;
use std::path::PathBuf;

use hmac::{Hmac, KeyInit, Mac};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use sha2::Sha256;

use super::journal::Journal;
use super::{DAY_SECONDS, Error, Result};
use crate::config::Settings;

const HASH_PREFIX: &str = "sha256:";
const CODE_LENGTH: usize = 6;
/// How long a spent single-use grant still answers for the call that spent it.
const SECOND_FIRING_SECONDS: i64 = 60;
/// At this size the file of denials is cut to half of it, the oldest going first.
const MOST_PENDING_BYTES: usize = 2 << 20;

/// A denial that a person may turn into a grant.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Denial {
    /// Of the exact command and its folder.
    pub full_hash: String,
    pub command: String,
    pub cwd: String,
    /// The ids of the rules that blocked it. A grant lifts these and no others.
    pub rules: Vec<String>,
    pub reason: String,
    /// Whether the user's own `overrides.block` matched.
    pub needs_force: bool,
    /// Unix seconds.
    pub created_at: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grant {
    pub denial: Denial,
    /// Unix seconds.
    pub expires_at: i64,
    pub single_use: bool,
    /// The call that has spent a single-use grant.
    spent_by: Option<String>,
}

pub struct Grants {
    pending: Journal,
    granted: Journal,
    now: Timestamp,
}

/// What identifies one exact command in one folder.
pub(crate) fn full_hash(command: &str, cwd: &str, secret: Option<&str>) -> String {
    let mut hash = Hmac::<Sha256>::new_from_slice(secret.unwrap_or_default().as_bytes()).expect("any key length works");
    for part in [cwd, "\0", command] {
        hash.update(part.as_bytes());
    }
    format!("{HASH_PREFIX}{}", hex::encode(hash.finalize().into_bytes()))
}

impl Denial {
    pub(crate) fn code(&self) -> &str {
        self.digits().get(..CODE_LENGTH).unwrap_or_default()
    }

    pub(crate) fn expires_at(&self) -> i64 {
        self.created_at.saturating_add(DAY_SECONDS)
    }

    /// Whether a person who typed this meant this denial: its code, or more of its hash.
    pub(crate) fn answers_to(&self, typed: &str) -> bool {
        let typed = typed.trim().to_lowercase();
        let digits = typed.trim_start_matches(HASH_PREFIX);
        digits.len() >= CODE_LENGTH && self.digits().starts_with(digits)
    }

    fn digits(&self) -> &str {
        self.full_hash.trim_start_matches(HASH_PREFIX)
    }
}

impl Grant {
    pub(crate) fn new(denial: Denial, single_use: bool, now: Timestamp) -> Self {
        Self { denial, expires_at: now.as_second() + DAY_SECONDS, single_use, spent_by: None }
    }

    fn lifts(&self, denial: &Denial, call: Option<&str>, now: Timestamp) -> bool {
        self.denial.full_hash == denial.full_hash
            && now.as_second() < self.expires_at
            && self.spent_by.as_deref().is_none_or(|spender| Some(spender) == call)
            && denial.rules.iter().all(|rule| self.denial.rules.contains(rule))
            && (self.denial.needs_force || !denial.needs_force)
    }
}

impl Grants {
    pub fn new(settings: &Settings, now: Timestamp) -> Result<Self> {
        let journal = |chosen: &Option<PathBuf>, name: &str| {
            let path = chosen.clone().or_else(|| Some(settings.folders.config.as_ref()?.join(name)));
            path.map(Journal::new).ok_or_else(Error::no_home)
        };
        Ok(Self {
            pending: journal(&settings.grants.pending_path, "pending_exceptions.jsonl")?,
            granted: journal(&settings.grants.granted_path, "allow_once.jsonl")?,
            now,
        })
    }

    /// Makes the denial's code redeemable.
    pub(crate) fn offer(&self, denial: &Denial) -> Result<()> {
        if self.pending.append(denial)?.needs_upkeep(MOST_PENDING_BYTES as u64, self.now) {
            // The code works whether or not the upkeep does.
            let _ = self.pending.update(|denials| {
                let mut bytes = 0;
                *denials = self.current(std::mem::take(denials));
                denials.retain(|denial| {
                    bytes += serde_json::to_vec(denial).map_or(0, |line| line.len());
                    bytes < MOST_PENDING_BYTES / 2
                });
                denials.reverse();
            });
        }
        Ok(())
    }

    /// The denials whose codes still work, newest first.
    pub fn pending(&self) -> Result<Vec<Denial>> {
        Ok(self.current(self.pending.read()?))
    }

    /// The grants that can still be used.
    pub fn active(&self) -> Result<Vec<Grant>> {
        let mut grants = self.granted.read()?;
        grants.retain(|grant| self.is_active(grant));
        Ok(grants)
    }

    /// Records a grant in place of any other for the same command, and retires its code.
    pub(crate) fn grant(&self, grant: &Grant) -> Result<()> {
        let hash = &grant.denial.full_hash;
        self.pending.update(|denials: &mut Vec<Denial>| denials.retain(|denial| denial.full_hash != *hash))?;
        self.granted.update(|grants: &mut Vec<Grant>| {
            grants.retain(|other| other.denial.full_hash != *hash && self.now.as_second() < other.expires_at);
            grants.push(grant.clone());
        })
    }

    /// The grant that would lift the denial for this call. Nothing is spent.
    pub(crate) fn find(&self, denial: &Denial, call: Option<&str>) -> Result<Option<Grant>> {
        Ok(self.granted.read::<Grant>()?.into_iter().find(|grant| grant.lifts(denial, call, self.now)))
    }

    /// Whether a grant lifts the denial. A single-use one does so only once its use is on disk.
    pub(crate) fn spend(&self, denial: &Denial, call: Option<&str>) -> Result<bool> {
        let Some(found) = self.find(denial, call)? else { return Ok(false) };
        if !found.single_use || found.spent_by.is_some() {
            return Ok(true);
        }
        self.granted.update(|grants: &mut Vec<Grant>| {
            let Some(at) = grants.iter().position(|grant| grant.lifts(denial, call, self.now)) else { return false };
            match call {
                _ if !grants[at].single_use || grants[at].spent_by.is_some() => {}
                Some(call) => {
                    grants[at].spent_by = Some(call.to_owned());
                    grants[at].expires_at = self.now.as_second() + SECOND_FIRING_SECONDS;
                }
                None => drop(grants.remove(at)),
            }
            true
        })
    }

    /// Removes the chosen codes and the expired ones, and says how many of them still worked.
    pub(crate) fn remove_pending(&self, chosen: impl Fn(&Denial) -> bool) -> Result<usize> {
        self.pending.update(|denials| {
            *denials = self.current(std::mem::take(denials));
            denials.reverse();
            denials.extract_if(.., |denial| chosen(denial)).count()
        })
    }

    /// Removes the chosen grants and the expired ones, and says how many of them were active.
    pub(crate) fn remove_grants(&self, chosen: impl Fn(&Denial) -> bool) -> Result<usize> {
        self.granted.update(|grants: &mut Vec<Grant>| {
            let goes = |grant: &mut Grant| chosen(&grant.denial) || grant.expires_at <= self.now.as_second();
            grants.extract_if(.., goes).filter(|grant| self.is_active(grant)).count()
        })
    }

    fn is_active(&self, grant: &Grant) -> bool {
        grant.spent_by.is_none() && self.now.as_second() < grant.expires_at
    }

    /// The latest denial of each command, if it has not expired, newest first.
    fn current(&self, mut denials: Vec<Denial>) -> Vec<Denial> {
        let mut seen = HashSet::new();
        denials.reverse();
        denials.retain(|denial| self.now.as_second() < denial.expires_at() && seen.insert(denial.full_hash.clone()));
        denials
    }
}
