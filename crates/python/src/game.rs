//! One game and its referee.

use numpy::PyArray1;
use pyo3::prelude::*;
use zugzwang_agent::SeatedGame;
use zugzwang_env::{Action, Layout, Position, Record, Seat, Seed, observation::Bits};
use zugzwang_files::{InputError, refuse};

use crate::{errors::Result, json::to_python, rules::Rules, views::Views};

/// One game and its referee.
#[pyclass(module = "zugzwang._native")]
pub(crate) struct Game(pub zugzwang_env::Game);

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

impl Game {
    /// The same game before its first step.
    fn at_deal(&self) -> zugzwang_env::Game {
        zugzwang_env::Game::new(*self.0.deal(), *self.0.setup())
    }
}

#[pymethods]
impl Game {
    /// The game of `record` at its end, or else after these actions from its deal.
    #[new]
    #[pyo3(signature = (record, actions = None))]
    fn new(record: &str, actions: Option<Vec<i64>>) -> Result<Self> {
        let recorded = Self(record.parse::<Record>()?.replay()?);
        let Some(actions) = actions else {
            return Ok(recorded);
        };
        let mut game = Self(recorded.at_deal());
        for action in actions {
            game.apply(action)?;
        }
        Ok(game)
    }

    /// A record holds whole turns and a game may be in the middle of one, so a copy takes the steps.
    fn __getnewargs__(&self) -> (String, Vec<usize>) {
        let mut steps = Vec::new();
        for moment in self.0.moments() {
            if let Some(action) = moment.action {
                steps.extend(action.index(moment.view.seat()));
            }
        }
        (Record::from(&self.at_deal()).to_string(), steps)
    }

    #[staticmethod]
    fn deal(rules: &Rules, seed: u64) -> Self {
        Self(rules.rules.deal(Seed::new(seed)))
    }

    fn apply(&mut self, index: i64) -> Result<()> {
        // At the end any seat serves, as the referee then refuses every action.
        let seat = self.0.to_move().unwrap_or(Seat::ALL[0]);
        Ok(self.0.apply(action_at(index, seat)?)?)
    }

    /// Whether a game under `rules` could ask for every step of this one.
    fn fits(&self, rules: &Rules) -> bool {
        let roles = self.0.setup().roles;
        let has_switching = roles.iter().any(|role| role.switches);
        let has_talk = roles.iter().any(|role| role.talks);
        (rules.rules.switching || !has_switching) && (rules.rules.talk || !has_talk)
    }

    #[getter]
    fn to_move(&self) -> Option<usize> {
        self.0.to_move().map(Seat::index)
    }

    /// What the seat on turn knows. Player 0 sits at `first_seat`, and the others follow in order.
    fn views(&self, rules: &Rules, first_seat: usize, with_history: bool) -> Result<Views> {
        let Some(view) = self.0.view_to_move() else {
            refuse!("the game is over; call reset()");
        };
        let mut histories = None;
        if with_history {
            let seats = Seat::ALL.map(|player| player.after(first_seat));
            let seated = SeatedGame::new(self.0.clone(), seats, Seed::new(0));
            histories = Some(vec![seated.history(view.seat())]);
        }
        Ok(Views {
            views: vec![view],
            histories,
            is_metagame: rules.is_metagame(),
        })
    }

    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: usize,
        width: usize,
    ) -> Result<Bound<'py, PyArray1<f32>>> {
        Ok(unpack(py, self.0.view(seat_at(seat)?).observation(), width))
    }

    fn mask<'py>(
        &self,
        py: Python<'py>,
        seat: usize,
        width: usize,
    ) -> Result<Bound<'py, PyArray1<i8>>> {
        let legal = self.0.view(seat_at(seat)?).legal().mask();
        let is_legal = |index: usize| ((legal >> index) & 1) as i8;
        let indices = 0..width.min(Action::COUNT);
        Ok(PyArray1::from_iter(py, indices.map(is_legal)))
    }

    fn state<'py>(&self, py: Python<'py>, width: usize) -> Bound<'py, PyArray1<f32>> {
        unpack(py, Layout::V1.state(&self.0, Seat::ALL[0]), width)
    }

    fn text(&self, seat: usize) -> Result<String> {
        Ok(self.0.view(seat_at(seat)?).to_string())
    }

    fn status<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.0.status())
    }

    fn standings<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &Seat::ALL.map(|seat| self.0.standing(seat)))
    }

    fn record<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &Record::from(&self.0))
    }

    fn positions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &Position::all_in(&self.0))
    }
}
