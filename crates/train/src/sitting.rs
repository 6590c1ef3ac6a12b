//! One sitting of a run: from when it starts or resumes until it ends or is stopped.

use rayon::ThreadPool;
use zugzwang_net::LATEST;

use crate::{
    Progress, Summary, TrainError,
    folder::Folder,
    logs::Clock,
    save::Saver,
    stop::{Halt, Stop},
    trainer::Trainer,
    warnings,
};

/// A trainer in its locked folder, ready to go.
pub(crate) struct Sitting {
    pub trainer: Trainer,
    pub folder: Folder,
    /// Every warning so far.
    pub warnings: Vec<String>,
}

impl Sitting {
    /// Trains until the run has its samples or `stop` is set, and saves either way.
    pub(crate) fn run(
        mut self,
        threads: &ThreadPool,
        stop: Stop,
        mut report: impl FnMut(&Progress),
        mut warn: impl FnMut(&[String]),
    ) -> Result<Summary, TrainError> {
        let mut saver = Saver::open(&self.folder.path, &self.trainer.state, &mut self.warnings)?;
        warn(&self.warnings);
        if self.trainer.state.counts.samples == 0 {
            self.write_checkpoints(&mut saver, &mut warn)?;
        }

        let mut reported_warnings = 0;
        while !self.trainer.is_finished() && !stop.is_set() {
            let samples_before = self.trainer.state.counts.samples;
            let iterate = || self.trainer.iterate(Some(&mut saver), stop);
            let evaluated = match threads.install(iterate) {
                Ok(evaluated) => evaluated,
                Err(Halt::Stopped) => break,
                // The signal may have reached an agent's program too, which then fails.
                Err(Halt::Failed(TrainError::Match(_))) if stop.is_set() => break,
                Err(Halt::Failed(error)) => return Err(error),
            };

            let Trainer { context, state, .. } = &self.trainer;
            let mut new = warnings::of_rollout(context, samples_before, &state.counts);
            new.retain(|warning| !self.warnings.contains(warning));
            warn(&new);
            self.warnings.extend(new);

            let unreported = &self.warnings[reported_warnings..];
            report(&self.progress(saver.clock(), evaluated, unreported));
            reported_warnings = self.warnings.len();
        }
        self.write_checkpoints(&mut saver, &mut warn)?;
        Ok(self.summary(saver.clock()))
    }

    /// No later save would make up for this one, so it waits for a file that another program holds.
    fn write_checkpoints(
        &self,
        saver: &mut Saver,
        warn: &mut impl FnMut(&[String]),
    ) -> Result<(), TrainError> {
        let waiting =
            ["another program has a checkpoint open; the run ends once it lets go".into()];
        let mut unsaid = &waiting[..];
        loop {
            match saver.write_checkpoints(&self.trainer.context, &self.trainer.state) {
                Err(error) if error.is_file_in_use() => warn(std::mem::take(&mut unsaid)),
                result => return result,
            }
        }
    }

    fn progress(&self, clock: Clock, evaluated: bool, warnings: &[String]) -> Progress {
        let counts = &self.trainer.state.counts;
        Progress {
            samples: counts.samples,
            total: self.trainer.context.config.samples,
            seconds: clock.seconds,
            samples_per_second: clock.speed(counts.samples),
            trials: counts.trials.clone(),
            evaluated,
            warnings: warnings.to_vec(),
        }
    }

    fn summary(&self, mut clock: Clock) -> Summary {
        let state = &self.trainer.state;
        clock.training_seconds += state.outstanding.training_seconds;
        Summary {
            samples: state.counts.samples,
            seconds: clock.seconds,
            samples_per_second: clock.speed(state.counts.samples),
            folder: self.folder.path.clone(),
            checkpoint: self.folder.path.join(LATEST),
            best_samples: state.best.as_ref().map(|best| best.samples),
            networks: vec![state.actor.network.widths(), state.critic.network.widths()],
            trials: state.counts.trials.clone(),
            finished: self.trainer.is_finished(),
            warnings: self.warnings.clone(),
        }
    }
}
