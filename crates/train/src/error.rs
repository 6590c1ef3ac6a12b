use std::{
    io,
    path::{Path, PathBuf},
};

use zugzwang_arena::MatchError;
use zugzwang_files::InputError;

pub(crate) type Result<T, E = TrainError> = std::result::Result<T, E>;

/// Why a run did not start, or stopped early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TrainError {
    /// The config, a file that it names, or the run folder is not usable.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A file of the run could not be written.
    #[error(
        "{}: cannot write it: {source}. The last checkpoint, if any, is whole; \
         free some space or fix the folder's permissions, then use --resume",
        path.display()
    )]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// An update was not finite.
    #[error(
        "an update was not finite, so the run stopped and kept its last good checkpoint; lower ppo.learning_rate"
    )]
    Diverged,
    /// The device or the threads failed.
    #[error("{0}")]
    Device(String),
    /// An agent failed, in a rollout or in an evaluation.
    #[error(transparent)]
    Match(#[from] MatchError),
    /// A stage gave up because it was told to. A run takes that as its end, and not as an error.
    #[error("the run was stopped")]
    Stopped,
}

impl TrainError {
    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |source| Self::Write {
            path: path.into(),
            source,
        }
    }

    /// Whether Windows would not replace a file because another program has it open.
    pub(crate) fn is_file_in_use(&self) -> bool {
        let is_busy = |source: &io::Error| source.kind() == io::ErrorKind::ResourceBusy;
        cfg!(windows) && matches!(self, Self::Write { source, .. } if is_busy(source))
    }

    pub(crate) fn device(error: impl std::fmt::Display) -> Self {
        Self::Device(error.to_string())
    }
}
