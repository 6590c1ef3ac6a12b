//! The request for a run, and opening the run that it asks for.

use std::{
    io,
    path::{Path, PathBuf},
    sync::{Arc, atomic::AtomicBool},
};

use zugzwang_files::{Error, InputError, refuse};

use super::{
    folder::Folder,
    opened::Opened,
    resume,
    summary::{Progress, Summary},
    warnings,
};
use crate::{config::Config, stop::Stop, threads::thread_pool, trainer::Trainer};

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
        let train = || {
            let threads = thread_pool(self.threads)?;
            self.open(Stop(stop.clone()))?.train(&threads, report)
        };
        train().map_err(|error| self.with_advice(error))
    }

    /// `error`, with what to do about it if it is one of writing.
    pub(super) fn with_advice(&self, error: Error) -> Error {
        let advice = "The last checkpoint, if any, is whole; \
                      free some space or fix the folder's permissions, then use --resume";
        match error {
            Error::Write { path, source } => Error::Write {
                path: path.or_else(|| self.out.clone()),
                source: io::Error::new(source.kind(), format!("{source}. {advice}")),
            },
            error => error,
        }
    }

    pub(super) fn open(&self, stop: Stop) -> Result<Opened, Error> {
        let mut warnings = Vec::new();
        let file = self.config.as_deref();
        let (trainer, folder) = match &self.out {
            None if self.resume => refuse!("--resume needs the run's folder; add --out DIR"),
            Some(out) if self.resume && !self.may_have_died_at_its_start(out) => {
                resume::reopen(out, file, &self.settings, stop, &mut warnings)?
            }
            out => {
                let config = Config::load(file, &self.settings)?;
                let asked = config.network.clone();
                let trainer = Trainer::start(config, stop)?;
                warnings.extend(warnings::of_start(file, &asked, &trainer.context));
                // The folder is made last, so a refusal leaves nothing behind.
                let folder = match out {
                    Some(out) => Folder::create(out, &mut warnings)?,
                    None => Folder::lock(&Folder::numbered(file)?, &mut warnings)?,
                };
                warnings.extend(self.resume.then(|| resume::starts_from_zero(&folder.path)));
                (trainer, folder)
            }
        };
        warnings.extend(warnings::of_config(&trainer.context));
        folder.write_config(&trainer.context.config)?;
        Ok(Opened {
            trainer,
            folder,
            warnings,
        })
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
