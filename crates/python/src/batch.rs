//! Many games that step together.

use numpy::{PyArray1, PyArray2, ToPyArray};
use pyo3::prelude::*;
use zugzwang_env::{Bookmark, Remark, Seat, Seed};
use zugzwang_files::refuse;

use crate::{
    actions::{Spelled, SpelledRows},
    errors::Result,
    rules::Rules,
    views::Views,
};

/// What a batch shows after a step. It becomes a dict of NumPy arrays.
#[derive(IntoPyObject)]
struct Arrays<'py> {
    observations: Bound<'py, PyArray2<u8>>,
    masks: Bound<'py, PyArray2<u8>>,
    seats: Bound<'py, PyArray1<u8>>,
    payoffs: Bound<'py, PyArray2<f32>>,
    outcomes: Bound<'py, PyArray1<i8>>,
}

/// Many games that step together.
#[pyclass(module = "zugzwang._native")]
pub(crate) struct Batch {
    batch: zugzwang_env::Batch<u8>,
    rules: Py<Rules>,
    seed: u64,
}

/// A [`Bookmark`] in a pickle.
type StoredBookmark = (u64, Vec<u8>, Vec<String>);

impl Batch {
    fn step_with_tokens(&mut self, spelled: &[Spelled]) -> Result<()> {
        let games = self.batch.games();
        if spelled.len() != games.len() {
            refuse!(
                "there are {} actions for {} games; give one for each",
                spelled.len(),
                games.len()
            );
        }
        let layout = self.rules.get().rules.layout();
        let mut actions = Vec::with_capacity(games.len());
        for (row, (game, spelled)) in games.iter().zip(spelled).enumerate() {
            let view = game.view_to_move().expect("a finished game is replaced");
            let action = spelled.action(layout, &view);
            actions.push(action.map_err(|error| error.at(format_args!("game {row}")))?);
        }
        self.batch.apply(&actions)?;
        Ok(())
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(rules: Py<Rules>, games: usize, seed: u64) -> Result<Self> {
        let batch = zugzwang_env::Batch::new(rules.get().rules.clone(), games, Seed::new(seed))
            .map_err(|error| error.at("games"))?;
        Ok(Self { batch, rules, seed })
    }

    fn __getnewargs__(&self) -> (&Py<Rules>, usize, u64) {
        (&self.rules, self.batch.games().len(), self.seed)
    }

    fn __getstate__(&self) -> Vec<StoredBookmark> {
        let store = |bookmark: Bookmark| {
            let hands = bookmark.hands.iter().map(Remark::to_string).collect();
            (bookmark.dealt, bookmark.actions, hands)
        };
        self.batch.bookmarks().into_iter().map(store).collect()
    }

    fn __setstate__(&mut self, stored: Vec<StoredBookmark>) -> Result<()> {
        let mut bookmarks = Vec::with_capacity(stored.len());
        for (dealt, actions, tokens) in stored {
            let mut hands = Vec::new();
            for token in tokens {
                hands.push(token.parse::<Remark>()?);
            }
            bookmarks.push(Bookmark {
                dealt,
                actions,
                hands,
            });
        }
        let rules = self.rules.get().rules.clone();
        self.batch = zugzwang_env::Batch::resume(rules, Seed::new(self.seed), &bookmarks)?;
        Ok(())
    }

    /// Copies, so that a caller may keep them.
    fn arrays<'py>(&self, py: Python<'py>) -> Arrays<'py> {
        let buffers = self.batch.buffers();
        Arrays {
            observations: buffers.observations.to_pyarray(py),
            masks: buffers.masks.to_pyarray(py),
            seats: buffers.seats.to_pyarray(py),
            payoffs: buffers.payoffs.to_pyarray(py),
            outcomes: buffers.outcomes.to_pyarray(py),
        }
    }

    fn step(&mut self, py: Python<'_>, actions: SpelledRows<'_>) -> Result<()> {
        let actions = match &actions {
            SpelledRows::Indices(indices) => indices.as_array(),
            SpelledRows::WithTokens(actions) => {
                return py.detach(|| self.step_with_tokens(actions));
            }
        };
        if let Some(action) = actions.iter().find(|&&action| action < 0) {
            refuse!("{action} is not an action; pick one that the mask allows");
        }
        let indices: Vec<usize> = actions.iter().map(|&action| action as usize).collect();
        py.detach(|| self.batch.step(&indices))?;
        Ok(())
    }

    /// What the seat on turn knows in each game.
    fn views(&self, with_histories: bool) -> Views {
        let mut views = Vec::new();
        let mut histories = Vec::new();
        for game in self.batch.games() {
            let view = game.view_to_move().expect("a finished game is replaced");
            views.push(view);
            if with_histories {
                histories.push(game.history(view.seat()));
            }
        }
        let rules = &self.rules.get().rules;
        Views {
            views,
            histories: with_histories.then_some(histories),
            seats: Seat::ALL,
            shape: self.rules.get().shape(),
            payoff: Some(rules.payoff),
        }
    }
}
