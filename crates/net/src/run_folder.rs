//! The checkpoints in a run's folder, and the runs in a folder of seeds.

use std::{
    fs,
    path::{Path, PathBuf},
};

use zugzwang_files::{InputError, refuse};

/// The name of a run's best checkpoint.
pub const BEST: &str = "best.safetensors";
/// The name of a run's latest checkpoint.
pub const LATEST: &str = "latest.safetensors";

/// Where a folder of seeds keeps the run on `seed`.
pub fn seed_folder(folder: &Path, seed: u64) -> PathBuf {
    folder.join(format!("seed-{seed}"))
}

/// The seeds that have a run in `folder`, in order. It has none if it is a run itself, or no folder.
pub fn seeds_in(folder: &Path) -> Vec<u64> {
    if own_checkpoint(folder).is_some() {
        return Vec::new();
    }
    let seed_of = |entry: fs::DirEntry| {
        let name = entry.file_name();
        let seed = name.to_str()?.strip_prefix("seed-")?.parse().ok()?;
        let run = seed_folder(folder, seed);
        (run == entry.path() && run.is_dir()).then_some(seed)
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut seeds: Vec<u64> = entries.filter_map(seed_of).collect();
    seeds.sort_unstable();
    seeds
}

/// The checkpoint that a run's folder stands for: its best, or else its latest.
pub(crate) fn checkpoint_in(folder: &Path) -> Result<PathBuf, InputError> {
    if let Some(file) = own_checkpoint(folder) {
        return Ok(file);
    }
    let shown = |seed| seed_folder(folder, seed).display().to_string();
    let runs: Vec<String> = seeds_in(folder).into_iter().map(shown).collect();
    let folder = folder.display();
    if runs.is_empty() {
        refuse!("{folder}: this folder has neither {BEST} nor {LATEST}; name a run folder");
    }
    refuse!(
        "{folder}: this folder holds a run for each seed; name one of {}",
        runs.join(", ")
    );
}

fn own_checkpoint(folder: &Path) -> Option<PathBuf> {
    let mut files = [BEST, LATEST].into_iter().map(|name| folder.join(name));
    files.find(|file| file.exists())
}
