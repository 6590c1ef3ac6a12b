use std::{fmt, str::FromStr};

use zugzwang_files::{InputError, input, refuse};

use super::formula::{Ending, Values};
use crate::{Formula, HandSize, Objective, Outcome, Role, Seat, Standing};

/// The largest size of a payoff. Batches and the trainer hold payoffs in 32 bits.
pub(crate) const MAX_PAYOFF: f64 = 1e30;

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
    /// A formula may read more of a game than these two tell, and then only the game's own
    /// [`payoffs`](crate::Game::payoffs) are right. Here no other seat counts among the `helpers`, `cards_left` is 1 for all but the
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
    #[inline(never)]
    pub fn payout(self, standing: &Standing, outcome: Outcome) -> f64 {
        let paid = self.pay(standing, outcome);
        if paid.abs() <= MAX_PAYOFF { paid } else { 0.0 }
    }

    /// What one more lie costs a player whose objective comes true.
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
        for objective in Objective::all_at(seat) {
            let standing = Standing::at_deal(seat, Role::fixed(objective), HandSize::STANDARD);
            for outcome in Outcome::all_from(seat) {
                let paid = self.payout(&standing, outcome);
                range = [range[0].min(paid), range[1].max(paid)];
            }
        }
        range
    }

    /// Whether all that it pays is the [`prize`](Self::prize), if the objective held comes true,
    /// less a fixed cost for each lie. That is so for the named rules, and for formulas like them.
    #[inline]
    pub fn is_one_prize(self) -> bool {
        match self {
            Self::Commitment | Self::Flat => true,
            Self::Formula(formula) => formula.is_one_prize(),
        }
    }

    /// The named rule that a formula spells out, if it does; otherwise the payoff itself.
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
