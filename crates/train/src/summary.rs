use std::{fmt, path::PathBuf};

use serde::Serialize;

use crate::Trial;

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
    /// What the run does otherwise than it was asked to. No earlier `Progress` had these.
    pub warnings: Vec<String>,
}

/// How a run ended. It serializes as the last line of `zugzwang train --json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The samples trained on, over all sittings.
    pub samples: u64,
    /// The run's time, over all sittings.
    pub seconds: f64,
    /// The speed of collecting and updating.
    pub samples_per_second: f64,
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
    /// The latest trials.
    pub trials: Vec<Trial>,
    /// Whether the run reached its samples, and was not stopped.
    pub finished: bool,
    /// Every warning of this sitting, whether or not a [`Progress`] had it.
    pub warnings: Vec<String>,
}

fn lossy<S: serde::Serializer>(path: &std::path::Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verb = if self.finished {
            "Trained on"
        } else {
            "Stopped after"
        };
        writeln!(
            f,
            "{verb} {} samples in {:.0} s ({:.0} a second).",
            self.samples, self.seconds, self.samples_per_second
        )?;
        self.write_trials(f)?;

        write!(f, "\nSaved as {}", self.checkpoint.display())?;
        if let Some(samples) = self.best_samples
            && samples != self.samples
        {
            write!(
                f,
                "\nbest.safetensors beside it is from {samples} samples, and the folder stands for that one."
            )?;
        }
        let folder = self.folder.display();
        if self.finished {
            write!(f, "\nPlay against it: zugzwang play \"{folder}\"")
        } else {
            write!(
                f,
                "\nGo on with: zugzwang train --out \"{folder}\" --resume"
            )
        }
    }
}

impl Summary {
    fn write_trials(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(Trial { games, .. }) = self.trials.first() else {
            return Ok(());
        };
        let heading = if self.finished {
            "Strength"
        } else {
            "Strength at the last evaluation"
        };
        writeln!(
            f,
            "\n{heading}, over {games} games each, with 95% intervals:"
        )?;
        for trial in &self.trials {
            write!(f, "  {:46} ", trial.description())?;
            let [low, high] = trial.ci95;
            if trial.is_payoff() {
                writeln!(f, "{:.4} [{low:.4}, {high:.4}]", trial.value)?;
            } else {
                let [value, low, high] = [trial.value, low, high].map(|share| 100.0 * share);
                writeln!(f, "{value:.2}% [{low:.2}, {high:.2}]")?;
            }
        }
        Ok(())
    }
}
