//! Rust's errors as Python's exceptions.

use pyo3::{
    PyErr,
    exceptions::{PyOSError, PyRuntimeError, PyValueError},
};
use zugzwang_arena::MatchError;
use zugzwang_files::output::WriteError;
use zugzwang_train::TrainError;

pyo3::create_exception!(
    zugzwang,
    InputError,
    PyValueError,
    "Input that cannot be read, or that the rules forbid."
);

/// Any error of a call, on its way to Python.
pub(crate) struct Raised(PyErr);

pub(crate) type Result<T> = std::result::Result<T, Raised>;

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

impl From<std::io::Error> for Raised {
    fn from(error: std::io::Error) -> Self {
        match WriteError::from_io(error) {
            WriteError::Refused(refusal) => refusal.into(),
            WriteError::Io(error) => Self(error.into()),
        }
    }
}

impl From<zugzwang_env::InputError> for Raised {
    fn from(error: zugzwang_env::InputError) -> Self {
        Self(InputError::new_err(error.to_string()))
    }
}

impl From<MatchError> for Raised {
    fn from(error: MatchError) -> Self {
        match error {
            MatchError::Input(error) => error.into(),
            // A policy's own exception goes up as it is.
            MatchError::Agent { name, source } => match source.downcast::<PyErr>() {
                Ok(error) => Self(*error),
                Err(source) => zugzwang_env::InputError::new(source).at(name).into(),
            },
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

/// `value` as JSON, for `json.loads`.
pub(crate) fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("our keys are strings")
}
