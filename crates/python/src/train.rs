//! Training.

use std::{path::PathBuf, sync::Arc};

use pyo3::prelude::*;
use zugzwang_train::Training;

use crate::{
    errors::Result,
    json::to_python,
    worker::{self, OnInterrupt},
};

/// The config that a new run would have, as TOML with every key.
#[pyfunction]
pub(crate) fn resolved_config(config: Option<PathBuf>, settings: Vec<String>) -> Result<String> {
    let mut training = Training::default();
    training.config = config;
    training.settings = settings;
    Ok(training.resolved_config()?)
}

/// An exception from `progress`, or Ctrl-C, stops the run, and is raised once it is saved.
#[pyfunction]
pub(crate) fn train(
    py: Python<'_>,
    config: Option<PathBuf>,
    settings: Vec<String>,
    out: Option<PathBuf>,
    resume: bool,
    threads: Option<usize>,
    progress: Py<PyAny>,
) -> Result<Bound<'_, PyAny>> {
    let mut training = Training::default();
    training.config = config;
    training.settings = settings;
    training.out = out;
    training.resume = resume;
    training.threads = threads;

    let progress = Arc::new(progress);
    let summary = worker::run(py, OnInterrupt::Wait, move |caller| {
        let summary = training.run(&caller.stop, |state| {
            let progress = progress.clone();
            let state = state.clone();
            caller.call(move |py| {
                progress.call1(py, (to_python(py, &state)?,))?;
                Ok(())
            });
        })?;
        Ok(summary)
    })?;
    to_python(py, &summary)
}
