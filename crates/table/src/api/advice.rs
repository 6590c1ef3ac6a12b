//! Hints and reviews: for a game at this table, one from a file, and one played with real cards.

use std::{collections::VecDeque, sync::Mutex};

use axum::{
    Extension,
    body::Body,
    extract::{Path, State},
};
use tokio::sync::Semaphore;
use zugzwang_env::{Game, Record};
use zugzwang_files::InputError;
use zugzwang_room::{
    Hint, Reveal, Review,
    companion::{RealGame, RealGameState},
    record_file::{self, RecordSummary},
};

use super::{Id, Reply, TheClient, TheLobby};
use crate::{
    json::{self, Json},
    limits::MAX_FILE,
    lock,
    payloads::{HintRequest, RevealRequest, ReviewRequest},
    refusal::{Code, Refusal},
    workers::briefly,
};

const REVIEWS_KEPT: usize = 64;

/// Files are large, so only a few are taken in at once.
static UPLOADS: Semaphore = Semaphore::const_new(4);

/// The latest reviews, so that a reload does not search again.
#[derive(Default)]
pub(crate) struct Reviews(Mutex<VecDeque<(ReviewRequest, Review)>>);

impl Reviews {
    fn find(&self, request: &ReviewRequest) -> Option<Review> {
        let kept = lock(&self.0);
        let (_, review) = kept.iter().find(|(asked, _)| asked == request)?;
        Some(review.clone())
    }

    fn keep(&self, request: ReviewRequest, review: Review) {
        let mut kept = lock(&self.0);
        kept.truncate(REVIEWS_KEPT - 1);
        kept.push_front((request, review));
    }
}

pub(super) async fn hint(
    State(lobby): TheLobby,
    Extension(client): TheClient,
    id: Id,
    Json(request): Json<HintRequest>,
) -> Reply<Hint> {
    let Path(id) = id?;
    let services = lobby.services.clone();
    let table = briefly(move || Ok(lobby.find(&id)?.table())).await?;
    let yours = table.players_of(&client.tokens);
    let search = move || {
        Ok(Json(table.party.hint(
            &yours,
            request.player,
            request.objective,
        )?))
    };
    services.advisers.run(search).await
}

pub(super) async fn list_records(State(lobby): TheLobby, file: Body) -> Reply<Vec<RecordSummary>> {
    let Ok(_upload) = UPLOADS.try_acquire() else {
        let message = "the server is busy with other files; try again in a moment";
        return Err(Refusal::new(Code::Busy, message));
    };
    let file = json::read(file, MAX_FILE).await?;
    let read = move || Ok(Json(record_file::list(&file)?));
    lobby.services.advisers.run(read).await
}

pub(super) async fn reveal(Json(request): Json<RevealRequest>) -> Reply<Reveal> {
    Ok(Json(Reveal::of(&replay(&request.record)?)))
}

pub(super) async fn review(
    State(lobby): TheLobby,
    Json(request): Json<ReviewRequest>,
) -> Reply<Review> {
    if let Some(review) = lobby.reviews.find(&request) {
        return Ok(Json(review));
    }
    let game = replay(&request.record)?;
    let services = lobby.services.clone();
    let search = move || {
        let review = Review::of(&game, request.seat)?;
        lobby.reviews.keep(request, review.clone());
        Ok(Json(review))
    };
    services.advisers.run(search).await
}

pub(super) async fn real_state(
    State(lobby): TheLobby,
    Json(game): Json<RealGame>,
) -> Reply<RealGameState> {
    let vocabulary = lobby.services.roster.vocabulary();
    briefly(move || Ok(Json(game.state(vocabulary)?))).await
}

pub(super) async fn real_hint(State(lobby): TheLobby, Json(game): Json<RealGame>) -> Reply<Hint> {
    let vocabulary = lobby.services.roster.vocabulary();
    let search = move || Ok(Json(game.hint(vocabulary)?));
    lobby.services.advisers.run(search).await
}

pub(super) async fn real_review(
    State(lobby): TheLobby,
    Json(game): Json<RealGame>,
) -> Reply<Review> {
    let vocabulary = lobby.services.roster.vocabulary();
    let search = move || Ok(Json(game.review(vocabulary)?));
    lobby.services.advisers.run(search).await
}

fn replay(record: &str) -> Result<Game, InputError> {
    record.parse::<Record>()?.replay()
}
