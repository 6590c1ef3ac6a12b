use zugzwang_env::{
    Action, Deal, Game, HandSize, History, Outcome, Payoff, Seat, Seed, Setup, Vocabulary,
    seat_players,
};

use crate::{Agent, AgentError, Part};

/// A game, and where its four players sit. Players are numbered in the order of their match.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SeatedGame {
    /// The game.
    pub game: Game,
    /// Where each player sat.
    pub seats: [Seat; Seat::COUNT],
    /// Where the draws of its players came from.
    pub seed: Seed,
}

impl SeatedGame {
    #[doc(hidden)]
    #[inline]
    pub fn new(game: Game, seats: [Seat; Seat::COUNT], seed: Seed) -> Self {
        Self { game, seats, seed }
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
        let seat = self.seats[player];
        self.game
            .payoffs()
            .map_or(0.0, |payoffs| payoffs[seat.index()])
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

    /// What `agent` does for the seat on turn.
    #[doc(hidden)]
    pub fn ask(&self, agent: &dyn Agent) -> Result<Action, AgentError> {
        let view = self.game.view_to_move().ok_or("the game is over")?;
        let history = self.history(view.seat());
        let actions = agent.act_with_history(&[view], &[history], &[view.luck(self.seed)])?;
        Ok(*actions.first().ok_or("it gave no action")?)
    }
}

/// The kind of game that a table plays. It seats four players and deals to them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Dealer {
    /// The cards dealt to each player.
    pub hand_size: HandSize,
    /// How the players are paid.
    pub payoff: Payoff,
    /// The remarks that may be made.
    pub vocabulary: Vocabulary,
}

impl Dealer {
    /// A game in which player N takes `parts[N]` at `seats[N]`.
    ///
    /// The cards come from `deal_seed`, and the temperaments and the players' draws from `seed`.
    /// The two are apart so that one deal can be played in several seatings.
    #[inline]
    pub fn deal(
        self,
        parts: [&Part; Seat::COUNT],
        seats: [Seat; Seat::COUNT],
        deal_seed: Seed,
        seed: Seed,
    ) -> SeatedGame {
        let roles = seat_players(seats, seed, |player, seed| {
            parts[player].role(self.vocabulary, seed)
        });
        let mut setup = Setup::new(roles, self.payoff);
        setup.vocabulary = self.vocabulary;
        let game = Game::new(Deal::shuffled(self.hand_size, deal_seed), setup);
        SeatedGame { game, seats, seed }
    }
}
