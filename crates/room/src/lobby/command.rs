//! What people ask of a lobby.

use serde::Deserialize;
use zugzwang_env::{HandSize, Objective, Rank, Remark, Seat};

/// How a table starts.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct Plan {
    /// In order of play. The first is the host, and must be a person.
    pub players: [PlayerChoice; Seat::COUNT],
    /// 11 by default.
    pub hand_size: Option<HandSize>,
    /// The deals in an evening: 4 by default, and 0 for no limit.
    pub deals: Option<u32>,
    /// Where the host sits in the first game: seat 0 by default.
    pub seat: Option<Seat>,
    /// A record whose cards are dealt for the first game, which is then not scored. The bots take
    /// the names and the agents that it gives.
    pub replay: Option<String>,
    /// The seconds for which a server waits for someone who has gone: 1 to 3600, and 30 by default.
    pub stand_in_after: Option<u32>,
    /// The secret under which a server lists this browser's finished games.
    pub history_key: Option<String>,
}

/// Who is to fill a place.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub enum PlayerChoice {
    /// Someone on the host's device. This can be chosen only at the start.
    Person {
        /// What they are called.
        name: String,
    },
    /// It is kept for a friend.
    #[default]
    Open,
    /// A bot.
    Bot {
        /// One of the opponents on offer, or else the default one.
        #[cfg_attr(feature = "ts", ts(optional = nullable))]
        agent: Option<String>,
    },
}

/// Something that a person at the table does, as `player` or to that player.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[allow(missing_docs, reason = "each case explains its own fields")]
pub enum Command {
    Turn(TurnCommand),
    Deal(DealCommand),
    /// The host sends another person away.
    Remove {
        player: usize,
    },
    /// The host gives a place to a person who waits, at once or else from the next deal.
    GiveSeat {
        player: usize,
        place: usize,
    },
    /// Gives up a place, or the wait for one.
    Leave {
        player: usize,
    },
    /// Has a bot play for a person, or stop. The host may turn it on for anyone.
    StandIn {
        player: usize,
        on: bool,
    },
    /// Takes another name.
    Rename {
        player: usize,
        name: String,
    },
    /// Free text for the people at the table. Bots do not hear it.
    Chat {
        player: usize,
        text: String,
    },
}

/// A person's whole turn.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct TurnCommand {
    pub(super) player: usize,
    /// The game that the person was looking at.
    pub(super) game: u64,
    /// The turn that the person was looking at, so that a repeated request plays nothing.
    pub(super) turn: usize,
    /// A stuck seat plays none.
    pub(super) card: Option<Rank>,
    pub(super) objective: Option<Objective>,
    pub(super) say: Option<Remark>,
}

/// Starts a game. After a finished one, anyone seated may ask for the next or the same again. All
/// else is for the host.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields = nullable))]
pub struct DealCommand {
    /// The game that the person was looking at, so that a repeated request deals nothing.
    pub game: u64,
    /// Whether to play the last deal again, which is not scored.
    #[serde(default)]
    #[cfg_attr(feature = "ts", ts(as = "Option<bool>"))]
    pub same_deal: bool,
    /// By default it stays as it is.
    pub hand_size: Option<HandSize>,
    /// Starts a new evening of so many deals, or with no limit for 0. One that is over is followed
    /// by another of its length in any case.
    pub deals: Option<u32>,
    /// By place; null keeps one as it is, and a person always keeps theirs.
    pub players: Option<Vec<Option<PlayerChoice>>>,
    /// Needed in mid-game. That game then counts as one that nobody won.
    #[serde(default)]
    #[cfg_attr(feature = "ts", ts(as = "Option<bool>"))]
    pub abandon: bool,
}
