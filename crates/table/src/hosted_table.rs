//! A lobby, and the browsers that its people are at: all of a table that outlasts a restart.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zugzwang_env::{Seat, Seed};
use zugzwang_files::{InputError, refuse};
use zugzwang_room::{
    Refusal,
    lobby::{Command, Lobby, Plan, Roster, SavedLobby},
};

use crate::{
    holder::{Holder, Leaver},
    secret::Digest,
};

/// In seconds: long enough for a reload, or for a phone to change networks.
const USUAL_STAND_IN_AFTER: u32 = 30;
const LATEST_STAND_IN: u32 = 3600;
const EARLIER_NAMES_KEPT: usize = 8;

#[derive(Clone)]
pub(crate) struct HostedTable {
    pub lobby: Lobby,
    pub seating: Seating,
}

/// What a server keeps beside a lobby. These fields are part of the data file's format.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Seating {
    /// By player. A person who has left keeps theirs, to be known by if they return.
    pub holders: Vec<Option<Holder>>,
    #[serde(default)]
    pub leavers: Vec<Leaver>,
    /// The history key of the browser that several people shared when the table was set up.
    pub shared_screen: Option<Digest>,
    /// In seconds.
    pub stand_in_after: u32,
    /// Whether a person has ever taken a turn here.
    has_been_played: bool,
}

/// A table in the data file.
#[derive(Serialize, Deserialize)]
pub(crate) struct SavedTable {
    #[serde(rename = "party")]
    lobby: SavedLobby,
    #[serde(flatten)]
    seating: Seating,
}

impl HostedTable {
    /// A new table, and a token for each of its people.
    pub(crate) fn open(
        plan: &Plan,
        roster: Arc<Roster>,
        seed: Seed,
    ) -> Result<(Self, Vec<String>), Refusal> {
        let history_key = Digest::of_any_history_key(plan.history_key.as_deref())?;
        let stand_in_after = plan.stand_in_after.unwrap_or(USUAL_STAND_IN_AFTER);
        if !(1..=LATEST_STAND_IN).contains(&stand_in_after) {
            refuse!("stand_in_after is from 1 to {LATEST_STAND_IN} seconds");
        }
        let mut table = Self {
            lobby: Lobby::open(plan, roster, seed)?,
            seating: Seating {
                stand_in_after,
                ..Seating::default()
            },
        };
        let mut tokens = Vec::new();
        for player in table.lobby.people().collect::<Vec<_>>() {
            tokens.push(table.hand_over(player, history_key.clone(), false)?);
        }
        table.seating.shared_screen = history_key.filter(|_| tokens.len() > 1);
        Ok((table, tokens))
    }

    pub(crate) fn apply(&mut self, yours: &[usize], command: &Command) -> Result<(), Refusal> {
        let before = self.lobby.clone();
        self.lobby.apply(yours, command)?;
        self.seating.has_been_played |= matches!(command, Command::Turn(_));
        for player in before.people() {
            let Some(Some(holder)) = self.seating.holders.get_mut(player) else {
                continue;
            };
            let name = before.name_of(player);
            if name != self.lobby.name_of(player) {
                holder.earlier_names.insert(0, name.into());
                holder.earlier_names.truncate(EARLIER_NAMES_KEPT);
            }
            if let (Some(place), None) = (before.place_of(player), self.lobby.place_of(player)) {
                let holder = holder.clone();
                self.note_leaver(place, holder);
            }
        }
        // Hands are secret until their game ends, or new cards are dealt.
        let has_new_cards = matches!(command, Command::Deal(deal) if !deal.same_deal);
        if has_new_cards || !before.is_in_mid_game() {
            self.seating.leavers.clear();
        }
        Ok(())
    }

    /// The people that the bearer of `tokens` is. A token dies when its holder leaves.
    pub(crate) fn players_of(&self, tokens: &[Digest]) -> Vec<usize> {
        let is_held = |&player: &usize| {
            self.token(player)
                .is_some_and(|token| tokens.contains(token))
        };
        self.lobby.people().filter(is_held).collect()
    }

    pub(crate) fn holder(&self, player: usize) -> Option<&Holder> {
        self.seating.holders.get(player)?.as_ref()
    }

    pub(crate) fn token(&self, player: usize) -> Option<&Digest> {
        Some(&self.holder(player)?.token)
    }

    /// Each seat whose holder keeps a list of their games, and the key of that list.
    pub(crate) fn history_keys(&self) -> Vec<(Seat, &Digest)> {
        let key_of = |player: usize| {
            let history_key = self.holder(player)?.history_key.as_ref()?;
            Some((self.lobby.seat_of(player)?, history_key))
        };
        self.lobby.people().filter_map(key_of).collect()
    }

    /// Whether dropping the table would cost someone a game that they have begun.
    pub(crate) fn is_under_way(&self) -> bool {
        self.seating.has_been_played && self.lobby.is_in_mid_game()
    }

    pub(crate) fn save(&self) -> SavedTable {
        SavedTable {
            lobby: self.lobby.save(),
            seating: self.seating.clone(),
        }
    }

    pub(crate) fn restore(saved: SavedTable, roster: Arc<Roster>) -> Result<Self, InputError> {
        Ok(Self {
            lobby: Lobby::restore(saved.lobby, roster)?,
            seating: saved.seating,
        })
    }
}
