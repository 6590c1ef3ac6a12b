//! A run folder, and the lock that keeps a second trainer out of it.

use std::{
    fs::{self, File, TryLockError},
    io::ErrorKind,
    path::{Path, PathBuf},
};

use zugzwang_files::{
    output::{self, Kind},
    refuse,
};

use crate::{TrainError, config::Config};

pub(crate) const CONFIG: &str = "config.toml";
const LOCK: &str = "lock";
const RUNS: &str = "runs";

pub(crate) struct Folder {
    pub path: PathBuf,
    /// The system drops the lock with the process, so a dead trainer's file blocks nobody.
    _lock: File,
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
        let ours = |name: std::ffi::OsString| name == LOCK || output::is_partial(name.as_ref());
        fs::read_dir(path).is_ok_and(|mut entries| {
            entries.all(|entry| entry.is_ok_and(|entry| ours(entry.file_name())))
        })
    }

    pub(crate) fn lock(path: &Path) -> Result<Self, TrainError> {
        let lock_path = path.join(LOCK);
        let lock = File::options()
            .create(true)
            .append(true)
            .open(&lock_path)
            .map_err(TrainError::writing(&lock_path))?;
        // A file system that has no locks is no reason to refuse a run.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            refuse!(
                "{}: another trainer is running in this folder; wait for it, or name another",
                path.display()
            );
        }
        Ok(Self {
            path: path.into(),
            _lock: lock,
        })
    }

    pub(crate) fn write_config(&self, config: &Config) -> Result<(), TrainError> {
        let path = self.path.join(CONFIG);
        output::write(&path, Kind::Config, config.to_toml().as_bytes())
            .map_err(TrainError::writing(&path))
    }
}
