use std::{fmt, ops::AddAssign};

use serde::Serialize;
use zugzwang_agent::interval::{Z, wilson_interval};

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
        if low.is_nan() || high.is_nan() {
            return write!(f, "{value:.digits$}{unit} [too few deals]");
        }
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
    /// The groups that had any case.
    groups: f64,
    // Sums over those groups. A group's `total` is the sum of its cases, and `size` their number.
    total: f64,
    size: f64,
    total_squared: f64,
    total_times_size: f64,
    size_squared: f64,
}

impl Tally {
    /// Adds one group of cases, which may be empty.
    pub fn add_group(&mut self, cases: impl IntoIterator<Item = impl Into<f64>>) {
        let mut total = 0.0;
        let mut size = 0.0;
        for case in cases {
            total += case.into();
            size += 1.0;
        }
        if size > 0.0 {
            *self += Self {
                groups: 1.0,
                total,
                size,
                total_squared: total * total,
                total_times_size: total * size,
                size_squared: size * size,
            };
        }
    }

    /// The mean, with a normal interval.
    pub fn mean(&self) -> Estimate {
        let value = self.total / self.size;
        let reach = Z * self.variance().sqrt();
        Estimate {
            value,
            ci95: [value - reach, value + reach],
            count: self.size as u64,
        }
    }

    /// The mean of zeros and ones, with Wilson's interval, which holds near 0 and 1 too.
    pub fn rate(&self) -> Estimate {
        let value = self.total / self.size;
        let variance = self.variance();
        // The independent cases that would give this variance. With none seen, assume the worst.
        let cases = if variance > 1e-18 {
            value * (1.0 - value) / variance
        } else {
            self.groups
        };
        Estimate {
            value,
            ci95: wilson_interval(value, cases),
            count: self.size as u64,
        }
    }

    /// The variance of the mean; NaN with fewer than two groups.
    fn variance(&self) -> f64 {
        if self.groups < 2.0 {
            return f64::NAN;
        }
        // The sum over the groups of (total - mean × size)², multiplied out.
        let mean = self.total / self.size;
        let squares = self.total_squared - 2.0 * mean * self.total_times_size
            + mean * mean * self.size_squared;
        squares.max(0.0) / (self.size * self.size) * self.groups / (self.groups - 1.0)
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.groups += other.groups;
        self.total += other.total;
        self.size += other.size;
        self.total_squared += other.total_squared;
        self.total_times_size += other.total_times_size;
        self.size_squared += other.size_squared;
    }
}
