//! Who fills the four places, and how they come and go.

use serde::{Deserialize, Serialize};
use zugzwang_env::Seat;
use zugzwang_files::{InputError, refuse};

use super::{Party, PartyError, PlayerChange, PlayerChoice, Roster, own, text::checked_name};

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
    fn stand_in(&self) -> Option<StandIn> {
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

    fn is_called(&self, name: &str) -> bool {
        self.name.to_lowercase() == name.to_lowercase()
    }
}

/// The places of a new party.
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
fn seat_person(places: &mut [Place], player: usize, name: &str) -> Result<(), InputError> {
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

fn unused_bird(places: &[Place], player: usize) -> String {
    let is_unused = |bird: &&str| !places.iter().any(|place| place.is_called(bird));
    let mut birds = BIRDS.into_iter().cycle().skip(player);
    let bird = birds.find(is_unused);
    bird.expect("there are more birds than places").into()
}

impl Party {
    /// Seats a newcomer at the place `wanted`, or else at the first open one, and returns their
    /// number. In mid-game they take over the stand-in's hand.
    pub fn sit(&mut self, name: &str, wanted: Option<usize>) -> Result<usize, PartyError> {
        let player = match wanted {
            Some(player) if self.place(player)?.is_open() => player,
            Some(_) => return Err(PartyError::SeatTaken("that seat is taken".into())),
            None => {
                let first_open = self.places.iter().position(Place::is_open);
                let full = "every seat is taken; you can watch";
                first_open.ok_or_else(|| PartyError::SeatTaken(full.into()))?
            }
        };
        seat_person(&mut self.places, player, name)?;
        self.host.get_or_insert(player);
        let name = &self.places[player].name;
        self.chat.notify(if self.is_in_mid_game() {
            format!("{name} sat down, and took over a hand.")
        } else {
            format!("{name} sat down.")
        });
        self.revision += 1;
        Ok(player)
    }

    /// Whether the place waits for a person.
    pub fn is_open(&self, player: usize) -> bool {
        self.places[player].is_open()
    }

    /// Whether a person fills the place, with or without a stand-in.
    pub fn is_person(&self, player: usize) -> bool {
        self.places[player].stand_in().is_some()
    }

    /// Whether a person fills the place, and takes their own turns.
    pub fn is_playing(&self, player: usize) -> bool {
        self.places[player].stand_in() == Some(StandIn::None)
    }

    /// Whether a bot plays for this person until they connect again.
    pub fn is_lost(&self, player: usize) -> bool {
        self.places[player].stand_in() == Some(StandIn::LostConnection)
    }

    /// The person who goes by `name`, if there is one.
    pub fn person_called(&self, name: &str) -> Option<usize> {
        let name = checked_name(name).ok()?;
        (0..Seat::COUNT)
            .find(|&player| self.is_person(player) && self.places[player].is_called(&name))
    }

    /// Has a bot stand in for a person who can no longer be reached.
    pub fn lose(&mut self, player: usize) {
        if self.is_playing(player) {
            self.places[player].set_stand_in(StandIn::LostConnection);
            self.revision += 1;
        }
    }

    /// Gives a person who was lost their turns back.
    pub fn welcome_back(&mut self, player: usize) {
        if self.is_lost(player) {
            self.places[player].set_stand_in(StandIn::None);
            self.revision += 1;
        }
    }

    /// Opens a person's place. `how` follows their name in the notice.
    pub(super) fn vacate(&mut self, player: usize, how: &str) {
        let mut notice = format!("{} {how}.", self.places[player].name);
        if self.is_in_mid_game() {
            notice += " The place is open, and whoever takes it sees its hand.";
        }
        self.chat.notify(notice);
        self.places[player] = Place {
            name: unused_bird(&self.places, player),
            filled_by: FilledBy::Open,
        };
        if self.host == Some(player) {
            self.host = (0..Seat::COUNT).find(|&other| self.is_person(other));
        }
    }

    pub(super) fn rename(&mut self, player: usize, name: &str) -> Result<(), InputError> {
        let before = self.places[player].clone();
        seat_person(&mut self.places, player, name)?;
        let place = &mut self.places[player];
        place.filled_by = before.filled_by;
        if place.name != before.name {
            self.chat
                .notify(format!("{} is now {}.", before.name, place.name));
        }
        Ok(())
    }

    pub(super) fn ask_for_stand_in(
        &mut self,
        yours: &[usize],
        player: usize,
        on: bool,
    ) -> Result<(), PartyError> {
        if self.place(player)?.stand_in().is_none() {
            refuse!("player {player} is not a person, so nobody can stand in for them");
        }
        if !on {
            self.places[own(yours, player)?].set_stand_in(StandIn::None);
            return Ok(());
        }
        if !yours.contains(&player) {
            self.check_host(yours, "have a bot stand in for someone else")?;
        }
        // Someone who is lost stays so, and gets their turns back by connecting.
        if self.is_playing(player) {
            self.places[player].set_stand_in(StandIn::Asked);
        }
        Ok(())
    }

    /// Changes a place by itself, as opposed to with a deal.
    pub(super) fn set_player(
        &mut self,
        player: usize,
        to: &PlayerChange,
    ) -> Result<(), InputError> {
        let involves_bot = self.place(player)?.agent().is_some() || *to != PlayerChange::Open;
        if involves_bot && self.is_in_mid_game() {
            refuse!("a bot can be seated or unseated only between games; finish this one first");
        }
        self.refill(player, to)
    }

    pub(super) fn refill(&mut self, player: usize, to: &PlayerChange) -> Result<(), InputError> {
        let filled_by = match to {
            PlayerChange::Open => FilledBy::Open,
            PlayerChange::Bot { agent } => FilledBy::Bot {
                agent: self.roster.choose(agent.as_deref())?,
            },
        };
        if self.place(player)?.stand_in().is_some() {
            if self.host == Some(player) {
                refuse!("that is the host's own place; leave the table to give it up");
            }
            self.vacate(player, "was removed by the host");
        }
        self.places[player].filled_by = filled_by;
        Ok(())
    }

    fn place(&self, player: usize) -> Result<&Place, InputError> {
        let Some(place) = self.places.get(player) else {
            refuse!("there is no player {player}; they are numbered from 0 to 3");
        };
        Ok(place)
    }
}
