//! One sitting of a run: from when it starts or resumes until it ends or is stopped.

use std::sync::atomic::{AtomicBool, Ordering};

use rayon::ThreadPool;
use zugzwang_net::LATEST;

use crate::{
    Progress, Summary, TrainError, folder::Folder, logs::Clock, save::Saver, trainer::Trainer,
};

/// A trainer in its locked folder, ready to go.
pub(crate) struct Sitting {
    pub(crate) trainer: Trainer,
    pub(crate) folder: Folder,
    pub(crate) threads: ThreadPool,
}

impl Sitting {
    /// Trains until the run has its samples or `stop` is set, and saves either way.
    pub(crate) fn run(
        mut self,
        stop: &AtomicBool,
        mut report: impl FnMut(&Progress),
    ) -> Result<Summary, TrainError> {
        let mut saver = Saver::open(&self.folder.path, &self.trainer.state)?;
        if self.trainer.state.counts.samples == 0 {
            self.write_checkpoints(&mut saver)?;
        }
        while !self.trainer.is_finished() && !stop.load(Ordering::Relaxed) {
            let iterate = || self.trainer.iterate(Some(&mut saver));
            let evaluated = self.threads.install(iterate)?;
            report(&self.progress(saver.clock(), evaluated));
        }
        self.write_checkpoints(&mut saver)?;
        Ok(self.summary(saver.clock()))
    }

    fn write_checkpoints(&self, saver: &mut Saver) -> Result<(), TrainError> {
        saver.write_checkpoints(&self.trainer.context.config, &self.trainer.state)
    }

    fn progress(&self, clock: Clock, evaluated: bool) -> Progress {
        let counts = &self.trainer.state.counts;
        Progress {
            samples: counts.samples,
            total: self.trainer.context.config.samples,
            seconds: clock.seconds,
            samples_per_second: clock.speed(counts.samples),
            trials: counts.trials.clone(),
            evaluated,
        }
    }

    fn summary(&self, clock: Clock) -> Summary {
        let state = &self.trainer.state;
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
        }
    }
}
