use std::{fmt, str::FromStr};

use serde::Serialize;
use zugzwang_files::{InputError, input, refuse};

use super::formula::{Ending, Values};
use crate::{Formula, Game, HandSize, Objective, Outcome, Record, Role, Seat, Temperament, View};

/// The largest size of a payoff. Batches and the trainer hold payoffs in 32 bits.
const MAX_PAYOFF: f64 = 1e30;

/// The private side of a player: what it wants, and what it has given up and said for that.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Where the player sits.
    pub seat: Seat,
    /// The objective held now.
    pub objective: Objective,
    /// The player's stakes.
    pub temperament: Temperament,
    /// The cards in hand at the last switch, if there was one.
    pub switched_at: Option<u8>,
    /// The number of cards dealt to each player.
    pub hand_size: HandSize,
    /// The false claims made so far.
    pub lies: u8,
}

impl Standing {
    /// The standing of `role` at `seat`, before any turn.
    #[inline]
    pub(crate) fn at_deal(seat: Seat, role: Role, hand_size: HandSize) -> Self {
        Self {
            seat,
            objective: role.objective,
            temperament: role.temperament,
            switched_at: None,
            hand_size,
            lies: 0,
        }
    }

    /// The part of the hand that was left at the last switch; 1 without a switch.
    #[inline]
    pub fn share(&self) -> f64 {
        self.switched_at
            .map_or(1.0, |cards| f64::from(cards) / self.hand_size.get() as f64)
    }

    /// The standing after holding `objective` with `cards` in hand, which may be no switch.
    #[must_use]
    pub fn holding(self, objective: Objective, cards: usize) -> Self {
        if objective == self.objective {
            self
        } else {
            Self {
                objective,
                switched_at: Some(cards as u8),
                ..self
            }
        }
    }
}

/// How players are paid at the end.
///
/// ```
/// use zugzwang_env::Payoff;
///
/// assert_eq!("flat".parse(), Ok(Payoff::Flat));
/// let shared_pot: Payoff = "formula: (won + helped_winner) / (1 + helpers)".parse()?;
/// # Ok::<(), zugzwang_env::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Payoff {
    /// Stake × share, so that a late switch earns little.
    #[default]
    Commitment,
    /// The whole stake, however late the switch.
    Flat,
    /// Whatever the formula gives. In text it follows `formula:`.
    Formula(Formula),
}

impl Payoff {
    /// What a player gets if the objective that it holds comes true, lies aside.
    ///
    /// For a formula that is what [`pay`](Self::pay) gives then, or 0 if that is no finite number.
    /// A formula may well pay for other outcomes too.
    #[inline]
    pub fn prize(self, standing: &Standing) -> f64 {
        let stake = standing.temperament.stake(standing.objective);
        match self {
            Self::Commitment => stake * standing.share(),
            Self::Flat => stake,
            Self::Formula(_) => {
                let truthful = Standing {
                    lies: 0,
                    ..*standing
                };
                self.payout(&truthful, standing.objective.outcome(standing.seat))
            }
        }
    }

    /// What a player gets when the game ends in `outcome`.
    ///
    /// A formula may read more of a game than these two tell, and then only [`Game::payoffs`] is
    /// right. Here no other seat counts among the `helpers`, `cards_left` is 1 for all but the
    /// winner, and `turns` is four for each card dealt to a seat.
    #[inline]
    pub fn pay(self, standing: &Standing, outcome: Outcome) -> f64 {
        if let Self::Formula(formula) = self {
            let ending = Ending::plainest(standing, outcome);
            return formula.evaluate(&Values { standing, ending });
        }
        let came_true = standing.objective.outcome(standing.seat) == outcome;
        let prize = if came_true { self.prize(standing) } else { 0.0 };
        prize - standing.temperament.honesty() * f64::from(standing.lies)
    }

    /// What [`pay`](Self::pay) gives, or 0 if that is no payoff. It serves as a guess in mid-game,
    /// since the ending that it assumes may never come.
    #[doc(hidden)]
    #[inline(never)]
    pub fn payout(self, standing: &Standing, outcome: Outcome) -> f64 {
        let paid = self.pay(standing, outcome);
        if paid.abs() <= MAX_PAYOFF { paid } else { 0.0 }
    }

    /// All that the seat with `view` might be paid for `outcome`, if it neither switches nor lies again.
    #[doc(hidden)]
    pub fn payouts(self, view: &View, outcome: Outcome) -> Vec<f64> {
        let standing = view.standing();
        let Self::Formula(formula) = self else {
            return vec![self.pay(standing, outcome)];
        };
        let endings = Ending::all(view, outcome).into_iter();
        let paid = endings.map(|ending| formula.evaluate(&Values { standing, ending }));
        paid.filter(|paid| paid.abs() <= MAX_PAYOFF).collect()
    }

    /// What one more lie costs a player whose objective comes true.
    #[doc(hidden)]
    pub fn lie_cost(self, standing: &Standing) -> f64 {
        if !matches!(self, Self::Formula(_)) {
            return standing.temperament.honesty();
        }
        let after = Standing {
            lies: standing.lies.saturating_add(1),
            ..*standing
        };
        let outcome = standing.objective.outcome(standing.seat);
        let cost = self.payout(standing, outcome) - self.payout(&after, outcome);
        // Such a formula charges exactly this or nothing, and the subtraction has rounded it.
        if self.is_one_prize() && cost > 0.0 {
            return standing.temperament.honesty();
        }
        cost
    }

    /// The least and the most that it pays in the plainest endings, with every stake at 1. They
    /// give the size of what a few games may have missed.
    pub fn usual_range(self) -> [f64; 2] {
        let seat = Seat::ALL[0];
        let mut range = [f64::MAX, f64::MIN];
        for wanted in Outcome::all_from(seat) {
            let role = Role::assigned(Objective::wanting(wanted, seat));
            let standing = Standing::at_deal(seat, role, HandSize::STANDARD);
            for outcome in Outcome::all_from(seat) {
                let paid = self.payout(&standing, outcome);
                range = [range[0].min(paid), range[1].max(paid)];
            }
        }
        range
    }

    /// Whether all that it pays is the [`prize`](Self::prize), if the objective held comes true,
    /// less a fixed cost for each lie. That is so for the named rules, and for formulas like them.
    #[doc(hidden)]
    #[inline]
    pub fn is_one_prize(self) -> bool {
        match self {
            Self::Commitment | Self::Flat => true,
            Self::Formula(formula) => formula.is_one_prize(),
        }
    }

    /// The named rule that a formula spells out, if it does; otherwise the payoff itself.
    #[doc(hidden)]
    #[must_use]
    pub fn by_name(self) -> Self {
        let Self::Formula(formula) = self else {
            return self;
        };
        if formula.is_written_as("came_true * stake * share - honesty * lies") {
            Self::Commitment
        } else if formula.is_written_as("came_true * stake - honesty * lies") {
            Self::Flat
        } else {
            self
        }
    }
}

impl fmt::Display for Payoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Commitment => f.pad("commitment"),
            Self::Flat => f.pad("flat"),
            Self::Formula(formula) => f.pad(&format!("formula: {formula}")),
        }
    }
}

impl FromStr for Payoff {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((label, formula)) = text.split_once(':')
            && input::token(label) == "formula"
        {
            return formula.parse().map(Self::Formula);
        }
        match input::token(text).as_str() {
            "commitment" => Ok(Self::Commitment),
            "flat" => Ok(Self::Flat),
            _ => match text.parse::<Formula>() {
                Ok(formula) => refuse!(
                    "unknown payoff rule {}; did you mean {}?",
                    input::quoted(text),
                    input::quoted(&Self::Formula(formula).to_string())
                ),
                Err(_) => {
                    let known = ["commitment", "flat", "formula: EXPRESSION"];
                    Err(input::unknown("payoff rule", text, known))
                }
            },
        }
    }
}

zugzwang_files::serde_as_text!(Payoff, "a payoff rule");

impl Game {
    /// What `formula` pays each seat of this game, which has come to `outcome`.
    #[inline(never)]
    pub(crate) fn pay_by(&self, formula: Formula, outcome: Outcome) -> [f64; Seat::COUNT] {
        Seat::ALL.map(|seat| formula.evaluate(&self.values(outcome, seat)))
    }

    /// What `seat` would be paid if the game ended in `outcome` as it stands. `None` if a formula
    /// gives no payoff for that.
    pub fn payoff_if(&self, outcome: Outcome, seat: Seat) -> Option<f64> {
        let paid = match self.setup().payoff {
            Payoff::Formula(formula) => formula.evaluate(&self.values(outcome, seat)),
            rule => rule.pay(self.standing(seat), outcome),
        };
        (paid.abs() <= MAX_PAYOFF).then_some(paid)
    }

    /// The formula that paid `seat`, with the value of each of its names. `None` under a named rule,
    /// and before the end.
    #[doc(hidden)]
    pub fn formula_worked_out(&self, seat: Seat) -> Option<String> {
        let Payoff::Formula(formula) = self.setup().payoff.by_name() else {
            return None;
        };
        let values = formula.describe(&self.values(self.outcome()?, seat));
        let comma = if values.is_empty() { "" } else { ", where " };
        Some(format!("{formula}{comma}{values}"))
    }

    fn values(&self, outcome: Outcome, seat: Seat) -> Values<'_> {
        Values {
            standing: self.standing(seat),
            ending: Ending::of(self, outcome, seat),
        }
    }

    /// Checks that a formula has paid each seat a number. Matches, batches, runs and records all
    /// do; a game that is not over passes.
    ///
    /// # Errors
    /// If a payoff is NaN, or beyond ±1e30. The message ends with the game's record.
    #[inline]
    pub fn check_payoffs(&self) -> Result<(), InputError> {
        if let Payoff::Formula(formula) = self.setup().payoff
            && let Some(outcome) = self.outcome()
        {
            return self.check_formula(formula, outcome);
        }
        Ok(())
    }

    fn check_formula(&self, formula: Formula, outcome: Outcome) -> Result<(), InputError> {
        for (seat, paid) in Seat::ALL.into_iter().zip(self.pay_by(formula, outcome)) {
            if paid.abs() <= MAX_PAYOFF {
                continue;
            }
            let mut values = formula.describe(&self.values(outcome, seat));
            if !values.is_empty() {
                values = format!(", where {values}");
            }
            // Without its formula, so that `replay` tells the game and does not stop as well.
            let mut record = Record::from(self);
            record.payoff = None;
            refuse!(
                "the formula `{formula}` gives seat {seat} {paid:e}{values}; a payoff must be a number within \
                 ±{MAX_PAYOFF:e}, so guard that case with if(condition, then, otherwise). The game: {record}"
            );
        }
        Ok(())
    }
}
