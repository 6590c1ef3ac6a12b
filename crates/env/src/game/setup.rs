use crate::{Objective, Payoff, Seat, Temperament, Vocabulary};

/// What one seat starts with and may do. The default plays cards to win, and nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Role {
    /// The objective held from the deal.
    pub objective: Objective,
    /// The seat's stakes.
    pub temperament: Temperament,
    /// Whether the seat may switch objectives.
    pub switches: bool,
    /// Whether the seat may make remarks.
    pub talks: bool,
}

impl Role {
    /// A seat that holds `objective` from the deal to the end, in silence.
    pub fn assigned(objective: Objective) -> Self {
        Self {
            objective,
            ..Self::default()
        }
    }

    /// A seat that starts on `win`, and may switch and talk.
    pub fn free(temperament: Temperament) -> Self {
        Self {
            objective: Objective::Win,
            temperament,
            switches: true,
            talks: true,
        }
    }
}

/// Everything about a game but its cards. The default is the plain card game.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Setup {
    /// Each seat's role.
    pub roles: [Role; Seat::COUNT],
    /// How the seats are paid.
    pub payoff: Payoff,
    /// The remarks that may be made.
    pub vocabulary: Vocabulary,
}

impl Setup {
    /// A game between these roles, in vocabulary 1.
    pub fn new(roles: [Role; Seat::COUNT], payoff: Payoff) -> Self {
        Self {
            roles,
            payoff,
            vocabulary: Vocabulary::V1,
        }
    }
}
