//! Bringing a rollout's advantages to a mean of 0 and a standard deviation of 1, group by group.

use std::ops::AddAssign;

use crate::sample::{Group, Sample};

/// Added to a deviation, so that a group with nothing at stake has no rounding noise blown up.
const DEVIATION_FLOOR: f64 = 1e-4;

/// How one group's advantages are normalised.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Normaliser {
    pub mean: f32,
    /// The inverse of the standard deviation.
    pub scale: f32,
}

/// A normaliser for each [`Group`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Normalisers(pub [Normaliser; Group::COUNT]);

impl Normalisers {
    /// The normalised advantage of `sample`.
    #[inline]
    pub(crate) fn advantage(&self, sample: &Sample) -> f32 {
        let Normaliser { mean, scale } = self.0[sample.group() as usize];
        (sample.advantage - mean) * scale
    }
}

/// Running sums of the advantages in each [`Group`].
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AdvantageSums([GroupSums; Group::COUNT]);

#[derive(Clone, Copy, Debug, Default)]
struct GroupSums {
    count: f64,
    sum: f64,
    sum_of_squares: f64,
}

impl AdvantageSums {
    #[inline]
    pub(crate) fn add(&mut self, sample: &Sample) {
        let advantage = f64::from(sample.advantage);
        let group = &mut self.0[sample.group() as usize];
        group.count += 1.0;
        group.sum += advantage;
        group.sum_of_squares += advantage * advantage;
    }

    pub(crate) fn normalisers(&self) -> Normalisers {
        Normalisers(self.0.map(GroupSums::normaliser))
    }
}

impl GroupSums {
    fn normaliser(self) -> Normaliser {
        let count = self.count.max(1.0);
        let mean = self.sum / count;
        let variance = (self.sum_of_squares / count - mean * mean).max(0.0);
        Normaliser {
            mean: mean as f32,
            scale: (1.0 / (variance.sqrt() + DEVIATION_FLOOR)) as f32,
        }
    }
}

impl AddAssign for AdvantageSums {
    fn add_assign(&mut self, other: Self) {
        for (ours, theirs) in self.0.iter_mut().zip(other.0) {
            ours.count += theirs.count;
            ours.sum += theirs.sum;
            ours.sum_of_squares += theirs.sum_of_squares;
        }
    }
}
