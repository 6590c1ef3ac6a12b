//! The kind of game that an environment deals.

use pyo3::prelude::*;
use serde::Deserialize;
use zugzwang_env::{HandSize, Layout, Objective, Payoff, Population, Seat, observation::state};
use zugzwang_files::input::from_json;

use crate::errors::Result;

/// An environment's options. Pickles hold them, so a new field needs a default.
#[derive(Deserialize)]
struct Options {
    switching: bool,
    talk: bool,
    hand_size: HandSize,
    payoff: Payoff,
    objectives: Option<[Objective; Seat::COUNT]>,
    /// A seat's null stands for the default population.
    #[serde(default)]
    temperaments: Option<[Option<Population>; Seat::COUNT]>,
}

/// The kind of game to deal, from its options as JSON.
#[pyclass(frozen, module = "zugzwang._native")]
pub(crate) struct Rules {
    pub rules: zugzwang_env::Rules,
    json: String,
}

#[pymethods]
impl Rules {
    #[new]
    fn new(json: String) -> Result<Self> {
        let options: Options = from_json(&json)?;
        let mut rules = zugzwang_env::Rules::default();
        rules.switching = options.switching;
        rules.talk = options.talk;
        rules.hand_size = options.hand_size;
        rules.payoff = options.payoff;
        rules.objectives = options.objectives.unwrap_or_default();
        for (objective, seat) in rules.objectives.iter().zip(Seat::ALL) {
            objective
                .check(seat)
                .map_err(|error| error.at("objectives"))?;
        }
        if let Some(populations) = options.temperaments {
            rules.populations = populations.map(|population| Some(population.unwrap_or_default()));
        }
        Ok(Self { rules, json })
    }

    fn __getnewargs__(&self) -> (&str,) {
        (&self.json,)
    }

    /// Whether a turn has any step beside the card.
    #[getter]
    pub(crate) fn is_metagame(&self) -> bool {
        self.rules.switching || self.rules.talk
    }

    #[getter]
    fn observation_width(&self) -> usize {
        self.rules.observation_width()
    }

    #[getter]
    fn state_width(&self) -> usize {
        if self.is_metagame() {
            Layout::V1.state_width()
        } else {
            state::PLAIN_WIDTH
        }
    }

    #[getter]
    fn action_count(&self) -> usize {
        self.rules.action_count()
    }
}
