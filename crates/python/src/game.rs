//! One game and its referee.

use numpy::PyArray1;
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use zugzwang_agent::SeatedGame;
use zugzwang_env::{Action, Layout, Position, Record, Seat, Seed, observation::Bits};
use zugzwang_files::{InputError, input::from_json, refuse};

use crate::{bot::Bot, errors::Result, json::to_python, rules::Rules, views::Views};

type Payoffs = [f64; Seat::COUNT];

/// The value of a record's `paid_by` key, where a payoff function paid for the game.
const FUNCTION: &str = "function";

/// One game and its referee.
#[pyclass(module = "zugzwang._native")]
pub(crate) struct Game {
    game: zugzwang_env::Game,
    /// What a payoff function paid at the end, if one did. The referee cannot work that out.
    #[pyo3(get, set)]
    function_payoffs: Option<Payoffs>,
}

/// A record, with what a payoff function paid.
#[derive(Serialize)]
struct PaidRecord {
    #[serde(flatten)]
    record: Record,
    paid_by: &'static str,
    payoffs: Payoffs,
}

/// The keys that a [`PaidRecord`] adds, on the way back. Users may keep anything under them.
#[derive(Deserialize)]
struct Payment {
    #[serde(default)]
    paid_by: serde_json::Value,
    #[serde(default)]
    payoffs: serde_json::Value,
}

/// The seat with a number that came from Python.
pub(crate) fn seat_at(index: usize) -> Result<Seat> {
    match Seat::ALL.get(index) {
        Some(&seat) => Ok(seat),
        None => refuse!("{index} is not a seat; seats are 0 to 3"),
    }
}

/// The action of `seat` with an index that came from Python.
pub(crate) fn action_at(index: i64, seat: Seat) -> std::result::Result<Action, InputError> {
    if let Ok(index) = usize::try_from(index)
        && let Some(action) = Action::from_index(index, seat)
    {
        return Ok(action);
    }
    refuse!("{index} is not an action; pick one that the mask allows")
}

fn unpack(py: Python<'_>, bits: Bits, width: usize) -> Bound<'_, PyArray1<f32>> {
    PyArray1::from_iter(py, (0..width).map(|index| f32::from(bits.get(index))))
}

/// Where each player sits, if player 0 is at `first_seat` and the others follow in order.
fn seats_from(first_seat: usize) -> [Seat; Seat::COUNT] {
    Seat::ALL.map(|player| player.after(first_seat))
}

impl Game {
    /// The game of a record, at its end.
    pub(crate) fn replay(record: &str) -> std::result::Result<Self, InputError> {
        let game = record.parse::<Record>()?.replay()?;
        let payment: Payment = from_json(record)?;
        let mut function_payoffs = None;
        // A record that was cut short has not been paid for yet.
        if payment.paid_by == FUNCTION && game.outcome().is_some() {
            let Ok(payoffs) = serde_json::from_value(payment.payoffs) else {
                refuse!(
                    "payoffs: a function paid for this game, so the record needs its four payoffs"
                );
            };
            function_payoffs = Some(payoffs);
        }
        Ok(Self {
            game,
            function_payoffs,
        })
    }

    /// The same game before its first step.
    fn at_deal(&self) -> zugzwang_env::Game {
        zugzwang_env::Game::new(*self.game.deal(), *self.game.setup())
    }
}

#[pymethods]
impl Game {
    /// The game of `record` at its end, or else after these actions from its deal.
    #[new]
    #[pyo3(signature = (record, actions = None, function_payoffs = None))]
    fn new(
        record: &str,
        actions: Option<Vec<i64>>,
        function_payoffs: Option<Payoffs>,
    ) -> Result<Self> {
        let recorded = Self::replay(record)?;
        let Some(actions) = actions else {
            return Ok(recorded);
        };
        let mut game = Self {
            game: recorded.at_deal(),
            function_payoffs,
        };
        for action in actions {
            game.apply(action)?;
        }
        Ok(game)
    }

    /// A record holds whole turns and a game may be in the middle of one, so a copy takes the steps.
    fn __getnewargs__(&self) -> (String, Vec<usize>, Option<Payoffs>) {
        let mut steps = Vec::new();
        for moment in self.game.moments() {
            if let Some(action) = moment.action {
                steps.extend(action.index(moment.view.seat()));
            }
        }
        let record = Record::from(&self.at_deal()).to_string();
        (record, steps, self.function_payoffs)
    }

    /// A new game. `players` has the bots that are known to play, from the one at `first_seat` on.
    #[staticmethod]
    fn deal(rules: &Rules, seed: u64, players: Vec<Option<Py<Bot>>>, first_seat: usize) -> Self {
        let players: Vec<_> = players
            .iter()
            .map(|bot| bot.as_ref().map(|bot| &bot.get().player))
            .collect();
        let rules = rules.for_players(&players, seats_from(first_seat));
        Self {
            game: rules.deal(Seed::new(seed)),
            function_payoffs: None,
        }
    }

    fn apply(&mut self, index: i64) -> Result<()> {
        // At the end any seat serves, as the referee then refuses every action.
        let seat = self.game.to_move().unwrap_or(Seat::ALL[0]);
        Ok(self.game.apply(action_at(index, seat)?)?)
    }

    /// Whether a game under `rules` could ask for every step of this one.
    fn fits(&self, rules: &Rules) -> bool {
        let roles = self.game.setup().roles;
        let has_switching = roles.iter().any(|role| role.switches);
        let has_talk = roles.iter().any(|role| role.talks);
        (rules.rules.switching || !has_switching) && (rules.rules.talk || !has_talk)
    }

    /// The options of `rules` that this game was not dealt by.
    fn options_unlike(&self, rules: &Rules) -> Vec<&'static str> {
        rules.options_unlike(&self.game)
    }

    #[getter]
    fn to_move(&self) -> Option<usize> {
        self.game.to_move().map(Seat::index)
    }

    /// What the seat on turn knows. Player 0 sits at `first_seat`, and the others follow in order.
    fn views(&self, rules: &Rules, first_seat: usize, with_history: bool) -> Result<Views> {
        let Some(view) = self.game.view_to_move() else {
            refuse!("the game is over; call reset()");
        };
        let seats = seats_from(first_seat);
        let mut histories = None;
        if with_history {
            let seated = SeatedGame::new(self.game.clone(), seats, Seed::new(0));
            histories = Some(vec![seated.history(view.seat())]);
        }
        Ok(Views {
            views: vec![view],
            histories,
            seats,
            payoff: Some(self.game.setup().payoff),
            is_metagame: rules.is_metagame(),
        })
    }

    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: usize,
        width: usize,
    ) -> Result<Bound<'py, PyArray1<f32>>> {
        Ok(unpack(
            py,
            self.game.view(seat_at(seat)?).observation(),
            width,
        ))
    }

    fn mask<'py>(
        &self,
        py: Python<'py>,
        seat: usize,
        width: usize,
    ) -> Result<Bound<'py, PyArray1<i8>>> {
        let legal = self.game.view(seat_at(seat)?).legal().mask();
        let is_legal = |index: usize| ((legal >> index) & 1) as i8;
        let indices = 0..width.min(Action::COUNT);
        Ok(PyArray1::from_iter(py, indices.map(is_legal)))
    }

    fn state<'py>(&self, py: Python<'py>, width: usize) -> Bound<'py, PyArray1<f32>> {
        unpack(py, Layout::V1.state(&self.game, Seat::ALL[0]), width)
    }

    fn text(&self, seat: usize) -> Result<String> {
        Ok(self.game.view(seat_at(seat)?).to_string())
    }

    fn status<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let mut status = self.game.status();
        status.payoffs = self.function_payoffs.or(status.payoffs);
        to_python(py, &status)
    }

    fn standings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &Seat::ALL.map(|seat| self.game.standing(seat)))
    }

    fn record<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let record = Record::from(&self.game);
        match self.function_payoffs {
            Some(payoffs) => to_python(
                py,
                &PaidRecord {
                    record,
                    paid_by: FUNCTION,
                    payoffs,
                },
            ),
            None => to_python(py, &record),
        }
    }

    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &Position::all_in(&self.game))
    }
}
