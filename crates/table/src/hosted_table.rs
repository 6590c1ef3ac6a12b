//! A lobby, and who holds its seats: all of a table that outlasts a restart.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zugzwang_env::{Seat, Seed};
use zugzwang_files::{InputError, refuse};
use zugzwang_room::{
    Code, Refusal,
    api::SitRequest,
    lobby::{Command, Lobby, Plan, Roster, SavedLobby},
};

use crate::{
    holder::{Browser, Holder, Leaver},
    secret::{Digest, new_secret},
};

/// In seconds: long enough for a reload, or for a phone to change networks.
const USUAL_STAND_IN_AFTER: u32 = 30;
const LATEST_STAND_IN: u32 = 3600;
/// The most times that places may be given up in one deal and still be taken again.
const MAX_LEAVERS: usize = 100;

#[derive(Clone)]
pub(crate) struct HostedTable {
    pub lobby: Lobby,
    pub seating: Seating,
}

/// What a server keeps beside a lobby. These fields are part of the data file's format.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Seating {
    /// By player. A place has a holder exactly if a person fills it.
    holders: [Option<Holder>; Seat::COUNT],
    #[serde(default)]
    leavers: Vec<Leaver>,
    /// The history key of the browser that several people shared when the table was set up.
    shared_screen: Option<Digest>,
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
        let history_key = read_key(&plan.history_key)?;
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
        for player in 0..Seat::COUNT {
            if table.lobby.is_person(player) {
                tokens.push(table.hand_over(player, history_key.clone())?);
            }
        }
        table.seating.shared_screen = history_key.filter(|_| tokens.len() > 1);
        Ok((table, tokens))
    }

    /// Seats a newcomer. A browser that sat down already, and lost the reply, gets its place back.
    pub(crate) fn sit(
        &mut self,
        request: &SitRequest,
        tokens: &[Digest],
    ) -> Result<String, Refusal> {
        if !self.lobby.is_in_mid_game() {
            self.seating.leavers.clear();
        }
        let browser = Browser {
            history_key: read_key(&request.history_key)?,
            tokens,
        };
        let lost_its_token = |&player: &usize| {
            self.seating.holders[player].as_ref().is_some_and(|holder| {
                holder.has_key(browser.history_key.as_ref()) && !tokens.contains(&holder.token)
            })
        };
        let namesake = self.lobby.person_called(&request.name);
        let player = match namesake.filter(lost_its_token) {
            Some(player) => player,
            None => self.seat_newcomer(request, &browser)?,
        };
        self.hand_over(player, browser.history_key)
    }

    fn seat_newcomer(&mut self, request: &SitRequest, browser: &Browser) -> Result<usize, Refusal> {
        let may_take = |&player: &usize| {
            self.lobby.is_open(player) && self.check_sees_one_hand(browser, player).is_ok()
        };
        let wanted = request.player.or_else(|| (0..Seat::COUNT).find(may_take));
        let mut lobby = self.lobby.clone();
        let player = lobby.sit(&request.name, wanted)?;
        self.check_sees_one_hand(browser, player)?;
        if self.seating.leavers.len() >= MAX_LEAVERS {
            let message = "too many people have come and gone in this deal; wait for the next";
            return Err(Refusal::new(Code::Busy, message));
        }
        self.lobby = lobby;
        Ok(player)
    }

    /// Refuses to give `browser` the place of `player`, if it would then see two hands of one deal.
    fn check_sees_one_hand(&self, browser: &Browser, player: usize) -> Result<(), Refusal> {
        // People round one screen cover their hands from each other, but get nobody else's.
        let is_shared = self.seating.shared_screen.is_some()
            && self.seating.shared_screen == browser.history_key;
        let was_anothers = |leaver: &Leaver| leaver.player == player && !leaver.holder.is(browser);
        if is_shared && !self.seating.leavers.iter().any(was_anothers) {
            return Ok(());
        }
        let saw_another = |leaver: &Leaver| leaver.player != player && leaver.holder.is(browser);
        let cause = if self
            .seating
            .holders
            .iter()
            .flatten()
            .any(|holder| holder.is(browser))
        {
            "this browser has a seat here already, and nobody may see two hands; join from another device"
        } else if self.seating.leavers.iter().any(saw_another) {
            "this browser has seen another hand of this deal; wait for the next one"
        } else {
            return Ok(());
        };
        Err(Refusal::new(Code::Forbidden, cause))
    }

    pub(crate) fn apply(&mut self, yours: &[usize], command: &Command) -> Result<(), Refusal> {
        let was_in_mid_game = self.lobby.is_in_mid_game();
        self.lobby.apply(yours, command)?;
        self.seating.has_been_played |= matches!(command, Command::Turn(_));
        // A token dies with its holder's place.
        for player in 0..Seat::COUNT {
            if let Some(holder) =
                self.seating.holders[player].take_if(|_| !self.lobby.is_person(player))
            {
                let key = holder.history_key.as_ref();
                self.seating
                    .leavers
                    .retain(|other| other.player != player || !other.holder.has_key(key));
                self.seating.leavers.push(Leaver { player, holder });
            }
        }
        // Hands are secret until their game ends, or new cards are dealt.
        let has_new_cards = matches!(command, Command::Deal(deal) if !deal.same_deal);
        if has_new_cards || !was_in_mid_game {
            self.seating.leavers.clear();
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
        Some(&self.seating.holders.get(player)?.as_ref()?.token)
    }

    /// Each seat whose holder keeps a list of their games, and the key of that list.
    pub(crate) fn history_keys(&self) -> Vec<(Seat, &Digest)> {
        let key_of = |player: usize| {
            let history_key = self.seating.holders[player]
                .as_ref()?
                .history_key
                .as_ref()?;
            Some((self.lobby.seat_of(player), history_key))
        };
        (0..Seat::COUNT).filter_map(key_of).collect()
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

    /// Gives the place a new token, which ends any earlier one.
    fn hand_over(&mut self, player: usize, history_key: Option<Digest>) -> Result<String, Refusal> {
        let token = new_secret()?;
        self.seating.holders[player] = Some(Holder {
            token: Digest::of(&token),
            history_key,
        });
        Ok(token)
    }
}

fn read_key(history_key: &Option<String>) -> Result<Option<Digest>, InputError> {
    history_key
        .as_deref()
        .map(Digest::of_history_key)
        .transpose()
}
