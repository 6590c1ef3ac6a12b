//! From a request to a trainer in its folder: a new run, or one that goes on.

use std::{
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
};

use zugzwang_files::{InputError, refuse};

use crate::{
    Progress, Summary, TrainError, config::Config, folder::Folder, initialise::new_trainer, resume,
    sitting::Sitting, stop::Stop, threads::thread_pool, trainer::Trainer, warnings,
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
    /// Another thread may set `stop` at any time. The run then gives up the stage that it is in,
    /// and does that stage again when it is resumed.
    ///
    /// # Errors
    /// If the request is wrong, the folder cannot be written, or an update is not finite.
    pub fn run(
        &self,
        stop: &AtomicBool,
        progress: impl FnMut(&Progress),
    ) -> Result<Summary, TrainError> {
        self.run_and_warn(stop, progress, |_warnings| {})
    }

    /// Like [`run`](Self::run), and calls `warn` with new warnings as soon as they are known,
    /// which for most is before the first rollout.
    #[doc(hidden)]
    pub fn run_and_warn(
        &self,
        stop: &AtomicBool,
        progress: impl FnMut(&Progress),
        warn: impl FnMut(&[String]),
    ) -> Result<Summary, TrainError> {
        let threads = thread_pool(self.threads)?;
        let mut sitting = match &self.out {
            None if self.resume => refuse!("--resume needs the run's folder; add --out DIR"),
            Some(out) if self.resume && !self.may_have_died_at_its_start(out) => {
                resume::reopen(out, self.config.as_deref(), &self.settings)?
            }
            _ => self.start()?,
        };
        let Trainer { context, state, .. } = &sitting.trainer;
        sitting.warnings.extend(sitting.folder.warning.clone());
        sitting.warnings.extend(warnings::of_config(context, state));
        sitting.folder.sweep()?;
        sitting.folder.write_config(&context.config)?;
        sitting.run(&threads, Stop(stop), progress, warn)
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

    /// The first sitting of a new run. Its folder is made last, so a refusal leaves nothing behind.
    fn start(&self) -> Result<Sitting, TrainError> {
        let config = Config::load(self.config.as_deref(), &self.settings)?;
        let asked_network = config.network.clone();
        let trainer = new_trainer(config)?;
        let folder = match &self.out {
            Some(out) => Folder::create(out)?,
            None => Folder::numbered(&self.name())?,
        };

        let config = &trainer.context.config;
        let mut warnings = Vec::new();
        if self.resume {
            warnings.push(resume::starts_from_zero(&folder.path));
        }
        warnings.extend(self.config.as_deref().and_then(warnings::of_file));
        warnings.extend(warnings::of_network(&asked_network, config));
        warnings.extend(warnings::of_start(config));
        Ok(Sitting {
            trainer,
            folder,
            warnings,
        })
    }

    /// What a new folder under `runs/` is called after.
    fn name(&self) -> String {
        match self.config.as_deref().and_then(Path::file_stem) {
            Some(stem) => stem.to_string_lossy().into_owned(),
            None => "default".into(),
        }
    }
}
