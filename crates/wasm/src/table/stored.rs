//! Tables and finished games as a browser stores them. These fields are part of that format.

use std::sync::Arc;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use zugzwang_env::Seat;
use zugzwang_files::{InputError, refuse};
use zugzwang_room::{
    json::text,
    party::{FinishedGame, Party, Roster, SavedParty},
};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct StoredTable {
    format: u32,
    party: SavedParty,
}

#[derive(Serialize, Deserialize)]
pub(super) struct StoredGame {
    format: u32,
    pub game: FinishedGame,
    /// Where the person sat whose list it is in.
    pub seat: Seat,
}

impl StoredTable {
    pub(super) fn write(party: &Party) -> String {
        text(&Self {
            format: FORMAT,
            party: party.save(),
        })
    }

    pub(super) fn read(stored: &str, roster: Arc<Roster>) -> Result<Party, InputError> {
        let table: Self = read("table", stored)?;
        Party::restore(table.party, roster).map_err(|error| damaged("table", error))
    }
}

impl StoredGame {
    pub(super) fn write(game: FinishedGame, seat: Seat) -> String {
        text(&Self {
            format: FORMAT,
            game,
            seat,
        })
    }

    pub(super) fn read(stored: &str) -> Result<Self, InputError> {
        read("game", stored)
    }
}

fn read<T: DeserializeOwned>(kind: &str, stored: &str) -> Result<T, InputError> {
    #[derive(Deserialize)]
    struct Header {
        format: u32,
    }

    let header: Header = serde_json::from_str(stored).map_err(|error| damaged(kind, error))?;
    if header.format > FORMAT {
        refuse!("this {kind} was stored by a newer Zugzwang; reload the page while online");
    }
    serde_json::from_str(stored).map_err(|error| damaged(kind, error))
}

fn damaged(kind: &str, cause: impl std::fmt::Display) -> InputError {
    InputError::new(format!(
        "this {kind} is damaged in the browser's storage: {cause}"
    ))
}
