//! The people and bots of a table. A name and a score belong to a player, whatever seat they have.

use serde::{Deserialize, Serialize};
use zugzwang_files::{InputError, refuse};

use super::{
    Lobby,
    text::{checked_name, look_alike},
};

/// The most players that a table keeps track of, with those who wait and those who have left.
pub const MOST_PLAYERS: usize = 32;

/// For the seats that no person fills. A name says nothing of the agent.
pub(super) const BIRDS: [&str; 5] = ["Robin", "Heron", "Wren", "Finch", "Plover"];

/// These fields are part of the stored formats.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Player {
    pub name: String,
    #[serde(flatten)]
    pub kind: Kind,
    #[serde(default)]
    pub tally: Tally,
}

/// What a player is, and whether they have a place. The first three do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub(super) enum Kind {
    Person {
        stand_in: StandIn,
    },
    /// A bot that plays until someone sits down.
    Open,
    Bot {
        agent: String,
    },
    /// A person who has asked for a place, and may have been promised one from the next deal on.
    Waiting {
        promised: Option<usize>,
    },
    /// A person who has left.
    Left,
    /// A bot that has made way for a person.
    Benched,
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

/// A player's results in the present evening.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Tally {
    pub deals: u64,
    pub wins: u64,
    pub points: f64,
}

impl Kind {
    pub(super) const PLAYING: Self = Self::Person {
        stand_in: StandIn::None,
    };
    pub(super) const WAITING: Self = Self::Waiting { promised: None };
}

impl Player {
    pub(super) fn new(name: String, kind: Kind) -> Self {
        let tally = Tally::default();
        Self { name, kind, tally }
    }

    /// The agent as it was chosen, for a bot with a place.
    pub(super) fn agent(&self) -> Option<&str> {
        match &self.kind {
            Kind::Bot { agent } => Some(agent),
            _ => None,
        }
    }

    /// Whether this is a person who has not left.
    pub(super) fn is_person(&self) -> bool {
        matches!(self.kind, Kind::Person { .. } | Kind::Waiting { .. })
    }

    fn is_bird(&self) -> bool {
        !self.is_person() && self.kind != Kind::Left
    }
}

impl Lobby {
    /// The person who goes by `name`, even if they have left.
    pub fn person_called(&self, name: &str) -> Option<usize> {
        let player = self.player_called(name)?;
        (!self.players[player].is_bird()).then_some(player)
    }

    /// What `player` is called.
    pub fn name_of(&self, player: usize) -> &str {
        &self.players[player].name
    }

    /// Adds a person with no place, and returns their number.
    pub(super) fn add_person(&mut self, name: &str) -> Result<usize, InputError> {
        let mut unwanted = (0..self.players.len()).filter(|&player| self.is_forgotten(player));
        let player = unwanted.next().unwrap_or(self.players.len());
        // The rest are kept for bots.
        if player >= MOST_PLAYERS - BIRDS.len() {
            refuse!("too many people have come and gone this evening; wait for the next");
        }
        let newcomer = Player::new(String::new(), Kind::WAITING);
        match self.players.get_mut(player) {
            Some(forgotten) => *forgotten = newcomer,
            None => self.players.push(newcomer),
        }
        self.name(player, name)?;
        Ok(player)
    }

    /// A bot for a place that a person gives up: one that made way before, or else a new one.
    pub(super) fn benched_bot(&mut self) -> usize {
        let is_benched = |player: &Player| player.kind == Kind::Benched;
        self.players.iter().position(is_benched).unwrap_or_else(|| {
            let bird = Player::new(self.unused_bird(), Kind::Benched);
            self.players.push(bird);
            self.players.len() - 1
        })
    }

    /// Calls a person `name`. A bot of that name takes another.
    pub(super) fn name(&mut self, player: usize, name: &str) -> Result<(), InputError> {
        let name = checked_name(name)?;
        let namesake = self.player_called(&name).filter(|&other| other != player);
        if let Some(other) = namesake {
            if !self.players[other].is_bird() && !self.is_forgotten(other) {
                refuse!("someone at this table is already called {name}; choose another name");
            }
            self.players[other].name = self.unused_bird();
        }
        self.players[player].name = name;
        Ok(())
    }

    pub(super) fn player_called(&self, name: &str) -> Option<usize> {
        let is_called = |player: &Player| look_alike(&player.name, name);
        self.players.iter().position(is_called)
    }

    /// Whether a person has left, and nothing that the table shows is theirs.
    fn is_forgotten(&self, player: usize) -> bool {
        let Player { kind, tally, .. } = &self.players[player];
        let in_ending = self
            .ending
            .iter()
            .any(|ending| ending.sitters.contains(&player));
        *kind == Kind::Left && tally.deals == 0 && !in_ending
    }

    fn unused_bird(&self) -> String {
        let numbered = (2..).map(|number| format!("{} {number}", BIRDS[0]));
        let mut birds = BIRDS.into_iter().map(String::from).chain(numbered);
        let bird = birds.find(|bird| self.player_called(bird).is_none());
        bird.expect("the numbers do not end")
    }
}
