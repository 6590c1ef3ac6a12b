//! The native half of the `zugzwang` Python package. `python/zugzwang/_native.pyi` has its types.
//!
//! The Python half checks the types of a user's arguments, and this half checks their meaning.

mod actions;
mod batch;
mod bot;
mod errors;
mod game;
mod json;
mod json_file;
mod matches;
mod observations;
mod policy;
mod rules;
mod settings;
mod study;
mod train;
mod turns;
mod warnings;
mod worker;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        batch::Batch,
        bot::Bot,
        errors::InputError,
        game::Game,
        json_file::JsonFile,
        matches::{evaluate, rank},
        policy::Policy,
        rules::Rules,
        settings::{count, read_toml, to_toml},
        study::{alpha_rank, study},
        train::{resolved_config, seed_folders, train},
        turns::Turns,
        warnings::warn,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The words that name an agent without any file.
    #[pyfunction]
    fn built_in_names() -> Vec<&'static str> {
        zugzwang_agent::Player::built_in_names().collect()
    }

    /// Lets each program that a bot has started save and exit.
    #[pyfunction]
    fn end_programs(py: Python<'_>) {
        py.detach(zugzwang_agent::end_programs);
    }

    /// Runs a command line, and returns its exit code.
    #[pyfunction]
    fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| zugzwang_cli::run(arguments))
    }
}
