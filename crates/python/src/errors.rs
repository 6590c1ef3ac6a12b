//! Rust's errors as Python's exceptions.

use std::io;

use pyo3::{
    exceptions::{PyKeyboardInterrupt, PyRuntimeError, PyValueError},
    prelude::*,
};
use zugzwang_agent::AgentError;
use zugzwang_files::Error;

pyo3::create_exception!(
    zugzwang,
    InputError,
    PyValueError,
    "Input that cannot be read, or that the rules forbid."
);

/// Any error of a call, on its way to Python.
pub(crate) struct Raised(pub PyErr);

pub(crate) type Result<T, E = Raised> = std::result::Result<T, E>;

impl Raised {
    /// Why the agent with this `name` gave no answer. A Python function's own exception goes up as it is.
    pub(crate) fn by_agent(name: &str, error: AgentError) -> Self {
        match error.downcast() {
            Ok(exception) => Self(*exception),
            Err(error) => zugzwang_files::InputError::new(error).at(name).into(),
        }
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

impl From<zugzwang_files::InputError> for Raised {
    fn from(error: zugzwang_files::InputError) -> Self {
        Self(InputError::new_err(error.to_string()))
    }
}

impl From<Error> for Raised {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::Input(error) => error.into(),
            Error::Agent { name, source } => Self::by_agent(&name, source),
            Error::Write { source, .. } => Self(io::Error::new(source.kind(), message).into()),
            Error::Stopped => Self(PyKeyboardInterrupt::new_err(())),
            Error::Other(_) => Self(PyRuntimeError::new_err(message)),
        }
    }
}
