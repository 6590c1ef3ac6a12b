//! Long work, on threads of its own.
//!
//! Python notices Ctrl-C only on its main thread, so the calling thread stays free to look for it.
//! And each call builds its own thread pool: rayon's global one would outlive the call, and a
//! forked child would inherit it without its threads, and wait for them for ever.

use std::{
    fmt::Display,
    panic,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError, Sender},
    },
    thread,
    time::Duration,
};

use pyo3::{exceptions::PyKeyboardInterrupt, prelude::*};
use zugzwang_files::Error;

use crate::errors::Result;

/// The time between two looks for Ctrl-C.
const POLL_EVERY: Duration = Duration::from_millis(50);

/// What Ctrl-C does to work that is under way.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OnInterrupt {
    /// The work is told to stop, and is given time to save. A second Ctrl-C abandons it.
    Wait,
    /// The call returns at once, and the work is left to end by itself. It must write nothing.
    Abandon,
}

/// Something that the work wants done on the calling thread.
struct Callback {
    function: Box<dyn Fn(Python<'_>) -> PyResult<()> + Send>,
    /// The work waits until this is dropped.
    _done: Sender<()>,
}

/// The work's link to the thread that asked for it.
pub(crate) struct Caller {
    /// Set once the work should stop.
    pub stop: Arc<AtomicBool>,
    callbacks: Sender<Callback>,
}

impl Caller {
    /// Fails once the work should stop.
    pub(crate) fn check(&self) -> Result<(), Error> {
        if self.stop.load(Ordering::Relaxed) {
            return Err(Error::Stopped);
        }
        Ok(())
    }

    /// Runs `function` on the calling thread, and waits for it. An exception from it stops the
    /// work, as Ctrl-C does.
    pub(crate) fn call(&self, function: impl Fn(Python<'_>) -> PyResult<()> + Send + 'static) {
        let (done, wait) = mpsc::channel();
        let callback = Callback {
            function: Box::new(function),
            _done: done,
        };
        // Either fails only once the callback is dropped, which is all that is waited for.
        let _ = self.callbacks.send(callback);
        let _ = wait.recv();
    }
}

/// Does `work` without the GIL. If Ctrl-C or a callback raised meanwhile, that is raised here.
pub(crate) fn run<T: Send + 'static>(
    py: Python<'_>,
    on_interrupt: OnInterrupt,
    work: impl FnOnce(&Caller) -> Result<T> + Send + 'static,
) -> Result<T> {
    let stop = Arc::new(AtomicBool::new(false));
    let (callbacks, mut inbox) = mpsc::channel();
    let caller = Caller {
        stop: stop.clone(),
        callbacks,
    };
    let no_threads = |error: &dyn Display| Error::Other(format!("cannot start threads: {error}"));
    let pool = rayon::ThreadPoolBuilder::new().build();
    let pool = pool.map_err(|error| no_threads(&error))?;
    let thread = thread::Builder::new().spawn(move || pool.install(move || work(&caller)));
    let thread = thread.map_err(|error| no_threads(&error))?;

    let mut interruption = None;
    loop {
        let inbox = &mut inbox;
        let callback = match py.detach(move || inbox.recv_timeout(POLL_EVERY)) {
            Ok(callback) => Some(callback),
            Err(RecvTimeoutError::Timeout) => None,
            // The work has ended, and dropped its `Caller`.
            Err(RecvTimeoutError::Disconnected) => break,
        };
        let mut outcome = py.check_signals();
        // The work waits to the end of this pass, when `stop` says whether it should go on.
        if let Some(callback) = &callback
            && outcome.is_ok()
            && interruption.is_none()
        {
            outcome = (callback.function)(py);
        }
        if let Err(error) = outcome {
            stop.store(true, Ordering::Relaxed);
            if on_interrupt == OnInterrupt::Abandon || interruption.is_some() {
                return Err(error.into());
            }
            interruption = Some(error);
        }
    }

    let result = match py.detach(|| thread.join()) {
        Ok(result) => result,
        Err(payload) => panic::resume_unwind(payload),
    };
    match (result, interruption) {
        // Such as a full disk while saving: that matters more than the reason for stopping.
        (Err(failure), _) if !failure.0.is_instance_of::<PyKeyboardInterrupt>(py) => Err(failure),
        (_, Some(interruption)) => Err(interruption.into()),
        (result, None) => result,
    }
}
