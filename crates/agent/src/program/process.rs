//! A running program that answers each line with a line.

use std::{
    io::{self, BufRead, BufReader, Read},
    process::{ChildStdout, Command},
    sync::{
        Arc,
        mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    },
    thread,
    time::{Duration, Instant},
};

use zugzwang_files::input::{MAX_JSON_BYTES, NewLines, quoted};

use super::running::{GRACE, Running};

/// The lines that may wait to be read. It bounds the memory that a babbling program can fill.
const WAITING_LINES: usize = 64;

/// Both of its pipes are served by threads, so that neither can block the caller.
pub(super) struct Process {
    pub running: Arc<Running>,
    output: Receiver<String>,
}

impl Process {
    /// Starts `command`, which has `timeout` for each reply, and at the end to exit.
    pub(super) fn start(command: Command, timeout: Duration) -> io::Result<Self> {
        let (running, stdout) = Running::start(command, timeout)?;
        let (was_read, output) = mpsc::sync_channel(WAITING_LINES);
        let process = Self {
            running: running.clone(),
            output,
        };
        thread::Builder::new().spawn(move || read_lines(stdout, &running, &was_read))?;
        Ok(process)
    }

    /// Sends whole `lines` without waiting. Fails if the program has said more than it was asked.
    pub(super) fn send(&mut self, lines: String) -> Result<(), String> {
        if let Ok(line) = self.output.try_recv() {
            return Err(format!(
                "wrote {}, which answers no position; write one line for each, and anything else to standard error",
                quoted(&line)
            ));
        }
        self.running.send(lines);
        Ok(())
    }

    /// Its next line, or what it did instead.
    pub(super) fn receive(&mut self) -> Result<String, String> {
        let timeout = self.running.timeout;
        let deadline = Instant::now() + timeout;
        let exited = |status| format!("exited before it replied ({status})");
        while let Some(left) = deadline.checked_duration_since(Instant::now()) {
            match self.output.recv_timeout(GRACE.min(left)) {
                Ok(line) => return Ok(line),
                Err(RecvTimeoutError::Disconnected) => {
                    let status = self.running.wait(GRACE);
                    return Err(status.map_or("closed its output before it replied".into(), exited));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            // A child of a program that failed may hold its output open. After a start script that
            // went well, that child may yet reply.
            let status = self.running.wait(Duration::ZERO);
            if let Some(status) = status.filter(|status| !status.success()) {
                return Err(exited(status));
            }
        }
        Err(format!(
            "timed out: it gave no reply in {} seconds; it must write a line for each position and flush it, \
             or else raise `timeout` in the player file",
            timeout.as_secs_f64()
        ))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.running.is_ours() {
            // Nobody listens any more, and what it prints as it saves must not hold it up.
            self.output = mpsc::channel().1;
            self.running.end();
        } else {
            // In a fork, the program is still the parent's, and its fence must stand.
            std::mem::forget(self.running.clone());
        }
    }
}

/// Passes on each line that is not blank. One that is too long for a reply is passed on in pieces.
fn read_lines(
    stdout: ChildStdout,
    running: &Running,
    lines: &SyncSender<String>,
) -> io::Result<()> {
    let mut stdout = BufReader::new(NewLines::new(stdout));
    let mut bytes = Vec::new();
    loop {
        bytes.clear();
        let mut limited = stdout.by_ref().take(MAX_JSON_BYTES as u64);
        if limited.read_until(b'\n', &mut bytes)? == 0 {
            return Ok(());
        }
        let line = String::from_utf8_lossy(&bytes).trim().to_owned();
        if !line.is_empty() {
            running.note_reply();
            // Reading goes on with nobody to listen, since a closed pipe could kill the program.
            if !running.is_ending() {
                let _ = lines.send(line);
            }
        }
    }
}
