//! The threads of a run, and how work is split between them.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use rayon::{ThreadPool, ThreadPoolBuilder};
use zugzwang_files::{Error, refuse};

const MAX_THREADS: usize = 1024;
/// The parameters that one thread takes at a time. Sums are grouped by it, so it shapes the result.
pub(crate) const PARAMETERS_PER_TASK: usize = 8192;

/// A pool of `threads`, or of one for each core.
pub(crate) fn thread_pool(threads: Option<usize>) -> Result<ThreadPool, Error> {
    if let Some(threads) = threads
        && !(1..=MAX_THREADS).contains(&threads)
    {
        refuse!("{threads} threads is out of range; ask for 1 to {MAX_THREADS}");
    }
    ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0))
        .build()
        .map_err(|error| Error::Other(error.to_string()))
}

thread_local! {
    /// The time that this thread has spent in [`parallel`] work.
    pub(crate) static PARALLEL_TIME: Cell<Duration> = const { Cell::new(Duration::ZERO) };
}

/// Runs `work`, which is split between threads. Its time is noted, so `bench` can tell what is not.
pub(crate) fn parallel<T>(work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    PARALLEL_TIME.set(PARALLEL_TIME.get() + start.elapsed());
    result
}
