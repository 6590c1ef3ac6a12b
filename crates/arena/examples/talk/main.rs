//! Measures talk at vocabulary 2 tables. `experiments/characters` runs those of docs/characters.md.
//!
//!     cargo run --release -p zugzwang-arena --example talk -- MEASURE GAMES SEED AGENT...

mod backing;
mod habits;
mod lies;
mod requests;
mod stories;
mod trial;

use std::process::ExitCode;

use trial::{Outcome, Trial};
use zugzwang_env::Seed;

const USAGE: &str = "usage: talk backing|requests|habits|lies|stories GAMES SEED AGENT...";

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
    let [name, games, seed, agents @ ..] = arguments else {
        return Err(USAGE.into());
    };
    if agents.is_empty() {
        return Err(USAGE.into());
    }
    let trial = Trial {
        games: games.parse()?,
        seed: Seed::new(seed.parse()?),
    };
    match name.as_str() {
        "backing" => backing::measure(trial, agents),
        "requests" => requests::measure(trial, agents),
        "habits" => habits::measure(trial, agents),
        "lies" => lies::measure(trial, agents),
        "stories" => stories::measure(trial, agents),
        _ => Err(USAGE.into()),
    }
}
