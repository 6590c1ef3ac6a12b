//! A run folder, and the lock that keeps a second trainer out of it.

use std::{
    ffi::OsStr,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{Path, PathBuf},
};

use zugzwang_files::{
    Error,
    output::{self, Kind},
    refuse,
};
use zugzwang_net::seeds_in;

use crate::config::Config;

pub(super) const CONFIG: &str = "config.toml";
const LOCK: &str = "lock";
const RUNS: &str = "runs";

pub(super) struct Folder {
    pub path: PathBuf,
    /// The system drops the lock with the process, so a dead trainer's file blocks nobody.
    _lock: File,
}

impl Folder {
    /// Makes the first free `runs/NAME-N`, named after the `config` file.
    pub(super) fn numbered(config: Option<&Path>) -> Result<PathBuf, Error> {
        let name = config
            .and_then(Path::file_stem)
            .unwrap_or("default".as_ref());
        fs::create_dir_all(RUNS)?;
        let mut number = 1;
        loop {
            let path = Path::new(RUNS).join(format!("{}-{number}", name.display()));
            match fs::create_dir(&path) {
                Ok(()) => return Ok(path),
                Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// Makes the folder for a new run. One that exists must be empty.
    pub(super) fn create(path: &Path, warnings: &mut Vec<String>) -> Result<Self, Error> {
        Self::check_is_new(path)?;
        fs::create_dir_all(path)?;
        let folder = Self::lock(path, warnings)?;
        // Another trainer may have come and gone in between.
        Self::check_is_new(path)?;
        Ok(folder)
    }

    /// Refuses a `path` that holds anything.
    pub(super) fn check_is_new(path: &Path) -> Result<(), Error> {
        let name = path.display();
        if path.join(CONFIG).exists() || !seeds_in(path).is_empty() {
            refuse!(
                "{name}: it holds a run already; add --resume to go on with it, or name another folder"
            );
        }
        if path.exists() && !Self::is_unused(path) {
            refuse!("{name}: it is not an empty folder; name a new one");
        }
        Ok(())
    }

    /// Whether `path` is a folder that is empty, but for what a run leaves that dies at its start.
    pub(super) fn is_unused(path: &Path) -> bool {
        let is_litter = |name: &OsStr| name == LOCK || output::is_partial(name.as_ref());
        fs::read_dir(path).is_ok_and(|mut entries| {
            entries.all(|entry| entry.is_ok_and(|entry| is_litter(&entry.file_name())))
        })
    }

    /// Takes the lock, and deletes the files that a killed trainer was in the middle of writing.
    pub(super) fn lock(path: &Path, warnings: &mut Vec<String>) -> Result<Self, Error> {
        let name = path.display();
        let lock_path = path.join(LOCK);
        // Windows does not lock a file that is open only for appending.
        let lock = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(&lock_path)?;
        match lock.try_lock() {
            Ok(()) => remove_partial_files(path)?,
            Err(TryLockError::WouldBlock) => refuse!(
                "{name}: another trainer is running in this folder; wait for it, or name another"
            ),
            // A file system that has no locks is no reason to refuse a run.
            Err(TryLockError::Error(error)) => warnings.push(format!(
                "{name}: cannot lock it ({error}), so nothing keeps a second trainer out of this folder"
            )),
        }
        Ok(Self {
            path: path.into(),
            _lock: lock,
        })
    }

    /// Stores `config`, unless the file says the same already: it may have somebody's comments.
    pub(super) fn write_config(&self, config: &Config) -> Result<(), Error> {
        let path = self.path.join(CONFIG);
        if Config::load(Some(&path), &[]).is_ok_and(|stored| stored == *config) {
            return Ok(());
        }
        output::write(&path, Kind::Config, config.to_toml().as_bytes())
    }
}

fn remove_partial_files(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if output::is_partial(&path) && path.is_file() {
            fs::remove_file(path)?;
        }
    }
    Ok(())
}
