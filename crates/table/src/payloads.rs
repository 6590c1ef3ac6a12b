//! The JSON that the page and the server exchange, beside what a room gives.

use serde::{Deserialize, Serialize};
use zugzwang_env::{Objective, Rank, Remark, Seat};
use zugzwang_room::Scene;

/// The person's scene, and what the server adds to it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameState {
    /// The secret by which the page asks for this game again.
    pub id: String,
    /// The names of the sets of opponents.
    pub offer: Vec<String>,
    /// The index of the present opponents in the offer.
    pub opponents: usize,
    #[serde(flatten)]
    pub scene: Scene,
}

/// Asks for a new deal. What it leaves out goes on as before.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub(crate) struct DealRequest {
    /// The revision that the person was looking at.
    pub revision: Option<u64>,
    #[cfg_attr(test, ts(as = "Option<usize>"))]
    pub seat: Option<Seat>,
    /// An index into the offer.
    pub opponents: Option<usize>,
    /// Whether to play the last deal again.
    pub same_deal: Option<bool>,
}

/// Asks to take the person's whole turn.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TurnRequest {
    /// The revision that the person was looking at, so that a repeated request plays nothing.
    pub revision: u64,
    #[cfg_attr(test, ts(type = "Objective | null"))]
    pub objective: Option<Objective>,
    #[cfg_attr(test, ts(type = "Rank | null"))]
    pub card: Option<Rank>,
    #[cfg_attr(test, ts(type = "Remark | null"))]
    pub say: Option<Remark>,
}

/// The body of every refusal.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ErrorReply {
    pub error: String,
}

#[cfg(test)]
mod tests {
    use std::{env, fs};

    use zugzwang_room::typescript::{declaration, declarations};

    use super::*;

    const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/page/types.ts");
    const COMMAND: &str = "UPDATE_TYPES=1 cargo test -p zugzwang-table";

    #[test]
    fn the_types_of_the_page_are_those_of_the_payloads() {
        let fresh = [
            format!("// Generated from the Rust types, by `{COMMAND}`.\n\n"),
            declarations(),
            declaration::<GameState>(),
            declaration::<DealRequest>(),
            declaration::<TurnRequest>(),
            declaration::<ErrorReply>(),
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
