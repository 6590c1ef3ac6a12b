//! Records as columns, with a row for each turn.

use std::{collections::HashMap, hash::Hash, path::PathBuf, sync::atomic::Ordering};

use numpy::IntoPyArray;
use pyo3::{prelude::*, types::PyDict};
use zugzwang_agent::{Agent, Player};
use zugzwang_env::{Objective, Outcome, Rank, Remark, Seat, View};
use zugzwang_files::{
    InputError,
    input::{self, JsonObjects},
    refuse,
};

use crate::{
    bot::Bot,
    errors::Result,
    game::Game,
    worker::{self, OnInterrupt},
};

/// Where the records are.
#[derive(FromPyObject)]
pub(crate) enum Source {
    File(PathBuf),
    Texts(Vec<String>),
}

/// The columns of `source`'s records, with the odds of `judge` if there is one. A column of words
/// comes as a pair: a code for each row, and the word for each code.
#[pyfunction]
pub(crate) fn turns<'py>(
    py: Python<'py>,
    source: Source,
    judge: Option<&Bot>,
) -> Result<Bound<'py, PyDict>> {
    let judge = judge.map(|bot| bot.player.clone());
    if let Some(judge) = judge.as_ref().filter(|judge| judge.checkpoint().is_none()) {
        refuse!(
            "odds: `{}` has no network, and so no odds; name `bot` or a checkpoint",
            judge.name
        );
    }
    let has_odds = judge.is_some();
    let columns = worker::run(py, OnInterrupt::Abandon, move |caller| {
        let mut columns = Columns::default();
        let mut add = |text: std::result::Result<String, InputError>| {
            if caller.stop.load(Ordering::Relaxed) {
                refuse!("it was told to stop");
            }
            columns.add(&Game::replay(&text?)?, judge.as_ref());
            Ok::<_, InputError>(())
        };
        match source {
            Source::File(path) => {
                let mut objects =
                    JsonObjects::new(input::open(&path).map_err(|error| error.at("records"))?);
                while let Some(text) = objects.next() {
                    add(text).map_err(|error| {
                        error.at(format_args!("{}, line {}", path.display(), objects.line()))
                    })?;
                }
            }
            Source::Texts(texts) => {
                for (index, text) in texts.into_iter().enumerate() {
                    add(Ok(text)).map_err(|error| error.at(format_args!("records[{index}]")))?;
                }
            }
        }
        Ok(columns)
    })?;
    Ok(columns.into_dict(py, has_odds)?)
}

#[derive(Default)]
struct Columns {
    games: i64,
    game: Vec<i64>,
    turn: Vec<i16>,
    seat: Vec<i16>,
    player: Words<String>,
    /// The index of a rank, as is `card`.
    top: Vec<u8>,
    card: Vec<u8>,
    by_duck: Vec<bool>,
    cards_left: Vec<i16>,
    duck_left: Vec<i16>,
    objective: Words<Objective>,
    switched: Vec<bool>,
    say: Words<Remark>,
    lie: Vec<bool>,
    outcome: Vec<i16>,
    payoff: Vec<f64>,
    odds: [Vec<f32>; Outcome::COUNT],
}

impl Columns {
    fn add(&mut self, recorded: &Game, judge: Option<&Player>) {
        let game = &recorded.game;
        let outcome = game.outcome().map_or(-1, |outcome| outcome.index() as i16);
        let payoffs = recorded.payoffs().unwrap_or([f64::NAN; Seat::COUNT]);
        let name = |seat: Seat| recorded.players.as_ref().map(|names| &names[seat.index()]);
        let players = Seat::ALL.map(|seat| self.player.code_of(name(seat)));
        let roles = game.setup().roles;
        let mut objectives = roles.map(|role| self.objective.code_of(Some(&role.objective)));
        let mut cards_left = [game.deal().hand_size().get() as i16; Seat::COUNT];
        let mut duck_left = game.deal().duck().len() as i16 - 1;
        let mut top = game.deal().duck()[0];

        for (number, turn) in game.turns().iter().enumerate() {
            let seat = turn.seat.index();
            if turn.switch.is_some() {
                objectives[seat] = self.objective.code_of(turn.switch.as_ref());
            }
            if turn.by_duck {
                duck_left -= 1;
            } else {
                cards_left[seat] -= 1;
            }
            let say = self.say.code_of(turn.remark.as_ref());
            self.game.push(self.games);
            self.turn.push(number as i16);
            self.seat.push(seat as i16);
            self.player.codes.push(players[seat]);
            self.top.push(top.index() as u8);
            self.card.push(turn.card.index() as u8);
            self.by_duck.push(turn.by_duck);
            self.cards_left.push(cards_left[seat]);
            self.duck_left.push(duck_left);
            self.objective.codes.push(objectives[seat]);
            self.switched.push(turn.switch.is_some());
            self.say.codes.push(say);
            self.lie.push(turn.lie);
            self.outcome.push(outcome);
            self.payoff.push(payoffs[seat]);
            top = turn.card;
        }
        self.games += 1;
        if let Some(judge) = judge {
            self.add_odds(game, judge);
        }
    }

    /// The odds at the start of each turn, from the view of the seat whose turn it is. They are NaN
    /// at a hand size that the judge was not trained for.
    fn add_odds(&mut self, game: &zugzwang_env::Game, judge: &Player) {
        let mut moments = game.moments();
        moments.dedup_by_key(|moment| moment.turn);
        moments.truncate(game.turns().len());
        let views: Vec<View> = moments.iter().map(|moment| moment.view).collect();
        let unknown = || vec![[f32::NAN; Outcome::COUNT]; views.len()];
        for odds in judge.odds(&views).unwrap_or_else(unknown) {
            for (column, chance) in self.odds.iter_mut().zip(odds) {
                column.push(chance);
            }
        }
    }

    fn into_dict(self, py: Python<'_>, has_odds: bool) -> PyResult<Bound<'_, PyDict>> {
        let ranks: Vec<String> = (0..Rank::COUNT)
            .filter_map(Rank::from_index)
            .map(|rank| rank.to_string())
            .collect();
        let dict = PyDict::new(py);
        dict.set_item("game", self.game.into_pyarray(py))?;
        dict.set_item("turn", self.turn.into_pyarray(py))?;
        dict.set_item("seat", self.seat.into_pyarray(py))?;
        self.player.put_in(&dict, "player")?;
        dict.set_item("top", (self.top.into_pyarray(py), &ranks))?;
        dict.set_item("card", (self.card.into_pyarray(py), &ranks))?;
        dict.set_item("by_duck", self.by_duck.into_pyarray(py))?;
        dict.set_item("cards_left", self.cards_left.into_pyarray(py))?;
        dict.set_item("duck_left", self.duck_left.into_pyarray(py))?;
        self.objective.put_in(&dict, "objective")?;
        dict.set_item("switched", self.switched.into_pyarray(py))?;
        self.say.put_in(&dict, "say")?;
        dict.set_item("lie", self.lie.into_pyarray(py))?;
        dict.set_item("outcome", self.outcome.into_pyarray(py))?;
        dict.set_item("payoff", self.payoff.into_pyarray(py))?;
        if has_odds {
            let names = ["odds_0", "odds_1", "odds_2", "odds_3", "odds_duck"];
            for (name, odds) in names.into_iter().zip(self.odds) {
                dict.set_item(name, odds.into_pyarray(py))?;
            }
        }
        Ok(dict)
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

impl<T: Clone + Eq + Hash + ToString> Words<T> {
    fn code_of(&mut self, word: Option<&T>) -> u32 {
        let Some(word) = word else { return 0 };
        if let Some(&code) = self.known.get(word) {
            return code;
        }
        let code = self.known.len() as u32 + 1;
        self.known.insert(word.clone(), code);
        code
    }

    fn put_in(self, dict: &Bound<'_, PyDict>, name: &str) -> PyResult<()> {
        let mut words = vec![None; self.known.len() + 1];
        for (word, code) in self.known {
            words[code as usize] = Some(word.to_string());
        }
        dict.set_item(name, (self.codes.into_pyarray(dict.py()), words))
    }
}
