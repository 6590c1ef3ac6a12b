use std::{fmt, ops::AddAssign};

use serde::Serialize;

/// Standard errors in half of a 95% interval.
const Z: f64 = 1.959_964;

/// A measured value with its 95% interval. Both are NaN (null in JSON) if nothing was measured.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The value.
    pub value: f64,
    /// The interval's low and high end.
    pub ci95: [f64; 2],
    /// The number of cases that it is over.
    pub count: u64,
}

impl fmt::Display for Estimate {
    /// Writes `value [low, high]`, or percentages with `{:#}`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.count == 0 {
            return f.write_str("-");
        }
        let (scale, unit, digits) = if f.alternate() {
            (100.0, "%", 2)
        } else {
            (1.0, "", 4)
        };
        let digits = f.precision().unwrap_or(digits);
        let [value, low, high] =
            [self.value, self.ci95[0], self.ci95[1]].map(|number| number * scale);
        write!(
            f,
            "{value:.digits$}{unit} [{low:.digits$}, {high:.digits$}]"
        )
    }
}

/// A running mean over cases that come in independent groups, such as the games of one deal.
///
/// Its intervals allow for any likeness inside a group.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    groups: f64,
    // Sums over the groups, of each one's total `t` and number of cases `n`.
    t: f64,
    n: f64,
    tt: f64,
    tn: f64,
    nn: f64,
}

impl Tally {
    /// Adds one group of cases, which may be empty.
    pub fn add_group(&mut self, cases: impl IntoIterator<Item = impl Into<f64>>) {
        let (t, n) = cases
            .into_iter()
            .fold((0.0, 0.0), |(t, n), case| (t + case.into(), n + 1.0));
        if n > 0.0 {
            *self += Self {
                groups: 1.0,
                t,
                n,
                tt: t * t,
                tn: t * n,
                nn: n * n,
            };
        }
    }

    /// The mean, with a normal interval.
    pub fn mean(&self) -> Estimate {
        let (value, reach) = (self.t / self.n, Z * self.variance().sqrt());
        Estimate {
            value,
            ci95: [value - reach, value + reach],
            count: self.n as u64,
        }
    }

    /// The mean of zeros and ones, with Wilson's interval, which holds near 0 and 1 too.
    pub fn rate(&self) -> Estimate {
        let (value, variance) = (self.t / self.n, self.variance());
        // The independent cases that would give this variance. With none seen, assume the worst.
        let cases = if variance > 1e-18 {
            value * (1.0 - value) / variance
        } else {
            self.groups
        };
        let shift = Z * Z / cases;
        let centre = (value + shift / 2.0) / (1.0 + shift);
        let reach = (shift * value * (1.0 - value) + shift * shift / 4.0).sqrt() / (1.0 + shift);
        Estimate {
            value,
            ci95: [
                (centre - reach).clamp(0.0, 1.0).min(value),
                (centre + reach).clamp(0.0, 1.0).max(value),
            ],
            count: self.n as u64,
        }
    }

    /// The variance of the mean; NaN with fewer than two groups.
    fn variance(&self) -> f64 {
        let mean = self.t / self.n;
        let squares = (self.tt - 2.0 * mean * self.tn + mean * mean * self.nn).max(0.0);
        if self.groups < 2.0 {
            f64::NAN
        } else {
            squares / (self.n * self.n) * self.groups / (self.groups - 1.0)
        }
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.groups += other.groups;
        self.t += other.t;
        self.n += other.n;
        self.tt += other.tt;
        self.tn += other.tn;
        self.nn += other.nn;
    }
}
