//! Learning a formula that is more than one prize on one outcome.
//!
//! The split of [`advantages`](crate::advantages) still holds, with five prizes in place of one:
//!
//! ```text
//! expected payoff = Σ payout for each outcome × its odds + prospects
//! ```
//!
//! - A **payout** is what the formula gives the seat, as it stands now, in the plainest ending with
//!   that outcome. It is known, not learned.
//! - The **remainder** is what the real ending pays beyond the payout, such as for cards left or
//!   for other helpers. It is the last reward of the prospects, so the critic learns it there.
//!
//! A card can now move the prospects as well as the odds, so it is judged by both.

use zugzwang_agent::Decision;
use zugzwang_env::{Action, Game, Mask, Outcome, Payoff, Seat, Seed, Standing, Step, View, Widths};

use crate::{
    lineup::Lineups,
    sample::{Chances, PROSPECTS_UNIT, Sample},
};

/// The games that a formula is tried on, to find its size.
const TRIAL_GAMES: u64 = 2000;
/// How often their players take any legal action, so that they meet switches and lies too.
const WHIM: f64 = 0.03;
/// About the standard deviation of `commitment`, which the trainer's settings were tuned on.
const USUAL_DEVIATION: f64 = 0.2;

/// A number for each outcome, counted from the seat as in a [`Sample`].
type ByOutcome = [f32; Outcome::COUNT];

/// The payouts at one decision.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Payouts {
    pub before: ByOutcome,
    /// After the action. Only a switch or a lie changes them.
    pub after: ByOutcome,
}

impl Payouts {
    /// What the action adds to the prospects' return. `next_odds` are the critic's, just after it.
    #[inline]
    pub(crate) fn reward(&self, sample: &Sample, next_odds: &Chances) -> f32 {
        // A switch is credited with its effect on the odds here, and the other steps through theirs.
        let odds_before = match sample.step {
            Step::Objective => &sample.value.odds,
            Step::Card | Step::Remark => next_odds,
        };
        expected(&self.after, next_odds) - expected(&self.before, odds_before)
    }

    /// The return less the value.
    #[inline]
    pub(crate) fn advantage(&self, sample: &Sample) -> f32 {
        let Sample { value, target, .. } = sample;
        let odds_gain = expected(&self.before, &target.odds) - expected(&self.before, &value.odds);
        let prospects_gain = target.prospects - value.prospects;
        match sample.step {
            Step::Objective => prospects_gain,
            Step::Card | Step::Remark => odds_gain + prospects_gain,
        }
    }
}

#[inline]
fn expected(payouts: &ByOutcome, odds: &Chances) -> f32 {
    let terms = payouts.iter().zip(odds);
    terms.map(|(payout, chance)| payout * chance).sum()
}

/// Brings a formula to the size that the critic expects, so that `1000 * won + 5` trains as `won`.
///
/// It follows from the config alone, so a resumed run finds the same.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Scale {
    /// The payoff that counts as 1.
    unit: f64,
    /// Taken off each payout. A constant changes no advantage, but a large one costs precision.
    usual_payout: f64,
    /// Taken off each remainder.
    usual_remainder: f64,
}

impl Scale {
    /// The scale of `payoff` in these line-ups; `None` if it is one prize.
    pub(crate) fn of(payoff: Payoff, lineups: &Lineups) -> Option<Self> {
        if payoff.is_one_prize() {
            return None;
        }
        let weights = lineups.peaks();
        let mut payoffs = Vec::new();
        let mut remainders = Vec::new();
        for number in 0..TRIAL_GAMES {
            let seed = Seed::new(0).named("scale").child(number);
            let mut game = lineups.deal(&weights, seed).0.game;
            play_carelessly(&mut game, seed);
            // The run stops at such a game only if it meets one itself.
            if game.check_payoffs().is_ok() {
                payoffs.extend(game.payoffs().expect("it was played out"));
                remainders.extend(remainders_of(&game));
            }
        }

        let for_payoffs = deviation(&payoffs) / USUAL_DEVIATION;
        let for_remainders = deviation(&remainders) / f64::from(PROSPECTS_UNIT);
        let unit = for_payoffs.max(for_remainders);
        // A formula that never varied here has a deviation of no more than rounding.
        let has_varied = unit > 1e-9 * mean(&payoffs).abs();
        Some(Self {
            unit: if has_varied { unit } else { 1.0 },
            usual_payout: mean(&payoffs) - mean(&remainders),
            usual_remainder: mean(&remainders),
        })
    }

    /// The payouts of the seat with `view`, which takes `action`.
    pub(crate) fn payouts(self, view: &View, action: Action) -> Payouts {
        let by_outcome = |standing: &Standing| {
            Outcome::all_from(view.seat()).map(|outcome| {
                let payout = view.payoff().payout(standing, outcome);
                ((payout - self.usual_payout) / self.unit) as f32
            })
        };
        let before = by_outcome(view.standing());
        let changes_standing = match action {
            Action::Hold(objective) => objective != view.standing().objective,
            Action::Say(Some(remark)) => view.is_lie(remark),
            Action::Say(None) | Action::Play(_) => false,
        };
        let mut after = before;
        if changes_standing {
            after = by_outcome(view.after(action).expect("it is legal").standing());
        }
        Payouts { before, after }
    }

    /// The remainder of each seat in a finished game.
    pub(crate) fn remainders(self, game: &Game) -> [f32; Seat::COUNT] {
        remainders_of(game).map(|remainder| ((remainder - self.usual_remainder) / self.unit) as f32)
    }
}

fn remainders_of(game: &Game) -> [f64; Seat::COUNT] {
    let outcome = game.outcome().expect("it was played out");
    let payoffs = game.payoffs().expect("it was played out");
    let payout = |seat| game.rules().payoff.payout(game.standing(seat), outcome);
    Seat::ALL.map(|seat| payoffs[seat.index()] - payout(seat))
}

/// Plays to the end as `lowest` would, but for a whim now and then.
fn play_carelessly(game: &mut Game, seed: Seed) {
    while let Some(view) = game.view_to_move() {
        let luck = view.luck(seed);
        let action = if luck.named("whim").unit() < WHIM {
            // Only the remarks of every vocabulary, so that a formula has one scale in all.
            let mut legal = view
                .legal()
                .mask()
                .among(Mask::all(0..Widths::NARROW.actions));
            let drawn = legal.nth(luck.below(legal.count()));
            drawn.and_then(|index| view.action(index))
        } else {
            Decision::new(view, None, luck).pass()
        };
        let action = action.expect("whoever is asked has an action");
        game.apply(action).expect("it is legal");
    }
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}

fn deviation(values: &[f64]) -> f64 {
    let centre = mean(values);
    let squares: Vec<f64> = values
        .iter()
        .map(|value| (value - centre).powi(2))
        .collect();
    mean(&squares).sqrt()
}
