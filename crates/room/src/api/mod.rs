//! All that the browser table's page can ask. Each request is a name and a body, and its reply is JSON.
//!
//! The server answers these over HTTP, and the table with no server in WebAssembly. They differ only
//! in their [`Backend`], which is where tables and finished games are kept.

mod backend;
mod past_games;
mod record_file;

use serde::{Deserialize, de::DeserializeOwned};
use zugzwang_env::{Objective, Record, Seat, SeenGame};
use zugzwang_files::{InputError, input};

pub use self::backend::{Admission, Backend, Invitation, MoveRequest, SitRequest, TableState};
use self::{
    past_games::{GameSummary, PastGame},
    record_file::RecordSummary,
};
use crate::{
    Code, Hint, Refusal, Review,
    json::text,
    judge,
    lobby::{Command, Offer, Plan},
    real_game::{RealGame, RealGameState},
};

/// Makes `answer` from the list below, and from the same list the types that the page is checked by.
macro_rules! requests {
    ($backend:ident; $($name:ident($body:tt: $Body:ty) -> $Reply:ty = $answer:expr;)*) => {
        /// The reply to the request called `name`.
        ///
        /// # Errors
        /// If it is refused, which changes nothing.
        pub fn answer($backend: &mut impl Backend, name: &str, body: &[u8]) -> Result<String, Refusal> {
            match name {
                $(stringify!($name) => {
                    let $body = <$Body as Body>::read(body)?;
                    Ok(text::<$Reply>(&$answer))
                })*
                _ => Err(Refusal::new(Code::NotFound, "there is no such request; reload the page")),
            }
        }

        /// The body and the reply of each request.
        #[cfg(feature = "ts")]
        #[derive(ts_rs::TS)]
        #[allow(dead_code)]
        pub struct Requests { $($name: ($Body, $Reply),)* }
    };
}

requests! {
    backend;
    offer((): ()) -> Offer = backend.roster().offer();
    open(plan: Plan) -> Admission = backend.open(&plan)?;

    // These five are about one table.
    state((): ()) -> TableState = backend.state()?;
    sit(request: SitRequest) -> Admission = backend.sit(&request)?;
    move_here(request: MoveRequest) -> Admission = backend.move_here(&request)?;
    command(command: Command) -> TableState = backend.apply(&command)?;
    hint(request: HintRequest) -> Hint = {
        let (lobby, yours) = backend.lobby()?;
        lobby.hint(&yours, request.player, request.objective)?
    };

    past_games(before: Option<i64>) -> Vec<GameSummary> = past_games::list(backend, before)?;
    past_game(id: i64) -> PastGame = past_games::find(backend, id)?;

    records(file: File) -> Vec<RecordSummary> = record_file::list(&file.0)?;
    reveal(record: String) -> PastGame = PastGame::of(&record.parse()?);
    review(request: ReviewRequest) -> Review = {
        let game = request.record.parse::<Record>()?.replay()?;
        judge::review(&SeenGame::of(&game, request.seat))?
    };

    real_game(game: RealGame) -> RealGameState = game.state()?;
    real_hint(game: RealGame) -> Hint = game.hint()?;
    real_review(game: RealGame) -> Review = game.review()?;
}

/// Whether a request may take seconds, and so must wait apart from the moves.
pub fn is_slow(name: &str) -> bool {
    name.ends_with("hint") || name.ends_with("review") || name == "records"
}

/// Asks for advice on a player's turn.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(optional_fields = nullable))]
struct HintRequest {
    player: usize,
    /// The one held by default.
    objective: Option<Objective>,
}

/// Asks for the review of one seat in a game.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
struct ReviewRequest {
    record: String,
    seat: Seat,
}

/// A file that a person chose, which is sent as it is. Every other body is JSON.
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "{ size: number }"))]
struct File(Vec<u8>);

trait Body: Sized {
    fn read(bytes: &[u8]) -> Result<Self, InputError>;
}

impl Body for File {
    fn read(bytes: &[u8]) -> Result<Self, InputError> {
        Ok(Self(bytes.into()))
    }
}

impl<T: DeserializeOwned> Body for T {
    fn read(bytes: &[u8]) -> Result<Self, InputError> {
        serde_json::from_slice(bytes).map_err(|error| {
            let message = error.to_string();
            let (cause, _place) = message.rsplit_once(" at line ").unwrap_or((&message, ""));
            input::explain(cause).at("the request")
        })
    }
}
