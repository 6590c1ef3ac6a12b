//! What the page can ask for. Every answer is JSON, and so is every refusal.

mod advice;
mod events;
mod history;
mod tables;

use std::sync::Arc;

use axum::{
    Extension, Router,
    extract::{Path, State, rejection::PathRejection},
    routing::{get, post},
};

pub(crate) use self::{advice::Reviews, events::StreamCounts};
use crate::{
    client::Client,
    json::Json,
    lobby::Lobby,
    refusal::{Code, Refusal},
};

pub(crate) fn routes(lobby: Arc<Lobby>) -> Router {
    Router::new()
        .route("/api/offer", get(tables::offer))
        .route("/api/tables", post(tables::open))
        .route("/api/tables/{id}", get(tables::state))
        .route("/api/tables/{id}/qr.svg", get(tables::qr_code))
        .route("/api/tables/{id}/seats", post(tables::sit))
        .route("/api/tables/{id}/commands", post(tables::command))
        .route("/api/tables/{id}/events", get(events::stream))
        .route("/api/tables/{id}/here", post(events::here))
        .route("/api/tables/{id}/hint", post(advice::hint))
        .route("/api/games", get(history::list))
        .route("/api/games/{id}", get(history::game))
        .route("/api/records", post(advice::list_records))
        .route("/api/reveal", post(advice::reveal))
        .route("/api/review", post(advice::review))
        .route("/api/companion", post(advice::real_state))
        .route("/api/companion/hint", post(advice::real_hint))
        .route("/api/companion/review", post(advice::real_review))
        .method_not_allowed_fallback(no_such_page)
        .with_state(lobby)
}

type Reply<T> = Result<Json<T>, Refusal>;
type TheLobby = State<Arc<Lobby>>;
type TheClient = Extension<Client>;
/// Taken as a result, so that a path that cannot be read is refused in JSON too.
type Id<T = String> = Result<Path<T>, PathRejection>;

pub(crate) async fn no_such_page() -> Refusal {
    Refusal::new(Code::NotFound, "there is no such page; the table is at /")
}
