//! Matches in which Python's policies may sit.

use std::{path::PathBuf, sync::Arc};

use ndarray::Array2;
use numpy::{IntoPyArray, PyReadonlyArray1};
use pyo3::prelude::*;
use zugzwang_agent::{Agent, AgentError};
use zugzwang_arena::{Entrant, Match, Part};
use zugzwang_env::{Action, HandSize, Payoff, Rank, Seat, Seed, Temperament, View, observation};
use zugzwang_files::{input, refuse};

use crate::{
    batch::indices,
    bot::Bot,
    errors::{Raised, Result, to_json},
};

/// A function from observations and masks to action indices.
struct Policy {
    function: Py<PyAny>,
    /// Whether it gets the metagame's widths, and not the plain game's.
    metagame: bool,
}

impl Agent for Policy {
    fn act(&self, views: &[View], _luck: &[Seed]) -> std::result::Result<Vec<Action>, AgentError> {
        let (width, actions) = if self.metagame {
            (observation::WIDTH, Action::COUNT)
        } else {
            (observation::PLAIN_WIDTH, Rank::COUNT)
        };
        let bits: Vec<_> = views
            .iter()
            .map(|view| (view.observation(), view.legal().mask()))
            .collect();
        let observations = Array2::from_shape_fn((views.len(), width), |(row, index)| {
            f32::from(bits[row].0.get(index))
        });
        let masks = Array2::from_shape_fn((views.len(), actions), |(row, index)| {
            bits[row].1 >> index & 1 == 1
        });
        let indices = Python::attach(|py| {
            let chosen = self
                .function
                .bind(py)
                .call1((observations.into_pyarray(py), masks.into_pyarray(py)))?;
            Ok::<_, AgentError>(indices(&chosen.extract::<PyReadonlyArray1<i64>>()?)?)
        })?;
        if indices.len() != views.len() {
            refuse!(
                "it gave {} actions for {} observations; give one for each",
                indices.len(),
                views.len()
            );
        }
        let action = |(index, view): (usize, &View)| {
            Action::from_index(index, view.seat())
                .ok_or_else(|| format!("{index} is not an action").into())
        };
        indices.into_iter().zip(views).map(action).collect()
    }
}

/// What plays, its name, and what would follow an `@`.
type Seated<'py> = (Bound<'py, PyAny>, String, Option<String>);

fn entrant((agent, name, part): &Seated, index: Seat) -> Result<Entrant> {
    let named = part
        .as_ref()
        .map_or_else(|| name.clone(), |part| format!("{name}@{part}"));
    if agent.is_none() {
        return Ok(Entrant::load(&named, index)?);
    }
    let part = part
        .as_deref()
        .map(|part| Part::parse(part, index))
        .transpose()?;
    if let Ok(bot) = agent.cast::<Bot>() {
        let mut entrant = Entrant::of(bot.get().0.clone(), part);
        entrant.name = named;
        return Ok(entrant);
    }
    let part = part.unwrap_or_default();
    let policy = Policy {
        function: agent.clone().unbind(),
        metagame: part.switches || part.talks,
    };
    Ok(Entrant::new(named, Arc::new(policy), part))
}

#[derive(serde::Deserialize)]
struct Options {
    #[serde(deserialize_with = "input::deserialize_count")]
    games: u64,
    #[serde(deserialize_with = "input::deserialize_count")]
    seed: u64,
    fixed_seats: bool,
    temperament: Option<Temperament>,
    payoff: Payoff,
    hand_size: HandSize,
    switching: bool,
    talk: bool,
}

#[pyfunction]
pub(crate) fn evaluate(
    py: Python<'_>,
    players: [Seated; 4],
    options: &str,
    record: Option<PathBuf>,
) -> Result<String> {
    let [a, b, c, d] = Seat::ALL.map(|index| entrant(&players[index.index()], index));
    let mut contest = Match::new([a?, b?, c?, d?]);
    let options: Options = input::from_json(options)?;
    (contest.games, contest.seed, contest.fixed_seats) =
        (options.games, Seed::new(options.seed), options.fixed_seats);
    (contest.payoff, contest.hand_size) = (options.payoff, options.hand_size);
    contest.restrict(options.temperament, options.switching, options.talk);
    let heed_ctrl_c = |_games| Python::attach(|py| py.check_signals()).map_err(Raised::from);
    Ok(to_json(&py.detach(|| {
        contest.report_and_record(record.as_deref(), heed_ctrl_c)
    })?))
}
