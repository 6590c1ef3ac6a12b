use std::{fs::File, path::PathBuf, sync::Mutex};

use numpy::PyArray1;
use pyo3::prelude::*;
use zugzwang_env::{Action, Layout, Position, Record, Seat, Seed, observation::Bits};
use zugzwang_files::{InputError, refuse};

use crate::{
    errors::{Result, to_json},
    rules::Rules,
};

/// One game and its referee.
#[pyclass(module = "zugzwang._native")]
pub(crate) struct Game(pub zugzwang_env::Game);

fn seat_at(index: usize) -> Result<Seat> {
    Ok(index.to_string().parse()?)
}

fn unpack(py: Python<'_>, bits: Bits, width: usize) -> Bound<'_, PyArray1<f32>> {
    PyArray1::from_iter(py, (0..width).map(|index| f32::from(bits.get(index))))
}

#[pymethods]
impl Game {
    /// The game of `record` at its end, or else after these actions from its deal.
    #[new]
    #[pyo3(signature = (record, actions = None))]
    fn new(record: &str, actions: Option<Vec<i64>>) -> Result<Self> {
        let mut game = Self(record.parse::<Record>()?.replay()?);
        if let Some(actions) = actions {
            game.0 = zugzwang_env::Game::new(*game.0.deal(), *game.0.setup());
            actions
                .into_iter()
                .try_for_each(|action| game.apply(action))?;
        }
        Ok(game)
    }

    /// A record holds whole turns, so a copy takes the steps.
    fn __getnewargs__(&self) -> (String, Vec<usize>) {
        let dealt = zugzwang_env::Game::new(*self.0.deal(), *self.0.setup());
        let steps = self
            .0
            .moments()
            .into_iter()
            .filter_map(|moment| moment.action?.index(moment.view.seat()));
        (Record::from(&dealt).to_string(), steps.collect())
    }

    #[staticmethod]
    fn deal(rules: &Rules, seed: u64) -> Self {
        Self(rules.0.deal(Seed::new(seed)))
    }

    fn apply(&mut self, index: i64) -> Result<()> {
        let seat = self.0.to_move().unwrap_or(Seat::ALL[0]);
        let Some(action) = usize::try_from(index)
            .ok()
            .and_then(|index| Action::from_index(index, seat))
        else {
            refuse!("{index} is not an action; pick one that the mask allows");
        };
        Ok(self.0.apply(action)?)
    }

    /// Whether a game under `rules` could ask for every step of this one.
    fn fits(&self, rules: &Rules) -> bool {
        self.0
            .setup()
            .roles
            .iter()
            .all(|role| (rules.0.switching || !role.switches) && (rules.0.talk || !role.talks))
    }

    #[getter]
    fn to_move(&self) -> Option<usize> {
        self.0.to_move().map(Seat::index)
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
        let mask = self.0.view(seat_at(seat)?).legal().mask();
        Ok(PyArray1::from_iter(
            py,
            (0..width.min(Action::COUNT)).map(|index| (mask >> index & 1) as i8),
        ))
    }

    fn state<'py>(&self, py: Python<'py>, width: usize) -> Bound<'py, PyArray1<f32>> {
        unpack(py, Layout::V1.state(&self.0, Seat::ALL[0]), width)
    }

    fn text(&self, seat: usize) -> Result<String> {
        Ok(self.0.view(seat_at(seat)?).to_string())
    }

    fn status(&self) -> String {
        to_json(&self.0.status())
    }

    fn standings(&self) -> String {
        to_json(&Seat::ALL.map(|seat| self.0.standing(seat)))
    }

    fn record(&self) -> String {
        Record::from(&self.0).to_string()
    }

    fn positions(&self) -> String {
        to_json(&Position::all_in(&self.0))
    }
}

/// The games in a file of records, read one at a time.
#[pyclass(frozen, module = "zugzwang._native")]
pub(crate) struct Records(Mutex<zugzwang_env::Records<File>>);

#[pymethods]
impl Records {
    #[new]
    fn new(path: PathBuf) -> Result<Self> {
        Ok(Self(Mutex::new(zugzwang_env::Records::open(path)?)))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self) -> Result<Option<Game>> {
        Ok(self
            .0
            .lock()
            .map_err(InputError::new)?
            .next()
            .transpose()?
            .map(Game))
    }
}
