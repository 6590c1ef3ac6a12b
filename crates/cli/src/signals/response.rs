//! What a signal leads to, on any system.

use std::{
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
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

static RESPONSE: Mutex<Response> = Mutex::new(Response::End);
/// What the command has asked to be done before a signal ends it.
static LAST_WISH: Mutex<Option<Box<dyn FnOnce() + Send>>> = Mutex::new(None);
static IS_ENDING: AtomicBool = AtomicBool::new(false);

/// What the next signal leads to.
enum Response {
    /// Put things in order, and end.
    End,
    /// Set the flag, so that the command stops and saves.
    Stop(Arc<AtomicBool>),
    /// One of those is under way. A second request ends the process without waiting for it.
    Hurry { since: Instant },
}

/// While this lives, the first signal sets a flag, and only a second one ends the process.
pub(crate) struct StopFlag(Arc<AtomicBool>);

impl StopFlag {
    pub(crate) fn new() -> Self {
        let flag = Arc::<AtomicBool>::default();
        *lock(&RESPONSE) = Response::Stop(flag.clone());
        Self(flag)
    }

    pub(crate) fn get(&self) -> &Arc<AtomicBool> {
        &self.0
    }
}

impl Drop for StopFlag {
    fn drop(&mut self) {
        let mut response = lock(&RESPONSE);
        // A repeat of the signal that stopped the command is still no reason to cut it short.
        if matches!(*response, Response::Stop(_)) {
            *response = Response::End;
        }
    }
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
pub(super) fn respond(is_hang_up: bool, die: impl FnOnce() + Send + 'static) {
    let mut response = lock(&RESPONSE);
    let since = Instant::now();
    let waits_for_programs = match &*response {
        Response::End => true,
        Response::Stop(flag) => {
            flag.store(true, Ordering::Relaxed);
            *response = Response::Hurry { since };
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
