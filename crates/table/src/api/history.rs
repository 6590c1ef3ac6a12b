//! A person's finished games. They are kept under a history key, which is a secret of the browser's.

use axum::{
    Extension,
    extract::{Path, RawQuery, State},
};
use zugzwang_files::InputError;

use super::{Id, Reply, TheClient, TheLobby};
use crate::{
    client::Client,
    json::Json,
    payloads::{GameSummary, PastGame},
    refusal::{Code, Refusal},
    secret::Digest,
    store::StoredGame,
    workers::briefly,
};

const GAMES_AT_A_TIME: u32 = 200;

/// The newest games first. `?before=ID` goes on from there.
pub(super) async fn list(
    State(lobby): TheLobby,
    Extension(client): TheClient,
    RawQuery(query): RawQuery,
) -> Reply<Vec<GameSummary>> {
    let mut before = i64::MAX;
    if let Some(query) = query {
        let id = query.strip_prefix("before=").and_then(|id| id.parse().ok());
        before = id.ok_or_else(|| InputError::new("the only query is before=ID"))?;
    }
    briefly(move || {
        let newest = before.saturating_sub(1);
        let games = lobby
            .services
            .store
            .games(history_key(&client)?, newest, GAMES_AT_A_TIME)?;
        games
            .iter()
            .map(summary)
            .collect::<Result<_, _>>()
            .map(Json)
    })
    .await
}

pub(super) async fn game(
    State(lobby): TheLobby,
    Extension(client): TheClient,
    id: Id<i64>,
) -> Reply<PastGame> {
    let Path(id) = id?;
    briefly(move || {
        let found = lobby.services.store.games(history_key(&client)?, id, 1)?;
        let Some(stored) = found.first().filter(|stored| stored.id == id) else {
            return Err(Refusal::new(Code::NotFound, "you have no such game"));
        };
        Ok(Json(PastGame {
            summary: summary(stored)?,
            reveal: stored.game.reveal(stored.seat).map_err(damaged)?,
            bots: stored.game.bots.clone(),
            replay: stored.game.replay(stored.seat, &lobby.services.roster),
        }))
    })
    .await
}

fn summary(stored: &StoredGame) -> Result<GameSummary, Refusal> {
    Ok(GameSummary {
        id: stored.id,
        finished_at: stored.finished_at,
        result: stored.game.result(stored.seat).map_err(damaged)?,
    })
}

fn history_key(client: &Client) -> Result<&Digest, Refusal> {
    let missing = || {
        Refusal::new(
            Code::Forbidden,
            "past games are shown only for a history key",
        )
    };
    client.tokens.first().ok_or_else(missing)
}

fn damaged(error: InputError) -> Refusal {
    Refusal::failed(error.at("a game is damaged in its data file"))
}
