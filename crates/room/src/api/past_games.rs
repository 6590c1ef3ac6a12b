//! A person's finished games, to look back on.

use serde::Serialize;
use zugzwang_env::{Outcome, Seat};

use super::backend::Backend;
use crate::{Code, Refusal, Reveal, lobby::KeptGame, points, recorded::Recorded};

const GAMES_AT_A_TIME: u32 = 200;

/// One line of a person's past games.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(super) struct GameSummary {
    id: i64,
    /// In Unix seconds.
    finished_at: i64,
    names: [String; Seat::COUNT],
    outcome: Outcome,
    /// Whether the person got what they played for.
    came_true: bool,
    hand_size: usize,
    practice: bool,
}

/// All of one past game.
#[derive(Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(super) struct PastGame {
    /// Where the reader sat, if that is known.
    seat: Option<Seat>,
    reveal: Reveal,
    /// The agent at each seat of a table, or none for a person.
    bots: [Option<String>; Seat::COUNT],
}

impl PastGame {
    pub(super) fn of(recorded: &Recorded) -> Self {
        Self {
            seat: recorded.own_seat(),
            reveal: recorded.reveal(),
            bots: recorded
                .room
                .as_ref()
                .map(|room| room.bots.clone())
                .unwrap_or_default(),
        }
    }
}

/// The newest first. One that is damaged is left out, so that it does not hide the others.
pub(super) fn list(
    backend: &impl Backend,
    before: Option<i64>,
) -> Result<Vec<GameSummary>, Refusal> {
    let newest = before.unwrap_or(i64::MAX).saturating_sub(1);
    let games = backend.games(newest, GAMES_AT_A_TIME)?;
    Ok(games.into_iter().flatten().filter_map(summary).collect())
}

pub(super) fn find(backend: &impl Backend, id: i64) -> Result<PastGame, Refusal> {
    let found = backend.games(id, 1)?.pop().transpose()?;
    let Some(kept) = found.filter(|kept| kept.id == id) else {
        return Err(Refusal::new(Code::NotFound, "you have no such game"));
    };
    let recorded = kept.game.recorded(Some(kept.seat));
    Ok(PastGame::of(
        &recorded.map_err(|error| error.at("this game is damaged"))?,
    ))
}

fn summary(kept: KeptGame) -> Option<GameSummary> {
    let recorded = kept.game.recorded(Some(kept.seat)).ok()?;
    let game = &recorded.replay.game;
    let outcome = game.outcome()?;
    let standing = points::standing(game, kept.seat, recorded.names().handovers());
    Some(GameSummary {
        id: kept.id,
        finished_at: kept.finished_at,
        names: kept.game.names,
        outcome,
        came_true: standing.objective.outcome(kept.seat) == outcome,
        hand_size: game.deal().hand_size().get(),
        practice: kept.game.practice,
    })
}
