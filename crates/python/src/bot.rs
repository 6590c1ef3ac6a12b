//! Built-in and trained players.

use std::{
    path::PathBuf,
    sync::{Mutex, PoisonError},
};

use pyo3::{prelude::*, types::PyType};
use zugzwang_agent::{Agent, Odds, Player};
use zugzwang_env::{Action, Outcome, Seed};
use zugzwang_files::output::{self, Kind};

use crate::{
    errors::{Raised, Result},
    json::to_python,
    misfits::Misfits,
    views::Views,
};

/// A built-in kind of player.
#[pyclass(frozen, module = "zugzwang._native")]
pub(crate) struct Bot {
    pub player: Player,
    misfits: Mutex<Misfits>,
}

impl From<Player> for Bot {
    fn from(player: Player) -> Self {
        Self {
            misfits: Mutex::new(Misfits::new(&player)),
            player,
        }
    }
}

#[pymethods]
impl Bot {
    #[new]
    fn new(agent: PathBuf) -> Result<Self> {
        Ok(Player::load(agent)?.into())
    }

    #[classmethod]
    fn from_bytes(_class: &Bound<'_, PyType>, bytes: &[u8]) -> Result<Self> {
        Ok(Player::from_bytes(bytes)?.into())
    }

    /// A pickle holds the whole player, as its files may change or go.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (Vec<u8>,))> {
        let from_bytes = py.get_type::<Self>().getattr("from_bytes")?;
        Ok((from_bytes, (self.player.to_bytes(),)))
    }

    /// Nothing changes a network, so a copy shares it.
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.player.clone().into()
    }

    /// What does not suit the player in the games of `views`, and has not been said before.
    fn new_warnings(&self, views: &Views) -> Vec<String> {
        let mut misfits = self.misfits.lock().unwrap_or_else(PoisonError::into_inner);
        misfits.new_warnings(&self.player, views)
    }

    #[getter]
    fn name(&self) -> &str {
        &self.player.name
    }

    #[getter]
    fn wants_history(&self) -> bool {
        self.player.wants_history()
    }

    /// The action index for each view.
    fn act(&self, py: Python<'_>, views: &Views, seed: u64) -> Result<Vec<i64>> {
        py.detach(|| views.put_to(&self.player, seed))
            .map_err(Raised::from_agent)
    }

    /// For each view, with the observer first, as in the observation.
    fn odds(&self, views: &Views) -> Option<Vec<Odds>> {
        let by_seat = self.player.odds(&views.views)?;
        let mut from_observer = Vec::new();
        for (odds, view) in by_seat.into_iter().zip(&views.views) {
            from_observer.push(Outcome::all_from(view.seat()).map(|outcome| odds[outcome.index()]));
        }
        Some(from_observer)
    }

    fn probabilities(&self, views: &Views) -> Vec<[f32; Action::COUNT]> {
        let of_view = |view| self.player.probabilities(view, Seed::new(0));
        views.views.iter().map(of_view).collect()
    }

    fn advise<'py>(&self, py: Python<'py>, position: &str, seed: u64) -> Result<Bound<'py, PyAny>> {
        let advice = self.player.advise(&position.parse()?, Seed::new(seed))?;
        Ok(to_python(py, &advice)?)
    }

    fn describe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.player.describe())
    }

    fn export(&self, path: PathBuf) -> Result<()> {
        output::write(&path, Kind::Onnx, &self.player.to_onnx()?)
            .map_err(|error| Raised::writing(&path, error))
    }
}

/// The words that name an agent without any file.
#[pyfunction]
pub(crate) fn built_in_names() -> Vec<&'static str> {
    Player::built_in_names().collect()
}
