//! One config on several seeds, side by side on this machine's cores.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
    thread,
};

use zugzwang_files::{Error, refuse};
use zugzwang_net::{seed_folder, seeds_in};

use super::{
    Progress, SeedsSummary, Summary, Training, checkpoints,
    folder::{CONFIG, Folder},
    opened::Opened,
};
use crate::{memory, stop::Stop, threads::thread_pool};

/// Each is held in memory from the start, with its folder locked.
const MAX_SEEDS: usize = 100;

impl Training {
    /// The seeds that it trains if it is asked for these: on a resume, also those that its folder has.
    /// If there are none, it is one run.
    pub fn all_seeds(&self, asked: &[u64]) -> Vec<u64> {
        let stored = self.out.as_deref().filter(|_| self.resume).map(seeds_in);
        let mut seeds = [asked, &stored.unwrap_or_default()].concat();
        seeds.sort_unstable();
        seeds.dedup();
        seeds
    }

    /// Like [`run`](Self::run), with a run in `OUT/seed-N` for each of [`all_seeds`](Self::all_seeds).
    /// Each ends as it would alone. If one fails, it sets `stop`.
    ///
    /// # Errors
    /// As for [`run`](Self::run).
    pub fn run_seeds(
        &self,
        asked: &[u64],
        stop: &Arc<AtomicBool>,
        mut report: impl FnMut(&Progress),
    ) -> Result<SeedsSummary, Error> {
        let seeds = self.all_seeds(asked);
        if !(1..=MAX_SEEDS).contains(&seeds.len()) {
            refuse!("there are {} seeds; give 1 to {MAX_SEEDS}", seeds.len());
        }
        let mut train = || {
            let threads = thread_pool(self.threads)?.current_num_threads();
            let out = self.folder_of_seeds()?;
            let opened = self.open_each(&out, &seeds, stop);
            if opened.is_err() && self.out.is_none() {
                // A refusal leaves no numbered folder behind. This fails unless it is empty.
                let _ = fs::remove_dir(&out);
            }
            let mut waiting = opened?;

            let first = &waiting[0].trainer;
            let at_once = memory::room_for(&first.context, &first.state).clamp(1, threads);
            let mut runs = Vec::new();
            while !waiting.is_empty() {
                let wave = waiting.drain(..at_once.min(waiting.len())).collect();
                runs.extend(side_by_side(wave, threads, stop, &mut report)?);
            }
            Ok(SeedsSummary::new(out, runs))
        };
        train().map_err(|error| self.with_advice(error))
    }

    fn folder_of_seeds(&self) -> Result<PathBuf, Error> {
        let Some(out) = self.out.clone() else {
            if self.resume {
                refuse!("--resume needs the run's folder; add --out DIR");
            }
            return Folder::numbered(self.config.as_deref());
        };
        if out.join(CONFIG).exists() {
            refuse!(
                "{}: it holds one run, and not one for each seed; name another folder",
                out.display()
            );
        }
        if !self.resume {
            Folder::check_is_new(&out)?;
        }
        Ok(out)
    }

    /// Every run is saved before any trains, so that a resume needs nothing but the folder.
    fn open_each(
        &self,
        out: &Path,
        seeds: &[u64],
        stop: &Arc<AtomicBool>,
    ) -> Result<Vec<Opened>, Error> {
        // A stored run comes first, since it refuses another config.
        let is_stored = |seed: u64| seed_folder(out, seed).join(CONFIG).exists();
        let mut seeds = seeds.to_vec();
        seeds.sort_by_key(|&seed| !is_stored(seed));

        let mut opened: Vec<Opened> = Vec::new();
        for seed in seeds {
            let mut one = self.clone();
            one.out = Some(seed_folder(out, seed));
            // The others get the config of the first, which may have come through a pipe.
            if let Some(first) = opened.first() {
                one.config = Some(first.folder.path.join(CONFIG));
                one.settings.clear();
                one.resume = is_stored(seed);
            }
            one.settings.push(format!("seed={seed}"));
            let run = one.open(Stop(stop.clone()))?;
            if run.trainer.state.counts.samples == 0 {
                checkpoints::write(&run.folder.path, &run.trainer.context, &run.trainer.state)?;
            }
            opened.push(run);
        }
        opened.sort_by_key(|run| run.trainer.context.config.seed);
        Ok(opened)
    }
}

/// Trains each run of `wave` on its share of the `threads`. `report` is called on this thread.
fn side_by_side(
    wave: Vec<Opened>,
    threads: usize,
    stop: &AtomicBool,
    report: &mut impl FnMut(&Progress),
) -> Result<Vec<Summary>, Error> {
    let count = wave.len();
    let (sender, reports) = mpsc::channel();
    thread::scope(|scope| {
        let mut running = Vec::new();
        for (index, run) in wave.into_iter().enumerate() {
            let sender = sender.clone();
            running.push(scope.spawn(move || {
                // The shares add up to the threads.
                let pool = thread_pool(Some((threads + index) / count))?;
                let result = run.train(&pool, |progress| drop(sender.send(progress.clone())));
                result.inspect_err(|_| stop.store(true, Ordering::Relaxed))
            }));
        }
        drop(sender);
        reports.iter().for_each(|progress| report(&progress));
        let results = running
            .into_iter()
            .map(|run| run.join().expect("a run does not panic"));
        results.collect()
    })
}
