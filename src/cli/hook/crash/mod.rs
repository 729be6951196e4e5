//! The last word of a hook that crashes or hangs. Most hosts run the command when their hook dies,
//! and neither a fault in a C grammar nor a stack overflow unwinds, so a handler answers.
#![allow(unsafe_code)]

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::hosts::Reply;

/// Processor time, so that a busy machine cannot flip a verdict.
const COMPUTING_GRACE: Duration = Duration::from_secs(3);
/// For a read that never returns. By default it ends before the timeout that `install` registers.
const WAITING_GRACE: Duration = Duration::from_secs(7);

static REPLY: OnceLock<Reply> = OnceLock::new();
static ANSWERED: AtomicBool = AtomicBool::new(false);

/// From now until [`stand_down`], a fault or an expired timer ends the process with `reply`.
pub(crate) fn stand_by(reply: Reply, limit: Duration) {
    let _ = REPLY.set(reply);
    system::catch_faults();
    set_limit(limit);
}

/// Restarts the timers, which expire well after the analysis should have stopped itself at `limit`.
pub(crate) fn set_limit(limit: Duration) {
    system::set_timers(limit.saturating_add(COMPUTING_GRACE), limit.saturating_add(WAITING_GRACE));
}

/// Call this before writing the real reply, so that two are never mixed.
pub(crate) fn stand_down() {
    // Windows' timer is a thread, which is now writing its reply and will end the process.
    while ANSWERED.swap(true, Ordering::SeqCst) {
        std::thread::park();
    }
}

/// Ends the process with the reply, unless there has been one. It allocates nothing and takes no lock.
fn answer() {
    let Some(reply) = REPLY.get().filter(|_| !ANSWERED.swap(true, Ordering::SeqCst)) else { return };
    let written = system::write(system::STDOUT, &reply.stdout);
    system::write(system::STDERR, if written { &reply.stderr } else { &reply.stdout });
    system::exit(if written { reply.status } else { Reply::BLOCKED });
}

#[cfg(test)]
mod tests {
    use std::hint::black_box;
    use std::process::{Command, Stdio};

    use super::*;

    const MISHAP: &str = "DCG_TEST_MISHAP";

    fn overflow(depth: u64) -> u64 {
        if black_box(true) { black_box([overflow(depth + 1); 64])[0] } else { depth }
    }

    /// Each mishap happens in a copy of this test, which is started with its name in `MISHAP`.
    #[test]
    fn a_crash_and_a_hang_end_with_the_reply() {
        if let Ok(mishap) = std::env::var(MISHAP) {
            stand_by(Reply { stdout: "the reply".to_owned(), status: 42, ..Reply::default() }, Duration::ZERO);
            loop {
                match mishap.as_str() {
                    "overflow" => _ = black_box(overflow(0)),
                    // SAFETY: it takes nothing. A C grammar's failed assertion calls it.
                    "abort" => unsafe { libc::abort() },
                    "wait" => std::thread::park(),
                    _ => std::hint::spin_loop(),
                }
            }
        }
        let copies = ["overflow", "abort", "loop", "wait"].map(|mishap| {
            let mut copy = Command::new(std::env::current_exe().unwrap());
            (mishap, copy.arg("end_with_the_reply").env(MISHAP, mishap).stdout(Stdio::piped()).spawn().unwrap())
        });
        for (mishap, copy) in copies {
            let output = copy.wait_with_output().unwrap();
            assert!(output.status.code() == Some(42) && output.stdout.ends_with(b"the reply"), "{mishap}: {output:?}");
        }
    }
}
