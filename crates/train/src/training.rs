//! From a request to a trainer in its folder: a new run, or one that goes on.

use std::{
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
};

use zugzwang_files::{InputError, refuse};
use zugzwang_net::{BEST, LATEST};

use crate::{
    Progress, Summary, TrainError,
    config::Config,
    context::Context,
    folder::{CONFIG, Folder},
    initialise::new_trainer,
    sitting::Sitting,
    stored::Stored,
    threads::thread_pool,
    trainer::Trainer,
};

/// A run to start or resume. The default trains the default config into a new folder under `runs/`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Training {
    /// A TOML file of settings. What it leaves out has its default.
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
    /// `progress` is called on this thread after each rollout.
    ///
    /// # Errors
    /// If the request is wrong, the folder cannot be written, or an update is not finite.
    pub fn run(
        &self,
        stop: &AtomicBool,
        progress: impl FnMut(&Progress),
    ) -> Result<Summary, TrainError> {
        let threads = thread_pool(self.threads)?;
        let (folder, trainer) = match &self.out {
            None if self.resume => refuse!("--resume needs the run's folder; add --out DIR"),
            Some(out) if self.resume && !self.died_at_its_start(out) => self.reopen(out)?,
            _ => self.start()?,
        };
        folder.write_config(&trainer.context.config)?;
        let sitting = Sitting {
            trainer,
            folder,
            threads,
        };
        sitting.run(stop, progress)
    }

    /// Whether the run stored nothing at all, and the request says enough to start it again.
    fn died_at_its_start(&self, out: &Path) -> bool {
        (self.config.is_some() && !out.exists())
            || (Folder::is_unused(out) && (self.config.is_some() || !self.settings.is_empty()))
    }

    fn start(&self) -> Result<(Folder, Trainer), TrainError> {
        let trainer = new_trainer(Config::load(self.config.as_deref(), &self.settings)?)?;
        let name = self
            .config
            .as_deref()
            .and_then(Path::file_stem)
            .map_or("default".into(), |name| name.to_string_lossy());
        Ok((
            self.out
                .as_deref()
                .map_or_else(|| Folder::numbered(&name), Folder::create)?,
            trainer,
        ))
    }

    fn reopen(&self, out: &Path) -> Result<(Folder, Trainer), TrainError> {
        let (stored, latest) = (out.join(CONFIG), out.join(LATEST));
        if !stored.is_file() {
            refuse!(
                "{}: there is no run to resume: it has no {CONFIG}; check the path, or leave out --resume",
                out.display()
            );
        }
        let folder = Folder::lock(out)?;
        let mut config = Config::load(
            Some(self.config.as_deref().unwrap_or(&stored)),
            &self.settings,
        )?;
        if !latest.exists() {
            check_unchanged(&mut config, &Config::load(Some(&stored), &[])?)?;
            if out.join(BEST).exists() {
                refuse!(
                    "{}: it is missing, so the run cannot go on; start a new one with start_from",
                    latest.display()
                );
            }
            return Ok((folder, new_trainer(config)?));
        }
        let Stored {
            state,
            config: saved,
        } = Stored::read(&latest)?;
        check_unchanged(&mut config, &saved)?;
        let done = state.counts.samples;
        if config.samples <= done && done < saved.samples {
            refuse!(
                "the run has {done} samples already; ask for more than that, or leave out --samples"
            );
        }
        if config.samples <= done {
            config.samples = saved.samples;
        }
        let context = Context::load(config)?;
        if context.lineups.heads() != state.heads {
            refuse!(
                "{}: its networks do not fit the run's line-ups",
                latest.display()
            );
        }
        Ok((folder, Trainer::new(context, state)))
    }
}

/// Refuses a config that would make a resumed run a different one.
fn check_unchanged(config: &mut Config, saved: &Config) -> Result<(), InputError> {
    if config.start_from.is_some() {
        config.network = saved.network.clone();
    }
    let Config {
        samples,
        device,
        save_seconds,
        ..
    } = *config;
    if let Some(key) = config.first_difference(&Config {
        samples,
        device,
        save_seconds,
        ..saved.clone()
    })? {
        refuse!(
            "{key} differs from the run's own, and only samples, device and save_seconds may; leave it, or begin a new run with start_from"
        );
    }
    Ok(())
}
