//! Step 2 of the method: what each decision was worth, in hindsight.
//!
//! This is generalised advantage estimation with no discount: an advantage is a λ-return less the
//! critic's value. What is unusual is that the value has two parts, each with its own λ-return:
//!
//! ```text
//! expected payoff = prize × odds of the objective held + prospects
//! ```
//!
//! - The **prize** is what the seat is paid if its objective comes true. It is known, not learned.
//! - The **odds** are the chances of the five outcomes: each seat wins, or the Duck does. They have
//!   no rewards, and end in the real outcome. They are the same for the whole table, so their
//!   return runs through the decisions of every learning seat.
//! - The **prospects** are what the seat's later switches and lies will add. A switch is rewarded
//!   at once with its change in prize × odds, and a lie with minus its cost. They are the seat's
//!   own, so their return runs through its own decisions alone.
//!
//! The point of the split is that each kind of decision is judged only by the part that it moves.
//! A switch would otherwise be drowned in the noise of whether its objective happened to come true.
//!
//! A formula may pay for any outcome, and for more than the outcome. [`payouts`](crate::payouts)
//! says how the same split then holds.

use rayon::prelude::*;
use zugzwang_env::{Outcome, Seat, Step};

use crate::{
    collect::{Rollout, Shard},
    context::Context,
    normaliser::{Moments, Normalisers},
    payouts::Payouts,
    sample::{Chances, Sample},
    state::State,
};

/// The turn that stands for the end of a game. No game has so many.
const END_TURN: u8 = 52;

/// Fills in the target and the advantage of every sample, and says how to normalise the latter.
pub(crate) fn estimate(context: &Context, state: &State, rollout: &mut Rollout) -> Normalisers {
    let config = &context.config;
    let lambda = Lambda::per_round(config.ppo.lambda.at(state.progress(config)) as f32);
    let estimate_shard = |shard: &mut Shard| {
        let mut futures: Vec<Future> = shard.outcomes().into_iter().map(Future::at_end).collect();
        if let Some(scale) = context.scale {
            for (future, seated) in futures.iter_mut().zip(&shard.games) {
                future.prospects = scale.remainders(&seated.game).map(Next::at_end);
            }
        }
        estimate_games(&mut shard.samples, &shard.payouts, &mut futures, &lambda)
    };
    let shards = rollout.shards.par_iter_mut();
    Normalisers::new(&shards.map(estimate_shard).collect::<Vec<_>>())
}

/// The same for some games, whose ends are in `futures`. Their samples may be interleaved.
/// `payouts` is empty if the payoff is one prize.
fn estimate_games(
    samples: &mut [Sample],
    payouts: &[Payouts],
    futures: &mut [Future],
    lambda: &Lambda,
) -> Moments {
    let mut sums = Moments::default();

    // Backward, because each return is built from the one after it.
    for (index, sample) in samples.iter_mut().enumerate().rev() {
        let future = &mut futures[sample.game as usize];
        let next = future.odds_seen_from(sample.seat);
        let own_next = future.prospects[sample.seat.index()];

        // The λ-returns, which are also the critic's targets.
        for (target, next) in sample.target.odds.iter_mut().zip(next) {
            *target = lambda.blend(next, sample.turn);
        }
        let next_odds = next.map(|next| next.value);
        let later = lambda.blend(own_next, sample.turn);
        if let Some(payouts) = payouts.get(index) {
            sample.target.prospects = payouts.reward(sample, &next_odds) + later;
            sample.advantage = payouts.advantage(sample);
        } else {
            sample.target.prospects = reward(sample, &next_odds) + later;
            sample.advantage = advantage(sample);
        }

        sums.add(sample);
        future.step_back_to(sample);
    }
    sums
}

/// What the action adds to the prospects' return. `next_odds` are the critic's, just after it.
#[inline]
fn reward(sample: &Sample, next_odds: &Chances) -> f32 {
    match sample.step {
        Step::Objective => {
            // At this step the action is the objective to hold from now on, which may be the same.
            let held = usize::from(sample.objective);
            let chosen = usize::from(sample.action);
            sample.prize_after * next_odds[chosen] - sample.prize_before * sample.value.odds[held]
        }
        Step::Card | Step::Remark => -sample.lie_cost,
    }
}

/// The return less the value, in the part of the value that the decision is there to move.
#[inline]
fn advantage(sample: &Sample) -> f32 {
    let Sample { value, target, .. } = sample;
    let held = usize::from(sample.objective);
    let odds_gain = target.odds[held] - value.odds[held];
    let prospects_gain = target.prospects - value.prospects;
    match sample.step {
        // Not times the prize: a seat with little at stake should learn its cards just as well.
        Step::Card => odds_gain,
        Step::Objective => prospects_gain,
        // A remark may sway the table, and may cost as a lie, so both are weighed as payoff.
        Step::Remark => sample.prize_before * odds_gain + prospects_gain,
    }
}

/// One number of the critic's at a later decision, and its λ-return there.
#[derive(Clone, Copy)]
struct Next {
    turn: u8,
    value: f32,
    target: f32,
}

impl Next {
    /// At the end of a game nothing is left to estimate.
    fn at_end(value: f32) -> Self {
        Self {
            turn: END_TURN,
            value,
            target: value,
        }
    }
}

/// What comes next in one game, from the point that the backward pass has reached.
#[derive(Clone, Copy)]
struct Future {
    /// The odds at the next decision of any learning seat, by [`Outcome::index`].
    odds: [Next; Outcome::COUNT],
    /// For each seat, the prospects at its own next decision.
    prospects: [Next; Seat::COUNT],
}

impl Future {
    /// The outcome is certain, and no switch or lie is left to make.
    fn at_end(outcome: Outcome) -> Self {
        let mut odds = [Next::at_end(0.0); Outcome::COUNT];
        odds[outcome.index()] = Next::at_end(1.0);
        Self {
            odds,
            prospects: [Next::at_end(0.0); Seat::COUNT],
        }
    }

    /// The odds in the order of a sample of `seat`: its own win first.
    #[inline]
    fn odds_seen_from(&self, seat: Seat) -> [Next; Outcome::COUNT] {
        Outcome::all_from(seat).map(|outcome| self.odds[outcome.index()])
    }

    /// Makes `sample`, whose target is filled in, the next decision.
    #[inline]
    fn step_back_to(&mut self, sample: &Sample) {
        for (place, outcome) in Outcome::all_from(sample.seat).into_iter().enumerate() {
            self.odds[outcome.index()] = Next {
                turn: sample.turn,
                value: sample.value.odds[place],
                target: sample.target.odds[place],
            };
        }
        self.prospects[sample.seat.index()] = Next {
            turn: sample.turn,
            value: sample.value.prospects,
            target: sample.target.prospects,
        };
    }
}

/// GAE's λ, applied for each turn that passes and not for each sample. So it means the same
/// however many seats learn, and however many of their steps are forced.
struct Lambda {
    /// Its power for each number of turns.
    after_turns: [f32; END_TURN as usize + 1],
}

impl Lambda {
    /// `lambda` is for a round of four turns.
    fn per_round(lambda: f32) -> Self {
        let power = |turns: usize| lambda.powf(turns as f32 / Seat::COUNT as f32);
        Self {
            after_turns: std::array::from_fn(power),
        }
    }

    /// The λ-return at `turn`, rewards aside: (1 − λ) × the next value + λ × the next return.
    #[inline]
    fn blend(&self, next: Next, turn: u8) -> f32 {
        let lambda = self.after_turns[usize::from(next.turn - turn)];
        next.value + lambda * (next.target - next.value)
    }
}

#[cfg(test)]
mod tests {
    use zugzwang_env::{Rules, Seed, observation::Bits};
    use zugzwang_net::Heads;

    use super::*;

    fn sample(game: usize, turn: u8, step: Step, odds: Chances) -> Sample {
        let seat = Seat::ALL[usize::from(turn) % Seat::COUNT];
        let view = Rules::default().deal(Seed::new(0)).view(seat);
        let mut sample = Sample::new(Heads::default(), &view, Bits::default(), game);
        sample.turn = turn;
        sample.step = step;
        sample.value.odds = odds;
        sample
    }

    #[track_caller]
    fn assert_close(ours: f32, worked: f32) {
        assert!((ours - worked).abs() < 1e-6, "{ours} is not {worked}");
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
        let mut futures = [Outcome::Seat(Seat::ALL[1]), Outcome::Duck].map(Future::at_end);
        // This is a half for each turn.
        let lambda = Lambda::per_round(1.0 / 16.0);
        estimate_games(&mut samples, &[], &mut futures, &lambda);

        // The return of each game's last decision is its outcome.
        assert_eq!(samples[3].target.odds, [1.0, 0.0, 0.0, 0.0, 0.0]);
        assert_eq!(samples[1].target.odds, [0.0, 0.0, 0.0, 0.0, 1.0]);
        // A turn later seat 1 gave seat 0 a chance of 0.1 and itself 0.6; the returns were 0 and 1.
        assert_close(samples[2].target.odds[0], 0.05);
        assert_close(samples[2].target.odds[1], 0.8);

        let first_return = 0.2 + (0.05 - 0.2) / 16.0;
        let advantages = [first_return - 0.1, 0.0 - 0.3, 0.05 - 0.2, 1.0 - 0.6];
        for (sample, worked) in samples.iter().zip(advantages) {
            assert_close(sample.advantage, worked);
        }
    }

    #[test]
    fn a_switch_earns_the_change_in_prize_times_odds_less_later_lies() {
        let odds = [0.01, 0.0, 0.0, 0.0, 0.9];
        let duck = Outcome::Duck.index() as u8;
        let switch = Sample {
            action: duck,
            prize_before: 1.0,
            prize_after: 0.02,
            ..sample(0, 0, Step::Objective, odds)
        };
        let lie = Sample {
            objective: duck,
            prize_before: 0.02,
            prize_after: 0.02,
            lie_cost: 0.001,
            ..sample(0, 0, Step::Remark, odds)
        };
        let mut samples = [switch, lie];
        let mut futures = [Future::at_end(Outcome::Duck)];
        estimate_games(&mut samples, &[], &mut futures, &Lambda::per_round(1.0));
        assert_close(samples[1].advantage, 0.02 * 0.1 - 0.001);
        assert_close(samples[0].advantage, 0.02 * 0.9 - 0.01 - 0.001);
    }

    #[test]
    fn under_a_formula_a_card_earns_the_whole_payoff_less_what_was_expected() {
        let mut card = sample(0, 0, Step::Card, [0.1, 0.2, 0.0, 0.0, 0.7]);
        card.value.prospects = -0.3;
        let by_outcome = [1.0, 0.5, 0.0, 0.0, -1.0];
        let payouts = Payouts {
            before: by_outcome,
            after: by_outcome,
        };
        // Seat 1 wins, and seat 0 is paid 0.25 less than its payout for that.
        let mut future = Future::at_end(Outcome::Seat(Seat::ALL[1]));
        future.prospects[0] = Next::at_end(-0.25);

        let mut samples = [card];
        estimate_games(
            &mut samples,
            &[payouts],
            &mut [future],
            &Lambda::per_round(1.0),
        );
        let expected = 0.1 * 1.0 + 0.2 * 0.5 - 0.7 - 0.3;
        assert_close(samples[0].advantage, 0.25 - expected);
        assert_close(samples[0].target.prospects, -0.25);
    }
}
