//! The one number by which a run picks its best checkpoint.

use crate::Trial;

/// What `lowest` gets among its own kind. Dividing by it gives trials of any size an equal say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Baselines {
    /// How often one player wins.
    win: f64,
    /// How often the Duck does.
    duck: f64,
}

impl Baselines {
    pub(crate) const STANDARD: Self = Self {
        win: 0.0461,
        duck: 0.8156,
    };

    /// The mean of the trials, each over its baseline. `None` without trials.
    pub(crate) fn score(self, trials: &[Trial]) -> Option<f64> {
        let mut ratios = Vec::new();
        for trial in trials {
            match trial.name.as_str() {
                // It is the `rival` trial again, less a constant.
                "gain" => {}
                "duck" => ratios.push(trial.value / self.duck),
                _ => ratios.push(trial.value / self.win),
            }
        }
        if ratios.is_empty() {
            return None;
        }
        Some(ratios.iter().sum::<f64>() / ratios.len() as f64)
    }
}
