//! What Ctrl-C, a hang-up and the other signals that end a process do.
//!
//! They end a command with the usual status, once it has put things in order: the tables' file is
//! whole, programs have saved and gone, and no partial file is left. A command that has work to
//! save can ask to be told instead, with [`StopFlag`].

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod platform;

use std::{
    sync::{
        Mutex, MutexGuard, Once, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use zugzwang_agent::end_programs;
use zugzwang_files::output::discard_partial_files;

use crate::output;

/// `timeout` signals a process and then its group. Two signals so close together are one request.
const SAME_REQUEST: Duration = Duration::from_millis(100);

static STOP: AtomicBool = AtomicBool::new(false);
static RESPONSE: Mutex<Response> = Mutex::new(Response::End);
/// What the command has asked to be done before a signal ends it.
static LAST_WISH: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);
static IS_ENDING: AtomicBool = AtomicBool::new(false);

/// What the next signal leads to.
#[derive(Clone, Copy)]
enum Response {
    /// Put things in order, and end.
    End,
    /// Set the flag, so that the command stops and saves.
    Stop,
    /// One of those is under way. A second request ends the process without waiting for it.
    Hurry { since: Instant },
}

/// While this lives, the first signal sets a flag, and only a second one ends the process.
pub(crate) struct StopFlag(());

impl StopFlag {
    pub(crate) fn new() -> Self {
        STOP.store(false, Ordering::Relaxed);
        *lock(&RESPONSE) = Response::Stop;
        Self(())
    }

    pub(crate) fn get(&self) -> &AtomicBool {
        &STOP
    }
}

impl Drop for StopFlag {
    fn drop(&mut self) {
        let mut response = lock(&RESPONSE);
        // A repeat of the signal that stopped the command is still no reason to cut it short.
        if matches!(*response, Response::Stop) {
            *response = Response::End;
        }
    }
}

/// Takes over the signals, for the rest of the process's life.
pub(crate) fn listen() {
    static LISTENING: Once = Once::new();
    *lock(&RESPONSE) = Response::End;
    LISTENING.call_once(|| {
        if let Err(error) = platform::listen() {
            output::note(format_args!(
                "warning: cannot handle signals ({error}), so Ctrl-C will not save or tidy up"
            ));
        }
    });
}

/// Has `wish` done before any signal ends the process, however much of a hurry there is.
pub(crate) fn before_ending(wish: impl FnOnce() + Send + 'static) {
    *lock(&LAST_WISH) = Some(Box::new(wish));
}

/// Never returns if a signal is ending the process. The command may have failed because its programs
/// were ended, and that is not for it to report.
pub(crate) fn yield_to_any_ending() {
    while IS_ENDING.load(Ordering::SeqCst) {
        thread::park();
    }
}

/// Acts on a signal. `die` ends the process as the signal would have.
fn respond(is_hang_up: bool, die: impl FnOnce() + Send + 'static) {
    let mut response = lock(&RESPONSE);
    let since = Instant::now();
    let waits_for_programs = match *response {
        Response::End => true,
        Response::Stop => {
            *response = Response::Hurry { since };
            STOP.store(true, Ordering::Relaxed);
            return output::note("Stopping; the run will be saved. Ctrl-C again ends it at once.");
        }
        // A terminal that closes may hang up twice, and nobody is there to mean it.
        Response::Hurry { since } if is_hang_up || since.elapsed() < SAME_REQUEST => return,
        Response::Hurry { .. } => false,
    };
    *response = Response::Hurry { since };
    IS_ENDING.store(true, Ordering::SeqCst);
    // On a thread of its own, so that a second signal is heard.
    thread::spawn(move || {
        // The lock is held meanwhile, so that a second signal waits for the wish too.
        if let Some(wish) = lock(&LAST_WISH).take() {
            wish();
        }
        if waits_for_programs {
            end_programs();
        }
        discard_partial_files();
        die();
    });
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
