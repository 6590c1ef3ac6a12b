//! What the runs in a folder of seeds come to together.

use std::{
    fmt,
    path::{Path, PathBuf},
};

use serde::Serialize;
use zugzwang_arena::{BySeed, Estimate};
use zugzwang_files::InputError;
use zugzwang_net::{LATEST, seed_folder, seeds_in};

use super::{
    Summary, checkpoints,
    summary::{in_a_command, lossy},
};
use crate::trial::Trial;

/// One trial, over several runs. Each played deals of its own.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MeanTrial {
    /// Their mean, with the interval that the luck of the deals gives it, and all their games.
    #[serde(flatten)]
    pub mean: Trial,
    /// How they differ, unless there is only one.
    pub seeds: Option<BySeed>,
}

/// The trials that each of several runs has played. They display as a table.
#[derive(Clone, Debug, Serialize)]
pub struct MeanTrials(pub Vec<MeanTrial>);

impl MeanTrials {
    /// The latest trials of the runs in a folder of seeds.
    ///
    /// # Errors
    /// If a run's latest checkpoint is damaged. One that is missing has no trials.
    pub fn read(folder: &Path) -> Result<Self, InputError> {
        let mut runs = Vec::new();
        for seed in seeds_in(folder) {
            let latest = seed_folder(folder, seed).join(LATEST);
            let stored = latest.exists().then(|| checkpoints::read(&latest));
            let stored = stored
                .transpose()
                .map_err(|error| error.at(latest.display()))?;
            runs.push(stored.map(|it| it.state.counts.trials).unwrap_or_default());
        }
        Ok(Self::of(&runs))
    }

    fn of(runs: &[Vec<Trial>]) -> Self {
        let pooled = |Trial { name, .. }: &Trial| {
            let of_run = |trials: &Vec<Trial>| {
                let trial = trials.iter().find(|trial| trial.name == *name)?;
                Some(Estimate::new(trial.value, trial.ci95, trial.games))
            };
            let each: Vec<Estimate> = runs.iter().map(of_run).collect::<Option<_>>()?;
            let (mean, seeds) = BySeed::pool(&each);
            let mean = Trial::new(name, mean);
            Some(MeanTrial { mean, seeds })
        };
        Self(runs.iter().take(1).flatten().filter_map(pooled).collect())
    }
}

impl fmt::Display for MeanTrials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(first) = self.0.first() else {
            return f.write_str("Not every seed has played its trials.");
        };
        writeln!(
            f,
            "Strength at the last evaluation, over {} games each:",
            first.mean.games
        )?;
        writeln!(
            f,
            "  {:46}{:>9}  {:18}{:>7}  each seed",
            "", "mean", "95% interval", "spread"
        )?;
        for MeanTrial { mean, seeds } in &self.0 {
            let [low, high] = mean.ci95.map(|end| mean.show(end));
            let interval = format!("{low} to {high}");
            write!(f, "  {:46}{mean:>9}  {interval:18}", mean.description())?;
            if let Some(BySeed { values, spread, .. }) = seeds {
                let each: Vec<String> = values.iter().map(|&value| mean.show(value)).collect();
                write!(f, "{:>7}  {}", mean.show(*spread), each.join(" "))?;
            }
            writeln!(f)?;
        }
        f.write_str(
            "The interval is the luck of the deals. The spread is the seeds' standard deviation, without that luck.",
        )
    }
}

/// How the runs on several seeds ended. It serializes as the last line of `zugzwang train --seeds --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SeedsSummary {
    /// The folder of seeds.
    #[serde(serialize_with = "lossy")]
    pub folder: PathBuf,
    /// Whether every run reached its samples.
    pub finished: bool,
    /// Their latest trials.
    pub trials: MeanTrials,
    /// Each run, in the order of the seeds.
    pub runs: Vec<Summary>,
}

impl SeedsSummary {
    pub(super) fn new(folder: PathBuf, runs: Vec<Summary>) -> Self {
        let trials: Vec<_> = runs.iter().map(|run| run.progress.trials.clone()).collect();
        Self {
            folder,
            finished: runs.iter().all(|run| run.finished),
            trials: MeanTrials::of(&trials),
            runs,
        }
    }
}

impl fmt::Display for SeedsSummary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Summary {
            folder,
            progress,
            finished,
            ..
        } in &self.runs
        {
            let verb = if *finished {
                "trained on"
            } else {
                "stopped after"
            };
            let (samples, seconds) = (progress.samples, progress.seconds);
            writeln!(
                f,
                "{}: {verb} {samples} samples in {seconds:.0} s.",
                folder.display()
            )?;
        }
        let folder = in_a_command(&self.folder);
        if !self.finished {
            return write!(f, "Go on with: zugzwang train --out {folder} --resume");
        }
        writeln!(f, "\n{}\n", self.trials)?;
        let report = in_a_command(&self.folder.join("study"));
        writeln!(f, "Rank them:        zugzwang rank {folder} bot lowest")?;
        writeln!(
            f,
            "Study them:       zugzwang study {folder} --out {report}"
        )?;
        let first = in_a_command(&self.runs[0].folder);
        write!(f, "Play against one: zugzwang play {first}")
    }
}
