//! A party, and who holds its seats: all of a table that outlasts a restart.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zugzwang_env::{Seat, Seed};
use zugzwang_files::{InputError, refuse};
use zugzwang_room::party::{Command, Party, Roster, SavedParty};

use crate::{
    payloads::{OpenRequest, SitRequest, Ticket},
    refusal::Refusal,
    secret::{Digest, new_secret},
};

/// In seconds: long enough for a reload, or for a phone to change networks.
const USUAL_STAND_IN_AFTER: u32 = 30;
const LATEST_STAND_IN: u32 = 3600;

#[derive(Clone)]
pub(crate) struct Table {
    pub party: Party,
    /// By player. A place has a holder exactly if a person fills it.
    holders: [Option<Holder>; Seat::COUNT],
    /// In seconds.
    pub stand_in_after: u32,
    /// Whether a person has ever taken a turn here.
    has_been_played: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct Holder {
    token: Digest,
    history_key: Option<Digest>,
}

/// A table in the data file. These fields are part of its format.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedTable {
    party: SavedParty,
    holders: [Option<Holder>; Seat::COUNT],
    stand_in_after: u32,
    has_been_played: bool,
}

/// A seat whose holder keeps a list of their games.
pub(crate) struct Keeper<'a> {
    pub history_key: &'a Digest,
    pub seat: Seat,
}

impl Table {
    /// A new table, and a ticket for each of its people.
    pub(crate) fn open(
        request: &OpenRequest,
        roster: Arc<Roster>,
        seed: Seed,
    ) -> Result<(Self, Vec<Ticket>), Refusal> {
        let history_key = read_key(&request.history_key)?;
        let stand_in_after = request.stand_in_after.unwrap_or(USUAL_STAND_IN_AFTER);
        if !(1..=LATEST_STAND_IN).contains(&stand_in_after) {
            refuse!("stand_in_after is from 1 to {LATEST_STAND_IN} seconds");
        }
        let mut table = Self {
            party: Party::open(&request.plan, roster, seed)?,
            holders: Default::default(),
            stand_in_after,
            has_been_played: false,
        };
        let mut tickets = Vec::new();
        for player in 0..Seat::COUNT {
            if table.party.is_person(player) {
                tickets.push(table.hand_over(player, history_key.clone())?);
            }
        }
        Ok((table, tickets))
    }

    /// Seats a newcomer. A browser that sat down already, and lost the reply, gets its place back.
    pub(crate) fn sit(&mut self, request: &SitRequest, yours: &[usize]) -> Result<Ticket, Refusal> {
        let history_key = read_key(&request.history_key)?;
        let lost_its_token = |&player: &usize| {
            let is_same_browser =
                history_key.is_some() && self.history_key(player) == history_key.as_ref();
            is_same_browser && !yours.contains(&player)
        };
        let player = match self
            .party
            .person_called(&request.name)
            .filter(lost_its_token)
        {
            Some(player) => player,
            None => self.party.sit(&request.name, request.player)?,
        };
        self.hand_over(player, history_key)
    }

    pub(crate) fn apply(&mut self, yours: &[usize], command: &Command) -> Result<(), Refusal> {
        self.party.apply(yours, command)?;
        self.has_been_played |= matches!(command, Command::Turn(_));
        // A token dies with its holder's place.
        for (player, holder) in self.holders.iter_mut().enumerate() {
            if !self.party.is_person(player) {
                *holder = None;
            }
        }
        Ok(())
    }

    /// The players that the bearer of `tokens` is.
    pub(crate) fn players_of(&self, tokens: &[Digest]) -> Vec<usize> {
        let is_held = |&player: &usize| {
            self.token(player)
                .is_some_and(|token| tokens.contains(token))
        };
        (0..Seat::COUNT).filter(is_held).collect()
    }

    pub(crate) fn token(&self, player: usize) -> Option<&Digest> {
        Some(&self.holders.get(player)?.as_ref()?.token)
    }

    pub(crate) fn keepers(&self) -> Vec<Keeper<'_>> {
        let mut keepers = Vec::new();
        for player in 0..Seat::COUNT {
            if let Some(history_key) = self.history_key(player) {
                let seat = self.party.seat_of(player);
                keepers.push(Keeper { history_key, seat });
            }
        }
        keepers
    }

    /// Whether dropping the table would cost someone a game that they have begun.
    pub(crate) fn is_under_way(&self) -> bool {
        self.has_been_played && self.party.is_in_mid_game()
    }

    pub(crate) fn save(&self) -> SavedTable {
        SavedTable {
            party: self.party.save(),
            holders: self.holders.clone(),
            stand_in_after: self.stand_in_after,
            has_been_played: self.has_been_played,
        }
    }

    pub(crate) fn restore(saved: SavedTable, roster: Arc<Roster>) -> Result<Self, InputError> {
        Ok(Self {
            party: Party::restore(saved.party, roster)?,
            holders: saved.holders,
            stand_in_after: saved.stand_in_after,
            has_been_played: saved.has_been_played,
        })
    }

    fn history_key(&self, player: usize) -> Option<&Digest> {
        self.holders[player].as_ref()?.history_key.as_ref()
    }

    /// Gives the place a new token, which ends any earlier one.
    fn hand_over(&mut self, player: usize, history_key: Option<Digest>) -> Result<Ticket, Refusal> {
        let token = new_secret()?;
        self.holders[player] = Some(Holder {
            token: Digest::of(&token),
            history_key,
        });
        Ok(Ticket { player, token })
    }
}

fn read_key(history_key: &Option<String>) -> Result<Option<Digest>, InputError> {
    history_key
        .as_deref()
        .map(Digest::of_history_key)
        .transpose()
}
