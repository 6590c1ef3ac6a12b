//! Comparing actions that were tried in the same worlds.

use crate::{interval::Z, solver::ROUNDING};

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
    /// `bounds` are the least and the most that each of the two could score in any world.
    ///
    /// The interval is Bonett and Price's. It counts two more worlds, with the widest possible gap
    /// each way, so that a few worlds which all agree do not pass for a certainty.
    pub(super) fn gain(&self, action: usize, other: usize, bounds: [[f64; 2]; 2]) -> Gain {
        let mean = self.mean(action) - self.mean(other);
        let [[low, high], [other_low, other_high]] = bounds;
        let least = low - other_high;
        let most = high - other_low;
        let scores = match self {
            Self::Sampled(scores) if action != other && least < most => scores,
            _ => return Gain::exactly(mean),
        };
        let widest = most.max(-least);
        let worlds = scores.worlds + 2.0;
        let centre = mean * scores.worlds / worlds;
        let mean_square = (scores.squared_gaps[action][other] + 2.0 * widest * widest) / worlds;
        let reach = Z * ((mean_square - centre * centre) / worlds).sqrt();
        Gain {
            // Rounding must not push it past an end.
            mean: mean.clamp(least, most),
            ci95: [(centre - reach).max(least), (centre + reach).min(most)],
        }
    }

    /// Whether `action` is ahead of `other` by more than the spread of their gaps explains.
    ///
    /// It is enough for choosing, where a near miss costs little. To tell someone that a card is
    /// worse takes a clear [`gain`](Self::gain), which is the stricter test.
    fn is_ahead(&self, action: usize, other: usize) -> bool {
        let mean = self.mean(action) - self.mean(other);
        let Self::Sampled(Scores {
            worlds,
            squared_gaps,
            ..
        }) = self
        else {
            return mean > ROUNDING;
        };
        // One world shows nothing of the spread.
        if *worlds < 2.0 {
            return false;
        }
        let variance =
            (squared_gaps[action][other] - worlds * mean * mean).max(0.0) / (worlds - 1.0);
        mean - Z * (variance / worlds).sqrt() > ROUNDING
    }

    /// `habit`, unless another action is ahead of it. None is ahead of the one returned.
    pub(super) fn best_from(&self, habit: usize) -> usize {
        let actions = match self {
            Self::Exact(values) => values.len(),
            Self::Sampled(scores) => scores.sums.len(),
        };
        let mut best = habit;
        // Each change raises the mean, so this ends.
        loop {
            let better = (0..actions).filter(|&action| self.is_ahead(action, best));
            match better.max_by(|&a, &b| self.mean(a).total_cmp(&self.mean(b))) {
                Some(action) => best = action,
                None => return best,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ODDS: [[f64; 2]; 2] = [[0.0, 1.0]; 2];

    /// The first action alone succeeds in `ahead` of the worlds, and the second alone in `behind`.
    fn sampled(worlds: usize, ahead: usize, behind: usize) -> Comparison {
        let mut scores = Scores::new(2);
        for world in 0..worlds {
            let second = (ahead..ahead + behind).contains(&world);
            scores.add(&[(world < ahead).into(), second.into()]);
        }
        Comparison::Sampled(scores)
    }

    #[test]
    fn intervals_are_the_known_ones() {
        for (worlds, ahead, behind, expected) in [
            (8, 0, 0, [-0.277, 0.277]),
            (8, 6, 0, [0.189, 1.0]),
            (8, 8, 0, [0.428, 1.0]),
            (98, 29, 9, [0.0824, 0.3176]),
        ] {
            let found = sampled(worlds, ahead, behind).gain(0, 1, ODDS).ci95;
            let is_near = |end: usize| (found[end] - expected[end]).abs() < 0.001;
            assert!(is_near(0) && is_near(1), "{found:?} for {expected:?}");
        }
    }

    #[test]
    fn every_sample_has_a_possible_interval_and_a_clear_gain_is_always_chosen() {
        for worlds in 1..40 {
            for ahead in 0..=worlds {
                for behind in 0..=worlds - ahead {
                    let comparison = sampled(worlds, ahead, behind);
                    let gain = comparison.gain(0, 1, ODDS);
                    let [low, high] = gain.ci95;
                    assert!([-1.0, low, gain.mean, high, 1.0].is_sorted() && low < high);
                    assert!(!gain.is_clear() || comparison.best_from(1) == 0);
                }
            }
        }
    }
}
