//! Studies and alpha-rank.

use std::{path::PathBuf, sync::atomic::Ordering};

use numpy::PyReadonlyArrayDyn;
use pyo3::prelude::*;
use zugzwang_env::{Payoff, Seed};
use zugzwang_files::refuse;
use zugzwang_study::StudyError;

use crate::{
    bot::Bot,
    errors::{Raised, Result},
    json::to_python,
    rules::vocabulary_numbered,
    worker::{self, OnInterrupt},
};

/// A study whose settings have been checked.
#[pyclass(frozen, module = "zugzwang._native")]
pub(crate) struct Study(zugzwang_study::Study);

#[pymethods]
impl Study {
    #[new]
    fn new(
        bot: &Bot,
        games: Option<u64>,
        seed: u64,
        payoff: &str,
        vocabulary: u32,
        sections: Vec<String>,
    ) -> Result<Self> {
        let mut study = zugzwang_study::Study::new(bot.player.clone());
        study.games = games.unwrap_or(study.games);
        study.seed = Seed::new(seed);
        study.payoff = payoff
            .parse::<Payoff>()
            .map_err(|error| error.at("payoff"))?;
        study.vocabulary = vocabulary_numbered(vocabulary)?;
        study.check()?;
        // The rest has passed, so what fails now is a section's name.
        study.sections = sections;
        study.check().map_err(|error| error.at("only"))?;
        Ok(Self(study))
    }

    fn warnings(&self) -> Vec<String> {
        self.0.warnings()
    }

    /// Writes the report into `out`, and returns the name and the rows of each figure.
    fn run<'py>(&self, py: Python<'py>, out: PathBuf) -> Result<Bound<'py, PyAny>> {
        let study = self.0.clone();
        let findings = worker::run(py, OnInterrupt::Wait, move |caller| {
            let goes_on = |_games| !caller.stop.load(Ordering::Relaxed);
            study.run_into(&out, goes_on).map_err(|error| match error {
                StudyError::Write(error) => Raised::writing(&out, error),
                other => other.into(),
            })
        })?;
        Ok(to_python(py, &findings.figures())?)
    }
}

/// `payoffs` has an axis for each player, and holds the first one's.
#[pyfunction]
pub(crate) fn alpha_rank(
    py: Python<'_>,
    payoffs: PyReadonlyArrayDyn<'_, f64>,
    alpha: f64,
) -> Result<Vec<f64>> {
    let payoffs = payoffs.as_array().to_owned();
    let strategies = payoffs.shape().first().copied().unwrap_or(0);
    if strategies == 0 || payoffs.shape().iter().any(|&size| size != strategies) {
        refuse!(
            "the payoffs have shape {:?}; give an axis for each player, all with the same strategies",
            payoffs.shape()
        );
    }
    worker::run(py, OnInterrupt::Abandon, move |_| {
        let payoff = |own: usize, others: &[usize]| {
            let profile = [&[own], others].concat();
            payoffs[profile.as_slice()]
        };
        let players = payoffs.ndim();
        Ok(zugzwang_study::alpha_rank(
            strategies, players, payoff, alpha,
        )?)
    })
}
