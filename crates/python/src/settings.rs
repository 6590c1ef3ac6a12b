//! Counts and TOML, read and written by the code that the commands use.

use std::path::PathBuf;

use pyo3::prelude::*;
use zugzwang_files::{
    input::{self, Settings},
    refuse,
};

use crate::{errors::Result, json::to_python};

/// The whole number that `text` spells, such as `1e6`.
#[pyfunction]
pub(crate) fn count(text: &str) -> Result<u64> {
    Ok(input::count(text)?)
}

/// The table that a settings file holds, in whichever encoding it was saved.
#[pyfunction]
pub(crate) fn read_toml(py: Python<'_>, path: PathBuf) -> Result<Bound<'_, PyAny>> {
    let settings = Settings {
        name: &path.to_string_lossy(),
        text: &input::read_text(&path)?,
    };
    to_python(py, &settings.parse::<toml::Table>()?)
}

/// The value that `json` holds, as TOML on one line.
#[pyfunction]
pub(crate) fn to_toml(json: &str) -> Result<String> {
    match serde_json::from_str::<toml::Value>(json) {
        Ok(value) => Ok(value.to_string()),
        Err(_) => refuse!("a setting cannot hold None, or a whole number of over 18 digits"),
    }
}
