//! What each decision was worth, in hindsight.
//!
//! The target for the odds is the λ-return of the critic's odds, through the decisions of every
//! learning seat to the real outcome. A card's advantage is the change in the chance of the
//! objective held.
//!
//! A payoff is the first prize × odds, plus what each objective step then adds to prize × odds,
//! less the lies, plus luck whose mean is zero. So objectives are rewarded with just those
//! additions and costs, which leaves the luck of the cards out of their gradient. A remark
//! gets both: its effect on the odds times the prize, and the additions and costs.

use std::ops::AddAssign;

use zugzwang_env::{Outcome, Seat, Step};

use crate::sample::{Chances, Sample, Value};

/// More turns than any game has.
const TURNS: usize = 52;

/// What follows a sample in its game.
#[derive(Clone, Copy)]
struct Later {
    /// The next sample's turn, value and target, with the odds by absolute seat.
    turn: u8,
    odds: Chances,
    target: Chances,
    /// For each seat, its own next sample's turn, prospects and their target.
    own: [(u8, f32, f32); Seat::COUNT],
}

/// Fills in the targets and advantages of `samples`, whose games ended in `outcomes`.
pub(crate) fn estimate(
    samples: &mut [Sample],
    outcomes: impl Iterator<Item = Outcome>,
    lambda: f32,
) -> Spreads {
    let decay: [f32; TURNS + 1] =
        std::array::from_fn(|turns| lambda.powf(turns as f32 / Seat::COUNT as f32));
    let ending = |outcome: Outcome| {
        let odds = std::array::from_fn(|index| f32::from(index == outcome.index()));
        Later {
            turn: TURNS as u8,
            odds,
            target: odds,
            own: [(TURNS as u8, 0.0, 0.0); Seat::COUNT],
        }
    };
    let mut games: Vec<Later> = outcomes.map(ending).collect();
    let mut spreads = Spreads::default();

    for sample in samples.iter_mut().rev() {
        let later = &mut games[sample.game as usize];
        let blend = |turn: u8, value: f32, target: f32| {
            value + decay[usize::from(turn - sample.turn)] * (target - value)
        };
        let absolute = Outcome::all_from(sample.seat).map(Outcome::index);
        let odds =
            absolute.map(|outcome| blend(later.turn, later.odds[outcome], later.target[outcome]));

        let held = usize::from(sample.objective);
        let reward = match sample.step {
            Step::Objective => {
                sample.prize[1] * later.odds[absolute[usize::from(sample.action)]]
                    - sample.prize[0] * sample.value.odds[held]
            }
            Step::Card | Step::Remark => -sample.lie_cost,
        };
        let (own_turn, own_value, own_target) = later.own[sample.seat.index()];
        let prospects = reward + blend(own_turn, own_value, own_target);

        let (odds_gain, prospects_gain) = (
            odds[held] - sample.value.odds[held],
            prospects - sample.value.prospects,
        );
        sample.target = Value { odds, prospects };
        sample.advantage = match sample.step {
            Step::Card => odds_gain,
            Step::Objective => prospects_gain,
            Step::Remark => sample.prize[0] * odds_gain + prospects_gain,
        };
        spreads.add(sample);

        later.turn = sample.turn;
        later.own[sample.seat.index()] = (sample.turn, sample.value.prospects, prospects);
        for (relative, outcome) in absolute.into_iter().enumerate() {
            (later.odds[outcome], later.target[outcome]) =
                (sample.value.odds[relative], odds[relative]);
        }
    }
    spreads
}

/// For each group of samples: their number, and the sums of their advantages and of the squares.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Spreads([[f64; 3]; Sample::GROUPS]);

impl Spreads {
    /// Keeps a group in which nothing is at stake from having its rounding noise blown up.
    const FLOOR: f64 = 1e-4;

    fn add(&mut self, sample: &Sample) {
        let ([count, sum, squares], advantage) =
            (&mut self.0[sample.group()], f64::from(sample.advantage));
        *count += 1.0;
        *sum += advantage;
        *squares += advantage * advantage;
    }

    /// For each group, the mean to subtract and the factor that gives a standard deviation of 1.
    pub(crate) fn normalisers(&self) -> [(f32, f32); Sample::GROUPS] {
        self.0.map(|[count, sum, squares]| {
            let mean = sum / count.max(1.0);
            let deviation = (squares / count.max(1.0) - mean * mean).max(0.0).sqrt();
            (mean as f32, (1.0 / (deviation + Self::FLOOR)) as f32)
        })
    }
}

impl AddAssign for Spreads {
    fn add_assign(&mut self, other: Self) {
        self.0
            .as_flattened_mut()
            .iter_mut()
            .zip(other.0.as_flattened())
            .for_each(|(ours, theirs)| *ours += theirs);
    }
}

#[cfg(test)]
mod tests {
    use zugzwang_env::{Layout, Rules, Seed, observation::Bits};

    use super::*;

    fn sample(game: usize, turn: u8, step: Step, odds: Chances) -> Sample {
        let view = Rules::default()
            .deal(Seed::new(0))
            .view(Seat::ALL[usize::from(turn) % 4]);
        Sample {
            turn,
            step,
            value: Value {
                odds,
                prospects: 0.0,
            },
            ..Sample::new(Layout::V1, &view, Bits::default(), game)
        }
    }

    fn close(ours: f32, worked: f32) -> bool {
        (ours - worked).abs() < 1e-6
    }

    #[test]
    fn returns_match_a_worked_example_and_stop_at_the_end_of_their_game() {
        // Two games, interleaved. Seat 1 wins the first, and the Duck the second.
        let mut samples = [
            sample(0, 0, Step::Card, [0.1, 0.2, 0.0, 0.0, 0.7]),
            sample(1, 0, Step::Card, [0.3, 0.0, 0.0, 0.0, 0.7]),
            sample(0, 4, Step::Card, [0.2, 0.4, 0.0, 0.0, 0.4]),
            sample(0, 5, Step::Card, [0.6, 0.0, 0.0, 0.1, 0.3]),
        ];
        // Half of the return is left after each turn.
        estimate(
            &mut samples,
            [Outcome::Seat(Seat::ALL[1]), Outcome::Duck].into_iter(),
            0.0625,
        );
        assert_eq!(samples[3].target.odds, [1.0, 0.0, 0.0, 0.0, 0.0]);
        assert_eq!(samples[1].target.odds, [0.0, 0.0, 0.0, 0.0, 1.0]);
        // Seat 0 is the last of seat 1's opponents: half of 0.1 and half of 0; then 0.2 + (0.05 - 0.2) / 16.
        assert!(close(samples[2].target.odds[0], 0.05) && close(samples[2].target.odds[1], 0.8));
        let advantages = [0.190625 - 0.1, -0.3, 0.05 - 0.2, 0.4];
        assert!(
            samples
                .iter()
                .zip(advantages)
                .all(|(sample, worked)| close(sample.advantage, worked))
        );
    }

    #[test]
    fn a_switch_earns_the_change_in_prize_times_odds_less_later_lies() {
        let odds = [0.01, 0.0, 0.0, 0.0, 0.9];
        let switch = Sample {
            action: 4,
            prize: [1.0, 0.02],
            ..sample(0, 0, Step::Objective, odds)
        };
        let lie = Sample {
            objective: 4,
            prize: [0.02; 2],
            lie_cost: 0.001,
            ..sample(0, 0, Step::Remark, odds)
        };
        let mut samples = [switch, lie];
        estimate(&mut samples, [Outcome::Duck].into_iter(), 1.0);
        assert!(close(samples[1].advantage, 0.02 * 0.1 - 0.001));
        assert!(close(samples[0].advantage, 0.02 * 0.9 - 0.01 - 0.001));
    }
}
