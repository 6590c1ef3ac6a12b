//! From a request to a summary: opening a run, and iterating until it ends or is stopped.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicBool},
    time::Instant,
};

use zugzwang_files::{Error, InputError, refuse};
use zugzwang_net::LATEST;

use super::{
    checkpoints,
    folder::Folder,
    log::Log,
    resume,
    summary::{Progress, Summary},
    verdict, warnings,
};
use crate::{
    config::Config,
    context::Context,
    evaluate::evaluate,
    state::{Iteration, State},
    stop::Stop,
    threads::thread_pool,
    trainer::Trainer,
};

/// A run to start or resume. The default trains the default config into a new folder under `runs/`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Training {
    /// A TOML file of settings, or the name of a built-in config. What it leaves out has its default.
    pub config: Option<PathBuf>,
    /// `KEY=VALUE` settings that apply on top of the config, in order.
    pub settings: Vec<String>,
    /// The run folder.
    pub out: Option<PathBuf>,
    /// Whether to go on with the run in `out`. Only `samples`, `device` and `save_seconds` may change.
    pub resume: bool,
    /// The threads to use; all cores by default. They do not change the result.
    pub threads: Option<usize>,
}

impl Training {
    /// The config that a new run would have, as TOML with every key.
    ///
    /// # Errors
    /// If the config or a setting is wrong.
    pub fn resolved_config(&self) -> Result<String, InputError> {
        Ok(Config::load(self.config.as_deref(), &self.settings)?.to_toml())
    }

    /// Trains until the run has its samples or `stop` is set, and saves either way.
    /// `report` is called on this thread after each rollout, and as soon as there is a warning.
    ///
    /// Another thread may set `stop` at any time. The run then gives up the stage that it is in,
    /// and does that stage again when it is resumed.
    ///
    /// # Errors
    /// If the request is wrong, the folder cannot be written, or an update is not finite.
    pub fn run(
        &self,
        stop: &Arc<AtomicBool>,
        report: impl FnMut(&Progress),
    ) -> Result<Summary, Error> {
        let advice = "The last checkpoint, if any, is whole; \
                      free some space or fix the folder's permissions, then use --resume";
        match self.train(Stop(stop.clone()), report) {
            Err(Error::Write { path, source }) => Err(Error::Write {
                path: path.or_else(|| self.out.clone()),
                source: io::Error::new(source.kind(), format!("{source}. {advice}")),
            }),
            result => result,
        }
    }

    fn train(&self, stop: Stop, mut report: impl FnMut(&Progress)) -> Result<Summary, Error> {
        let threads = thread_pool(self.threads)?;
        let mut warnings = Vec::new();
        let (mut trainer, folder) = self.open(stop.clone(), &mut warnings)?;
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
        if trainer.is_finished() {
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

    /// A trainer that is ready to go, and its folder with the config in it.
    fn open(&self, stop: Stop, warnings: &mut Vec<String>) -> Result<(Trainer, Folder), Error> {
        let file = self.config.as_deref();
        let (trainer, folder) = match &self.out {
            None if self.resume => refuse!("--resume needs the run's folder; add --out DIR"),
            Some(out) if self.resume && !self.may_have_died_at_its_start(out) => {
                resume::reopen(out, file, &self.settings, stop, warnings)?
            }
            out => {
                let config = Config::load(file, &self.settings)?;
                let asked = config.network.clone();
                let trainer = Trainer::start(config, stop)?;
                warnings.extend(warnings::of_start(file, &asked, &trainer.context));
                // The folder is made last, so a refusal leaves nothing behind.
                let folder = match out {
                    Some(out) => Folder::create(out, warnings)?,
                    None => Folder::numbered(file, warnings)?,
                };
                warnings.extend(self.resume.then(|| resume::starts_from_zero(&folder.path)));
                (trainer, folder)
            }
        };
        warnings.extend(warnings::of_config(&trainer.context));
        folder.write_config(&trainer.context.config)?;
        Ok((trainer, folder))
    }

    /// Whether `out` holds nothing at all, and the request says enough to start its run again.
    ///
    /// A mistyped folder looks the same, so the run warns of it.
    fn may_have_died_at_its_start(&self, out: &Path) -> bool {
        if out.exists() {
            Folder::is_unused(out) && (self.config.is_some() || !self.settings.is_empty())
        } else {
            self.config.is_some()
        }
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
