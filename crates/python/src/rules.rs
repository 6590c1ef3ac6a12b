use pyo3::prelude::*;
use serde::Deserialize;
use zugzwang_env::{HandSize, Objective, Payoff, Population, Seat, observation::state};
use zugzwang_files::input::from_json;

use crate::errors::Result;

#[derive(Deserialize)]
struct Options {
    switching: bool,
    talk: bool,
    hand_size: HandSize,
    payoff: Payoff,
    objectives: Option<[Objective; Seat::COUNT]>,
    /// Null for the default population.
    #[serde(default)]
    temperaments: Option<[Option<Population>; Seat::COUNT]>,
}

/// The kind of game to deal, from its options as JSON.
#[pyclass(frozen, module = "zugzwang._native")]
pub(crate) struct Rules(pub zugzwang_env::Rules, String);

#[pymethods]
impl Rules {
    #[new]
    fn new(json: String) -> Result<Self> {
        let (options, mut rules) = (from_json::<Options>(&json)?, zugzwang_env::Rules::default());
        (rules.switching, rules.talk, rules.hand_size) =
            (options.switching, options.talk, options.hand_size);
        (rules.payoff, rules.objectives) = (options.payoff, options.objectives.unwrap_or_default());
        rules
            .objectives
            .iter()
            .zip(Seat::ALL)
            .try_for_each(|(objective, seat)| objective.check(seat))?;
        if let Some(populations) = options.temperaments {
            rules.populations = populations.map(|population| Some(population.unwrap_or_default()));
        }
        Ok(Self(rules, json))
    }

    fn __getnewargs__(&self) -> (&str,) {
        (&self.1,)
    }

    #[getter]
    fn observation_width(&self) -> usize {
        self.0.observation_width()
    }

    #[getter]
    fn state_width(&self) -> usize {
        if self.0.switching || self.0.talk {
            zugzwang_env::Layout::V1.state_width()
        } else {
            state::PLAIN_WIDTH
        }
    }

    #[getter]
    fn action_count(&self) -> usize {
        self.0.action_count()
    }
}
