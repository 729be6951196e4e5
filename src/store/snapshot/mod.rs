//! Snapshots: what a command would destroy, saved before it runs.
//!
//! [`plan`] works out what a finding would lose and lists it in a [`Draft`]. The [`Vault`] reads
//! those contents and keeps them, and [`restore`] puts them back.

mod draft;
mod git;
mod manifest;
pub mod plan;
pub mod restore;
mod vault;

use std::time::{Duration, Instant};

pub use draft::Draft;
pub use manifest::{Content, Manifest, Node};
pub use vault::{Label, Summary, Vault};

use super::{Error, Result, show_size};
use crate::config::Snapshots;

/// The layer of the exception that a snapshot gives a finding.
pub const LAYER: &str = "snapshot";

/// What one snapshot may cost.
#[derive(Clone, Copy)]
pub struct Budget {
    start: Instant,
    time: Duration,
    bytes: u64,
    store_bytes: u64,
}

impl Budget {
    pub fn new(limits: &Snapshots) -> Self {
        Self { start: Instant::now(), time: limits.time, bytes: limits.max_bytes, store_bytes: limits.max_store_bytes }
    }

    /// For an undo, which a full store must never prevent.
    fn unlimited() -> Self {
        Self { start: Instant::now(), time: Duration::MAX, bytes: u64::MAX, store_bytes: u64::MAX }
    }

    fn time_left(&self) -> Duration {
        self.time.saturating_sub(self.start.elapsed())
    }

    fn check_time(&self) -> Result<()> {
        if self.time_left().is_zero() {
            return Err(Error::new(format_args!("saving it takes more than {} ms", self.time.as_millis())));
        }
        Ok(())
    }

    fn check(&self, bytes: u64) -> Result<()> {
        if bytes > self.bytes {
            return Err(Error::new(format_args!("it is larger than a snapshot may be, {}", show_size(self.bytes))));
        }
        self.check_time()
    }
}
