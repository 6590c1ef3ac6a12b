//! Seating four players and dealing to them. Every kind of table starts its games here.

use crate::{Assignment, Deal, Game, Role, Rules, Seat, Seed};

impl Assignment {
    /// What is left of it under `rules`, which may forbid switching or talk.
    #[must_use]
    pub fn within(mut self, rules: Rules) -> Self {
        self.switches &= rules.switching;
        self.talks &= rules.talk;
        self
    }
}

impl Rules {
    /// The game that `seed` deals to four players who only play their cards, to win.
    pub fn deal(self, seed: Seed) -> Game {
        self.deal_to([&Assignment::default(); Seat::COUNT], seed)
    }

    /// The game that `seed` deals to `players`, who sit in their order.
    #[inline]
    pub fn deal_to(self, players: [&Assignment; Seat::COUNT], seed: Seed) -> Game {
        let deal = Deal::shuffled(self.hand_size, seed);
        self.seat(players, Seat::ALL, deal, seed)
    }

    /// A game of `deal` in which player N has the assignment `players[N]`, and sits at `seats[N]`.
    /// The temperaments come from `seed`, so one deal can be played in several seatings.
    #[inline]
    pub fn seat(
        self,
        players: [&Assignment; Seat::COUNT],
        seats: [Seat; Seat::COUNT],
        deal: Deal,
        seed: Seed,
    ) -> Game {
        let mut roles = [Role::default(); Seat::COUNT];
        for (player, seat) in seats.into_iter().enumerate() {
            let mut role = players[player].draw(seed.named("temperament").child(player as u64));
            role.objective = role.objective.reseated(seats);
            roles[seat.index()] = role;
        }
        Game::new(self, deal, roles)
    }
}
