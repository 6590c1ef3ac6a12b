//! The native half of the `zugzwang` Python package. `python/zugzwang/_native.pyi` has its types.

mod batch;
mod bot;
mod commands;
mod errors;
mod evaluate;
mod game;
mod rules;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        batch::Batch,
        bot::Bot,
        commands::{alpha_rank, main, resolved_config, train},
        errors::InputError,
        evaluate::evaluate,
        game::{Game, Records},
        rules::Rules,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
