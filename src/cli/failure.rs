//! How a subcommand ends: its exit status, and its error if it has one.

use std::fmt::Display;
use std::io::{self, ErrorKind};

/// Every way to end, but for a closed pipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Done,
    /// A command is blocked, a scan has findings, or a check has failed.
    No,
    /// A warning, with `--fail-on warn`.
    Warned,
    /// A config, allowlist or pack that was checked has a mistake.
    Invalid,
    /// dcg will not do what was asked, or knows no such thing.
    Refused,
    BadConfig,
    /// A wrong option, or input that is missing or cannot be read.
    Unusable,
    Io,
}

impl Status {
    pub(super) fn number(self, robot: bool) -> u8 {
        let (plain, for_robots) = match self {
            Self::Done => (0, 0),
            Self::No => (1, 1),
            Self::Warned => (1, 2),
            Self::Invalid => (1, 3),
            Self::Refused => (1, 4),
            Self::BadConfig => (2, 3),
            Self::Unusable => (2, 4),
            Self::Io => (2, 5),
        };
        if robot { for_robots } else { plain }
    }
}

/// Why a subcommand could not do its job.
#[derive(Debug)]
pub(crate) struct Failure {
    pub code: ErrorCode,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ErrorCode {
    ConfigMissing,
    ConfigInvalid,
    AllowlistUnloadable,
    BadJson,
    Io,
    /// A request that dcg refuses. Where status 1 is a verdict, use `Unusable`.
    BadInput,
    Unusable,
    PackUnloadable,
    ClosedPipe,
}

impl ErrorCode {
    /// The DCG-XXXX number, its category, and the status.
    pub(super) fn row(self) -> (u16, &'static str, Status) {
        match self {
            Self::ConfigMissing => (2001, "configuration", Status::BadConfig),
            Self::ConfigInvalid => (2002, "configuration", Status::BadConfig),
            Self::AllowlistUnloadable => (2004, "configuration", Status::BadConfig),
            Self::BadJson => (3001, "runtime", Status::Unusable),
            Self::Io | Self::ClosedPipe => (3002, "runtime", Status::Io),
            Self::BadInput => (3003, "runtime", Status::Refused),
            Self::Unusable => (3003, "runtime", Status::Unusable),
            Self::PackUnloadable => (4001, "external", Status::BadConfig),
        }
    }
}

impl Failure {
    pub(crate) fn new(code: ErrorCode, message: impl Display) -> Self {
        Self { code, message: message.to_string() }
    }

    pub(crate) fn io(doing: impl Display, error: &io::Error) -> Self {
        let code = match error.kind() {
            ErrorKind::BrokenPipe => ErrorCode::ClosedPipe,
            ErrorKind::NotFound => ErrorCode::Unusable,
            _ => ErrorCode::Io,
        };
        Self::new(code, format_args!("{doing}: {error}"))
    }
}
