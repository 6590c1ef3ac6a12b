//! Alpha-rank (Omidshafiei et al., 2019) for symmetric games, in its multi-population model.
//!
//! Each seat has a population, which a mutant strategy takes over with a chance that grows with
//! its gain. The mass of a profile is the share of the time that this chain spends there. Seats
//! are alike, so the chain runs on how many seats hold each strategy.

use zugzwang_files::{InputError, refuse};

/// The size of each seat's population, as in OpenSpiel.
const POPULATION: f64 = 50.0;
const MAX_PROFILES: usize = 1000;

/// The mass of each strategy: the share of seats that hold it in the long run.
///
/// `payoff(own, others)` is what a seat earns with strategy `own` beside the `others`, which
/// come sorted. `alpha` is the strength of selection; no one value is right, so sweep it.
///
/// # Errors
/// If `alpha` is negative, a payoff is not finite, or the game is empty or too large.
pub fn alpha_rank(
    strategies: usize,
    players: usize,
    payoff: impl Fn(usize, &[usize]) -> f64,
    alpha: f64,
) -> Result<Vec<f64>, InputError> {
    if !(0.0..=1e12).contains(&alpha) {
        refuse!("alpha is {alpha}; it must be a number from 0 to 1e12");
    }
    // The number of profiles is a binomial coefficient, taken in floats so that it cannot overflow.
    let mut count = 1.0;
    for n in 1..=players.min(MAX_PROFILES) {
        count = count * (strategies + n - 1) as f64 / n as f64;
    }
    if strategies == 0 || !(1..=MAX_PROFILES).contains(&players) || count > MAX_PROFILES as f64 {
        refuse!(
            "{players} players with {strategies} strategies is out of range; give 1 to {MAX_PROFILES} unordered profiles"
        );
    }
    let profiles = profiles(strategies, players);
    // The logarithm of the rate at which the chain moves from each profile to each other.
    let mut rates = vec![vec![f64::NEG_INFINITY; profiles.len()]; profiles.len()];
    for (from, profile) in profiles.iter().enumerate() {
        for (seat, &own) in profile.iter().enumerate() {
            let others = [&profile[..seat], &profile[seat + 1..]].concat();
            for mutant in (0..strategies).filter(|&mutant| mutant != own) {
                let gain = alpha * (payoff(mutant, &others) - payoff(own, &others));
                if !(POPULATION * gain).is_finite() {
                    refuse!("a payoff is not a finite number; fill in the whole table");
                }
                let to = profiles
                    .binary_search(&joined(mutant, &others))
                    .expect("every profile is listed");
                rates[from][to] = log_add(rates[from][to], log_fixation(gain));
            }
        }
    }
    let mut masses = vec![0.0; strategies];
    for (profile, mass) in profiles.iter().zip(stationary(rates)) {
        for &strategy in profile {
            masses[strategy] += mass / players as f64;
        }
    }
    Ok(masses)
}

/// Every sorted choice of a strategy for each player, in order.
pub(crate) fn profiles(strategies: usize, players: usize) -> Vec<Vec<usize>> {
    let mut profiles: Vec<Vec<usize>> = vec![Vec::new()];
    for _ in 0..players {
        let mut longer = Vec::new();
        for profile in &profiles {
            let highest = profile.last().copied().unwrap_or(0);
            longer.extend((highest..strategies).map(|next| joined(next, profile)));
        }
        profiles = longer;
    }
    profiles
}

/// The sorted profile of `own` and `others`.
fn joined(own: usize, others: &[usize]) -> Vec<usize> {
    let mut profile = [&[own], others].concat();
    profile.sort_unstable();
    profile
}

/// The logarithm of (1 − e^−gain) / (1 − e^−(population × gain)).
fn log_fixation(gain: f64) -> f64 {
    if gain.abs() < 1e-14 {
        return -POPULATION.ln();
    }
    ((-gain.abs()).exp_m1() / (-POPULATION * gain.abs()).exp_m1()).ln()
        + (POPULATION - 1.0) * gain.min(0.0)
}

/// The logarithm of e^a + e^b.
fn log_add(a: f64, b: f64) -> f64 {
    let low = a.min(b);
    let high = a.max(b);
    if low == f64::NEG_INFINITY {
        high
    } else {
        high + (low - high).exp().ln_1p()
    }
}

/// The stationary distribution from the logarithms of the rates, by Grassmann, Taksar and
/// Heyman's elimination. It never subtracts, so it holds at any alpha.
fn stationary(mut rates: Vec<Vec<f64>>) -> Vec<f64> {
    // Takes out the last state, and sends whatever entered it on to where it would have gone.
    for last in (1..rates.len()).rev() {
        let (kept, removed) = rates.split_at_mut(last);
        let exits = &removed[0][..last];
        let total = exits.iter().copied().fold(f64::NEG_INFINITY, log_add);
        for row in kept {
            row[last] -= total;
            let through = row[last];
            for (rate, exit) in row.iter_mut().zip(exits) {
                *rate = log_add(*rate, through + exit);
            }
        }
    }
    // Puts the states back, each with the mass that flows into it from those before.
    let mut logs = vec![0.0];
    for state in 1..rates.len() {
        let inflows = logs.iter().zip(&rates).map(|(log, row)| log + row[state]);
        logs.push(inflows.fold(f64::NEG_INFINITY, log_add));
    }
    let highest = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let total: f64 = logs.iter().map(|log| (log - highest).exp()).sum();
    logs.iter()
        .map(|log| (log - highest).exp() / total)
        .collect()
}
