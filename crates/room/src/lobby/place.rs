//! Who fills each of the four places, and what they are called.

use serde::{Deserialize, Serialize};
use zugzwang_env::Seat;
use zugzwang_files::{InputError, refuse};

use super::{command::PlayerChoice, roster::Roster, text::checked_name};

/// For the places that no person fills. A name goes by place, so it says nothing of the agent.
/// There are enough that people cannot take them all.
const BIRDS: [&str; 5] = ["Robin", "Heron", "Wren", "Finch", "Plover"];

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Place {
    pub name: String,
    #[serde(flatten)]
    pub filled_by: FilledBy,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum FilledBy {
    Person {
        stand_in: StandIn,
    },
    /// A bot stands in until someone sits down.
    Open,
    Bot {
        agent: String,
    },
}

/// Whether a bot plays for a person, and why.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum StandIn {
    None,
    /// It ends when the person connects again.
    LostConnection,
    /// It ends only when the person says so: a phone in a pocket may connect by itself.
    Asked,
}

impl Place {
    fn person(name: String) -> Self {
        let stand_in = StandIn::None;
        Self {
            name,
            filled_by: FilledBy::Person { stand_in },
        }
    }

    pub(super) fn is_open(&self) -> bool {
        self.filled_by == FilledBy::Open
    }

    /// The agent as it was chosen, if a bot fills the place.
    pub(super) fn agent(&self) -> Option<&str> {
        match &self.filled_by {
            FilledBy::Bot { agent } => Some(agent),
            _ => None,
        }
    }

    /// `None` unless a person fills the place.
    pub(super) fn stand_in(&self) -> Option<StandIn> {
        match self.filled_by {
            FilledBy::Person { stand_in } => Some(stand_in),
            _ => None,
        }
    }

    pub(super) fn set_stand_in(&mut self, to: StandIn) {
        if let FilledBy::Person { stand_in } = &mut self.filled_by {
            *stand_in = to;
        }
    }

    pub(super) fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }
}

/// The places of a new lobby.
pub(super) fn fill(
    choices: &[PlayerChoice; Seat::COUNT],
    roster: &Roster,
) -> Result<[Place; Seat::COUNT], InputError> {
    if !matches!(choices[0], PlayerChoice::Person { .. }) {
        refuse!("the first player is the host, and must be a person");
    }
    let mut places = std::array::from_fn(|player| Place {
        name: BIRDS[player].into(),
        filled_by: FilledBy::Open,
    });
    for (player, choice) in choices.iter().enumerate() {
        match choice {
            PlayerChoice::Person { name } => seat_person(&mut places, player, name)?,
            PlayerChoice::Open => {}
            PlayerChoice::Bot { agent } => {
                let agent = roster.choose(agent.as_deref())?;
                places[player].filled_by = FilledBy::Bot { agent };
            }
        }
    }
    Ok(places)
}

/// Makes `player` a person called `name`. A bot of that name takes another.
pub(super) fn seat_person(
    places: &mut [Place],
    player: usize,
    name: &str,
) -> Result<(), InputError> {
    let name = checked_name(name)?;
    let is_namesake = |&other: &usize| other != player && places[other].is_called(&name);
    let namesake = (0..places.len()).find(is_namesake);
    if namesake.is_some_and(|other| places[other].stand_in().is_some()) {
        refuse!("someone at this table is already called {name}; choose another name");
    }
    places[player] = Place::person(name);
    if let Some(other) = namesake {
        places[other].name = unused_bird(places, other);
    }
    Ok(())
}

pub(super) fn unused_bird(places: &[Place], player: usize) -> String {
    let is_unused = |bird: &&str| !places.iter().any(|place| place.is_called(bird));
    let mut birds = BIRDS.into_iter().cycle().skip(player);
    let bird = birds.find(is_unused);
    bird.expect("there are more birds than places").into()
}
