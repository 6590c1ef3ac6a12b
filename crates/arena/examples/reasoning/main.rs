//! Measures `thinker`: the figures of docs/reasoning.md. `experiments/reasoning` runs them all.
//!
//!     cargo run --release -p zugzwang-arena --example reasoning -- MEASURE GAMES SEED [HAND_SIZE]

mod advice;
mod beliefs;
mod cost;
#[path = "../measuring/decision.rs"]
mod decision;
mod odds;
mod sides;
mod strength;
mod trial;

use std::process::ExitCode;

use trial::{Outcome, Trial};
use zugzwang_env::{HandSize, Seed};

const USAGE: &str =
    "usage: reasoning advice|odds|beliefs|sides|strength|cost GAMES SEED [HAND_SIZE]";

fn main() -> ExitCode {
    match measure(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn measure(arguments: &[String]) -> Outcome<()> {
    let [name, games, seed, rest @ ..] = arguments else {
        return Err(USAGE.into());
    };
    let trial = Trial {
        games: games.parse()?,
        seed: Seed::new(seed.parse()?),
        hand_size: rest
            .first()
            .map_or(Ok(HandSize::STANDARD), |size| size.parse())?,
    };
    match name.as_str() {
        "advice" => advice::measure(trial),
        "odds" => odds::measure(trial),
        "beliefs" => beliefs::measure(trial),
        "sides" => sides::measure(trial),
        "strength" => strength::measure(trial),
        "cost" => cost::measure(trial),
        _ => Err(USAGE.into()),
    }
}
