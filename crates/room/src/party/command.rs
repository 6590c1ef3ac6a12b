//! What people ask of a party.

use serde::{Deserialize, Serialize};
use zugzwang_env::{HandSize, Objective, Rank, Remark, Seat};

/// How a party starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Plan {
    /// In order of play. The first is the host, and must be a person.
    pub players: [PlayerChoice; Seat::COUNT],
    #[cfg_attr(feature = "ts", ts(as = "Option<usize>", optional))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hand_size: Option<HandSize>,
    /// Where the host sits in the first game: seat 0 by default.
    #[cfg_attr(feature = "ts", ts(as = "Option<usize>", optional))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seat: Option<Seat>,
    /// A record whose cards are dealt for the first game, which is then not scored.
    #[cfg_attr(feature = "ts", ts(optional))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replay: Option<String>,
}

/// Who fills a place at the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub enum PlayerChoice {
    /// Someone on the host's device.
    Person { name: String },
    /// It is kept for a friend.
    Open,
    /// An opponent on offer, or else the default one.
    Bot {
        #[cfg_attr(feature = "ts", ts(optional))]
        #[serde(skip_serializing_if = "Option::is_none")]
        agent: Option<String>,
    },
}

/// What the host makes of a place later.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub enum PlayerChange {
    Open,
    Bot {
        #[cfg_attr(feature = "ts", ts(optional))]
        agent: Option<String>,
    },
}

/// Something that a seated person does.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub enum Command {
    Turn(TurnCommand),
    Deal(DealCommand),
    /// The host may open a person's place at any time, and seat or unseat a bot between games.
    SetPlayer {
        player: usize,
        to: PlayerChange,
    },
    /// Gives up the place for good.
    Leave {
        player: usize,
    },
    /// Has a bot play for a person, or stop. The host may turn it on for anyone.
    StandIn {
        player: usize,
        on: bool,
    },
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
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct TurnCommand {
    pub player: usize,
    /// The game that the person was looking at.
    pub game: u64,
    /// The turn that the person was looking at, so that a repeated request plays nothing.
    pub turn: usize,
    /// A stuck seat plays none.
    #[cfg_attr(feature = "ts", ts(as = "Option<String>", optional = nullable))]
    pub card: Option<Rank>,
    #[cfg_attr(feature = "ts", ts(as = "Option<String>", optional = nullable))]
    pub objective: Option<Objective>,
    #[cfg_attr(feature = "ts", ts(as = "Option<String>", optional = nullable))]
    pub say: Option<Remark>,
}

/// Starts a game. After a finished one, anyone seated may ask for the next or the same again. All
/// else is for the host.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct DealCommand {
    /// The game that the person was looking at, so that a repeated request deals nothing.
    pub game: u64,
    /// Whether to play the last deal again, which is not scored.
    #[serde(default)]
    #[cfg_attr(feature = "ts", ts(as = "Option<bool>", optional))]
    pub same_deal: bool,
    #[cfg_attr(feature = "ts", ts(as = "Option<usize>", optional))]
    pub hand_size: Option<HandSize>,
    /// Where player 0 sits. By default the deal passes to the left.
    #[cfg_attr(feature = "ts", ts(as = "Option<usize>", optional))]
    pub seat: Option<Seat>,
    /// By player; null keeps a place as it is.
    #[cfg_attr(feature = "ts", ts(optional))]
    pub players: Option<Vec<Option<PlayerChange>>>,
    /// Needed in mid-game. That game then counts as one that nobody won.
    #[serde(default)]
    #[cfg_attr(feature = "ts", ts(as = "Option<bool>", optional))]
    pub abandon: bool,
    /// Nothing else ever wipes the score.
    #[serde(default)]
    #[cfg_attr(feature = "ts", ts(as = "Option<bool>", optional))]
    pub reset_score: bool,
}
