//! Playing a record through the referee.

use std::str::FromStr;

use zugzwang_files::{InputError, refuse};

use super::record::Move;
use crate::{
    Action, Deal, Game, Objective, Payoff, Record, Role, Rules, Seat, Status, Step, Vocabulary,
    game::view::no_stake, metagame::MAX_PAYOFF,
};

/// The newest version of the record format. A record without a `version` is version 1.
const VERSION: u32 = 1;

/// A record that has been played through. It parses from the record's JSON.
#[derive(Clone, Debug)]
pub struct Replay {
    /// The game, as far as the record goes.
    pub game: Game,
    /// The names of the players by seat, if the record gives them.
    pub players: Option<[String; Seat::COUNT]>,
    /// What a payoff function paid, if one did.
    pub function_payoffs: Option<[f64; Seat::COUNT]>,
}

impl Replay {
    /// Where the game stands, with what was really paid.
    pub fn status(&self) -> Status {
        let mut status = self.game.status();
        status.payoffs = self.function_payoffs.or(status.payoffs);
        status
    }

    /// The record, as it would be written now.
    pub fn record(&self) -> Record {
        let record = Record::from(&self.game).with_players(self.players.clone());
        record.with_function_payoffs(self.function_payoffs)
    }
}

impl FromStr for Replay {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let record: Record = text.parse()?;
        let game = record.replay()?;
        Ok(Self {
            players: record.players().cloned(),
            function_payoffs: record.function_payoffs(&game)?,
            game,
        })
    }
}

impl Game {
    /// Checks that a formula has paid each seat a number. Matches, batches, runs and records all
    /// do; a game that is not over passes.
    ///
    /// # Errors
    /// If a payoff is NaN, or beyond ±1e30. The message ends with the game's record.
    #[inline]
    pub fn check_payoffs(&self) -> Result<(), InputError> {
        let (Payoff::Formula(formula), Some(outcome)) = (self.rules().payoff, self.outcome())
        else {
            return Ok(());
        };
        let is_unpaid = |&seat: &Seat| self.payoff_if(outcome, seat).is_none();
        let Some(seat) = Seat::ALL.into_iter().find(is_unpaid) else {
            return Ok(());
        };
        // Without its formula, so that `replay` tells the game and does not stop as well.
        let mut record = Record::from(self);
        record.payoff = None;
        refuse!(
            "the formula `{formula}` gives seat {seat} {:e}{}; a payoff must be a number within \
             ±{MAX_PAYOFF:e}, so guard that case with if(condition, then, otherwise). The game: {record}",
            self.pay(outcome, seat),
            self.formula_values(seat)
        )
    }
}

impl Record {
    /// Plays the moves, and then every card of the Duck that is due.
    ///
    /// # Errors
    /// If the deal or a move is impossible, or its formula pays no number.
    pub fn replay(&self) -> Result<Game, InputError> {
        if let Some(version) = self.version.filter(|&version| version > VERSION) {
            refuse!(
                "the record has format version {version}, from a newer Zugzwang; upgrade to read it"
            );
        }
        let rules = Rules {
            payoff: self.payoff.unwrap_or_default(),
            vocabulary: self.vocabulary.unwrap_or(Vocabulary::V1),
            ..Rules::default()
        };
        let mut game = Game::new(rules, Deal::new(&self.hands, &self.duck)?, self.roles()?);
        let writes_stuck_turns = self.moves.iter().any(|written| written.card.is_none());
        let mut turn = 0;
        for (index, written) in self.moves.iter().enumerate() {
            if !writes_stuck_turns {
                turn = pass_stuck_turns(&mut game);
            }
            take_turn(&mut game, turn, written)
                .map_err(|error| error.at(format_args!("move {}", index + 1)))?;
            turn += 1;
        }
        pass_stuck_turns(&mut game);
        game.check_payoffs()?;
        Ok(game)
    }

    fn roles(&self) -> Result<[Role; Seat::COUNT], InputError> {
        let objectives = self.objectives.unwrap_or_default();
        for (objective, seat) in objectives.iter().zip(Seat::ALL) {
            objective
                .check(seat)
                .map_err(|error| error.at("objectives"))?;
        }
        let temperaments = self.temperaments.unwrap_or_default();
        let uses = |part: fn(&Move) -> bool| {
            [self.temperaments.is_some() || self.moves.iter().any(part); Seat::COUNT]
        };
        let switching = self
            .switching
            .unwrap_or_else(|| uses(|written| written.objective.is_some()));
        let talk = self
            .talk
            .unwrap_or_else(|| uses(|written| written.say.is_some()));
        Ok(std::array::from_fn(|seat| Role {
            objective: objectives[seat],
            temperament: temperaments[seat].unwrap_or_default(),
            switches: switching[seat],
            talks: talk[seat],
        }))
    }
}

/// Lets stuck seats keep their objectives in silence. Returns the first turn without a card.
fn pass_stuck_turns(game: &mut Game) -> usize {
    while game.step().is_some() && game.turns().len() > game.turn() {
        let pass = Move {
            card: None,
            objective: None,
            say: None,
        };
        take_turn(game, game.turn(), &pass).expect("a stuck seat may pass");
    }
    game.turns().len()
}

/// Takes each step of `turn` as written. The game may be past it, if it had nothing to ask.
fn take_turn(game: &mut Game, turn: usize, written: &Move) -> Result<(), InputError> {
    let seat = Seat::ALL[turn % Seat::COUNT];
    let role = game.roles()[seat.index()];
    let held = game.standing(seat).objective;
    let switch = written.objective.filter(|&objective| objective != held);
    check_card(game, turn, written, switch)?;
    let asked = |game: &Game, step| game.turn() == turn && game.step() == Some(step);

    if asked(game, Step::Objective) {
        game.apply(Action::Hold(switch.unwrap_or(held)))?;
    } else if let Some(objective) = switch {
        if role.switches {
            return Err(no_stake(objective, seat));
        }
        refuse!("seat {seat} switches to {objective}, but `switching` is false for it");
    }
    if let Some(card) = written.card {
        game.apply(Action::Play(card))?;
    }
    if asked(game, Step::Remark) {
        game.apply(Action::Say(written.say))?;
    } else if let Some(remark) = written.say {
        if !role.talks {
            refuse!("seat {seat} says `{remark}`, but `talk` is false for it");
        }
        // Nobody is asked to speak after the winning card, but a person may have.
        let held = game.hand(seat).len();
        game.rules().vocabulary.check(remark, seat, held)?;
        game.speak(remark);
    }
    Ok(())
}

/// Checks that the record and the rules agree on whether `turn` is played, stuck, or too late.
fn check_card(
    game: &Game,
    turn: usize,
    written: &Move,
    switch: Option<Objective>,
) -> Result<(), InputError> {
    let seat = Seat::ALL[turn % Seat::COUNT];
    let stuck = turn < game.turns().len();
    if let Some(outcome) = game.outcome() {
        let acts = written.card.is_some() || written.say.is_some() || switch.is_some();
        if !stuck || (acts && turn + 1 == game.turns().len()) {
            refuse!("the game is over: {outcome} has won; remove what follows the end");
        }
    }
    match written.card {
        Some(card) if stuck => {
            refuse!(
                "seat {seat} is stuck and cannot play {card}; a record that writes one stuck turn writes them all"
            )
        }
        None if !stuck => refuse!(
            "seat {seat} is not stuck; it must play one of {}",
            game.view(seat).playable()
        ),
        _ => Ok(()),
    }
}
