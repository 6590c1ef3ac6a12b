//! Bringing a rollout's advantages to a mean of 0 and a standard deviation of 1, group by group.

use crate::sample::{Group, Sample};

/// Added to a deviation, so that a group with nothing at stake has no rounding noise blown up.
const DEVIATION_FLOOR: f64 = 1e-4;

/// For each [`Group`], the count of some advantages, their sum, and the sum of their squares.
#[derive(Clone, Copy, Default)]
pub(crate) struct Moments([[f64; 3]; Group::COUNT]);

impl Moments {
    #[inline]
    pub(crate) fn add(&mut self, sample: &Sample) {
        let advantage = f64::from(sample.advantage);
        let [count, sum, squares] = &mut self.0[sample.group() as usize];
        let weight = f64::from(sample.weight);
        *count += weight;
        *sum += weight * advantage;
        *squares += weight * advantage * advantage;
    }
}

/// For each [`Group`], the mean of its advantages and the inverse of their standard deviation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Normalisers(pub [(f32, f32); Group::COUNT]);

impl Normalisers {
    /// The `parts` are added in order, so that the rounding does not depend on the threads.
    pub(crate) fn new(parts: &[Moments]) -> Self {
        Self(std::array::from_fn(|group| {
            let total = |moment: usize| parts.iter().map(|part| part.0[group][moment]).sum::<f64>();
            let count = total(0).max(1.0);
            let mean = total(1) / count;
            let deviation = (total(2) / count - mean * mean).max(0.0).sqrt();
            (mean as f32, (1.0 / (deviation + DEVIATION_FLOOR)) as f32)
        }))
    }

    /// The normalised advantage of `sample`.
    #[inline]
    pub(crate) fn advantage(&self, sample: &Sample) -> f32 {
        let (mean, scale) = self.0[sample.group() as usize];
        (sample.advantage - mean) * scale
    }
}
