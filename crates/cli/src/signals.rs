//! What Ctrl-C, a request to terminate and a hang-up do.
//!
//! They end a command at once, with the usual status, and leave no partial file. A command that has
//! work to save can ask to be told instead, with [`StopFlag`].

use std::{
    sync::{
        Mutex, MutexGuard, Once, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use zugzwang_files::output::discard_partial_files;

use crate::output;

/// `timeout` signals a process and then its group. Two signals so close together are one request.
const SAME_REQUEST: Duration = Duration::from_millis(100);

static STOP: AtomicBool = AtomicBool::new(false);
static RESPONSE: Mutex<Response> = Mutex::new(Response::End);

/// What the next signal leads to.
#[derive(Clone, Copy)]
enum Response {
    End,
    /// Set the flag, so that the command stops and saves.
    Stop,
    /// The flag is set. A second request ends the process.
    Stopping {
        since: Instant,
    },
}

/// While this lives, the first signal sets a flag, and only a second one ends the process.
pub(crate) struct StopFlag(());

impl StopFlag {
    pub(crate) fn new() -> Self {
        STOP.store(false, Ordering::Relaxed);
        *response() = Response::Stop;
        Self(())
    }

    pub(crate) fn get(&self) -> &AtomicBool {
        &STOP
    }
}

impl Drop for StopFlag {
    fn drop(&mut self) {
        let mut response = response();
        // A repeat of the signal that stopped the command is still no reason to cut it short.
        if matches!(*response, Response::Stop) {
            *response = Response::End;
        }
    }
}

/// Takes over the signals, for the rest of the process's life.
pub(crate) fn listen() {
    static LISTENING: Once = Once::new();
    *response() = Response::End;
    LISTENING.call_once(|| {
        if let Err(error) = platform::listen() {
            output::note(format_args!(
                "warning: cannot handle signals ({error}), so Ctrl-C will not save or tidy up"
            ));
        }
    });
}

fn response() -> MutexGuard<'static, Response> {
    RESPONSE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Acts on a signal, and says whether it is to end the process.
fn should_end(is_hang_up: bool) -> bool {
    let current = *response();
    match current {
        Response::End => true,
        Response::Stop => {
            let since = Instant::now();
            *response() = Response::Stopping { since };
            STOP.store(true, Ordering::Relaxed);
            output::note("Stopping; the run will be saved. Ctrl-C again ends it at once.");
            false
        }
        // A terminal that closes may hang up twice, and nobody is there to mean it.
        Response::Stopping { since } => !is_hang_up && since.elapsed() > SAME_REQUEST,
    }
}

#[cfg(unix)]
mod platform {
    use std::{ffi::c_int, io, mem::MaybeUninit, ptr, thread};

    use nix::libc::{self, SIG_DFL, SIG_IGN, SIGHUP, SIGINT, SIGTERM, sighandler_t};
    use signal_hook::{iterator::Signals, low_level::emulate_default_handler};

    use super::{discard_partial_files, should_end};

    pub(super) fn listen() -> io::Result<()> {
        let mut watched = Vec::new();
        let mut fatal = Vec::new();
        for signal in [SIGINT, SIGTERM, SIGHUP] {
            let handler = handler_of(signal)?;
            // Whoever started us may have had it ignored, as `nohup` does with a hang-up.
            if handler != SIG_IGN {
                watched.push(signal);
            }
            // A program that calls us as a library and handles it decides for itself when to end.
            if handler == SIG_DFL {
                fatal.push(signal);
            }
        }
        let mut signals = Signals::new(watched)?;
        let watch = move || {
            for signal in signals.forever() {
                if should_end(signal == SIGHUP) && fatal.contains(&signal) {
                    discard_partial_files();
                    // It fails only for a signal that it does not know.
                    let _ = emulate_default_handler(signal);
                }
            }
        };
        thread::Builder::new().name("signals".into()).spawn(watch)?;
        Ok(())
    }

    #[allow(unsafe_code)]
    fn handler_of(signal: c_int) -> io::Result<sighandler_t> {
        let mut action = MaybeUninit::<libc::sigaction>::zeroed();
        // SAFETY: with no new action, the call only writes the present one into `action`.
        if unsafe { libc::sigaction(signal, ptr::null(), action.as_mut_ptr()) } != 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: it is a C struct, for which zeros are valid, and the call has filled it in.
        Ok(unsafe { action.assume_init() }.sa_sigaction)
    }
}

#[cfg(not(unix))]
mod platform {
    use super::{discard_partial_files, should_end};

    /// The status with which Windows ends a process on Ctrl-C.
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;

    pub(super) fn listen() -> Result<(), ctrlc::Error> {
        ctrlc::set_handler(|| {
            if should_end(false) {
                discard_partial_files();
                std::process::exit(STATUS_CONTROL_C_EXIT as i32);
            }
        })
    }
}
