use std::{fmt, path::PathBuf};

use serde::Serialize;

use crate::trial::Trial;

/// Where a run stands, after each rollout.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Progress {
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
}

fn lossy<S: serde::Serializer>(path: &std::path::Path, serializer: S) -> Result<S::Ok, S::Error> {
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
        if let Some(Trial { games, .. }) = progress.trials.first() {
            writeln!(
                f,
                "\n{heading}, over {games} games each, with 95% intervals:"
            )?;
        }
        for trial in &progress.trials {
            let [low, high] = trial.ci95;
            let interval = match trial.is_payoff() {
                true => format!("{low:.4}, {high:.4}"),
                false => format!("{:.2}, {:.2}", 100.0 * low, 100.0 * high),
            };
            writeln!(f, "  {:46} {trial} [{interval}]", trial.description())?;
        }

        writeln!(f, "\nSaved as {}", self.checkpoint.display())?;
        if let Some(samples) = self.best_samples.filter(|&best| best != progress.samples) {
            writeln!(
                f,
                "best.safetensors beside it is from {samples} samples, and the folder stands for that one."
            )?;
        }
        let folder = self.folder.display();
        match self.finished {
            true => write!(f, "Play against it: zugzwang play \"{folder}\""),
            false => write!(f, "Go on with: zugzwang train --out \"{folder}\" --resume"),
        }
    }
}
