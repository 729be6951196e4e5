//! Faults are exceptions, but for C's `abort`, and a thread keeps the time.

use std::os::windows::io::{AsRawHandle, RawHandle};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{io, ptr, thread};

use libc::c_int;
use windows_sys::Win32::Foundation::FILETIME;
use windows_sys::Win32::Storage::FileSystem::WriteFile;
use windows_sys::Win32::System::Diagnostics::Debug::{
    EXCEPTION_CONTINUE_SEARCH, EXCEPTION_POINTERS, SetUnhandledExceptionFilter,
};
use windows_sys::Win32::System::Threading::{GetCurrentProcess, GetProcessTimes, TerminateProcess};

pub(crate) const STDOUT: fn() -> RawHandle = || io::stdout().as_raw_handle();
pub(crate) const STDERR: fn() -> RawHandle = || io::stderr().as_raw_handle();

const TICK: Duration = Duration::from_millis(250);

static TIMERS: Mutex<Option<Timers>> = Mutex::new(None);

#[derive(Clone, Copy)]
struct Timers {
    set_at: Instant,
    waiting: Duration,
    /// Counted from the start of the process.
    computing: Duration,
}

pub(crate) fn catch_faults() {
    // The first use of standard output allocates, which the handlers must not.
    STDOUT();
    // SAFETY: both handlers have the types that are asked for. std keeps stack in reserve for one after an overflow.
    unsafe {
        SetUnhandledExceptionFilter(Some(on_exception));
        libc::signal(libc::SIGABRT, on_abort as extern "C" fn(c_int) as usize);
    }
    let _ = thread::Builder::new().spawn(keep_time);
}

pub(crate) fn set_timers(computing: Duration, waiting: Duration) {
    let timers = Timers { set_at: Instant::now(), waiting, computing: processor_time().saturating_add(computing) };
    *TIMERS.lock().unwrap_or_else(PoisonError::into_inner) = Some(timers);
}

pub(crate) fn write(file: fn() -> RawHandle, text: &str) -> bool {
    let (length, mut written) = (u32::try_from(text.len()).unwrap_or(u32::MAX), 0);
    // SAFETY: it reads no more than the text, and `written` outlives the call.
    unsafe { WriteFile(file(), text.as_ptr(), length, &mut written, ptr::null_mut()) != 0 && written == length }
}

/// Runs no clean-up, which could wait for a lock that the stuck thread holds.
pub(crate) fn exit(status: u8) {
    // SAFETY: a process's handle to itself is always valid.
    unsafe { TerminateProcess(GetCurrentProcess(), status.into()) };
}

fn keep_time() {
    let has_expired = |timers: Timers| timers.set_at.elapsed() > timers.waiting || processor_time() > timers.computing;
    loop {
        thread::sleep(TICK);
        if TIMERS.lock().unwrap_or_else(PoisonError::into_inner).is_some_and(has_expired) {
            return super::answer();
        }
    }
}

fn processor_time() -> Duration {
    let [mut created, mut exited, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the handle is valid, and each pointer is to a live value.
    unsafe { GetProcessTimes(GetCurrentProcess(), &mut created, &mut exited, &mut kernel, &mut user) };
    let tenths_of_microseconds = u64::from(user.dwHighDateTime) << 32 | u64::from(user.dwLowDateTime);
    Duration::from_micros(tenths_of_microseconds / 10)
}

extern "system" fn on_exception(_exception: *const EXCEPTION_POINTERS) -> i32 {
    super::answer();
    EXCEPTION_CONTINUE_SEARCH
}

extern "C" fn on_abort(_signal: c_int) {
    super::answer();
}
