//! Threads for work that must not hold up the one that answers requests.

use std::{
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex, mpsc},
    thread,
};

use tokio::sync::oneshot;

use crate::{
    lock,
    refusal::{Code, Refusal},
};

type Job = Box<dyn FnOnce() + Send>;

/// A few threads and a queue, for searches. There are few so that cores are left for moves.
pub(crate) struct Workers {
    queue: mpsc::SyncSender<Job>,
}

impl Workers {
    pub(crate) fn new(name: &str, threads: usize, most_waiting: usize) -> io::Result<Self> {
        let (queue, jobs) = mpsc::sync_channel::<Job>(most_waiting);
        let jobs = Arc::new(Mutex::new(jobs));
        for _ in 0..threads {
            let jobs = jobs.clone();
            let next = move || lock(&jobs).recv().ok();
            thread::Builder::new().name(name.into()).spawn(move || {
                while let Some(job) = next() {
                    // The panic has been printed. It must cost one job, and not the thread.
                    let _ = catch_unwind(AssertUnwindSafe(job));
                }
            })?;
        }
        Ok(Self { queue })
    }

    /// Queues `job`, unless too many are waiting.
    pub(crate) fn start(&self, job: impl FnOnce() + Send + 'static) -> Result<(), Refusal> {
        self.queue.try_send(Box::new(job)).map_err(|_| {
            let message = "the server is busy with other hints and reviews; try again in a moment";
            Refusal::new(Code::Busy, message)
        })
    }

    /// Queues `work` and waits for it. It is skipped if the caller has gone by its turn.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (reply, result) = oneshot::channel();
        self.start(move || {
            if !reply.is_closed() {
                let _ = reply.send(work());
            }
        })?;
        result
            .await
            .map_err(|_| Refusal::failed("the search broke off"))?
    }
}

/// Runs short work that may wait for a lock or the disk.
pub(crate) async fn briefly<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let result = tokio::task::spawn_blocking(work).await;
    result.map_err(Refusal::failed)?
}
