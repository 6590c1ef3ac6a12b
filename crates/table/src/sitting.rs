//! One person's games against three bots, and the score.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zugzwang_env::{Action, Game, Objective, Outcome, Rank, Remark, Seat, Seed, Step, Temperament};
use zugzwang_files::{InputError, refuse};

use crate::opponents::Opponents;

/// The person's stakes: enough in each objective to make a switch worth weighing.
const LOYALTY: f64 = 0.3;
const SPITE: f64 = 0.03;

/// A whole turn of the person.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Choice {
    /// The revision that the person was looking at, so that a repeated request plays nothing.
    pub revision: u64,
    objective: Option<Objective>,
    card: Option<Rank>,
    say: Option<Remark>,
}

/// By player: the person, then the bots in order of play. Wins end with the Duck's.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Score {
    wins: [u64; Outcome::COUNT],
    payoffs: [f64; Seat::COUNT],
}

/// Between two requests it is the person's turn, or the game is over.
#[derive(Clone)]
pub(crate) struct Sitting {
    pub opponents: Arc<Opponents>,
    pub seat: Seat,
    pub game: Game,
    pub score: Score,
    /// Goes up with every change.
    pub revision: u64,
    /// Whether the person has seen this deal before. The game is then not scored.
    pub practice: bool,
    seed: Seed,
}

impl Sitting {
    pub(crate) fn new(
        opponents: Arc<Opponents>,
        seat: Seat,
        seed: Seed,
    ) -> Result<Self, InputError> {
        let game = deal(&opponents, seat, seed)?;
        Self {
            opponents,
            seat,
            game,
            score: Score::default(),
            revision: 0,
            practice: false,
            seed,
        }
        .let_bots_play()
    }

    /// A new deal, which passes left unless `seat` is given. New opponents start a new score.
    pub(crate) fn next(
        mut self,
        opponents: Option<Arc<Opponents>>,
        seat: Option<Seat>,
    ) -> Result<Self, InputError> {
        if let Some(opponents) =
            opponents.filter(|opponents| !Arc::ptr_eq(opponents, &self.opponents))
        {
            (self.opponents, self.score) = (opponents, Score::default());
        }
        (self.seat, self.seed) = (
            seat.unwrap_or(self.seat.after(Seat::COUNT - 1)),
            self.seed.named("next deal"),
        );
        (self.game, self.practice) = (deal(&self.opponents, self.seat, self.seed)?, false);
        self.let_bots_play()
    }

    /// The same deal from its start.
    pub(crate) fn again(mut self) -> Result<Self, InputError> {
        (self.game, self.practice) = (Game::new(*self.game.deal(), *self.game.setup()), true);
        self.let_bots_play()
    }

    /// The sitting after the person's turn, and the bots' turns that follow it.
    pub(crate) fn after(mut self, choice: &Choice) -> Result<Self, InputError> {
        self.game.apply(Action::Hold(
            choice
                .objective
                .unwrap_or(self.game.standing(self.seat).objective),
        ))?;
        match (self.game.step(), choice.card) {
            (Some(Step::Card), Some(card)) => self.game.apply(Action::Play(card))?,
            (Some(Step::Card), None) => refuse!(
                "you must play one of {}",
                self.game.view(self.seat).playable()
            ),
            (_, Some(card)) => {
                refuse!("you were stuck and the Duck has played for you, so {card} must wait")
            }
            (_, None) => {}
        }
        if self.game.step().is_some() {
            self.game.apply(Action::Say(choice.say))?;
        }
        self.let_bots_play()
    }

    fn let_bots_play(mut self) -> Result<Self, InputError> {
        while let Some(view) = self
            .game
            .view_to_move()
            .filter(|view| view.seat() != self.seat)
        {
            let bot = &self.opponents.bots[view.seat().distance_from(self.seat) - 1];
            self.game.apply(
                bot.agent
                    .act(&[view], &[view.luck(self.seed)])
                    .map_err(InputError::new)?[0],
            )?;
        }
        if let (Some(outcome), Some(payoffs), false) =
            (self.game.outcome(), self.game.payoffs(), self.practice)
        {
            self.score.wins[outcome.index_from(self.seat)] += 1;
            for (player, total) in self.score.payoffs.iter_mut().enumerate() {
                *total += payoffs[self.seat.after(player).index()];
            }
        }
        self.revision += 1;
        Ok(self)
    }
}

/// The person is player 0, so a bot on `help:0` helps them.
fn deal(opponents: &Opponents, seat: Seat, seed: Seed) -> Result<Game, InputError> {
    let seats = [0, 1, 2, 3].map(|player| seat.after(player));
    let person = zugzwang_agent::Part::free(Temperament::new(LOYALTY, SPITE, 0.0)?.into());
    let [left, opposite, right] = opponents.bots.each_ref().map(|bot| &bot.part);
    let dealer = zugzwang_agent::Dealer::default();
    Ok(dealer
        .deal([&person, left, opposite, right], seats, seed, seed)
        .game)
}
