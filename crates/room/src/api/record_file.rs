//! The games in a file of records, for a person to choose from.

use serde::Serialize;
use zugzwang_env::{Outcome, Record, Replay, SeenGame};
use zugzwang_files::{InputError, input::JsonObjects, refuse};

/// One game of a file.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(super) struct RecordSummary {
    /// Its record, as one line of JSON however the file had it.
    record: String,
    /// How it ended. A record may stop before the end.
    outcome: Option<Outcome>,
    /// The number of turns played.
    turns: usize,
}

/// Every game in `file`, in order.
pub(super) fn list(file: &[u8]) -> Result<Vec<RecordSummary>, InputError> {
    if str::from_utf8(file).is_ok_and(|text| text.parse::<SeenGame>().is_ok()) {
        refuse!(
            "this is a real game, which has only one hand to show; open it from Your games, or give the file to `zugzwang review`"
        );
    }
    let mut games = Vec::new();
    for game in JsonObjects::new(file).parsed("the file", str::parse::<Replay>) {
        let game = game?.game;
        games.push(RecordSummary {
            record: Record::from(&game).to_string(),
            outcome: game.outcome(),
            turns: game.turns().len(),
        });
    }
    if games.is_empty() {
        refuse!("the file holds no record; choose one from the table or from `eval --record`");
    }
    Ok(games)
}
