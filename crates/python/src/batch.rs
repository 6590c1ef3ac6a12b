use numpy::{PyArray1, PyArray2, PyReadonlyArray1, ToPyArray};
use pyo3::prelude::*;
use zugzwang_env::Seed;
use zugzwang_files::InputError;

use crate::{errors::Result, rules::Rules};

type Arrays<'py> = (
    Bound<'py, PyArray2<u8>>,
    Bound<'py, PyArray2<u8>>,
    Bound<'py, PyArray1<u8>>,
    Bound<'py, PyArray2<f32>>,
    Bound<'py, PyArray1<i8>>,
);

/// Many games that step together.
#[pyclass(module = "zugzwang._native")]
pub(crate) struct Batch(zugzwang_env::Batch<u8>);

#[pymethods]
impl Batch {
    #[new]
    fn new(rules: &Rules, games: usize, seed: u64) -> Result<Self> {
        Ok(Self(zugzwang_env::Batch::new(
            rules.0.clone(),
            games,
            Seed::new(seed),
        )?))
    }

    /// Copies, so that a caller may keep them.
    fn arrays<'py>(&self, py: Python<'py>) -> Arrays<'py> {
        let zugzwang_env::Buffers {
            observations,
            masks,
            seats,
            payoffs,
            outcomes,
            ..
        } = self.0.buffers();
        (
            observations.to_pyarray(py),
            masks.to_pyarray(py),
            seats.to_pyarray(py),
            payoffs.to_pyarray(py),
            outcomes.to_pyarray(py),
        )
    }

    fn step(&mut self, py: Python<'_>, actions: PyReadonlyArray1<'_, i64>) -> Result<()> {
        let actions = indices(&actions)?;
        Ok(py.detach(|| self.0.step(&actions).map(|_| ()))?)
    }
}

pub(crate) fn indices(
    actions: &PyReadonlyArray1<'_, i64>,
) -> std::result::Result<Vec<usize>, InputError> {
    let actions = actions.as_array();
    if let Some(action) = actions.iter().find(|&&action| action < 0) {
        zugzwang_files::refuse!("{action} is not an action; pick one that the mask allows");
    }
    Ok(actions.iter().map(|&action| action as usize).collect())
}
