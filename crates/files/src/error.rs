use std::{
    fmt::Display,
    io,
    path::{Path, PathBuf},
};

/// Why a match, a run, a study or a write did not finish.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// What it was given is not usable, or a player broke the rules.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The system could not write an output. Whatever was at its path is still there.
    #[error("{}cannot write: {source}", .path.as_ref().map_or(String::new(), |path| format!("{}: ", path.display())))]
    Write {
        /// The file, if it was one.
        path: Option<PathBuf>,
        /// What the system said.
        source: io::Error,
    },
    /// A player's agent gave no answer.
    #[error("{name}: {source}")]
    Agent {
        /// The player's name.
        name: String,
        /// What the agent reported.
        source: Box<dyn std::error::Error + Send + Sync>,
    },
    /// It was told to stop.
    #[error("it was told to stop")]
    Stopped,
    /// Anything else, in words.
    #[error("{0}")]
    Other(String),
}

impl Error {
    /// Names `file` in a failure to write, unless that names one already.
    #[must_use]
    pub fn writing(mut self, file: &Path) -> Self {
        if let Self::Write { path, .. } = &mut self {
            path.get_or_insert_with(|| file.into());
        }
        self
    }
}

impl From<io::Error> for Error {
    fn from(source: io::Error) -> Self {
        Self::Write { path: None, source }
    }
}

/// Input that cannot be read, or that the rules make impossible.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(String);

impl InputError {
    /// An error with this message, which should name the cause and the fix.
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }

    /// Puts the place of the error, such as a file or a key, before its message.
    #[must_use]
    pub fn at(self, place: impl Display) -> Self {
        Self(format!("{place}: {}", self.0))
    }
}

/// Returns an [`InputError`] with a formatted message.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::InputError::new(format_args!($($message)*)).into())
    };
}
