//! A run folder, and the lock that keeps a second trainer out of it.

use std::{
    ffi::OsStr,
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use zugzwang_files::{
    output::{self, Kind},
    refuse,
};
use zugzwang_net::{BEST, LATEST};

use crate::{
    TrainError,
    config::Config,
    logs::{EVENTS, METRICS},
};

pub(crate) const CONFIG: &str = "config.toml";
const LOCK: &str = "lock";
const RUNS: &str = "runs";

pub(crate) struct Folder {
    pub path: PathBuf,
    /// The system drops the lock with the process, so a dead trainer's file blocks nobody.
    _lock: File,
    /// Why the lock does not hold, if it does not.
    pub warning: Option<String>,
}

impl Folder {
    /// Makes the first free `runs/NAME-N`.
    pub(crate) fn numbered(name: &str) -> Result<Self, TrainError> {
        fs::create_dir_all(RUNS).map_err(TrainError::writing(Path::new(RUNS)))?;
        let mut number = 1;
        loop {
            let path = Path::new(RUNS).join(format!("{name}-{number}"));
            match fs::create_dir(&path) {
                Ok(()) => return Self::lock(&path),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(error) => return Err(TrainError::writing(&path)(error)),
            }
        }
    }

    /// Makes the folder for a new run. One that exists must be empty.
    pub(crate) fn create(path: &Path) -> Result<Self, TrainError> {
        let check = || {
            if path.join(CONFIG).exists() {
                refuse!(
                    "{}: it holds a run already; add --resume to go on with it, or name another folder",
                    path.display()
                );
            }
            if path.exists() && !Self::is_unused(path) {
                refuse!(
                    "{}: it is not an empty folder; name a new one",
                    path.display()
                );
            }
            Ok::<_, TrainError>(())
        };
        check()?;
        fs::create_dir_all(path).map_err(TrainError::writing(path))?;
        let folder = Self::lock(path)?;
        // Another trainer may have come and gone in between.
        check()?;
        Ok(folder)
    }

    /// Whether `path` is a folder that is empty, but for what a run leaves that dies at its start.
    pub(crate) fn is_unused(path: &Path) -> bool {
        let Ok(mut entries) = fs::read_dir(path) else {
            return false;
        };
        let is_litter = |name: &OsStr| name == LOCK || is_partial(name);
        entries.all(|entry| entry.is_ok_and(|entry| is_litter(&entry.file_name())))
    }

    pub(crate) fn lock(path: &Path) -> Result<Self, TrainError> {
        let lock_path = path.join(LOCK);
        // Windows does not lock a file that is open only for appending.
        let lock = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&lock_path)
            .map_err(TrainError::writing(&lock_path))?;
        let warning = match lock.try_lock() {
            Ok(()) => None,
            Err(TryLockError::WouldBlock) => refuse!(
                "{}: another trainer is running in this folder; wait for it, or name another",
                path.display()
            ),
            // A file system that has no locks is no reason to refuse a run.
            Err(TryLockError::Error(error)) => Some(format!(
                "{}: cannot lock it ({error}), so nothing keeps a second trainer out of this folder",
                lock_path.display()
            )),
        };
        Ok(Self {
            path: path.into(),
            _lock: lock,
            warning,
        })
    }

    /// Deletes the files that a killed trainer was in the middle of writing.
    pub(crate) fn sweep(&self) -> Result<(), TrainError> {
        // Without the lock they may be those of a trainer that lives.
        if self.warning.is_some() {
            return Ok(());
        }
        for entry in fs::read_dir(&self.path).map_err(TrainError::writing(&self.path))? {
            let entry = entry.map_err(TrainError::writing(&self.path))?;
            let path = entry.path();
            if is_partial(&entry.file_name()) && path.is_file() {
                fs::remove_file(&path).map_err(TrainError::writing(&path))?;
            }
        }
        Ok(())
    }

    /// Stores `config`, unless the file says the same already: it may have somebody's comments.
    pub(crate) fn write_config(&self, config: &Config) -> Result<(), TrainError> {
        let path = self.path.join(CONFIG);
        if Config::load(Some(&path), &[]).is_ok_and(|stored| stored == *config) {
            return Ok(());
        }
        output::write(&path, Kind::Config, config.to_toml().as_bytes())
            .map_err(TrainError::writing(&path))
    }
}

/// Whether `name` is that of a half-written file. Release 1 called those `NAME.partial`.
fn is_partial(name: &OsStr) -> bool {
    let target = name.to_str().and_then(|name| name.strip_suffix(".partial"));
    let is_of_a_run = |target| [CONFIG, LATEST, BEST, METRICS, EVENTS].contains(&target);
    target.is_some_and(is_of_a_run) || output::is_partial(name.as_ref())
}
