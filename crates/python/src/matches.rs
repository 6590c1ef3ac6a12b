//! Matches and tournaments in which Python's bots and functions may sit.

use std::{path::PathBuf, sync::Arc};

use pyo3::prelude::*;
use zugzwang_agent::{Entrant, Player};
use zugzwang_arena::{Contender, Match, Tournament};
use zugzwang_env::{Seat, Seed, Widths};
use zugzwang_files::{InputError, input::from_json, refuse};
use zugzwang_study::RankingChart;

use crate::{
    bot::Bot,
    errors::Result,
    json::to_python,
    policy::Policy,
    rules::Rules,
    warnings::warn,
    worker::{self, OnInterrupt},
};

/// One player. An object comes with what would follow its name: `@duck`, or nothing.
#[derive(FromPyObject)]
pub(crate) enum Entry {
    /// As on the command line.
    Written(String),
    Bot(Py<Bot>, String),
    Policy(Py<Policy>, String),
}

impl Entry {
    /// The entrant for player `index`.
    fn entrant(&self, index: Seat, rules: &Rules) -> Result<Entrant, InputError> {
        let parts = |written| {
            let (rest, assignment) = Entrant::split(written, index)?;
            let ("", opponent) = Player::split_opponent(rest) else {
                refuse!("`{written}` names no objective; write win, help:N, duck or temperament");
            };
            Ok::<_, InputError>((opponent, assignment))
        };
        let (mut entrant, written) = match self {
            Self::Written(text) => return Entrant::load(text, index),
            Self::Bot(bot, written) => {
                let (own, (opponent, assignment)) = (&bot.get().player, parts(written)?);
                let player = opponent.map_or(Ok(own.clone()), |name| own.as_opponent(name))?;
                let mut entrant = Entrant::as_written(player, assignment);
                entrant.name.clone_from(&own.name);
                (entrant, written)
            }
            Self::Policy(policy, written) => {
                let (None, assignment) = parts(written)? else {
                    refuse!("a function has no network for `{written}` to play with; give a Bot");
                };
                let (policy, assignment) = (policy.get(), assignment.unwrap_or_default());
                let widths = if assignment.is_free() {
                    rules.widths
                } else {
                    Widths::PLAIN
                };
                let agent = Arc::new(policy.seated(widths));
                (Entrant::new(&policy.name, agent, assignment), written)
            }
        };
        entrant.name += written;
        Ok(entrant)
    }

    /// The same for a ranking, which takes a folder of seeds too.
    fn contender(&self, index: Seat, rules: &Rules) -> Result<Contender, InputError> {
        match self {
            Self::Written(text) => Contender::load(text, index),
            _ => Ok(self.entrant(index, rules)?.into()),
        }
    }
}

/// Plays a match, writes its games to `record` if it is given, and returns the report.
#[pyfunction]
#[allow(clippy::too_many_arguments)]
pub(crate) fn evaluate<'py>(
    py: Python<'py>,
    players: [Entry; Seat::COUNT],
    rules: &Rules,
    games: u64,
    seed: u64,
    fixed_seats: bool,
    temperament: &str,
    record: Option<PathBuf>,
) -> Result<Bound<'py, PyAny>> {
    let temperament = from_json(temperament).map_err(|error| error.at("temperament"))?;
    let [a, b, c, d] = Seat::ALL.map(|index| {
        let entrant = players[index.index()].entrant(index, rules);
        entrant.map_err(|error| error.at(format_args!("players[{index}]")))
    });
    let mut contest = Match::new([a?, b?, c?, d?]);
    contest.games = games;
    contest.seed = Seed::new(seed);
    contest.fixed_seats = fixed_seats;
    contest.rules = rules.rules;
    if let Some(temperament) = temperament {
        contest.set_temperament(temperament);
    }
    warn(py, contest.warnings())?;

    let report = worker::run(py, OnInterrupt::Wait, move |caller| {
        contest.stop = caller.stop.clone();
        Ok(contest.report_and_record(record.as_deref(), |_games| {})?)
    })?;
    to_python(py, &report)
}

/// Plays a tournament, draws it into `chart` if it is given, and returns the leaderboard. Each of
/// `agents` comes with the name that the user gave it, if any.
#[pyfunction]
#[allow(clippy::too_many_arguments)]
pub(crate) fn rank<'py>(
    py: Python<'py>,
    agents: Vec<(Option<String>, Entry)>,
    against: Entry,
    rules: &Rules,
    games: u64,
    cross_games: Option<u64>,
    seed: u64,
    chart: Option<PathBuf>,
) -> Result<Bound<'py, PyAny>> {
    let mut contenders = Vec::new();
    for (index, (name, entry)) in agents.into_iter().enumerate() {
        let blame = |error: InputError| error.at(format_args!("agents[{index}]"));
        // One name is one agent, so a run folder that has been given a name is its best checkpoint.
        if let (None, Entry::Written(text)) = (&name, &entry) {
            contenders.extend(Contender::load_each(text, Seat::ALL[0]).map_err(blame)?);
            continue;
        }
        let mut contender = entry.contender(Seat::ALL[0], rules).map_err(blame)?;
        contender.name = name.unwrap_or(contender.name);
        contenders.push(contender);
    }
    let against = against.contender(Seat::ALL[1], rules);

    let mut tournament = Tournament::new(contenders);
    tournament.against = against.map_err(|error| error.at("against"))?;
    tournament.games = games;
    tournament.cross_games = cross_games;
    tournament.seed = Seed::new(seed);
    tournament.rules = rules.rules;
    let chart = chart.map(RankingChart::at).transpose()?;
    warn(py, tournament.warnings())?;

    let leaderboard = worker::run(py, OnInterrupt::Wait, move |caller| {
        tournament.stop = caller.stop.clone();
        Ok(tournament.play(|_games| {})?)
    })?;
    if let Some(chart) = chart {
        chart.write(&leaderboard, Seed::new(seed))?;
    }
    to_python(py, &leaderboard)
}
