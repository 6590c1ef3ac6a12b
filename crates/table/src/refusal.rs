use axum::{
    extract::rejection::PathRejection,
    http::{HeaderValue, StatusCode, header::RETRY_AFTER},
    response::{IntoResponse, Response},
};
use serde::Serialize;
use zugzwang_files::InputError;
use zugzwang_room::party::PartyError;

use crate::json::Json;

/// Why a request was not carried out. Nothing has changed.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ErrorReply"))]
pub(crate) struct Refusal {
    /// A sentence to show.
    error: String,
    code: Code,
}

/// The kind of a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ErrorCode"))]
pub(crate) enum Code {
    BadInput,
    Forbidden,
    NotFound,
    Stale,
    SeatTaken,
    TooBig,
    TooFast,
    Busy,
    Failed,
}

impl Code {
    fn status(self) -> StatusCode {
        match self {
            Self::BadInput => StatusCode::BAD_REQUEST,
            Self::Forbidden => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::Stale | Self::SeatTaken => StatusCode::CONFLICT,
            Self::TooBig => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooFast => StatusCode::TOO_MANY_REQUESTS,
            Self::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Self::Failed => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

impl Refusal {
    pub(crate) fn new(code: Code, message: impl Into<String>) -> Self {
        Self {
            error: message.into(),
            code,
        }
    }

    /// The fault is the server's, and not the request's.
    pub(crate) fn failed(cause: impl std::fmt::Display) -> Self {
        Self::new(Code::Failed, format!("the server failed: {cause}"))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let code = self.code;
        let mut response = (code.status(), Json(self)).into_response();
        if matches!(code, Code::TooFast | Code::Busy) {
            let seconds = HeaderValue::from_static("5");
            response.headers_mut().insert(RETRY_AFTER, seconds);
        }
        response
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        Self::new(Code::BadInput, error.to_string())
    }
}

impl From<PartyError> for Refusal {
    fn from(error: PartyError) -> Self {
        let code = match error {
            PartyError::Input(_) => Code::BadInput,
            PartyError::Forbidden(_) => Code::Forbidden,
            PartyError::Stale(_) => Code::Stale,
            PartyError::SeatTaken(_) => Code::SeatTaken,
        };
        Self::new(code, error.to_string())
    }
}

impl From<PathRejection> for Refusal {
    fn from(rejection: PathRejection) -> Self {
        Self::new(Code::BadInput, rejection.body_text())
    }
}
