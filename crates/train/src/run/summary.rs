use std::{
    fmt,
    path::{Path, PathBuf},
};

use serde::Serialize;

use crate::trial::Trial;

/// Where a run stands, after each rollout.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Progress {
    /// The run's seed.
    pub seed: u64,
    /// The samples trained on so far.
    pub samples: u64,
    /// The samples that the run is to reach.
    pub total: u64,
    /// The run's time so far.
    pub seconds: f64,
    /// The speed of collecting and updating.
    pub samples_per_second: f64,
    /// The latest trials; none before the first evaluation.
    pub trials: Vec<Trial>,
    /// Whether the trials were played just now.
    #[serde(skip)]
    pub evaluated: bool,
    /// The warnings that no earlier `Progress` had.
    pub warnings: Vec<String>,
}

/// How a run ended. It serializes as the last line of `zugzwang train --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// Where it stands, with every warning since it was started or resumed.
    #[serde(flatten)]
    pub progress: Progress,
    /// The run folder.
    #[serde(serialize_with = "lossy")]
    pub folder: PathBuf,
    /// The final checkpoint.
    #[serde(serialize_with = "lossy")]
    pub checkpoint: PathBuf,
    /// The samples behind the best checkpoint, if any trials were played.
    pub best_samples: Option<u64>,
    /// The layer widths of the actor, then of the critic.
    pub networks: Vec<Vec<usize>>,
    /// Whether the run reached its samples, and was not stopped.
    pub finished: bool,
    /// The first remarks of a game among four copies of the finished bot, if it talks.
    #[serde(skip)]
    pub talk: Vec<String>,
}

pub(super) fn lossy<S: serde::Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let progress = &self.progress;
        let (verb, heading) = match self.finished {
            true => ("Trained on", "Strength"),
            false => ("Stopped after", "Strength at the last evaluation"),
        };
        writeln!(
            f,
            "{verb} {} samples in {:.0} s ({:.0} a second).",
            progress.samples, progress.seconds, progress.samples_per_second
        )?;
        if let Some(first) = progress.trials.first() {
            writeln!(f, "\n{heading}, over {} games each:", first.games)?;
            write_trials(f, &progress.trials)?;
        }
        if !self.talk.is_empty() {
            writeln!(f, "\nFrom a game among four copies of it:")?;
        }
        for line in &self.talk {
            writeln!(f, "  {line}")?;
        }

        writeln!(f, "\nSaved as {}", self.checkpoint.display())?;
        if let Some(samples) = self.best_samples.filter(|&best| best != progress.samples) {
            writeln!(
                f,
                "best.safetensors beside it is from {samples} samples, and the folder stands for that one."
            )?;
        }
        let folder = in_a_command(&self.folder);
        if !self.finished {
            return write!(f, "Go on with: zugzwang train --out {folder} --resume");
        }
        let export = in_a_command(&self.folder.join("bot.onnx"));
        writeln!(f, "Play against it: zugzwang play {folder}")?;
        writeln!(f, "Rank it:         zugzwang rank {folder} bot lowest")?;
        write!(
            f,
            "Export it:       zugzwang export {folder} --onnx {export}"
        )
    }
}

/// A row for each trial, and a column for each baseline that they have.
fn write_trials(f: &mut fmt::Formatter<'_>, trials: &[Trial]) -> fmt::Result {
    let mut baselines = Trial::BASELINES.to_vec();
    baselines.retain(|&name| trials[0].baselines.contains_key(name));
    let mut row = |title: &str, value: &str, interval: &str, others: Vec<String>| {
        let others: String = others.iter().map(|other| format!("{other:>9}")).collect();
        let line = format!("  {title:46}{value:>9}  {interval:18}{others}");
        writeln!(f, "{}", line.trim_end())
    };
    let names = baselines.iter().map(|name| format!("`{name}`"));
    row("", "yours", "95% interval", names.collect())?;
    for trial in trials {
        let [low, high] = trial.ci95.map(|end| trial.show(end));
        let theirs = |&name: &&str| trial.baselines.get(name).map(|&value| trial.show(value));
        let (value, interval) = (trial.to_string(), format!("{low} to {high}"));
        let others = baselines.iter().filter_map(theirs).collect();
        row(trial.description(), &value, &interval, others)?;
    }
    if !baselines.is_empty() {
        let lowest = "`lowest` always plays its lowest card, and `bot` is the built-in network";
        writeln!(f, "{lowest}. They had the same deals.")?;
    }
    Ok(())
}

/// `path` as one word of a command, for this system's shell.
pub(super) fn in_a_command(path: &Path) -> String {
    let path = path.to_string_lossy();
    match shlex::try_quote(&path) {
        Ok(quoted) if !cfg!(windows) => quoted.into(),
        _ => format!("\"{path}\""),
    }
}
