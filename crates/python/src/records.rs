//! Files of game records.

use std::{fs::File, path::PathBuf};

use pyo3::prelude::*;

use crate::{errors::Result, game::Game};

/// The games in a file of records, read one at a time.
#[pyclass(module = "zugzwang._native")]
pub(crate) struct Records(zugzwang_env::Records<File>);

#[pymethods]
impl Records {
    #[new]
    fn new(path: PathBuf) -> Result<Self> {
        Ok(Self(zugzwang_env::Records::open(path)?))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Result<Option<Game>> {
        match self.0.next() {
            Some(game) => Ok(Some(Game(game?))),
            None => Ok(None),
        }
    }
}
