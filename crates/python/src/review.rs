//! Reviews of games.

use std::{io::Read, path::PathBuf, sync::atomic::Ordering};

use pyo3::prelude::*;
use zugzwang_agent::{Player, Review};
use zugzwang_env::{Seat, Seed, SeenGame};
use zugzwang_files::{
    InputError,
    input::{self, JsonObjects},
    refuse,
};

use crate::{
    bot::Bot,
    errors::Result,
    game::seat_at,
    json::to_python,
    worker::{self, Caller, OnInterrupt},
};

/// A player that judges one seat's cards.
#[pyclass(frozen, module = "zugzwang._native")]
#[derive(Clone)]
pub(crate) struct Reviewer {
    judge: Player,
    /// The seat to review in a record, if one was named.
    seat: Option<Seat>,
    seed: Seed,
}

impl Reviewer {
    fn review(&self, text: &str) -> std::result::Result<Review, InputError> {
        let game = SeenGame::from_either(text, self.seat)?;
        self.judge.review(&game, self.seed)
    }

    fn review_all(&self, source: impl Read, name: &str, caller: &Caller) -> Result<Vec<Review>> {
        let mut objects = JsonObjects::new(source);
        let mut reviews = Vec::new();
        while let Some(text) = objects.next() {
            if caller.stop.load(Ordering::Relaxed) {
                return Err(worker::stopped().into());
            }
            let review = text
                .and_then(|text| self.review(&text))
                .map_err(|error| error.at(format_args!("{name}, line {}", objects.line())))?;
            reviews.push(review);
        }
        if reviews.is_empty() {
            refuse!("{name}: it holds no game; `evaluate(..., record=FILE)` writes some");
        }
        Ok(reviews)
    }
}

#[pymethods]
impl Reviewer {
    #[new]
    fn new(judge: &Bot, seat: Option<usize>, seed: u64) -> Result<Self> {
        judge.player.check_can_search()?;
        Ok(Self {
            judge: judge.player.clone(),
            seat: seat.map(seat_at).transpose()?,
            seed: Seed::new(seed),
        })
    }

    /// The review of a record, or of a game as one seat saw it.
    fn of_game<'py>(&self, py: Python<'py>, text: String) -> Result<Bound<'py, PyAny>> {
        let reviewer = self.clone();
        let review = worker::run(py, OnInterrupt::Abandon, move |_| {
            Ok(reviewer.review(&text)?)
        })?;
        Ok(to_python(py, &review)?)
    }

    /// The review of each game in a file.
    fn of_file<'py>(&self, py: Python<'py>, path: PathBuf) -> Result<Bound<'py, PyAny>> {
        let reviewer = self.clone();
        let reviews = worker::run(py, OnInterrupt::Abandon, move |caller| {
            reviewer.review_all(input::open(&path)?, &path.to_string_lossy(), caller)
        })?;
        Ok(to_python(py, &reviews)?)
    }
}
