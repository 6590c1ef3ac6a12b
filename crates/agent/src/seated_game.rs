use zugzwang_env::{Assignment, Deal, Game, History, Outcome, Rules, Seat, Seed};

use crate::Decision;

/// A game, and where its four players sit. Players are numbered in the order of their match.
#[derive(Clone, Debug)]
pub struct SeatedGame {
    /// The game.
    pub game: Game,
    /// Where each player sits.
    pub seats: [Seat; Seat::COUNT],
    /// Where the draws of its players come from.
    pub seed: Seed,
}

impl SeatedGame {
    /// The game of [`Rules::seat`], whose players draw from `seed`.
    #[inline]
    pub fn deal(
        rules: Rules,
        players: [&Assignment; Seat::COUNT],
        seats: [Seat; Seat::COUNT],
        deal: Deal,
        seed: Seed,
    ) -> Self {
        let game = rules.seat(players, seats, deal, seed);
        Self { game, seats, seed }
    }

    /// `game`, with player N at seat N.
    #[inline]
    pub fn in_order(game: Game, seed: Seed) -> Self {
        let seats = Seat::ALL;
        Self { game, seats, seed }
    }

    /// What the seat on turn is asked; `None` at the end.
    #[inline]
    pub fn decision(&self) -> Option<Decision<'_>> {
        let seat = self.game.to_move()?;
        Some(Decision::in_game(&self.game, seat, self.seats, self.seed))
    }

    /// Whether the player with this index won.
    pub fn won(&self, player: usize) -> bool {
        self.game.outcome() == Some(Outcome::Seat(self.seats[player]))
    }

    /// Whether the Duck won.
    pub fn duck_won(&self) -> bool {
        self.game.outcome() == Some(Outcome::Duck)
    }

    /// What the player with this index was paid.
    #[inline]
    pub fn payoff(&self, player: usize) -> f64 {
        self.game.payoff(self.seats[player]).unwrap_or(0.0)
    }

    /// The index of the player at `seat`.
    #[inline]
    pub fn player_at(&self, seat: Seat) -> usize {
        // A sum and not a search: this runs at every choice, and a search's branches cannot be guessed.
        let if_there = |player: usize| player * usize::from(self.seats[player] == seat);
        (0..Seat::COUNT).map(if_there).sum()
    }

    /// What `seat` has seen and heard, and who sits where.
    pub fn history(&self, seat: Seat) -> History {
        let mut history = self.game.history(seat);
        history.seats = self.seats;
        history
    }
}
