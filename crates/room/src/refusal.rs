use std::fmt::Display;

use serde::Serialize;
use zugzwang_files::InputError;

/// Why something that a person asked was not carried out. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[error("{error}")]
pub struct Refusal {
    /// A sentence to show.
    pub error: String,
    /// What kind it is.
    pub code: Code,
}

/// The kind of a [`Refusal`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub enum Code {
    /// It cannot be read, or is against the rules.
    BadInput,
    /// It is not the caller's to do.
    Forbidden,
    /// There is no such table, game or request.
    NotFound,
    /// It was meant for a turn or a game that has passed.
    Stale,
    /// Someone else has the place.
    SeatTaken,
    /// It has too many bytes.
    TooBig,
    /// The caller has asked too often.
    TooFast,
    /// The server has all that it can take.
    Busy,
    /// The fault is the server's, and not the request's.
    Failed,
}

impl Refusal {
    /// A refusal of this kind, in these words.
    pub fn new(code: Code, message: impl Display) -> Self {
        let error = message.to_string();
        Self { error, code }
    }

    /// One that is the server's fault.
    pub fn failed(cause: impl Display) -> Self {
        Self::new(Code::Failed, format!("the server failed: {cause}"))
    }
}

impl From<InputError> for Refusal {
    fn from(error: InputError) -> Self {
        Self::new(Code::BadInput, error)
    }
}
