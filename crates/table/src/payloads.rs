//! The JSON that the page and the server exchange, beside what a room gives.

use serde::{Deserialize, Serialize};
use zugzwang_env::{Objective, Seat};
use zugzwang_room::{
    Reveal,
    party::{GameResult, PartyState, Plan},
};

/// A table as one device sees it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TableState {
    /// Whoever knows it can watch, and take an open seat.
    pub id: String,
    pub invitation: Invitation,
    pub spectators: usize,
    /// The seconds for which a person may be disconnected before a bot stands in.
    pub stand_in_after: u32,
    #[serde(flatten)]
    pub party: PartyState,
}

/// The link to send to friends.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Invitation {
    pub url: String,
    /// Whether other devices can reach it. They cannot while the server is on loopback alone.
    pub shareable: bool,
}

/// Asks for a new table.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct OpenRequest {
    /// In seconds, from 1 to 3600; 30 by default.
    pub stand_in_after: Option<u32>,
    /// The secret under which this browser's finished games are listed.
    pub history_key: Option<String>,
    #[serde(flatten)]
    pub plan: Plan,
}

/// Asks for an open place. The same name and history key get the same place back, with a new token.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct SitRequest {
    pub name: String,
    /// The first open place by default.
    pub player: Option<usize>,
    pub history_key: Option<String>,
}

/// The reply to whoever opens a table or sits down.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Admission {
    pub tickets: Vec<Ticket>,
    /// As seen with these tickets, and with any tokens that came with the request.
    pub state: TableState,
}

/// The right to be one player. It is sent once.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Ticket {
    pub player: usize,
    pub token: String,
}

/// Asks for advice on a player's turn.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct HintRequest {
    pub player: usize,
    /// The one held by default.
    #[cfg_attr(test, ts(as = "Option<String>", optional = nullable))]
    pub objective: Option<Objective>,
}

/// Asks to be shown all of a game.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RevealRequest {
    pub record: String,
}

/// Asks for the review of one seat in a game.
#[derive(Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReviewRequest {
    pub record: String,
    #[cfg_attr(test, ts(type = "Seat"))]
    pub seat: Seat,
}

/// One line of a person's past games.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameSummary {
    pub id: i64,
    /// In Unix seconds.
    pub finished_at: i64,
    #[serde(flatten)]
    pub result: GameResult,
}

/// All of one past game.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PastGame {
    pub summary: GameSummary,
    pub reveal: Reveal,
    /// The agent at each seat, or none for a person.
    pub bots: [Option<String>; Seat::COUNT],
    /// Opens a table with the same cards, seat and bots.
    pub replay: Plan,
}

#[cfg(test)]
mod tests {
    use std::{env, fs};

    use zugzwang_room::typescript::{declaration, declarations};

    use super::*;
    use crate::refusal::{Code, Refusal};

    const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/page/types.ts");
    const COMMAND: &str = "UPDATE_TYPES=1 cargo test -p zugzwang-table";

    #[test]
    fn the_types_of_the_page_are_those_of_the_payloads() {
        let fresh = [
            format!("// Generated from the Rust types, by `{COMMAND}`.\n\n"),
            declarations(),
            declaration::<TableState>(),
            declaration::<Invitation>(),
            declaration::<OpenRequest>(),
            declaration::<SitRequest>(),
            declaration::<Admission>(),
            declaration::<Ticket>(),
            declaration::<HintRequest>(),
            declaration::<RevealRequest>(),
            declaration::<ReviewRequest>(),
            declaration::<GameSummary>(),
            declaration::<PastGame>(),
            declaration::<Refusal>(),
            declaration::<Code>(),
        ]
        .concat();
        if env::var_os("UPDATE_TYPES").is_some() {
            fs::write(PATH, &fresh).unwrap();
        }
        let committed = fs::read_to_string(PATH).unwrap();
        assert!(
            committed.lines().eq(fresh.lines()),
            "page/types.ts is out of date; run `{COMMAND}`"
        );
    }
}
