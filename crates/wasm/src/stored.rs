//! Tables and finished games as a browser stores them. These fields are part of that format.

use std::fmt::Display;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use zugzwang_env::Seat;
use zugzwang_files::{InputError, refuse};
use zugzwang_room::{
    json::text,
    lobby::{FinishedGame, SavedLobby},
};

/// A table of format 1 is brought up to date as it is read.
const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredTable {
    #[serde(rename = "party")]
    pub lobby: SavedLobby,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredGame {
    pub game: FinishedGame,
    /// Where the person sat whose list it is in.
    pub seat: Seat,
}

#[derive(Serialize, Deserialize)]
struct Stamped<T> {
    format: u32,
    #[serde(flatten)]
    item: T,
}

pub(crate) fn write(item: impl Serialize) -> String {
    text(&Stamped {
        format: FORMAT,
        item,
    })
}

/// Errors call it a `kind`.
pub(crate) fn read<T: DeserializeOwned>(kind: &str, stored: &str) -> Result<T, InputError> {
    let stamp: Stamped<()> = serde_json::from_str(stored).map_err(|error| damaged(kind, error))?;
    if stamp.format > FORMAT {
        refuse!("this {kind} was stored by a newer Zugzwang; reload the page while online");
    }
    serde_json::from_str(stored).map_err(|error| damaged(kind, error))
}

pub(crate) fn damaged(kind: &str, cause: impl Display) -> InputError {
    InputError::new(format!(
        "this {kind} is damaged in the browser's storage: {cause}"
    ))
}
