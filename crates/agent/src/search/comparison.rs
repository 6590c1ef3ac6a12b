//! Comparing actions that were tried in the same worlds.

use crate::interval::Z;

/// A difference this small is rounding, not a gain.
const ROUNDING: f64 = 1e-9;

/// How much better one action is than another, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Gain {
    pub mean: f64,
    pub ci95: [f64; 2],
}

impl Gain {
    pub(super) fn exactly(mean: f64) -> Self {
        let mean = if mean.abs() < ROUNDING { 0.0 } else { mean };
        Self {
            mean,
            ci95: [mean; 2],
        }
    }

    /// Whether it is a gain beyond its interval.
    pub(super) fn is_clear(self) -> bool {
        self.ci95[0] > ROUNDING
    }
}

/// What each of some actions is worth.
#[derive(Clone, Debug)]
pub(super) enum Comparison {
    /// Worked out over every world.
    Exact(Vec<f64>),
    /// Estimated from some.
    Sampled(Scores),
}

/// Running sums of each action's score in each world. They take the same room for any number of worlds.
#[derive(Clone, Debug)]
pub(super) struct Scores {
    worlds: f64,
    sums: Vec<f64>,
    /// For each pair of actions, the sum of the squares of their differences.
    squared_gaps: Vec<Vec<f64>>,
}

impl Scores {
    pub(super) fn new(actions: usize) -> Self {
        Self {
            worlds: 0.0,
            sums: vec![0.0; actions],
            squared_gaps: vec![vec![0.0; actions]; actions],
        }
    }

    /// Adds one world, with a score for each action.
    pub(super) fn add(&mut self, scores: &[f64]) {
        self.worlds += 1.0;
        for (action, score) in scores.iter().enumerate() {
            self.sums[action] += score;
            for (squares, other) in self.squared_gaps[action].iter_mut().zip(scores) {
                *squares += (score - other).powi(2);
            }
        }
    }
}

impl Comparison {
    pub(super) fn mean(&self, action: usize) -> f64 {
        match self {
            Self::Exact(values) => values[action],
            Self::Sampled(scores) => scores.sums[action] / scores.worlds,
        }
    }

    /// The gain of `action` over `other`. The luck that they share in each world cancels.
    pub(super) fn gain(&self, action: usize, other: usize) -> Gain {
        let mean = self.mean(action) - self.mean(other);
        let Self::Sampled(Scores {
            worlds,
            squared_gaps,
            ..
        }) = self
        else {
            return Gain::exactly(mean);
        };
        let reach = if action == other {
            0.0
        } else if *worlds < 2.0 {
            // One world shows nothing of the spread.
            1.0 + mean.abs()
        } else {
            let variance =
                (squared_gaps[action][other] - worlds * mean * mean).max(0.0) / (worlds - 1.0);
            Z * (variance / worlds).sqrt()
        };
        Gain {
            mean,
            ci95: [mean - reach, mean + reach],
        }
    }

    /// `habit`, unless another action clearly beats it. None clearly beats the one returned.
    pub(super) fn best_from(&self, habit: usize) -> usize {
        let actions = match self {
            Self::Exact(values) => values.len(),
            Self::Sampled(scores) => scores.sums.len(),
        };
        let mut best = habit;
        // Each change raises the mean, so this ends.
        loop {
            let better = (0..actions).filter(|&action| self.gain(action, best).is_clear());
            match better.max_by(|&a, &b| self.mean(a).total_cmp(&self.mean(b))) {
                Some(action) => best = action,
                None => return best,
            }
        }
    }
}
