//! Replies and refusals, as HTTP carries them. Both are JSON.

use axum::{
    http::{StatusCode, header},
    response::{IntoResponse, Response},
};
use zugzwang_room::{Code, Refusal, json::text};

/// A refusal on its way to a client.
pub(crate) struct Refused(pub Refusal);

impl From<Refusal> for Refused {
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

impl IntoResponse for Refused {
    fn into_response(self) -> Response {
        let status = match self.0.code {
            Code::BadInput => StatusCode::BAD_REQUEST,
            Code::Forbidden => StatusCode::FORBIDDEN,
            Code::NotFound => StatusCode::NOT_FOUND,
            Code::Stale | Code::SeatTaken => StatusCode::CONFLICT,
            Code::TooBig => StatusCode::PAYLOAD_TOO_LARGE,
            Code::TooFast => StatusCode::TOO_MANY_REQUESTS,
            Code::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Code::Failed => StatusCode::INTERNAL_SERVER_ERROR,
        };
        let may_retry = matches!(self.0.code, Code::TooFast | Code::Busy);
        let retry = may_retry.then_some([(header::RETRY_AFTER, "5")]);
        (status, retry, json(text(&self.0))).into_response()
    }
}

pub(crate) fn json(text: String) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], text).into_response()
}

pub(crate) async fn no_such_page() -> Refused {
    Refusal::new(Code::NotFound, "there is no such page; the table is at /").into()
}
