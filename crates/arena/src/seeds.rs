//! Luck in training: how far runs differ that share all but their seed.

use serde::Serialize;
use zugzwang_agent::interval::Z;

use crate::Estimate;

/// Student's t for a 95% interval, from one degree of freedom up.
const T: [f64; 9] = [12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26];

/// One measure of several runs.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BySeed {
    /// Each run's value, in the order of the seeds.
    pub values: Vec<f64>,
    /// Their standard deviation, less the part that the luck of the deals explains. It is 0 if that
    /// explains it all.
    pub spread: f64,
}

impl BySeed {
    /// `luck` is the variance that the deals alone would put between the `values`. `None` with
    /// fewer than two.
    pub(crate) fn new(values: Vec<f64>, luck: f64) -> Option<Self> {
        let spread = (variance_between(&values) - luck).max(0.0).sqrt();
        (values.len() > 1).then_some(Self { values, spread })
    }

    /// The mean of runs that each played deals of their own, with the interval that the luck of
    /// those gives it, and how the runs differ.
    pub fn pool(runs: &[Estimate]) -> (Estimate, Option<Self>) {
        if let [only] = runs {
            return (*only, None);
        }
        let count = runs.len() as f64;
        let value = runs.iter().map(|run| run.value).sum::<f64>() / count;
        let reach = |end: usize| {
            let squares = runs.iter().map(|run| (run.ci95[end] - run.value).powi(2));
            squares.sum::<f64>().sqrt() / count
        };
        let mean = Estimate {
            value,
            ci95: [value - reach(0), value + reach(1)],
            count: runs.iter().map(|run| run.count).sum(),
        };
        let luck = runs.iter().map(variance).sum::<f64>() / count;
        let values = runs.iter().map(|run| run.value).collect();
        (mean, Self::new(values, luck))
    }

    /// The interval `ci95` of `value`, widened to hold what other seeds might have given.
    ///
    /// It counts some luck twice. With the spread alone, which few seeds often put at 0, it would be too narrow.
    pub fn widen(&self, value: f64, [low, high]: [f64; 2]) -> [f64; 2] {
        let freedom = self.values.len() - 1;
        // Past the table, this is within 1% of it.
        let t = T
            .get(freedom - 1)
            .copied()
            .unwrap_or(Z + 2.6 / freedom as f64);
        let reach = t * (variance_between(&self.values) / self.values.len() as f64).sqrt();
        [
            value - reach.hypot(value - low),
            value + reach.hypot(high - value),
        ]
    }
}

fn variance_between(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    values
        .iter()
        .map(|value| (value - mean).powi(2))
        .sum::<f64>()
        / (count - 1.0)
}

/// The variance of an estimate, by its interval.
pub(crate) fn variance(estimate: &Estimate) -> f64 {
    let [low, high] = estimate.ci95;
    ((high - low) / (2.0 * Z)).powi(2)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(value: f64, error: f64) -> Estimate {
        Estimate::new(value, [value - Z * error, value + Z * error], 100)
    }

    #[test]
    fn the_spread_leaves_out_what_the_deals_explain() {
        // The values have a standard deviation of 5.
        for (error, spread) in [(0.0, 5.0), (3.0, 4.0), (6.0, 0.0)] {
            let (mean, seeds) = BySeed::pool(&[5.0, 10.0, 15.0].map(|value| run(value, error)));
            assert_eq!((mean.value, mean.count), (10.0, 300));
            assert!((mean.ci95[1] - 10.0 - Z * error / 3_f64.sqrt()).abs() < 1e-9);
            assert!((seeds.unwrap().spread - spread).abs() < 1e-6);
        }
        assert_eq!(BySeed::pool(&[run(1.0, 0.1)]), (run(1.0, 0.1), None));
    }

    #[test]
    fn without_luck_in_the_deals_the_widened_interval_is_students() {
        for (count, t) in [(3, 4.303), (10, 2.262), (11, 2.228), (31, 2.042)] {
            let runs: Vec<Estimate> = (0..count).map(|value| run(value.into(), 0.0)).collect();
            let (mean, seeds) = BySeed::pool(&runs);
            let seeds = seeds.unwrap();
            let [_, high] = seeds.widen(mean.value, mean.ci95);
            let ours = (high - mean.value) / seeds.spread * f64::from(count).sqrt();
            assert!((ours / t - 1.0).abs() < 0.01, "{ours} for {count}");
        }
    }
}
