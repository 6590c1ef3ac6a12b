//! From logits to chances, and from chances to an action.
//!
//! The loops have a fixed length and no branch, so the compiler turns them into vectors.

use std::f32::consts::{LN_2, LOG2_E};

use crate::floats::ROUNDER;

/// The sums that are kept side by side.
pub(crate) const LANES: usize = 8;
/// The logit of what cannot happen. It is finite, so that its chance of 0 times it is 0.
pub(crate) const RULED_OUT: f32 = -1e30;
/// The exponential of less than this is taken as 0, and not as a slow denormal number.
const LEAST_EXPONENT: f32 = -70.0;

/// The chances of at most `N` things. The places past them have none.
pub struct Softmax<const N: usize> {
    /// They add up to 1.
    pub chances: [f32; N],
    /// Each logit less the highest, so that no exponential overflows.
    logits: [f32; N],
    sum: f32,
}

impl<const N: usize> Softmax<N> {
    /// The softmax of `logits`, once `adjust` has changed them.
    #[inline(always)]
    pub(crate) fn of(logits: &[f32], adjust: impl FnOnce(&mut [f32; N])) -> Self {
        let mut padded = [RULED_OUT; N];
        padded[..logits.len()].copy_from_slice(logits);
        adjust(&mut padded);
        let highest = reduce(&padded, |a, b| if a > b { a } else { b });
        let mut chances = [0.0; N];
        for (logit, chance) in padded.iter_mut().zip(&mut chances) {
            *logit -= highest;
            *chance = exp(*logit);
        }
        let sum = reduce(&chances, |a, b| a + b);
        let scale = sum.recip();
        chances.iter_mut().for_each(|chance| *chance *= scale);
        Self {
            chances,
            logits: padded,
            sum,
        }
    }

    /// The logarithm of each chance. It is finite for a chance of 0 too.
    #[inline(always)]
    pub fn logs(&self) -> [f32; N] {
        let (mut logs, log_sum) = (self.logits, self.sum.ln());
        logs.iter_mut().for_each(|log| *log -= log_sum);
        logs
    }

    /// The mean of `values`, each with its chance.
    #[inline(always)]
    pub fn mean(&self, mut values: [f32; N]) -> f32 {
        for (value, chance) in values.iter_mut().zip(&self.chances) {
            *value *= chance;
        }
        reduce(&values, |a, b| a + b)
    }
}

/// The place among `chances` on which `unit`, from 0 to 1, falls, and the sum of those before it.
#[inline]
pub fn draw(chances: &[f32], unit: f32) -> (usize, f32) {
    let mut before = 0.0;
    for (place, chance) in chances.iter().enumerate() {
        if unit < before + chance {
            return (place, before);
        }
        before += chance;
    }
    // Rounding has left a gap, which the last possible place takes.
    let last = chances.iter().rposition(|&chance| chance != 0.0);
    (last.unwrap_or(0), before)
}

#[inline(always)]
fn reduce(values: &[f32], combine: impl Fn(f32, f32) -> f32) -> f32 {
    let (vectors, _none) = values.as_chunks::<LANES>();
    let pair = |a: [f32; LANES], b: &[f32; LANES]| std::array::from_fn(|at| combine(a[at], b[at]));
    let lanes = vectors[1..].iter().fold(vectors[0], pair);
    let [a, b, c, d] = std::array::from_fn(|at| combine(lanes[at], lanes[at + LANES / 2]));
    combine(combine(a, c), combine(b, d))
}

/// e to a power of at most 0: a whole power of 2, times the series for what is left. The library's
/// is a call for each number, and took a sixth of a game with talk.
#[inline(always)]
fn exp(power: f32) -> f32 {
    let twos = power * LOG2_E + ROUNDER;
    let rest = power - (twos - ROUNDER) * LN_2;
    let terms = [1. / 120., 1. / 24., 1. / 6., 0.5, 1.0, 1.0].into_iter();
    let series = terms.fold(1. / 720., |sum, term| sum * rest + term);
    let exponent = twos.to_bits() << (f32::MANTISSA_DIGITS - 1);
    let exp = series * f32::from_bits(exponent.wrapping_add(1f32.to_bits()));
    if power < LEAST_EXPONENT { 0.0 } else { exp }
}

#[cfg(test)]
mod tests;
