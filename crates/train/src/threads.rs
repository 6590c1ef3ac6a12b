//! The threads of a run, and how work is split between them.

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
