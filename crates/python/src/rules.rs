//! The kind of game that an environment deals.

use pyo3::prelude::*;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use zugzwang_env::{Assignment, Objective, Population, Seat, Widths};
use zugzwang_files::{InputError, input::from_json};

use crate::{bot::Bot, errors::Result};

/// The rules, and what each seat is dealt. It is made from their JSON, which pickles hold.
#[pyclass(frozen, module = "zugzwang._native")]
pub(crate) struct Rules {
    pub rules: zugzwang_env::Rules,
    pub widths: Widths,
    objectives: Option<[Objective; Seat::COUNT]>,
    /// A seat's `None` stands for the default population.
    temperaments: Option<[Option<Population>; Seat::COUNT]>,
    json: String,
}

impl Rules {
    /// Each seat's assignment, where player N sits at `seats[N]`. As in a match, a bot brings the
    /// objective and the temperament of its file, unless the options set those.
    pub(crate) fn assignments(
        &self,
        players: &[Option<Py<Bot>>; Seat::COUNT],
        seats: [Seat; Seat::COUNT],
    ) -> [Assignment; Seat::COUNT] {
        let zugzwang_env::Rules {
            switching, talk, ..
        } = self.rules;
        let mut assignments: [Assignment; Seat::COUNT] = Default::default();
        for (player, seat) in players.iter().zip(seats) {
            let bot = player.as_ref().map(Py::get);
            let set = self.objectives.map(|objectives| objectives[seat.index()]);
            let own = bot.map(|bot| bot.player.objective.reseated(seats));
            let objective = set.or(own).unwrap_or_default();

            let set = self.temperaments.as_ref().map(|all| &all[seat.index()]);
            let own = bot
                .and_then(Bot::own_population)
                .filter(|_| switching || talk);
            let default = set.map(|_| Population::default());
            assignments[seat.index()] = Assignment {
                objective,
                population: set.and_then(Option::as_ref).or(own).cloned().or(default),
                switches: switching,
                talks: talk,
            };
        }
        assignments
    }
}

/// Removes `key` from `options`, and parses it.
fn take<T: DeserializeOwned>(options: &mut Map<String, Value>, key: &str) -> Result<T, InputError> {
    let value = options.remove(key).unwrap_or_default();
    from_json(&value.to_string()).map_err(|error| error.at(key))
}

#[pymethods]
impl Rules {
    /// The rules in a pickle. Those of releases 1 and 2 give no `inputs`: any metagame then had the
    /// widths of its vocabulary.
    #[new]
    #[pyo3(signature = (json, inputs=None))]
    fn unpickle(json: String, inputs: Option<usize>) -> Result<Self> {
        let mut stored = Self::parse(json)?;
        if let Some(widths) = Widths::ALL
            .into_iter()
            .find(|all| Some(all.inputs) == inputs)
        {
            stored.widths = widths;
        } else if stored.rules.switching {
            stored.widths = Widths::speaking(stored.rules.vocabulary);
        }
        Ok(stored)
    }

    #[staticmethod]
    fn parse(json: String) -> Result<Self> {
        let mut options: Map<String, Value> = from_json(&json)?;
        // A stored pickle may state none.
        options.entry("vocabulary").or_insert(1.into());
        let objectives: Option<[Objective; Seat::COUNT]> = take(&mut options, "objectives")?;
        for (objective, seat) in objectives.iter().flatten().zip(Seat::ALL) {
            let checked = objective.check(seat);
            checked.map_err(|error| error.at("objectives"))?;
        }
        let temperaments = take(&mut options, "temperaments")?;
        let rules: zugzwang_env::Rules = from_json(&Value::from(options).to_string())?;
        Ok(Self {
            rules,
            widths: rules.widths(),
            objectives,
            temperaments,
            json,
        })
    }

    fn __getnewargs__(&self) -> (&str, usize) {
        (&self.json, self.widths.inputs)
    }

    /// Those of the observation, the mask and the state.
    #[getter]
    fn widths(&self) -> (usize, usize, usize) {
        let widths = self.widths;
        (widths.inputs, widths.actions, widths.state)
    }
}
