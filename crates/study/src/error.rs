use std::io;

use zugzwang_arena::MatchError;
use zugzwang_files::{InputError, output::WriteError};

pub(crate) type Result<T> = std::result::Result<T, StudyError>;

/// Why a study ended early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StudyError {
    /// The study was set up wrongly.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A match failed.
    #[error(transparent)]
    Match(#[from] MatchError),
    /// The progress callback asked to stop.
    #[error("the study was stopped")]
    Stopped,
    /// The study's folder could not be written.
    #[error(transparent)]
    Write(io::Error),
}

impl From<io::Error> for StudyError {
    /// A path that the guard refuses is the user's mistake, and any other failure is the system's.
    fn from(error: io::Error) -> Self {
        match WriteError::from_io(error) {
            WriteError::Refused(refusal) => Self::Input(refusal),
            WriteError::Io(error) => Self::Write(error),
        }
    }
}
