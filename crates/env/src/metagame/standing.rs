use serde::Serialize;

use crate::{HandSize, Objective, Outcome, Role, Seat, Temperament};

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

    /// Whether the player is helping the seat that wins in `outcome`.
    #[inline]
    pub(crate) fn helped_winner(&self, outcome: Outcome) -> bool {
        matches!(self.objective, Objective::Help(seat) if outcome == Outcome::Seat(seat))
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
