//! What a game pays, and what it still might.

use super::{Game, View};
use crate::{
    Outcome, Payoff, Seat,
    metagame::{Ending, MAX_PAYOFF, Values},
};

impl Game {
    /// What each seat is paid; `None` until the end. A formula may give NaN, which
    /// [`check_payoffs`](Self::check_payoffs) explains.
    #[inline]
    pub fn payoffs(&self) -> Option<[f64; Seat::COUNT]> {
        let outcome = self.outcome()?;
        Some(Seat::ALL.map(|seat| self.pay(outcome, seat)))
    }

    /// The same for one seat.
    #[inline]
    pub fn payoff(&self, seat: Seat) -> Option<f64> {
        Some(self.pay(self.outcome()?, seat))
    }

    /// What `seat` would be paid if the game ended in `outcome` as it stands. `None` if a formula
    /// gives no payoff for that.
    pub fn payoff_if(&self, outcome: Outcome, seat: Seat) -> Option<f64> {
        let paid = self.pay(outcome, seat);
        (paid.abs() <= MAX_PAYOFF).then_some(paid)
    }

    /// The value of each name in the formula that paid `seat`, as `, where won = 0, helpers = 2`.
    /// It is empty under a named rule, and before the end.
    pub fn formula_values(&self, seat: Seat) -> String {
        match (self.rules().payoff, self.outcome()) {
            (Payoff::Formula(formula), Some(outcome)) => {
                formula.describe(&self.values(outcome, seat))
            }
            _ => String::new(),
        }
    }

    #[inline]
    pub(crate) fn pay(&self, outcome: Outcome, seat: Seat) -> f64 {
        match self.rules().payoff {
            Payoff::Formula(formula) => formula.evaluate(&self.values(outcome, seat)),
            rule => rule.pay(self.standing(seat), outcome),
        }
    }

    #[inline(never)]
    fn values(&self, outcome: Outcome, seat: Seat) -> Values<'_> {
        let helped = |seat: &Seat| self.standing(*seat).helped_winner(outcome);
        Values {
            standing: self.standing(seat),
            ending: Ending {
                outcome,
                helpers: Seat::ALL.into_iter().filter(helped).count(),
                cards_left: self.table().cards_left(seat),
                turns: self.table().turns(),
            },
        }
    }
}

impl View {
    /// All that the seat might be paid for `outcome`, if it neither switches nor lies again. Under a
    /// formula that covers every ending that could come, among some that could not.
    pub fn payouts(&self, outcome: Outcome) -> Vec<f64> {
        let standing = self.standing();
        let Payoff::Formula(formula) = self.payoff() else {
            return vec![self.payoff().pay(standing, outcome)];
        };
        let table = self.table();
        let in_hands: usize = Seat::ALL.map(|seat| table.cards_left(seat)).iter().sum();
        let most_turns = table.turns() + in_hands + table.duck_left();
        let most_helpers = outcome.winner().map_or(0, |_| Seat::COUNT - 1);
        let won = outcome == Outcome::Seat(self.seat());
        let hand_sizes = if won { 0..=0 } else { 1..=self.hand().len() };

        let mut payouts = Vec::new();
        for cards_left in hand_sizes {
            for helpers in standing.helped_winner(outcome).into()..=most_helpers {
                for turns in table.turns()..=most_turns {
                    let ending = Ending {
                        outcome,
                        helpers,
                        cards_left,
                        turns,
                    };
                    payouts.push(formula.evaluate(&Values { standing, ending }));
                }
            }
        }
        payouts.retain(|paid| paid.abs() <= MAX_PAYOFF);
        payouts
    }
}
