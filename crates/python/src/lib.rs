//! The native half of the `zugzwang` Python package. `python/zugzwang/_native.pyi` has its types.
//!
//! The Python half checks the types of a user's arguments, and this half checks their meaning.

mod actions;
mod batch;
mod bot;
mod command;
mod entry;
mod errors;
mod evaluate;
mod game;
mod json;
mod misfits;
mod opponents;
mod policy;
mod rank;
mod records;
mod review;
mod rules;
mod settings;
mod shape;
mod study;
mod train;
mod turns;
mod views;
mod worker;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        actions::remark,
        batch::Batch,
        bot::{Bot, built_in_names, end_programs},
        command::main,
        errors::InputError,
        evaluate::Match,
        game::Game,
        policy::Policy,
        rank::Tournament,
        records::Records,
        review::Reviewer,
        rules::Rules,
        settings::{count, read_toml, to_toml},
        study::{Study, alpha_rank},
        train::{resolved_config, train},
        turns::turns,
        views::Views,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const LATEST_VOCABULARY: u32 = zugzwang_env::Layout::LATEST.vocabulary().number();
    #[pymodule_export]
    const PLAIN_WIDTH: usize = zugzwang_env::observation::PLAIN_WIDTH;
    #[pymodule_export]
    const LAYOUT_1_WIDTH: usize = zugzwang_env::Layout::V1.width();
    #[pymodule_export]
    const LAYOUT_2_WIDTH: usize = zugzwang_env::Layout::V2.width();
}
