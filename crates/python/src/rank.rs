//! Tournaments in which Python's policies may sit.

use std::path::PathBuf;

use pyo3::prelude::*;
use serde::Deserialize;
use zugzwang_arena::MatchError;
use zugzwang_env::{HandSize, Payoff, Seat, Seed, Vocabulary};
use zugzwang_files::input;
use zugzwang_study::RankingChart;

use crate::{
    entry::{Entry, Table, make_stoppable},
    errors::{Raised, Result},
    json::to_python,
    worker::{self, OnInterrupt},
};

#[derive(Deserialize)]
struct Options {
    games: u64,
    cross_games: Option<u64>,
    seed: u64,
    payoff: Payoff,
    hand_size: HandSize,
    vocabulary: Vocabulary,
}

/// Agents to rank, and the games that they are to play.
#[pyclass(frozen, module = "zugzwang._native")]
pub(crate) struct Tournament {
    tournament: zugzwang_arena::Tournament,
    /// What the agents are asked to do and cannot.
    #[pyo3(get)]
    warnings: Vec<String>,
}

#[pymethods]
impl Tournament {
    /// `names` has, for each agent, the name that the user gave it, if any.
    #[new]
    fn new(
        agents: Vec<Entry<'_>>,
        names: Vec<Option<String>>,
        against: Entry<'_>,
        options: &str,
    ) -> Result<Self> {
        let options: Options = input::from_json(options)?;
        let table = Table {
            vocabulary: options.vocabulary,
            switching: true,
            talk: true,
        };
        let mut warnings = Vec::new();
        let mut entrants = Vec::new();
        for (index, (entry, name)) in agents.iter().zip(names).enumerate() {
            let blame =
                |error: zugzwang_files::InputError| error.at(format_args!("agents[{index}]"));
            // One name is one agent, so a run folder that has been given a name is its best checkpoint.
            if let (Some(written), None) = (entry.written(), &name) {
                entrants.extend(zugzwang_arena::Tournament::load(&written).map_err(blame)?);
                continue;
            }
            let mut entrant = entry
                .entrant(Seat::ALL[0], table, &mut warnings)
                .map_err(blame)?;
            entrant.name = name.unwrap_or(entrant.name);
            entrants.push(entrant);
        }

        let mut tournament = zugzwang_arena::Tournament::new(entrants);
        tournament.against = against
            .entrant(Seat::ALL[1], table, &mut warnings)
            .map_err(|error| error.at("against"))?;
        tournament.games = options.games;
        tournament.cross_games = options.cross_games;
        tournament.seed = Seed::new(options.seed);
        tournament.payoff = options.payoff;
        tournament.hand_size = options.hand_size;
        tournament.vocabulary = options.vocabulary;
        warnings.extend(tournament.warnings());
        Ok(Self {
            tournament,
            warnings,
        })
    }

    /// Plays the games, draws them into `chart` if it is given, and returns the leaderboard.
    fn play<'py>(&self, py: Python<'py>, chart: Option<PathBuf>) -> Result<Bound<'py, PyAny>> {
        let chart_path = chart.clone().unwrap_or_default();
        let unwritten = |error| Raised::writing(&chart_path, error);
        let chart = chart.map(RankingChart::at).transpose().map_err(unwritten)?;

        let mut tournament = self.tournament.clone();
        let leaderboard = worker::run(py, OnInterrupt::Wait, move |caller| {
            for entrant in tournament
                .agents
                .iter_mut()
                .chain([&mut tournament.against])
            {
                make_stoppable(entrant, caller);
            }
            Ok(tournament.play(|_games| Ok::<_, MatchError>(()))?)
        })?;
        if let Some(chart) = chart {
            chart
                .write(&leaderboard, self.tournament.seed)
                .map_err(unwritten)?;
        }
        Ok(to_python(py, &leaderboard)?)
    }
}
