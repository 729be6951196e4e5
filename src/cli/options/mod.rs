//! The options that mean the same in every subcommand. Each is declared here, and flattened into those that take it.

mod consent;
mod format;
mod input_file;
mod limit;
pub(crate) mod when;

pub(crate) use consent::{Consent, DryRun, ask, can_ask, confirm};
pub(crate) use format::OutputFormat;
pub(crate) use input_file::InputFile;
pub(crate) use limit::Limit;
pub(crate) use when::TimeRange;
