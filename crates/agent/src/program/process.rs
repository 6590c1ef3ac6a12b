//! A running program that answers each line with a line.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{self, Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender},
    thread,
    time::{Duration, Instant},
};

use zugzwang_files::input::{MAX_JSON_BYTES, quoted};

/// The lines that may wait to be read. It bounds the memory that a babbling program can fill.
const WAITING_LINES: usize = 64;
/// How long a program has to end by itself, once its input or its output is closed.
const GRACE: Duration = Duration::from_secs(1);

/// Both of its pipes are served by threads, so that neither can block the caller.
pub(super) struct Process {
    child: Child,
    /// Dropping this closes the program's input.
    input: Option<Sender<String>>,
    output: Receiver<String>,
    /// The process that started it. A fork of that one has the pipes, but not the threads.
    parent: u32,
}

impl Process {
    /// Starts `command`. What it writes to standard error goes to ours.
    pub(super) fn start(mut command: Command) -> io::Result<Self> {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let stdin = child.stdin.take().expect("it is piped");
        let stdout = child.stdout.take().expect("it is piped");
        let (input, to_write) = mpsc::channel();
        let (was_read, output) = mpsc::sync_channel(WAITING_LINES);
        // From here on, an error ends the program too.
        let process = Self {
            child,
            input: Some(input),
            output,
            parent: process::id(),
        };
        thread::Builder::new().spawn(move || write_all(&to_write, stdin))?;
        thread::Builder::new().spawn(move || read_lines(stdout, &was_read))?;
        Ok(process)
    }

    pub(super) fn is_ours(&self) -> bool {
        self.parent == process::id()
    }

    /// Sends whole `lines` without waiting. Fails if the program has said more than it was asked.
    pub(super) fn send(&mut self, lines: String) -> Result<(), String> {
        if let Ok(line) = self.output.try_recv() {
            return Err(format!(
                "wrote {}, which answers no position; write one line for each, and anything else to standard error",
                quoted(&line)
            ));
        }
        if let Some(input) = &self.input {
            // If the program has gone, the wait for its reply will say so.
            let _ = input.send(lines);
        }
        Ok(())
    }

    /// Its next line, or what it did instead.
    pub(super) fn receive(&mut self, timeout: Duration) -> Result<String, String> {
        match self.output.recv_timeout(timeout) {
            Ok(line) => Ok(line),
            Err(RecvTimeoutError::Timeout) => Err(format!(
                "timed out: it gave no reply in {} seconds; it must write a line for each position and flush it, \
                 or else raise `timeout` in the player file",
                timeout.as_secs_f64()
            )),
            Err(RecvTimeoutError::Disconnected) => Err(match self.wait_briefly() {
                Some(status) => format!("exited before it replied ({status})"),
                None => "closed its output before it replied".into(),
            }),
        }
    }

    /// Ends it at once.
    pub(super) fn kill(&mut self) {
        // Either fails only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }

    fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if start.elapsed() < GRACE => thread::sleep(Duration::from_millis(2)),
                Ok(status) => return status,
                Err(_) => return None,
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if !self.is_ours() {
            return;
        }
        self.input = None;
        if self.wait_briefly().is_none() {
            self.kill();
        }
    }
}

fn write_all(texts: &Receiver<String>, mut stdin: ChildStdin) -> io::Result<()> {
    for text in texts {
        stdin.write_all(text.as_bytes())?;
    }
    Ok(())
}

/// Passes on each line that is not blank. One that is too long for a reply is passed on in pieces.
fn read_lines(stdout: ChildStdout, lines: &SyncSender<String>) -> io::Result<()> {
    let mut stdout = BufReader::new(stdout);
    let mut bytes = Vec::new();
    loop {
        bytes.clear();
        let mut limited = stdout.by_ref().take(MAX_JSON_BYTES as u64);
        if limited.read_until(b'\n', &mut bytes)? == 0 {
            return Ok(());
        }
        let line = String::from_utf8_lossy(&bytes).trim().to_owned();
        if !line.is_empty() && lines.send(line).is_err() {
            return Ok(());
        }
    }
}
