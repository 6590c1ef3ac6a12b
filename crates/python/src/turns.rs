//! Records as columns, with a row for each turn.

use std::{collections::HashMap, hash::Hash, mem};

use numpy::{Element, IntoPyArray, PyArray1};
use pyo3::{prelude::*, types::PyDict};
use zugzwang_agent::{Odds, Player};
use zugzwang_env::{Objective, Outcome, Rank, Remark, Replay, Seat, View};
use zugzwang_files::refuse;

use crate::{bot::Bot, errors::Result, game::Game};

const ODDS_COLUMNS: [&str; Outcome::COUNT] = ["odds_0", "odds_1", "odds_2", "odds_3", "odds_duck"];

/// The turns of the games that it has been given, with the odds of a judge if there is one.
#[pyclass(module = "zugzwang._native")]
#[derive(Default)]
pub(crate) struct Turns {
    judge: Option<Player>,
    games: i64,
    columns: Columns,
    odds: Vec<Odds>,
}

#[pymethods]
impl Turns {
    #[new]
    fn new(judge: Option<&Bot>) -> Result<Self> {
        let judge = judge.map(|bot| bot.player.clone());
        if let Some(Player { name, .. }) = judge.as_ref().filter(|judge| judge.model().is_none()) {
            refuse!("`{name}` has no network, and so no odds; name `bot` or a checkpoint");
        }
        Ok(Self {
            judge,
            ..Self::default()
        })
    }

    fn add(&mut self, py: Python<'_>, game: &Game) {
        self.columns.add(self.games, &game.0);
        self.games += 1;
        if let Some(judge) = &self.judge {
            let odds = py.detach(|| odds_at_each_turn(&game.0.game, judge));
            self.odds.extend(odds);
        }
    }

    /// Hands over the columns, by name.
    fn take_columns<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let columns = mem::take(&mut self.columns).into_pyobject(py)?;
        if self.judge.is_some() {
            for (outcome, name) in ODDS_COLUMNS.into_iter().enumerate() {
                let chances = self.odds.iter().map(|odds| odds[outcome]);
                columns.set_item(name, PyArray1::from_iter(py, chances))?;
            }
        }
        Ok(columns)
    }
}

/// From the view of the seat whose turn it is. NaN at a hand size that `judge` was not trained for.
fn odds_at_each_turn(game: &zugzwang_env::Game, judge: &Player) -> Vec<Odds> {
    let mut moments = game.moments();
    moments.dedup_by_key(|moment| moment.turn);
    moments.truncate(game.turns().len());
    let views: Vec<View> = moments.iter().map(|moment| moment.view).collect();
    let unknown = || vec![[f32::NAN; Outcome::COUNT]; views.len()];
    judge.odds(&views).unwrap_or_else(unknown)
}

/// It becomes a dict of NumPy arrays.
#[derive(Default, IntoPyObject)]
struct Columns {
    game: Numbers<i64>,
    turn: Numbers<i16>,
    seat: Numbers<i16>,
    player: Words<String>,
    top: Words<Rank>,
    card: Words<Rank>,
    by_duck: Numbers<bool>,
    cards_left: Numbers<i16>,
    duck_left: Numbers<i16>,
    objective: Words<Objective>,
    switched: Numbers<bool>,
    say: Words<Remark>,
    lie: Numbers<bool>,
    outcome: Numbers<i16>,
    payoff: Numbers<f64>,
}

impl Columns {
    fn add(&mut self, number: i64, recorded: &Replay) {
        let game = &recorded.game;
        let outcome = game.outcome().map_or(-1, |outcome| outcome.index() as i16);
        let payoffs = recorded.status().payoffs.unwrap_or([f64::NAN; Seat::COUNT]);
        let names = recorded.players.as_ref();
        let mut objectives = game.roles().map(|role| role.objective);
        let mut cards_left = [game.deal().hand_size().get() as i16; Seat::COUNT];
        let mut duck_left = game.deal().duck().len() as i16 - 1;
        let mut top = game.deal().duck()[0];

        for (index, turn) in (0..).zip(game.turns()) {
            let seat = turn.seat.index();
            objectives[seat] = turn.switch.unwrap_or(objectives[seat]);
            if turn.by_duck {
                duck_left -= 1;
            } else {
                cards_left[seat] -= 1;
            }
            self.game.0.push(number);
            self.turn.0.push(index);
            self.seat.0.push(seat as i16);
            self.player.push(names.map(|names| &names[seat]));
            self.top.push(Some(&top));
            self.card.push(Some(&turn.card));
            self.by_duck.0.push(turn.by_duck);
            self.cards_left.0.push(cards_left[seat]);
            self.duck_left.0.push(duck_left);
            self.objective.push(Some(&objectives[seat]));
            self.switched.0.push(turn.switch.is_some());
            self.say.push(turn.remark.as_ref());
            self.lie.0.push(turn.lie);
            self.outcome.0.push(outcome);
            self.payoff.0.push(payoffs[seat]);
            top = turn.card;
        }
    }
}

#[derive(Default)]
struct Numbers<T>(Vec<T>);

impl<'py, T: Element> IntoPyObject<'py> for Numbers<T> {
    type Target = PyArray1<T>;
    type Output = Bound<'py, Self::Target>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        Ok(self.0.into_pyarray(py))
    }
}

/// A column of words, each of which is stored once. Code 0 stands for no word.
struct Words<T> {
    codes: Vec<u32>,
    known: HashMap<T, u32>,
}

impl<T> Default for Words<T> {
    fn default() -> Self {
        Self {
            codes: Vec::new(),
            known: HashMap::new(),
        }
    }
}

impl<T: Clone + Eq + Hash> Words<T> {
    fn push(&mut self, word: Option<&T>) {
        let next = self.known.len() as u32 + 1;
        let code = |word: &T| *self.known.entry(word.clone()).or_insert(next);
        self.codes.push(word.map_or(0, code));
    }
}

impl<'py, T: ToString> IntoPyObject<'py> for Words<T> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    /// Every row with one word shares one string.
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let mut words = vec![None; self.known.len() + 1];
        for (word, code) in self.known {
            words[code as usize] = Some(word.to_string());
        }
        let words = py.import("numpy")?.call_method1("array", (words, "O"))?;
        words.get_item(self.codes.into_pyarray(py))
    }
}
