//! Matches in which Python's policies may sit.

use std::{io, path::PathBuf, sync::Arc};

use pyo3::prelude::*;
use serde::Deserialize;
use zugzwang_agent::Stoppable;
use zugzwang_arena::{Entrant, MatchError, Part};
use zugzwang_env::{HandSize, Layout, Payoff, Seat, Seed, Temperament, Vocabulary, observation};
use zugzwang_files::input;

use crate::{
    bot::Bot,
    errors::{Raised, Result},
    json::to_python,
    policy::Policy,
    shape::Shape,
    worker::{self, OnInterrupt},
};

/// One player, as `zugzwang._evaluate.Entry` holds it.
#[derive(FromPyObject)]
struct Entry<'py> {
    /// A `Bot`, a `Policy`, or `None` for the agent that `name` stands for.
    agent: Bound<'py, PyAny>,
    name: String,
    /// What would follow an `@`.
    part: Option<String>,
}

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
        let mut warnings = Vec::new();
        let [a, b, c, d] = Seat::ALL.map(|index| {
            entrant(&players[index.index()], index, &options, &mut warnings)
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
                entrant.agent = Arc::new(Stoppable {
                    agent: entrant.agent.clone(),
                    stop: caller.stop.clone(),
                });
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

/// The entrant for player `index`.
fn entrant(
    entry: &Entry<'_>,
    index: Seat,
    options: &Options,
    warnings: &mut Vec<String>,
) -> std::result::Result<Entrant, zugzwang_files::InputError> {
    let mut name = entry.name.clone();
    let mut part = None;
    if let Some(text) = &entry.part {
        name = format!("{name}@{text}");
        part = Some(Part::parse(text, index)?);
    }

    if let Ok(bot) = entry.agent.cast::<Bot>() {
        let mut entrant = Entrant::of(bot.get().player.clone(), part);
        entrant.name = name;
        return Ok(entrant);
    }
    if let Ok(policy) = entry.agent.cast::<Policy>() {
        let part = part.unwrap_or_default();
        let layout = Layout::speaking(options.vocabulary);
        let table = Shape::new(layout, part.switches || part.talks);
        let policy = policy.get().seated(policy.py(), table);
        let is_free = (part.switches && options.switching) || (part.talks && options.talk);
        if is_free && policy.shape == Shape::Plain {
            warnings.push(format!(
                "`{name}` takes {} inputs, so it neither switches nor talks",
                observation::PLAIN_WIDTH
            ));
        }
        return Ok(Entrant::new(name, Arc::new(policy), part));
    }
    Entrant::load(&name, index)
}
