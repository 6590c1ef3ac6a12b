//! Studies and alpha-rank.

use std::path::PathBuf;

use numpy::PyReadonlyArrayDyn;
use pyo3::prelude::*;
use serde_json::{Map, Value, json};
use zugzwang_env::{Seed, Temperament};
use zugzwang_files::input::from_json;
use zugzwang_study::Study;

use crate::{
    bot::Bot,
    errors::Result,
    warnings::warn,
    worker::{self, OnInterrupt},
};

/// What is studied.
#[derive(FromPyObject)]
pub(crate) enum Subject {
    Bot(Py<Bot>),
    Written(PathBuf),
}

/// Writes the study of `agent` into `out`, and returns the names of its figures. `game` is the JSON
/// of those rules that are not to be the agent's own.
#[pyfunction]
#[allow(clippy::too_many_arguments)]
pub(crate) fn study(
    py: Python<'_>,
    agent: Subject,
    out: PathBuf,
    games: Option<u64>,
    seed: u64,
    game: &str,
    temperament: &str,
    fixed_seats: bool,
    sections: Vec<String>,
) -> Result<Vec<&'static str>> {
    let mut study = match agent {
        Subject::Bot(bot) => Study::new(bot.get().player.clone()),
        Subject::Written(path) => Study::load(&path).map_err(|error| error.at("agent"))?,
    };
    study.games = games.unwrap_or(study.games);
    study.seed = Seed::new(seed);
    let mut rules = json!(study.rules);
    for (key, value) in from_json::<Map<String, Value>>(game)? {
        rules[key] = value;
    }
    study.rules = from_json(&rules.to_string())?;
    let temperament: Option<Temperament> =
        from_json(temperament).map_err(|error| error.at("temperament"))?;
    study.population = temperament.map_or(study.population, Into::into);
    study.fixed_seats = fixed_seats;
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
