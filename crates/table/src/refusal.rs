use axum::{
    http::{StatusCode, header::CONTENT_TYPE},
    response::{IntoResponse, Response},
};
use serde_json::{Value, json};
use zugzwang_files::InputError;

/// The answer to a request, which is JSON either way.
pub(crate) type Reply = Result<Value, Refusal>;

/// Why a request was not carried out. Nothing has changed.
#[derive(Debug)]
pub(crate) struct Refusal(pub StatusCode, pub String);

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        Self(StatusCode::BAD_REQUEST, error.to_string())
    }
}

pub(crate) fn respond(reply: Reply) -> Response {
    let (status, body) = match reply {
        Ok(value) => (StatusCode::OK, value),
        Err(Refusal(status, message)) => (status, json!({"error": message})),
    };
    (
        status,
        [(CONTENT_TYPE, "application/json")],
        body.to_string(),
    )
        .into_response()
}
