use std::{io, path::Path};

use zugzwang_arena::MatchError;
use zugzwang_files::{InputError, output::WriteError};
use zugzwang_train::TrainError;

/// Why a command ended early, which decides its exit code.
#[derive(Debug)]
pub(crate) enum Failure {
    BadInput(String),
    /// Whoever read our output has had enough.
    ClosedPipe,
    /// An output could not be written.
    Unwritten(String),
    Other(String),
}

impl Failure {
    /// Names the file in an error from writing it.
    pub(crate) fn writing(self, path: &Path) -> Self {
        match self {
            Self::Unwritten(message) => Self::Unwritten(format!("{}: {message}", path.display())),
            other => other,
        }
    }
}

impl From<InputError> for Failure {
    fn from(error: InputError) -> Self {
        Self::BadInput(error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match WriteError::from_io(error) {
            WriteError::Refused(refusal) => refusal.into(),
            WriteError::Io(error) if error.kind() == io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            WriteError::Io(error) => Self::Unwritten(format!("cannot write: {error}")),
        }
    }
}

impl From<MatchError> for Failure {
    fn from(error: MatchError) -> Self {
        match error {
            MatchError::Input(error) => error.into(),
            other => Self::Other(other.to_string()),
        }
    }
}

impl From<TrainError> for Failure {
    fn from(error: TrainError) -> Self {
        match error {
            TrainError::Input(error) => error.into(),
            other => Self::Other(other.to_string()),
        }
    }
}
