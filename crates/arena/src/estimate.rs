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

impl Estimate {
    /// The estimate with these fields.
    pub fn new(value: f64, ci95: [f64; 2], count: u64) -> Self {
        Self { value, ci95, count }
    }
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
    // The least and the greatest case, or 0 if that is beyond them.
    least: f64,
    greatest: f64,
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
    /// The range of a share or a chance.
    pub const SHARES: [f64; 2] = [0.0, 1.0];

    /// Adds one group of cases, which may be empty.
    pub fn add_group(&mut self, cases: impl IntoIterator<Item = impl Into<f64>>) {
        let mut total = 0.0;
        let mut size = 0.0;
        for case in cases {
            let case = case.into();
            self.least = self.least.min(case);
            self.greatest = self.greatest.max(case);
            total += case;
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
                ..*self
            };
        }
    }

    /// The mean, with a normal interval. That is wrong if nearly all cases agree, so prefer
    /// [`mean_within`](Self::mean_within).
    pub fn mean(&self) -> Estimate {
        let value = self.total / self.size;
        let reach = Z * self.variance().sqrt();
        Estimate {
            value,
            ci95: [value - reach, value + reach],
            count: self.size as u64,
        }
    }

    /// The mean of cases that usually lie between the two ends of `range`.
    ///
    /// The interval never reaches past what was seen or is usual. And if all cases agreed, it allows
    /// for one of another kind that too few games have missed.
    pub fn mean_within(&self, range: [f64; 2]) -> Estimate {
        if self.groups < 2.0 {
            return self.mean();
        }
        self.wilson([range[0].min(self.least), range[1].max(self.greatest)])
    }

    /// The same for cases that are each the difference of two values from `range`.
    pub fn gap_within(&self, [low, high]: [f64; 2]) -> Estimate {
        self.mean_within([low - high, high - low])
    }

    /// The mean of zeros and ones.
    pub fn rate(&self) -> Estimate {
        self.wilson(Self::SHARES)
    }

    /// The mean with Wilson's interval, on a scale from `low` to `high` in place of 0 to 1.
    fn wilson(&self, [low, high]: [f64; 2]) -> Estimate {
        let value = self.total / self.size;
        let span = high - low;
        let variance = self.variance() / (span * span);
        let [from, to] = if variance > 1e-18 {
            let share = (value - low) / span;
            // The independent cases that would give this variance.
            let cases = share * (1.0 - share) / variance;
            wilson_interval(share, cases).map(|end| low + end * span)
        } else {
            // So many groups may yet differ, each by as much as it can.
            let [_, unseen] = wilson_interval(0.0, self.groups);
            [low, high].map(|end| value + unseen * (end - value))
        };
        Estimate {
            value,
            // Rounding must not push an end past the value itself.
            ci95: [from.min(value), to.max(value)],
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
        self.least = self.least.min(other.least);
        self.greatest = self.greatest.max(other.greatest);
        self.groups += other.groups;
        self.total += other.total;
        self.size += other.size;
        self.total_squared += other.total_squared;
        self.total_times_size += other.total_times_size;
        self.size_squared += other.size_squared;
    }
}

/// Adds each of `more` to its counterpart in `totals`.
pub(crate) fn add_each<T: AddAssign + Copy>(totals: &mut [T], more: &[T]) {
    for (total, &more) in totals.iter_mut().zip(more) {
        *total += more;
    }
}
