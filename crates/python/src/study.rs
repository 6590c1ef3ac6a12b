//! Studies and alpha-rank.

use std::path::PathBuf;

use numpy::PyReadonlyArrayDyn;
use pyo3::prelude::*;
use zugzwang_env::Seed;
use zugzwang_files::InputError;
use zugzwang_study::Study;

use crate::{
    bot::Bot,
    errors::Result,
    warnings::warn,
    worker::{self, OnInterrupt},
};

/// Writes the study of `bot` into `out`, and returns the names of its figures.
#[pyfunction]
#[allow(clippy::too_many_arguments)]
pub(crate) fn study(
    py: Python<'_>,
    bot: &Bot,
    out: PathBuf,
    games: Option<u64>,
    seed: u64,
    payoff: &str,
    vocabulary: Option<u64>,
    sections: Vec<String>,
) -> Result<Vec<&'static str>> {
    let mut study = Study::new(bot.player.clone());
    study.games = games.unwrap_or(study.games);
    study.seed = Seed::new(seed);
    study.rules.payoff = payoff
        .parse()
        .map_err(|error: InputError| error.at("payoff"))?;
    if let Some(number) = vocabulary {
        study.rules.vocabulary = number.to_string().parse()?;
    }
    study.sections = sections;
    if let Err(error) = study.check() {
        // If the whole study would pass, what fails is a section's name.
        study.sections.clear();
        study.check()?;
        return Err(error.at("only").into());
    }
    warn(py, study.warnings())?;
    worker::run(py, OnInterrupt::Wait, move |caller| {
        study.stop = caller.stop.clone();
        Ok(study.run(&out, |_games| {})?)
    })
}

/// `payoffs` has an axis for each player, all of one length, and holds the first one's.
#[pyfunction]
pub(crate) fn alpha_rank(
    py: Python<'_>,
    payoffs: PyReadonlyArrayDyn<'_, f64>,
    alpha: f64,
) -> Result<Vec<f64>> {
    let payoffs = payoffs.as_array().to_owned();
    worker::run(py, OnInterrupt::Abandon, move |_| {
        let payoff = |own: usize, others: &[usize]| {
            let profile = [&[own], others].concat();
            payoffs[profile.as_slice()]
        };
        let (strategies, players) = (payoffs.shape()[0], payoffs.ndim());
        Ok(zugzwang_study::alpha_rank(
            strategies, players, payoff, alpha,
        )?)
    })
}
