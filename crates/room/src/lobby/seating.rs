//! How people and bots come and go.

use zugzwang_env::Seat;
use zugzwang_files::{InputError, refuse};

use super::{
    Lobby, PlayerChoice, own,
    place::{FilledBy, Place, StandIn, seat_person, unused_bird},
    text::checked_name,
};
use crate::{Code, Refusal};

impl Lobby {
    /// Seats a newcomer at the place `wanted`, or else at the first open one, and returns their
    /// number. In mid-game they take over the stand-in's hand.
    pub fn sit(&mut self, name: &str, wanted: Option<usize>) -> Result<usize, Refusal> {
        let player = match wanted {
            Some(player) if self.place(player)?.is_open() => player,
            Some(_) => return Err(Refusal::new(Code::SeatTaken, "that seat is taken")),
            None => {
                let first_open = self.places.iter().position(Place::is_open);
                let full = "every seat is taken; you can watch";
                first_open.ok_or_else(|| Refusal::new(Code::SeatTaken, full))?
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
    ) -> Result<(), Refusal> {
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

    pub(super) fn remove(&mut self, player: usize) -> Result<(), InputError> {
        if self.place(player)?.stand_in().is_none() {
            refuse!("player {player} is not a person; a bot is changed with the next deal");
        }
        self.refill(player, &PlayerChoice::Open)
    }

    pub(super) fn refill(&mut self, player: usize, to: &PlayerChoice) -> Result<(), InputError> {
        let filled_by = match to {
            PlayerChoice::Person { .. } => {
                refuse!("a person sits down by themselves; open the place")
            }
            PlayerChoice::Open => FilledBy::Open,
            PlayerChoice::Bot { agent } => FilledBy::Bot {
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
