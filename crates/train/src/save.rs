//! Step 5 of the method: writing an iteration's metrics, and the checkpoints when they are due.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use zugzwang_files::output::{self, Kind};
use zugzwang_net::{Archive, BEST, LATEST, Network};

use crate::{
    TrainError,
    context::Context,
    logs::{Clock, Logs},
    state::{Outstanding, State},
    stored,
};

/// Writes to a run's folder, and keeps the run's time.
pub(crate) struct Saver {
    folder: PathBuf,
    logs: Logs,
    /// The clock at the start of this sitting, with the training time kept up to date.
    clock: Clock,
    started: Instant,
    last_saved: Instant,
}

impl Saver {
    /// Takes up the logs in `folder` from the point that `state` has reached.
    pub(crate) fn open(
        folder: &Path,
        state: &State,
        warnings: &mut Vec<String>,
    ) -> Result<Self, TrainError> {
        // An iteration is logged at its end, so one that is outstanding has its line still to come.
        let logged_samples = if state.outstanding.is_nothing() {
            state.counts.samples
        } else {
            state.counts.samples.saturating_sub(1)
        };
        let logs = Logs::open(folder, logged_samples, warnings)?;
        Ok(Self {
            folder: folder.to_owned(),
            clock: logs.clock_at_start,
            logs,
            started: Instant::now(),
            last_saved: Instant::now(),
        })
    }

    /// The run's time, over all its sittings.
    pub(crate) fn clock(&self) -> Clock {
        Clock {
            seconds: self.clock.seconds + self.started.elapsed().as_secs_f64(),
            ..self.clock
        }
    }

    /// Logs `iteration`. Writes the checkpoints after an evaluation, and every `save_seconds`.
    pub(crate) fn save(
        &mut self,
        context: &Context,
        state: &State,
        iteration: Outstanding,
    ) -> Result<(), TrainError> {
        self.clock.training_seconds += iteration.training_seconds;
        let clock = self.clock();
        let samples = state.counts.samples;
        self.logs.write(samples, clock, iteration.metrics)?;

        let unsaved_seconds = self.last_saved.elapsed().as_secs_f64();
        if iteration.evaluate || unsaved_seconds >= context.config.save_seconds {
            match self.write_checkpoints(context, state) {
                // The run goes on, and a later save makes up for this one.
                Err(error) if error.is_file_in_use() => {}
                result => result?,
            }
        }
        Ok(())
    }

    /// The latest goes last, and holds the best too: whenever the process dies, resuming from it
    /// writes the same files again.
    pub(crate) fn write_checkpoints(
        &mut self,
        context: &Context,
        state: &State,
    ) -> Result<(), TrainError> {
        if !is_finite(&state.actor.network) || !is_finite(&state.critic.network) {
            return Err(TrainError::Diverged);
        }
        let config = &context.config;
        let best = stored::best(state, config).map_or(Ok(()), |best| self.write(BEST, &best));
        // Somebody who has the best one open is no reason to leave the latest unsaved.
        if best.as_ref().is_err_and(|error| !error.is_file_in_use()) {
            return best;
        }
        let latest = stored::latest(state, config, &context.lineups.checksums);
        self.write(LATEST, &latest)?;
        self.last_saved = Instant::now();
        best
    }

    fn write(&self, name: &str, archive: &Archive) -> Result<(), TrainError> {
        let path = self.folder.join(name);
        output::write(&path, Kind::Checkpoint, &archive.to_bytes())
            .map_err(TrainError::writing(&path))
    }
}

fn is_finite(network: &Network) -> bool {
    network.parameters.iter().all(|value| value.is_finite())
}
