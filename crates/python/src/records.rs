//! Files of game records.

use std::{fs::File, path::PathBuf};

use pyo3::prelude::*;
use zugzwang_files::input::{self, JsonObjects};

use crate::{errors::Result, game::Game};

/// The games in a file of records, read one at a time. Unlike `zugzwang_env::Records`, it keeps
/// what a payoff function paid.
#[pyclass(module = "zugzwang._native")]
pub(crate) struct Records {
    objects: JsonObjects<File>,
    path: PathBuf,
}

#[pymethods]
impl Records {
    #[new]
    fn new(path: PathBuf) -> Result<Self> {
        let objects = JsonObjects::new(input::open(&path)?);
        Ok(Self { objects, path })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&mut self) -> Result<Option<Game>> {
        let Some(text) = self.objects.next() else {
            return Ok(None);
        };
        match text.and_then(|text| Game::replay(&text)) {
            Ok(game) => Ok(Some(game)),
            Err(error) => {
                let place = format!("{}, line {}", self.path.display(), self.objects.line());
                Err(error.at(place).into())
            }
        }
    }
}
