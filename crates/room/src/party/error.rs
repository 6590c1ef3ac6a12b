use zugzwang_files::InputError;

/// Why a party turned something down. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PartyError {
    /// It cannot be read, or is against the rules.
    #[error(transparent)]
    Input(#[from] InputError),
    /// It is not the caller's to do.
    #[error("{0}")]
    Forbidden(String),
    /// It was meant for a turn or a game that has passed.
    #[error("{0}")]
    Stale(String),
    /// Someone else has the place.
    #[error("{0}")]
    SeatTaken(String),
}

impl PartyError {
    pub(super) fn forbidden(message: impl Into<String>) -> Self {
        Self::Forbidden(message.into())
    }

    pub(super) fn stale(message: &str) -> Self {
        Self::Stale(message.into())
    }
}
