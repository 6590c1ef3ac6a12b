//! What the page can ask for. Every answer is JSON, and so is every refusal.

use std::sync::Arc;

use axum::{
    Router,
    body::Bytes,
    extract::{
        DefaultBodyLimit, Path, State,
        rejection::{BytesRejection, PathRejection},
    },
    http::StatusCode,
    routing::{get, post},
};
use serde::Deserialize;
use zugzwang_env::{Game, Objective, Records, Seat};
use zugzwang_files::{InputError, input::MAX_JSON_BYTES, refuse};
use zugzwang_room::{Hint, Reveal, Review};

use crate::{
    json::Json,
    lobby::Lobby,
    payloads::{DealRequest, GameState, TurnRequest},
    refusal::Refusal,
};

pub(crate) fn routes(lobby: Lobby) -> Router {
    Router::new()
        .route("/api/games", post(sit_down))
        .route("/api/games/{id}", get(game_state))
        .route("/api/games/{id}/turn", post(take_turn))
        .route("/api/games/{id}/deal", post(deal))
        .route("/api/games/{id}/hint/{objective}", get(hint))
        .route("/api/games/{id}/review", get(review))
        .route("/api/records/reveal", post(reveal_record))
        .route("/api/records/review/{seat}", post(review_record))
        .fallback(no_such_page)
        .method_not_allowed_fallback(no_such_page)
        .layer(DefaultBodyLimit::max(MAX_JSON_BYTES))
        .with_state(Arc::new(lobby))
}

type Reply<T> = Result<Json<T>, Refusal>;

// Handlers take these as results, so that a request that cannot be read is refused in JSON too.
type Params<T> = Result<Path<T>, PathRejection>;
type Upload = Result<Bytes, BytesRejection>;

#[derive(Deserialize)]
struct HintParams {
    id: String,
    objective: Objective,
}

#[derive(Deserialize)]
struct SeatParams {
    seat: Seat,
}

async fn sit_down(
    State(lobby): State<Arc<Lobby>>,
    Json(request): Json<DealRequest>,
) -> Reply<GameState> {
    on_own_thread(move || lobby.sit_down(&request)).await
}

async fn game_state(State(lobby): State<Arc<Lobby>>, id: Params<String>) -> Reply<GameState> {
    let Path(id) = id?;
    on_own_thread(move || Ok(lobby.snapshot(&id)?.state(&lobby.offer))).await
}

async fn take_turn(
    State(lobby): State<Arc<Lobby>>,
    id: Params<String>,
    Json(request): Json<TurnRequest>,
) -> Reply<GameState> {
    let Path(id) = id?;
    on_own_thread(move || lobby.update(&id, |sitting| sitting.take_turn(&request))).await
}

async fn deal(
    State(lobby): State<Arc<Lobby>>,
    id: Params<String>,
    Json(request): Json<DealRequest>,
) -> Reply<GameState> {
    let Path(id) = id?;
    on_own_thread(move || lobby.update(&id, |sitting| sitting.deal(&request, &lobby.offer))).await
}

async fn hint(State(lobby): State<Arc<Lobby>>, params: Params<HintParams>) -> Reply<Hint> {
    let Path(HintParams { id, objective }) = params?;
    on_own_thread(move || {
        let sitting = lobby.snapshot(&id)?;
        Ok(sitting.room.hint(sitting.seat(), Some(objective))?)
    })
    .await
}

async fn review(State(lobby): State<Arc<Lobby>>, id: Params<String>) -> Reply<Review> {
    let Path(id) = id?;
    on_own_thread(move || {
        let sitting = lobby.snapshot(&id)?;
        Ok(sitting.room.review(sitting.seat())?.clone())
    })
    .await
}

async fn reveal_record(file: Upload) -> Reply<Reveal> {
    let game = first_game(&file?)?;
    Ok(Json(Reveal::of(&game)))
}

async fn review_record(params: Params<SeatParams>, file: Upload) -> Reply<Review> {
    let Path(SeatParams { seat }) = params?;
    let game = first_game(&file?)?;
    on_own_thread(move || Ok(Review::of(&game, seat)?)).await
}

async fn no_such_page() -> Refusal {
    let message = "there is no such page; the table is at /";
    Refusal::new(StatusCode::NOT_FOUND, message)
}

fn first_game(file: &[u8]) -> Result<Game, InputError> {
    match Records::new(file, "the file").next() {
        Some(game) => game,
        None => refuse!("the file holds no record"),
    }
}

/// Runs work that may search, or wait for a lock, where it holds up no other request.
async fn on_own_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Reply<T> {
    match tokio::task::spawn_blocking(work).await {
        Ok(result) => result.map(Json),
        Err(error) => {
            let message = format!("the server failed: {error}");
            Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, message))
        }
    }
}
