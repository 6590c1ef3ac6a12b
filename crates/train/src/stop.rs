//! Stopping from inside any stage.
//!
//! A stage that sees the flag gives up and leaves the state as it found
//! it. So the state can always be saved, and a resumed run does that stage again, to the same result.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use zugzwang_agent::Stoppable;
use zugzwang_arena::{Match, MatchError};

use crate::error::{Result, TrainError};

/// How often the flag is looked at while a match is played.
const WATCH_EVERY: Duration = Duration::from_millis(20);

/// The flag by which the caller stops a run.
#[derive(Clone, Copy)]
pub(crate) struct Stop<'a>(pub &'a AtomicBool);

impl Stop<'_> {
    /// A flag that nobody sets.
    pub(crate) fn never() -> Stop<'static> {
        static NEVER: AtomicBool = AtomicBool::new(false);
        Stop(&NEVER)
    }

    #[inline]
    pub(crate) fn is_set(self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    #[inline]
    pub(crate) fn check(self) -> Result<()> {
        if self.is_set() {
            return Err(TrainError::Stopped);
        }
        Ok(())
    }

    /// Calls `play` with a copy of `contest` whose players give up once the flag is set.
    pub(crate) fn play<T>(
        self,
        contest: &Match,
        play: impl FnOnce(&Match) -> Result<T, MatchError>,
    ) -> Result<T> {
        self.check()?;
        // A match owns its agents, so they cannot borrow the flag. A thread passes it on to them.
        let stopped = Arc::new(AtomicBool::new(false));
        let mut contest = contest.clone();
        for entrant in &mut contest.entrants {
            entrant.agent = Arc::new(Stoppable {
                agent: entrant.agent.clone(),
                stop: stopped.clone(),
            });
        }
        let result = thread::scope(|scope| {
            let stopped = &stopped;
            // The watch ends when the sender is dropped, at the end of this scope.
            let (_playing, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                while ended.recv_timeout(WATCH_EVERY) == Err(RecvTimeoutError::Timeout) {
                    stopped.fetch_or(self.is_set(), Ordering::Relaxed);
                }
            });
            play(&contest)
        });
        match result {
            Ok(value) => Ok(value),
            Err(_) if stopped.load(Ordering::Relaxed) => Err(TrainError::Stopped),
            Err(error) => Err(error.into()),
        }
    }
}
