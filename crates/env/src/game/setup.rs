use crate::{Objective, Payoff, Seat, Seed, Temperament, Vocabulary};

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

    /// The role as `seat` takes it up: one that is to help itself plays to win.
    #[inline]
    pub(crate) fn at(self, seat: Seat) -> Self {
        let objective = Objective::wanting(self.objective.outcome(seat), seat);
        Self { objective, ..self }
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

/// The roles by seat, where player N sits at `seats[N]`. Every kind of table is seated by this.
///
/// `role_of` gets a player's number and the seed for its temperament. In the role that it returns,
/// `help:N` names player N.
#[doc(hidden)]
#[inline]
pub fn seat_players(
    seats: [Seat; Seat::COUNT],
    seed: Seed,
    role_of: impl Fn(usize, Seed) -> Role,
) -> [Role; Seat::COUNT] {
    let mut roles = [Role::default(); Seat::COUNT];
    for (player, seat) in seats.into_iter().enumerate() {
        let mut role = role_of(player, seed.named("temperament").child(player as u64));
        role.objective = role.objective.reseated(seats);
        roles[seat.index()] = role;
    }
    roles
}
