//! The kind of game that an environment deals.

use pyo3::prelude::*;
use serde::Deserialize;
use zugzwang_agent::Player;
use zugzwang_env::{
    Game, HandSize, Objective, Payoff, Population, Seat, Temperament, Vocabulary,
    observation::state,
};
use zugzwang_files::input::from_json;

use crate::{errors::Result, misfits::own_population, shape::Shape};

/// The vocabulary with a number that came from Python.
pub(crate) fn vocabulary_numbered(number: u32) -> Result<Vocabulary> {
    Ok(number.to_string().parse()?)
}

/// Whether the options gave a seat temperaments other than the default ones.
fn is_chosen(population: &Option<Population>) -> bool {
    population
        .as_ref()
        .is_some_and(|set| *set != Population::default())
}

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
    #[serde(default)]
    vocabulary: Vocabulary,
}

/// The kind of game to deal, from its options as JSON.
#[pyclass(frozen, module = "zugzwang._native")]
pub(crate) struct Rules {
    pub rules: zugzwang_env::Rules,
    /// Whether the options gave the objectives.
    has_objectives: bool,
    json: String,
}

impl Rules {
    /// The rules for a table where player N sits at `seats[N]`. As in a match, a bot brings the
    /// objective and the temperament of its file, unless the options set those.
    pub(crate) fn for_players(
        &self,
        players: &[Option<&Player>],
        seats: [Seat; Seat::COUNT],
    ) -> zugzwang_env::Rules {
        let mut rules = self.rules.clone();
        for (player, seat) in players.iter().zip(seats) {
            let Some(player) = player else { continue };
            if !self.has_objectives {
                rules.objectives[seat.index()] = player.objective.reseated(seats);
            }
            let population = &mut rules.populations[seat.index()];
            if let Some(own) = own_population(player)
                && self.is_metagame()
                && !is_chosen(population)
            {
                *population = Some(own.clone());
            }
        }
        rules
    }

    pub(crate) fn shape(&self) -> Shape {
        Shape::new(self.rules.layout(), self.is_metagame())
    }

    /// The options that were set, and that `game` was not dealt by.
    pub(crate) fn options_unlike(&self, game: &Game) -> Vec<&'static str> {
        let rules = &self.rules;
        let setup = game.setup();
        let roles = setup.roles;
        let has_no_temperaments = roles
            .iter()
            .all(|role| role.temperament == Temperament::default());

        let mut unlike = Vec::new();
        if rules.switching && !roles.iter().any(|role| role.switches) {
            unlike.push("switching");
        }
        if rules.talk && !roles.iter().any(|role| role.talks) {
            unlike.push("talk");
        }
        if rules.hand_size != HandSize::default() && rules.hand_size != game.deal().hand_size() {
            unlike.push("hand_size");
        }
        if self.has_objectives && rules.objectives != roles.map(|role| role.objective) {
            unlike.push("objectives");
        }
        // Switching brings the default population unasked.
        let was_given = |set: &Option<_>| is_chosen(set) || (set.is_some() && !rules.switching);
        if rules.populations.iter().any(was_given) && has_no_temperaments {
            unlike.push("temperaments");
        }
        if rules.payoff != Payoff::default() && rules.payoff != setup.payoff {
            unlike.push("payoff");
        }
        if rules.vocabulary > setup.vocabulary {
            unlike.push("vocabulary");
        }
        unlike
    }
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
        rules.vocabulary = options.vocabulary;
        rules.objectives = options.objectives.unwrap_or_default();
        for (objective, seat) in rules.objectives.iter().zip(Seat::ALL) {
            objective
                .check(seat)
                .map_err(|error| error.at("objectives"))?;
        }
        if let Some(populations) = options.temperaments {
            rules.populations = populations.map(|population| Some(population.unwrap_or_default()));
        }
        Ok(Self {
            rules,
            has_objectives: options.objectives.is_some(),
            json,
        })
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
    fn vocabulary(&self) -> u32 {
        self.rules.vocabulary.number()
    }

    #[getter]
    fn observation_width(&self) -> usize {
        self.rules.observation_width()
    }

    #[getter]
    pub(crate) fn state_width(&self) -> usize {
        if self.is_metagame() {
            self.rules.layout().state_width()
        } else {
            state::PLAIN_WIDTH
        }
    }

    #[getter]
    fn action_count(&self) -> usize {
        self.rules.action_count()
    }
}
