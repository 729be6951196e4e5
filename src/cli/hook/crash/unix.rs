//! Faults and timers are signals.

use std::time::Duration;
use std::{mem, ptr};

use libc::{SIGABRT, SIGALRM, SIGBUS, SIGILL, SIGSEGV, SIGTRAP, SIGVTALRM, c_int};
pub(crate) use libc::{STDERR_FILENO as STDERR, STDOUT_FILENO as STDOUT};

const STACK_BYTES: usize = 128 * 1024;

/// The handler's own stack, since the usual one may be what overflowed.
static mut STACK: [u8; STACK_BYTES] = [0; STACK_BYTES];

pub(crate) fn catch_faults() {
    let stack = libc::stack_t { ss_sp: (&raw mut STACK).cast(), ss_flags: 0, ss_size: STACK_BYTES };
    // SAFETY: only the kernel uses `STACK`, all zeroes is a valid `sigaction`, and the handler
    // makes no call that is unsafe in one.
    unsafe {
        libc::sigaltstack(&stack, ptr::null_mut());
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = on_signal as extern "C" fn(c_int) as usize;
        // After `stand_down` the handler returns, and a fault then repeats with its default action.
        action.sa_flags = libc::SA_ONSTACK | libc::SA_RESETHAND | libc::SA_RESTART;
        for signal in [SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT, SIGALRM, SIGVTALRM] {
            libc::sigaction(signal, &action, ptr::null_mut());
        }
    }
}

pub(crate) fn set_timers(computing: Duration, waiting: Duration) {
    for (clock, limit) in [(libc::ITIMER_VIRTUAL, computing), (libc::ITIMER_REAL, waiting)] {
        let seconds = i32::try_from(limit.as_secs()).unwrap_or(i32::MAX);
        let after = |seconds: i32| libc::timeval { tv_sec: seconds.into(), tv_usec: 0 };
        let timer = libc::itimerval { it_interval: after(0), it_value: after(seconds) };
        // SAFETY: the pointer is to a live value, and the old timer is not asked for.
        unsafe { libc::setitimer(clock, &timer, ptr::null_mut()) };
    }
}

pub(crate) fn write(file: c_int, text: &str) -> bool {
    // SAFETY: it is async-signal-safe, and reads no more than the text.
    unsafe { libc::write(file, text.as_ptr().cast(), text.len()) == text.len() as isize }
}

pub(crate) fn exit(status: u8) {
    // SAFETY: it is async-signal-safe.
    unsafe { libc::_exit(status.into()) }
}

extern "C" fn on_signal(_signal: c_int) {
    super::answer();
}
