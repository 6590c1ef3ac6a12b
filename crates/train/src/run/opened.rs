//! A run that has its folder: iterating until it ends or is stopped.

use std::time::Instant;

use rayon::ThreadPool;
use zugzwang_files::Error;
use zugzwang_net::LATEST;

use super::{
    checkpoints,
    folder::Folder,
    log::Log,
    summary::{Progress, Summary},
    verdict,
};
use crate::{
    context::Context,
    evaluate::evaluate,
    state::{Iteration, State},
    trainer::Trainer,
};

/// A trainer that is ready to go, and its folder with the config in it.
pub(super) struct Opened {
    pub trainer: Trainer,
    pub folder: Folder,
    /// What there was to say as it was opened.
    pub warnings: Vec<String>,
}

impl Opened {
    /// Does what [`Training::run`](super::Training::run) promises.
    pub(super) fn train(
        self,
        threads: &ThreadPool,
        mut report: impl FnMut(&Progress),
    ) -> Result<Summary, Error> {
        let Self {
            mut trainer,
            folder,
            mut warnings,
        } = self;
        let stop = trainer.context.stop.clone();
        let mut run = Run {
            log: Log::open(&folder.path, &trainer.state, &mut warnings)?,
            folder,
            saved_at: Instant::now(),
            evaluated: false,
        };
        if !warnings.is_empty() {
            report(&run.progress(&trainer, &warnings));
        }
        if trainer.state.counts.samples == 0 {
            run.save_now(&trainer, &mut report)?;
        }

        while !trainer.is_finished() && stop.check().is_ok() {
            match threads.install(|| run.advance(&mut trainer)) {
                Ok(()) => report(&run.progress(&trainer, &[])),
                // The signal may have reached an agent's program too, which then fails.
                Err(Error::Stopped | Error::Agent { .. }) if stop.check().is_err() => break,
                Err(error) => return Err(error),
            }
            run.evaluated = false;
        }
        run.save_now(&trainer, &mut report)?;
        let Trainer { context, state, .. } = &trainer;
        let mut progress = run.progress(&trainer, &warnings);
        let mut talk = Vec::new();
        if trainer.is_finished() && stop.check().is_ok() {
            talk = threads.install(|| verdict::some_talk(context, state))?;
            // The run is whole and saved, so a stop here loses only the comparison.
            match threads.install(|| verdict::with_baselines(context, state)) {
                Ok(trials) => progress.trials = trials,
                Err(_) if stop.check().is_err() => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Summary {
            progress,
            talk,
            checkpoint: run.folder.path.join(LATEST),
            folder: run.folder.path,
            best_samples: state.best.as_ref().map(|best| best.samples),
            networks: vec![state.actor.network.widths(), state.critic.network.widths()],
            finished: trainer.is_finished(),
        })
    }
}

/// Where a trainer's work is kept.
struct Run {
    folder: Folder,
    log: Log,
    saved_at: Instant,
    /// Whether the iteration that just ended played the trials.
    evaluated: bool,
}

impl Run {
    /// Does the next iteration, or the rest of one that was stopped after its update.
    fn advance(&mut self, trainer: &mut Trainer) -> Result<(), Error> {
        if trainer.state.iteration.is_over() {
            return trainer
                .iterate(|context, state, iteration| self.save(context, state, iteration));
        }
        let iteration = evaluate(&trainer.context, &mut trainer.state)?;
        self.save(&trainer.context, &trainer.state, iteration)
    }

    /// Logs `iteration`. Writes the checkpoints after the trials, and every `save_seconds`.
    fn save(
        &mut self,
        context: &Context,
        state: &State,
        iteration: Iteration,
    ) -> Result<(), Error> {
        self.evaluated = iteration.evaluate;
        self.log.write(state.counts.samples, iteration)?;
        let is_due = self.saved_at.elapsed().as_secs_f64() >= context.config.save_seconds;
        if (self.evaluated || is_due) && checkpoints::write(&self.folder.path, context, state)? {
            self.saved_at = Instant::now();
        }
        Ok(())
    }

    /// No later save would make up for this one, so it waits for a file that another program holds.
    fn save_now(&self, trainer: &Trainer, report: &mut impl FnMut(&Progress)) -> Result<(), Error> {
        let write = || checkpoints::write(&self.folder.path, &trainer.context, &trainer.state);
        if !write()? {
            let waiting = "another program has a checkpoint open; the run ends once it lets go";
            report(&self.progress(trainer, &[waiting.into()]));
            while !write()? {}
        }
        Ok(())
    }

    fn progress(&self, trainer: &Trainer, warnings: &[String]) -> Progress {
        Progress {
            seed: trainer.context.config.seed,
            samples: trainer.state.counts.samples,
            total: trainer.context.config.samples,
            seconds: self.log.seconds(),
            samples_per_second: self.log.speed(&trainer.state),
            trials: trainer.state.counts.trials.clone(),
            evaluated: self.evaluated,
            warnings: warnings.to_vec(),
        }
    }
}
