//! Training, alpha-rank and the command line.

use std::{
    ffi::OsString,
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
};

use numpy::PyReadonlyArrayDyn;
use pyo3::prelude::*;
use zugzwang_files::refuse;
use zugzwang_train::Training;

use crate::errors::{Result, to_json};

#[pyfunction]
pub(crate) fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| zugzwang_cli::run(arguments))
}

fn training(config: Option<PathBuf>, settings: Vec<String>) -> Training {
    let mut training = Training::default();
    (training.config, training.settings) = (config, settings);
    training
}

#[pyfunction]
pub(crate) fn resolved_config(config: Option<PathBuf>, settings: Vec<String>) -> Result<String> {
    Ok(training(config, settings).resolved_config()?)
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
) -> Result<String> {
    let (mut training, stop, mut raised) =
        (training(config, settings), AtomicBool::new(false), None);
    (training.out, training.resume, training.threads) = (out, resume, threads);
    let summary = py.detach(|| {
        training.run(&stop, |state| {
            raised = Python::attach(|py| {
                py.check_signals()
                    .and_then(|()| progress.call1(py, (to_json(state),)))
                    .err()
            });
            stop.store(raised.is_some(), Ordering::Relaxed);
        })
    })?;
    raised.map_or_else(|| Ok(to_json(&summary)), |error| Err(error.into()))
}

#[pyfunction]
pub(crate) fn alpha_rank(payoffs: PyReadonlyArrayDyn<'_, f64>, alpha: f64) -> Result<Vec<f64>> {
    let payoffs = payoffs.as_array();
    let strategies = payoffs.shape().first().copied().unwrap_or(0);
    if payoffs.shape().iter().any(|&size| size != strategies) {
        refuse!(
            "the payoffs have shape {:?}; give every player the same strategies",
            payoffs.shape()
        );
    }
    let payoff = |own, others: &[usize]| payoffs[[&[own], others].concat().as_slice()];
    Ok(zugzwang_study::alpha_rank(
        strategies,
        payoffs.ndim(),
        payoff,
        alpha,
    )?)
}
