//! The `zugzwang` command that the package installs.

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs a command line, and returns its exit code.
#[pyfunction]
pub(crate) fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| zugzwang_cli::run(arguments))
}
