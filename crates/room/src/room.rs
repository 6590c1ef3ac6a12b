use std::sync::{Arc, OnceLock};

use zugzwang_agent::{Agent, Hint, Review, SeatedGame};
use zugzwang_env::{Action, Deal, Game, Objective, Record, Rules, Seat, Seed, SeenGame};
use zugzwang_files::{InputError, refuse};

use crate::{
    Move, Occupant, Score, judge,
    names::Names,
    occupant,
    points::{self, Handover},
};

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
    /// The seats that have changed hands in this game, in order.
    pub(crate) handovers: Vec<Handover>,
    /// By seat. The clones of a finished game share these, so each is worked out once.
    reviews: Arc<[OnceLock<Result<Review, InputError>>; Seat::COUNT]>,
}

impl Room {
    /// Seats player N at seat N, deals from `seed`, and lets the bots play up to a person's turn.
    ///
    /// # Errors
    /// If a bot fails.
    pub fn new(occupants: [Occupant; Seat::COUNT], seed: Seed) -> Result<Self, InputError> {
        Self::with_rules(occupants, seed, Rules::default())
    }

    /// Like [`new`](Self::new), for another hand size or vocabulary. In a room, players may always
    /// switch and talk.
    ///
    /// # Errors
    /// If a bot fails.
    pub fn with_rules(
        occupants: [Occupant; Seat::COUNT],
        seed: Seed,
        rules: Rules,
    ) -> Result<Self, InputError> {
        let mut room = Self::dealt(occupants, seed, rules, Seat::ALL[0]);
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

    /// Takes the turn of the person at `seat`, and lets the bots play up to a person's turn.
    ///
    /// # Errors
    /// If it is not that seat's turn, or any part of the move is illegal.
    pub fn take_turn(&mut self, seat: Seat, turn: Move) -> Result<(), InputError> {
        let mut after = self.clone();
        after.take_one_turn(seat, turn)?;
        after.let_bots_play()?;
        *self = after;
        Ok(())
    }

    /// Advice for the person on turn at `seat`, from what that seat knows. It is for `objective`,
    /// or else for the one that the seat holds.
    ///
    /// # Errors
    /// If it is not that seat's turn, or it cannot hold that objective.
    pub fn hint(&self, seat: Seat, objective: Option<Objective>) -> Result<Hint, InputError> {
        self.named_hint(seat, objective, &Names::unnamed(Some(seat)))
    }

    /// The odds and the mistakes of `seat`, as it could have known them. The first call takes
    /// seconds.
    ///
    /// # Errors
    /// If the game is not over.
    pub fn review(&self, seat: Seat) -> Result<&Review, InputError> {
        if !self.is_over() {
            refuse!("the game is not over; ask for the review at its end, or for a hint now");
        }
        let review = &self.reviews[seat.index()];
        let review = review.get_or_init(|| judge::review(&SeenGame::of(&self.seated.game, seat)));
        review.as_ref().map_err(InputError::clone)
    }

    /// The game, as `zugzwang replay` reads it. It shows every hand, so it is for whoever holds
    /// the room, not for a player. A player's [`Scene`](crate::Scene) has it once the game is over.
    pub fn record(&self) -> Record {
        Record::from(&self.seated.game)
    }

    /// Deals new cards. Player 0 moves to `seat`, or else the deal passes to the left.
    /// `newcomers` take the players' places, and start a new score. Otherwise a game that was not
    /// over is scored as abandoned.
    ///
    /// # Errors
    /// If a bot fails.
    pub fn next_deal(
        &mut self,
        seat: Option<Seat>,
        newcomers: Option<[Occupant; Seat::COUNT]>,
    ) -> Result<(), InputError> {
        let seat = seat.unwrap_or(self.next_seat());
        let starts_new_score = newcomers.is_some();
        let occupants = newcomers.unwrap_or_else(|| self.occupants.clone());
        let seed = self.seated.seed.named("next deal");
        let mut next = Self::dealt(occupants, seed, self.rules(), seat);
        next.follow(self);
        if starts_new_score {
            next.score = Score::default();
        }
        next.let_bots_play()?;
        *self = next;
        Ok(())
    }

    /// Starts the same deal again, for practice: the game is not scored.
    ///
    /// # Errors
    /// If a bot fails.
    pub fn replay_deal(&mut self) -> Result<(), InputError> {
        let mut again = Self::dealt(
            self.occupants.clone(),
            self.seated.seed,
            self.rules(),
            self.seat_of(0),
        );
        again.practise(*self.seated.game.deal());
        again.follow(self);
        again.let_bots_play()?;
        *self = again;
        Ok(())
    }

    /// What the bots are asked to do here and were not trained to, a sentence each.
    pub fn warnings(&self) -> Vec<String> {
        occupant::warnings(self.occupants.each_ref(), self.rules())
    }

    /// A room in which nobody has moved yet, with player 0 at `first`.
    pub(crate) fn dealt(
        occupants: [Occupant; Seat::COUNT],
        seed: Seed,
        rules: Rules,
        first: Seat,
    ) -> Self {
        let rules = Rules {
            switching: true,
            talk: true,
            ..rules
        };
        occupants.iter().for_each(Occupant::try_again);
        let assignments = occupants.each_ref().map(Occupant::assignment);
        let seats = std::array::from_fn(|player| first.after(player));
        let deal = Deal::shuffled(rules.hand_size, seed);
        let seated = SeatedGame::deal(rules, assignments.each_ref(), seats, deal, seed);
        Self::around(occupants, seated)
    }

    /// A room with no score, around a game as it stands.
    pub(crate) fn around(occupants: [Occupant; Seat::COUNT], seated: SeatedGame) -> Self {
        Self {
            occupants,
            seated,
            score: Score::default(),
            revision: 0,
            practice: false,
            handovers: Vec::new(),
            reviews: Arc::default(),
        }
    }

    /// Gives a room in which nobody has moved the cards of `deal`, and leaves its game unscored.
    pub(crate) fn practise(&mut self, deal: Deal) {
        self.seated.game = Game::new(self.rules(), deal, *self.seated.game.roles());
        self.practice = true;
    }

    /// Carries on the score of `previous`. Dealing again is no way to dodge a loss.
    fn follow(&mut self, previous: &Self) {
        self.revision = previous.revision + 1;
        self.score = previous.score;
        if !previous.is_over() && !previous.practice {
            self.score.abandoned += 1;
        }
    }

    fn rules(&self) -> Rules {
        self.seated.game.rules()
    }

    /// Where player 0 sits once the deal has passed to the left.
    pub(crate) fn next_seat(&self) -> Seat {
        self.seat_of(0).after(Seat::COUNT - 1)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.seated.game.outcome().is_some()
    }

    /// By seat: the agent, or none for a person.
    pub(crate) fn bots(&self) -> [Option<String>; Seat::COUNT] {
        let bot_at = |seat| self.occupants[self.seated.player_at(seat)].bot_name();
        Seat::ALL.map(|seat| bot_at(seat).map(String::from))
    }

    /// Notes that `seat` passes `from` one player `to` another. One who took no turn leaves no trace.
    pub(crate) fn hand_over(&mut self, seat: Seat, from: &str, to: &str) {
        let game = &self.seated.game;
        let latest = self.handovers.iter().rposition(|each| each.seat == seat);
        let since = latest.map_or(0, |latest| self.handovers[latest].turn);
        if points::taken_turns(game, seat).any(|(number, _)| number >= since) {
            let (name, turn) = (from.into(), game.turn());
            self.handovers.push(Handover { seat, name, turn });
        } else if let Some(latest) = latest.filter(|&latest| self.handovers[latest].name == to) {
            self.handovers.remove(latest);
        }
    }

    /// What the player who now has `seat` is playing for.
    fn objective(&self, seat: Seat) -> Objective {
        points::standing(&self.seated.game, seat, &self.handovers).objective
    }

    /// Takes the turn of the person at `seat`, and no other.
    pub(crate) fn take_one_turn(&mut self, seat: Seat, mut turn: Move) -> Result<(), InputError> {
        self.check_on_turn(seat)?;
        turn.objective.get_or_insert(self.objective(seat));
        let mut game = self.seated.game.clone();
        turn.apply(&mut game, seat)?;
        self.advance_to(game);
        Ok(())
    }

    /// The game once `agent` has taken the whole turn of the seat to move.
    pub(crate) fn after_turn_of(&self, agent: &dyn Agent) -> Result<Game, InputError> {
        let mut seated = self.seated.clone();
        let turn = seated.game.turn();
        // A stand-in does not play for what the seat's last holder wanted.
        if let Some(seat) = seated.game.to_move()
            && self.objective(seat) != seated.game.standing(seat).objective
        {
            seated.game.apply(Action::Hold(self.objective(seat)))?;
        }
        while let Some(decision) = seated.decision().filter(|asked| asked.view.turn() == turn) {
            let action = decision.put_to(agent).map_err(InputError::new)?;
            seated.game.apply(action)?;
        }
        Ok(seated.game)
    }

    /// Moves on to `game`, which is the present one after a turn, and scores it if it is over.
    pub(crate) fn advance_to(&mut self, game: Game) {
        self.seated.game = game;
        self.revision += 1;
        self.reviews = Arc::default();
        if self.is_over() && !self.practice {
            self.score.add(&self.seated);
        }
    }

    pub(crate) fn named_hint(
        &self,
        seat: Seat,
        objective: Option<Objective>,
        names: &Names,
    ) -> Result<Hint, InputError> {
        self.check_on_turn(seat)?;
        let view = self.seated.game.view(seat);
        let objective = objective.unwrap_or(self.objective(seat));
        let view = view.after(Action::Hold(objective))?;
        judge::hint(view, self.seated.history(seat), names)
    }

    /// Plays on until a person is on turn, or the game is over.
    fn let_bots_play(&mut self) -> Result<(), InputError> {
        while let Some(seat) = self.seated.game.to_move() {
            let Occupant::Bot(bot) = &self.occupants[self.seated.player_at(seat)] else {
                break;
            };
            let game = self.after_turn_of(&*bot.agent);
            let game = game.map_err(|error| error.at(&bot.name))?;
            self.advance_to(game);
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
