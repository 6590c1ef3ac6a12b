use std::sync::{Arc, OnceLock};

use zugzwang_agent::{Dealer, SeatedGame};
use zugzwang_env::{Action, Objective, Record, Seat, Seed};
use zugzwang_files::{InputError, refuse};

use crate::{Hint, Move, Occupant, Review, Scene, Score};

/// Four players, the game that they are in, and their score.
///
/// Players are numbered in order of play, and keep their numbers as the deal passes round. Between
/// two calls it is always a person's turn, or the game is over. A call that fails changes nothing.
///
/// A clone is cheap and goes on by itself, so a server can let go of its lock before it asks a
/// clone for a hint or a review.
#[derive(Clone, Debug)]
pub struct Room {
    /// By player.
    pub(crate) occupants: [Occupant; Seat::COUNT],
    pub(crate) seated: SeatedGame,
    /// By player.
    pub(crate) score: Score,
    pub(crate) revision: u64,
    /// Whether this deal has been played before. The game is then not scored.
    pub(crate) practice: bool,
    /// By seat. The clones of a finished game share these, so each is worked out once.
    reviews: Arc<[OnceLock<Result<Review, InputError>>; Seat::COUNT]>,
}

impl Room {
    /// Seats player N at seat N, deals from `seed`, and lets the bots play up to a person's turn.
    ///
    /// # Errors
    /// If a bot fails.
    pub fn new(occupants: [Occupant; Seat::COUNT], seed: Seed) -> Result<Self, InputError> {
        Self::starting_at(Seat::ALL[0], occupants, seed)
    }

    /// Like [`new`](Self::new), with player 0 at `seat` and the others after it.
    ///
    /// # Errors
    /// If a bot fails.
    pub fn starting_at(
        seat: Seat,
        occupants: [Occupant; Seat::COUNT],
        seed: Seed,
    ) -> Result<Self, InputError> {
        let mut room = Self::dealt(seat, occupants, seed, Score::default());
        room.let_bots_play()?;
        Ok(room)
    }

    /// Where the player with this number sits in the present game.
    ///
    /// # Panics
    /// If `player` is above 3.
    pub fn seat_of(&self, player: usize) -> Seat {
        self.seated.seats[player]
    }

    /// A number that goes up with every change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// All that `seat` may see. Until the game is over it holds nothing that is hidden from it.
    pub fn scene(&self, seat: Seat) -> Scene {
        Scene::of(self, seat)
    }

    /// Takes the turn of the person at `seat`, and lets the bots play up to a person's turn.
    ///
    /// # Errors
    /// If it is not that seat's turn, or any part of the move is illegal.
    pub fn take_turn(&mut self, seat: Seat, turn: Move) -> Result<(), InputError> {
        self.check_on_turn(seat)?;
        let mut after = self.clone();
        turn.apply(&mut after.seated.game, seat)?;
        after.reviews = Arc::default();
        after.let_bots_play()?;
        after.revision += 1;
        *self = after;
        Ok(())
    }

    /// Advice for the person on turn at `seat`, from what that seat knows. It is for `objective`,
    /// or else for the one that the seat holds.
    ///
    /// # Errors
    /// If it is not that seat's turn, or it cannot hold that objective.
    pub fn hint(&self, seat: Seat, objective: Option<Objective>) -> Result<Hint, InputError> {
        self.check_on_turn(seat)?;
        let view = self.seated.game.view(seat);
        let objective = objective.unwrap_or(view.standing().objective);
        let view = view.after(Action::Hold(objective))?;
        Hint::of(&view, self.seated.history(seat))
    }

    /// The odds and the mistakes of `seat`, as it could have known them. The first call takes
    /// seconds.
    ///
    /// # Errors
    /// If the game is not over.
    pub fn review(&self, seat: Seat) -> Result<&Review, InputError> {
        if self.seated.game.outcome().is_none() {
            refuse!("the game is not over; ask for the review at its end, or for a hint now");
        }
        let review = &self.reviews[seat.index()];
        let review = review.get_or_init(|| Review::of(&self.seated.game, seat));
        review.as_ref().map_err(InputError::clone)
    }

    /// The game, as `zugzwang replay` reads it. It shows every hand, so it is for whoever holds
    /// the room, not for a player. A player's [`Scene`] has it once the game is over.
    pub fn record(&self) -> Record {
        Record::from(&self.seated.game)
    }

    /// Deals new cards. Player 0 moves to `seat`, or else the deal passes to the left.
    /// `newcomers` take the players' places, and start a new score.
    ///
    /// # Errors
    /// If a bot fails.
    pub fn next_deal(
        &mut self,
        seat: Option<Seat>,
        newcomers: Option<[Occupant; Seat::COUNT]>,
    ) -> Result<(), InputError> {
        let seat = seat.unwrap_or(self.seat_of(0).after(Seat::COUNT - 1));
        let seed = self.seated.seed.named("next deal");
        let mut next = match newcomers {
            Some(newcomers) => Self::dealt(seat, newcomers, seed, Score::default()),
            None => Self::dealt(seat, self.occupants.clone(), seed, self.score),
        };
        next.let_bots_play()?;
        next.revision = self.revision + 1;
        *self = next;
        Ok(())
    }

    /// Starts the same deal again, for practice: the game is not scored.
    ///
    /// # Errors
    /// If a bot fails.
    pub fn replay_deal(&mut self) -> Result<(), InputError> {
        let occupants = self.occupants.clone();
        let mut again = Self::dealt(self.seat_of(0), occupants, self.seated.seed, self.score);
        again.practice = true;
        again.let_bots_play()?;
        again.revision = self.revision + 1;
        *self = again;
        Ok(())
    }

    /// A room in which nobody has moved yet, with player 0 at `seat`.
    fn dealt(seat: Seat, occupants: [Occupant; Seat::COUNT], seed: Seed, score: Score) -> Self {
        let parts = occupants.each_ref().map(Occupant::part);
        let seats = std::array::from_fn(|player| seat.after(player));
        Self {
            occupants,
            seated: Dealer::default().deal(parts.each_ref(), seats, seed, seed),
            score,
            revision: 0,
            practice: false,
            reviews: Arc::default(),
        }
    }

    /// Plays on until a person is on turn, or the game is over. It then scores the game.
    fn let_bots_play(&mut self) -> Result<(), InputError> {
        while let Some(seat) = self.seated.game.to_move() {
            let Occupant::Bot(bot) = &self.occupants[self.seated.player_at(seat)] else {
                return Ok(());
            };
            let blame = |error: InputError| error.at(&bot.name);
            let action = self.seated.ask(&*bot.agent);
            let action = action.map_err(InputError::new).map_err(blame)?;
            self.seated.game.apply(action).map_err(blame)?;
        }
        if !self.practice {
            self.score.add(&self.seated);
        }
        Ok(())
    }

    fn check_on_turn(&self, seat: Seat) -> Result<(), InputError> {
        match self.seated.game.to_move() {
            Some(on_turn) if on_turn == seat => Ok(()),
            Some(on_turn) => refuse!("it is the turn of seat {on_turn}, not of seat {seat}"),
            None => refuse!("the game is over; deal again"),
        }
    }
}
