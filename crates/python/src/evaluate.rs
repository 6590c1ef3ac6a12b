//! Matches in which Python's policies may sit.

use std::{io, path::PathBuf};

use pyo3::prelude::*;
use serde::Deserialize;
use zugzwang_arena::MatchError;
use zugzwang_env::{HandSize, Payoff, Seat, Seed, Temperament, Vocabulary};
use zugzwang_files::input;

use crate::{
    entry::{Entry, Table, make_stoppable},
    errors::{Raised, Result},
    json::to_python,
    worker::{self, OnInterrupt},
};

#[derive(Deserialize)]
struct Options {
    games: u64,
    seed: u64,
    fixed_seats: bool,
    temperament: Option<Temperament>,
    payoff: Payoff,
    hand_size: HandSize,
    switching: bool,
    talk: bool,
    vocabulary: Vocabulary,
}

/// Four players and the games that they are to play.
#[pyclass(frozen, module = "zugzwang._native")]
pub(crate) struct Match {
    contest: zugzwang_arena::Match,
    /// What the players are asked to do and cannot.
    #[pyo3(get)]
    warnings: Vec<String>,
}

#[pymethods]
impl Match {
    #[new]
    fn new(players: [Entry<'_>; Seat::COUNT], options: &str) -> Result<Self> {
        let options: Options = input::from_json(options)?;
        let table = Table {
            vocabulary: options.vocabulary,
            switching: options.switching,
            talk: options.talk,
        };
        let mut warnings = Vec::new();
        let [a, b, c, d] = Seat::ALL.map(|index| {
            players[index.index()]
                .entrant(index, table, &mut warnings)
                .map_err(|error| error.at(format_args!("players[{index}]")))
        });
        let mut contest = zugzwang_arena::Match::new([a?, b?, c?, d?]);
        contest.games = options.games;
        contest.seed = Seed::new(options.seed);
        contest.fixed_seats = options.fixed_seats;
        contest.payoff = options.payoff;
        contest.hand_size = options.hand_size;
        contest.vocabulary = options.vocabulary;
        contest.restrict(options.temperament, options.switching, options.talk);
        warnings.extend(contest.warnings());
        Ok(Self { contest, warnings })
    }

    /// Plays the games, writes them to `record` if it is given, and returns the report.
    fn play<'py>(&self, py: Python<'py>, record: Option<PathBuf>) -> Result<Bound<'py, PyAny>> {
        let mut contest = self.contest.clone();
        let report = worker::run(py, OnInterrupt::Wait, move |caller| {
            for entrant in &mut contest.entrants {
                make_stoppable(entrant, caller);
            }
            match contest.report_and_record(record.as_deref(), |_games| Ok(())) {
                Ok(report) => Ok(report),
                Err(Failure::Match(error)) => Err(error.into()),
                Err(Failure::Record(error)) => {
                    Err(Raised::writing(&record.unwrap_or_default(), error))
                }
            }
        })?;
        Ok(to_python(py, &report)?)
    }
}

/// Why a match gave no report.
#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Match(#[from] MatchError),
    #[error(transparent)]
    Record(#[from] io::Error),
}
