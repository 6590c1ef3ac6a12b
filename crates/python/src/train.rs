//! Training.

use std::{path::PathBuf, sync::Arc};

use pyo3::prelude::*;
use serde_json::json;
use zugzwang_agent::Player;
use zugzwang_train::{Progress, Training};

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

/// The runs in a folder of seeds; none for any other path.
#[pyfunction]
pub(crate) fn seed_folders(folder: &str) -> Vec<String> {
    Player::seeds_of(folder)
}

/// An exception from `progress`, or Ctrl-C, stops the run, and is raised once it is saved.
#[pyfunction]
#[allow(clippy::too_many_arguments)]
pub(crate) fn train(
    py: Python<'_>,
    config: Option<PathBuf>,
    settings: Vec<String>,
    out: Option<PathBuf>,
    resume: bool,
    threads: Option<usize>,
    progress: Py<PyAny>,
    seeds: Vec<u64>,
) -> Result<Bound<'_, PyAny>> {
    let mut training = Training::default();
    training.config = config;
    training.settings = settings;
    training.out = out;
    training.resume = resume;
    training.threads = threads;

    let progress = Arc::new(progress);
    let summary = worker::run(py, OnInterrupt::Wait, move |caller| {
        let report = |state: &Progress| {
            let progress = progress.clone();
            let state = state.clone();
            caller.call(move |py| {
                progress.call1(py, (to_python(py, &state)?,))?;
                Ok(())
            });
        };
        Ok(if training.all_seeds(&seeds).is_empty() {
            json!(training.run(&caller.stop, report)?)
        } else {
            json!(training.run_seeds(&seeds, &caller.stop, report)?)
        })
    })?;
    to_python(py, &summary)
}
