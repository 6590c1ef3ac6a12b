//! Work that must not hold up the thread that answers requests. It all runs in tokio's pool.

use std::sync::Arc;

use tokio::sync::Semaphore;
use zugzwang_room::{Code, Refusal};

/// A share of the pool's threads, and a queue for them. It is small, so that cores are left for moves.
pub(crate) struct Workers {
    threads: Arc<Semaphore>,
    /// One for each search that is running or waiting.
    places: Semaphore,
}

impl Workers {
    pub(crate) fn new(threads: usize, most_waiting: usize) -> Self {
        Self {
            threads: Arc::new(Semaphore::new(threads)),
            places: Semaphore::new(threads + most_waiting),
        }
    }

    /// Does `work` in its turn, unless too many are waiting, or the caller has gone by then.
    pub(crate) async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let busy = "the server is busy with other hints and reviews; try again in a moment";
        let _place = self
            .places
            .try_acquire()
            .map_err(|_| Refusal::new(Code::Busy, busy))?;
        let thread = self.threads.clone().acquire_owned().await;
        briefly(move || {
            // Held by the work itself, which runs to its end even if the caller goes.
            let _thread = thread;
            work()
        })
        .await
    }
}

/// Runs short work that may wait for a lock or the disk.
pub(crate) async fn briefly<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let result = tokio::task::spawn_blocking(work).await;
    result.map_err(Refusal::failed)?
}
