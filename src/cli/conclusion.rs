//! How a subcommand ends: what it says of a failure, and its exit status.

use super::{ErrorCode, Failure, Globals, Status, print_json, tell};
use crate::model::text::printable;
use serde_json::json;
use std::process::ExitCode;

/// What a shell reports for a program that SIGPIPE has ended.
const CLOSED_PIPE: u8 = 141;

impl Status {
    pub(crate) fn exit(self, globals: &Globals) -> ExitCode {
        self.number(globals.robot).into()
    }
}

impl Failure {
    /// Tells the user, and gives a subcommand's exit status.
    pub(super) fn conclude(&self, robot: bool) -> ExitCode {
        let (number, category, status) = self.code.row();
        if self.code == ErrorCode::ClosedPipe {
            return CLOSED_PIPE.into();
        }
        if robot {
            let error = json!({"code": format!("DCG-{number}"), "category": category, "message": self.message});
            if print_json(&json!({"error": error})).is_err_and(|unwritten| unwritten.code == ErrorCode::ClosedPipe) {
                return CLOSED_PIPE.into();
            }
        } else {
            tell(format_args!("error[DCG-{number}]: {}", printable(&self.message)));
        }
        status.number(robot).into()
    }

    /// Tells the user, and gives the hook's exit status for an error. A host takes 2 for a block.
    pub(crate) fn report(&self) -> ExitCode {
        self.conclude(false);
        ExitCode::FAILURE
    }
}
