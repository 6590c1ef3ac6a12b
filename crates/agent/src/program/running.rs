//! The life of a program's process: starting it, and ending it gently or at once.

use std::{
    io::{self, Write},
    process::{self, Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    sync::{
        Arc, Mutex, MutexGuard, PoisonError, Weak,
        atomic::{AtomicIsize, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use super::fence::Fence;

/// How long a program that owes a reply has to end, or to catch up, once it is no longer wanted.
pub(super) const GRACE: Duration = Duration::from_secs(1);

static ALL: Mutex<Vec<Weak<Running>>> = Mutex::new(Vec::new());

/// Closes the input of every program that a player has started, and gives each its `timeout` to end.
///
/// It is for a process that is about to end without dropping its players. Otherwise their programs
/// are killed with it, and cannot save.
pub fn end_programs() {
    let all: Vec<Arc<Running>> = lock(&ALL).iter().filter_map(Weak::upgrade).collect();
    thread::scope(|scope| {
        for running in all.iter().filter(|running| running.is_ours()) {
            scope.spawn(|| running.end());
        }
    });
}

/// A process, with all that it has started.
pub(super) struct Running {
    child: Mutex<Child>,
    fence: Mutex<Option<Fence>>,
    /// A thread writes what is sent here, so that a full pipe blocks nobody. Dropping it closes the pipe.
    input: Mutex<Option<Sender<String>>>,
    /// The lines sent, less the replies.
    unanswered: AtomicIsize,
    pub timeout: Duration,
    /// The process that started it. A fork of that one has the pipes, but not the threads.
    parent: u32,
}

impl Running {
    /// Starts `command`, and returns its output too. What it writes to standard error goes to ours.
    pub(super) fn start(
        mut command: Command,
        timeout: Duration,
    ) -> io::Result<(Arc<Self>, ChildStdout)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped());
        let (fence, mut child) = Fence::around(&mut command)?;
        let stdin = child.stdin.take().expect("it is piped");
        let stdout = child.stdout.take().expect("it is piped");
        let (input, to_write) = mpsc::channel();
        thread::Builder::new().spawn(move || write_all(&to_write, stdin))?;
        let running = Arc::new(Self {
            child: Mutex::new(child),
            fence: Mutex::new(Some(fence)),
            input: Mutex::new(Some(input)),
            unanswered: AtomicIsize::new(0),
            timeout,
            parent: process::id(),
        });
        let mut all = lock(&ALL);
        all.retain(|other| other.strong_count() > 0);
        all.push(Arc::downgrade(&running));
        Ok((running, stdout))
    }

    pub(super) fn is_ours(&self) -> bool {
        self.parent == process::id()
    }

    /// Sends whole `lines` without waiting. If the program has gone, the wait for its reply says so.
    pub(super) fn send(&self, lines: String) {
        if let Some(input) = &*lock(&self.input) {
            let count = lines.lines().count() as isize;
            self.unanswered.fetch_add(count, Ordering::Relaxed);
            let _ = input.send(lines);
        }
    }

    pub(super) fn note_reply(&self) {
        self.unanswered.fetch_sub(1, Ordering::Relaxed);
    }

    /// Whether its input has been closed, so that what it prints now answers nothing.
    pub(super) fn is_ending(&self) -> bool {
        lock(&self.input).is_none()
    }

    /// Closes its input, and gives it its timeout to save and exit. One that is stuck over a reply
    /// would not notice, and is not waited for.
    pub(super) fn end(&self) {
        lock(&self.input).take();
        let deadline = Instant::now() + self.timeout;
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            let owed = self.unanswered.load(Ordering::Relaxed);
            let has_exited = self.wait(GRACE.min(left)).is_some();
            let is_stuck = owed > 0 && self.unanswered.load(Ordering::Relaxed) == owed;
            if has_exited || is_stuck {
                break;
            }
        }
        self.kill();
    }

    /// Ends it at once, with all that it started.
    pub(super) fn kill(&self) {
        *lock(&self.fence) = None;
        let mut child = lock(&self.child);
        // Either fails only if it has ended already.
        let _ = child.kill();
        let _ = child.wait();
    }

    /// How it exited, if it does within `patience`.
    pub(super) fn wait(&self, patience: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            let status = lock(&self.child).try_wait().ok()?;
            if status.is_some() || start.elapsed() >= patience {
                return status;
            }
            thread::sleep(Duration::from_millis(2));
        }
    }
}

fn write_all(texts: &Receiver<String>, mut stdin: ChildStdin) -> io::Result<()> {
    for text in texts {
        stdin.write_all(text.as_bytes())?;
    }
    Ok(())
}

/// Locks `mutex`, even if a thread has panicked with it.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
