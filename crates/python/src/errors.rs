//! Rust's errors as Python's exceptions.

use std::{io, path::Path};

use pyo3::{
    exceptions::{PyKeyboardInterrupt, PyOSError, PyRuntimeError, PyValueError},
    prelude::*,
};
use zugzwang_agent::{AgentError, Stopped};
use zugzwang_arena::MatchError;
use zugzwang_files::output::WriteError;
use zugzwang_study::StudyError;
use zugzwang_train::TrainError;

use crate::worker;

pyo3::create_exception!(
    zugzwang,
    InputError,
    PyValueError,
    "Input that cannot be read, or that the rules forbid."
);

/// Any error of a call, on its way to Python.
pub(crate) struct Raised(PyErr);

pub(crate) type Result<T> = std::result::Result<T, Raised>;

impl Raised {
    /// A failure to write `path`. What the guard refuses is bad input, and the rest is an `OSError`.
    pub(crate) fn writing(path: &Path, error: io::Error) -> Self {
        match WriteError::from_io(error) {
            WriteError::Refused(refusal) => refusal.into(),
            WriteError::Io(error) => {
                let message = format!("{}: cannot write it: {error}", path.display());
                io::Error::new(error.kind(), message).into()
            }
        }
    }

    /// Why an agent gave no answer. A Python function's own exception goes up as it is.
    pub(crate) fn from_agent(error: AgentError) -> Self {
        match error.downcast::<PyErr>() {
            Ok(exception) => Self(*exception),
            Err(error) if error.is::<Stopped>() => Self(worker::stopped()),
            Err(error) => zugzwang_files::InputError::new(error).into(),
        }
    }

    pub(crate) fn is_interrupt(&self, py: Python<'_>) -> bool {
        self.0.is_instance_of::<PyKeyboardInterrupt>(py)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        raised.0
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<io::Error> for Raised {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}

impl From<zugzwang_files::InputError> for Raised {
    fn from(error: zugzwang_files::InputError) -> Self {
        Self(InputError::new_err(error.to_string()))
    }
}

impl From<MatchError> for Raised {
    fn from(error: MatchError) -> Self {
        match error {
            MatchError::Input(error) => error.into(),
            MatchError::Agent { source, .. } if source.is::<PyErr>() || source.is::<Stopped>() => {
                Self::from_agent(source)
            }
            MatchError::Agent { name, source } => {
                zugzwang_files::InputError::new(source).at(name).into()
            }
            other => Self(PyRuntimeError::new_err(other.to_string())),
        }
    }
}

impl From<TrainError> for Raised {
    fn from(error: TrainError) -> Self {
        match error {
            TrainError::Input(error) => error.into(),
            TrainError::Write { .. } => Self(PyOSError::new_err(error.to_string())),
            other => Self(PyRuntimeError::new_err(other.to_string())),
        }
    }
}

impl From<StudyError> for Raised {
    fn from(error: StudyError) -> Self {
        match error {
            StudyError::Input(error) => error.into(),
            StudyError::Match(error) => error.into(),
            StudyError::Stopped => Self(worker::stopped()),
            other => Self(PyRuntimeError::new_err(other.to_string())),
        }
    }
}
