//! The games in a file of records, for a person to choose from.

use serde::Serialize;
use zugzwang_env::SeenGame;
use zugzwang_files::{InputError, input::JsonObjects, refuse};

use crate::recorded::Recorded;

/// One game of a file.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(super) struct RecordSummary {
    /// Its record, as one line of JSON however the file had it.
    record: String,
    /// Who won. A record may stop before the end.
    winner: Option<String>,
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
    for recorded in JsonObjects::new(file).parsed("the file", str::parse::<Recorded>) {
        let recorded = recorded?;
        let game = &recorded.replay.game;
        games.push(RecordSummary {
            record: recorded.to_string(),
            winner: game
                .outcome()
                .map(|outcome| recorded.names().winner(outcome)),
            turns: game.turns().len(),
        });
    }
    if games.is_empty() {
        refuse!("the file holds no record; choose one from the table or from `eval --record`");
    }
    Ok(games)
}
