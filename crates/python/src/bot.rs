//! Built-in and trained players.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use pyo3::{prelude::*, types::PyType};
use rayon::prelude::*;
use zugzwang_agent::{Agent, Odds, Player, Search, Stoppable};
use zugzwang_env::{HandSize, Outcome, Position, Seat, Seed, View};
use zugzwang_files::{
    output::{self, Kind},
    refuse,
};

use crate::{
    actions::Spelled,
    errors::{Raised, Result},
    json::to_python,
    misfits::Misfits,
    rules::vocabulary_numbered,
    views::Views,
    worker::{self, OnInterrupt},
};

/// A search of more worlds than this takes long enough to be worth threads of its own, on which
/// Ctrl-C can reach it.
const LONG_SEARCH_WORLDS: usize = 2048;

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

impl Bot {
    fn misfits(&self) -> MutexGuard<'_, Misfits> {
        self.misfits.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn takes_long(&self, decisions: usize) -> bool {
        let worlds = self.player.search().map_or(0, Search::worlds);
        worlds.saturating_mul(decisions) > LONG_SEARCH_WORLDS
    }

    /// Has the player make one decision, without the GIL.
    fn decide<T: Send + 'static>(
        &self,
        py: Python<'_>,
        decision: impl FnOnce(&Player) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        if !self.takes_long(1) {
            return py.detach(|| decision(&self.player));
        }
        let player = self.player.clone();
        worker::run(py, OnInterrupt::Abandon, move |_| decision(&player))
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
    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Bound<'py, PyAny>, (Vec<u8>,))> {
        if self.player.runs_a_program() {
            refuse!(
                "`{}` is a program, which a pickle cannot hold; pass the path of its player file, and load it there",
                self.player.name
            );
        }
        let from_bytes = py.get_type::<Self>().getattr("from_bytes")?;
        Ok((from_bytes, (self.player.to_bytes(),)))
    }

    /// Nothing changes a network, so a copy shares it.
    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.player.clone().into()
    }

    /// What does not suit the player in the games of `views`, and has not been said before.
    fn new_warnings(&self, views: &Views) -> Vec<String> {
        self.misfits().new_warnings(&self.player, views)
    }

    /// The same for what a position asks of it.
    fn new_warnings_at(&self, position: &str, vocabulary: u32) -> Result<Vec<String>> {
        let mut position = read_position(position, vocabulary)?;
        // Any of its temperaments serves: what counts is whether it has one.
        let temperament = self
            .player
            .population
            .as_ref()
            .map(|population| population.draw(Seed::new(0)));
        position.fill_in(self.player.objective, temperament);
        Ok(self
            .misfits()
            .new_warnings_at(&self.player, &position.view()?))
    }

    #[getter]
    fn name(&self) -> &str {
        &self.player.name
    }

    #[getter]
    fn wants_history(&self) -> bool {
        self.player.wants_history()
    }

    #[getter]
    fn searches(&self) -> bool {
        self.player.search().is_some()
    }

    #[getter]
    fn runs_a_program(&self) -> bool {
        self.player.runs_a_program()
    }

    /// The same player, searching so many worlds for each card.
    fn with_worlds(&self, worlds: usize) -> Result<Self> {
        let mut player = self.player.clone();
        player.set_search(Some(Search::new(worlds)?))?;
        Ok(player.into())
    }

    /// The action for each view.
    fn act(&self, py: Python<'_>, views: Py<Views>, seed: u64) -> Result<Vec<Spelled>> {
        self.player.try_again();
        let rows = views.get().rows();
        if !self.takes_long(rows.len()) {
            return py
                .detach(|| views.get().put_to(&self.player, rows, seed))
                .map_err(Raised::from_agent);
        }
        let player = self.player.clone();
        worker::run(py, OnInterrupt::Abandon, move |caller| {
            let agent = Stoppable {
                agent: Arc::new(player),
                stop: caller.stop.clone(),
            };
            let ask = |row: usize| match views.get().put_to(&agent, row..row + 1, seed) {
                Ok(mut actions) => Ok(actions.remove(0)),
                Err(error) => Err(Raised::from_agent(error)),
            };
            rows.into_par_iter().map(ask).collect()
        })
    }

    /// For each view, with the observer first, as in the observation.
    fn odds(&self, py: Python<'_>, views: &Views) -> Result<Option<Vec<Odds>>> {
        let asked = views.views.clone();
        let odds = self.decide(py, move |player| {
            if player.search().is_some() {
                return Ok(player.odds(&asked));
            }
            let knows = |view: &View| {
                possible_hand_sizes(view).any(|size| player.knows_the_odds(size, view.vocabulary()))
            };
            Ok(player
                .network_odds(&asked)
                .filter(|_| asked.iter().all(knows)))
        })?;
        let Some(by_seat) = odds else {
            return Ok(None);
        };
        let mut from_observer = Vec::new();
        for (odds, view) in by_seat.into_iter().zip(&views.views) {
            from_observer.push(Outcome::all_from(view.seat()).map(|outcome| odds[outcome.index()]));
        }
        Ok(Some(from_observer))
    }

    fn probabilities(&self, views: &Views) -> Vec<Vec<f32>> {
        let of_view = |view| {
            let all = self
                .player
                .probabilities_in_latest_layout(view, Seed::new(0));
            all[..views.shape.actions()].to_vec()
        };
        views.views.iter().map(of_view).collect()
    }

    /// `character` seeds the temperament that it draws for a game, and `seed` all else.
    fn advise<'py>(
        &self,
        py: Python<'py>,
        position: &str,
        vocabulary: u32,
        character: u64,
        seed: u64,
    ) -> Result<Bound<'py, PyAny>> {
        self.player.try_again();
        let position = read_position(position, vocabulary)?;
        let advice = self.decide(py, move |player| {
            Ok(player.advise_in_character(&position, Seed::new(character), Seed::new(seed))?)
        })?;
        Ok(to_python(py, &advice)?)
    }

    fn describe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.player.describe())
    }

    fn export_warnings(&self) -> Vec<String> {
        self.player.export_warnings()
    }

    fn export(&self, path: PathBuf) -> Result<()> {
        let bytes = self.player.to_onnx()?;
        output::write(&path, Kind::Onnx, &bytes).map_err(|error| Raised::writing(&path, error))
    }
}

/// An observation does not show the hand size. But nobody holds more cards than were dealt, or has
/// shed more than one a turn.
fn possible_hand_sizes(view: &View) -> impl Iterator<Item = HandSize> {
    let table = view.table();
    let mut least = 0;
    let mut most = usize::MAX;
    for seat in Seat::ALL {
        let turns = table
            .turns()
            .saturating_sub(seat.index())
            .div_ceil(Seat::COUNT);
        least = least.max(table.cards_left(seat));
        most = most.min(table.cards_left(seat) + turns);
    }
    (least..=most).filter_map(|cards| HandSize::new(cards).ok())
}

/// The position that `text` holds. It is in the vocabulary with this number, unless it names one.
fn read_position(text: &str, vocabulary: u32) -> Result<Position> {
    let mut position: Position = text.parse()?;
    position.fill_in_vocabulary(vocabulary_numbered(vocabulary)?);
    Ok(position)
}

/// The words that name an agent without any file.
#[pyfunction]
pub(crate) fn built_in_names() -> Vec<&'static str> {
    Player::built_in_names().collect()
}

/// Lets each program that a bot has started save and exit.
#[pyfunction]
pub(crate) fn end_programs(py: Python<'_>) {
    py.detach(zugzwang_agent::end_programs);
}
