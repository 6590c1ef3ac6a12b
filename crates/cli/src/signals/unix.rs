use std::{ffi::c_int, io, mem::MaybeUninit, process, ptr, thread};

use nix::libc::{self, SIG_DFL, sighandler_t};
use signal_hook::{consts::signal::*, iterator::Signals, low_level::emulate_default_handler};

use super::response::respond;

/// Every signal that ends a process and can be caught, but for those of a crash.
fn fatal_signals() -> Vec<c_int> {
    let everywhere = [
        SIGHUP, SIGINT, SIGQUIT, SIGTRAP, SIGABRT, SIGUSR1, SIGUSR2, SIGALRM, SIGTERM, SIGXCPU,
        SIGXFSZ, SIGVTALRM, SIGPROF, SIGSYS,
    ];
    let signals = everywhere.into_iter();
    #[cfg(target_os = "linux")]
    let signals = signals
        .chain([SIGIO, libc::SIGPWR, libc::SIGSTKFLT])
        .chain(libc::SIGRTMIN()..=libc::SIGRTMAX());
    signals.collect()
}

/// Takes over the signals, for the rest of the process's life.
pub(crate) fn listen() -> io::Result<()> {
    let mut watched = fatal_signals();
    // Whoever started us may have had one ignored, as `nohup` does with a hang-up, or may handle it.
    watched.retain(|&signal| handler_of(signal) == Some(SIG_DFL));
    let mut signals = Signals::new(watched)?;
    let watch = move || {
        for signal in signals.forever() {
            respond(signal == SIGHUP, move || {
                // It returns only for a signal that it does not know.
                let _ = emulate_default_handler(signal);
                process::exit(128 + signal);
            });
        }
    };
    thread::Builder::new().name("signals".into()).spawn(watch)?;
    Ok(())
}

#[allow(unsafe_code)]
fn handler_of(signal: c_int) -> Option<sighandler_t> {
    let mut action = MaybeUninit::<libc::sigaction>::zeroed();
    // SAFETY: with no new action, the call only writes the present one into `action`.
    if unsafe { libc::sigaction(signal, ptr::null(), action.as_mut_ptr()) } != 0 {
        return None;
    }
    // SAFETY: it is a C struct, for which zeros are valid, and the call has filled it in.
    Some(unsafe { action.assume_init() }.sa_sigaction)
}
