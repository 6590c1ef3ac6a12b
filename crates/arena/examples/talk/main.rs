//! Measures talk at vocabulary 2 tables. `experiments/characters` runs those of docs/characters.md.
//!
//!     cargo run --release -p zugzwang-arena --example talk -- MEASURE GAMES SEED AGENT...

mod answers;
mod backing;
mod conduct;
mod crown;
#[path = "../measuring/decision.rs"]
mod decision;
mod habits;
mod lies;
mod population;
mod requests;
mod searching;
mod stories;
mod trial;

use std::process::ExitCode;

use trial::{Outcome, Trial};
use zugzwang_agent::{Listener, Speaker};
use zugzwang_env::Seed;

const USAGE: &str = "usage: talk crown|crown-own|search|search-deaf|population|backing|requests|answers|conduct|habits|lies|stories GAMES SEED AGENT...";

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
        "crown" => crown::measure(trial, agents, Speaker::Open),
        "crown-own" => crown::measure(trial, agents, Speaker::Learned),
        "search" => searching::measure(trial, agents, Listener::Attentive),
        "search-deaf" => searching::measure(trial, agents, Listener::Deaf),
        "population" => population::measure(trial, agents),
        "backing" => backing::measure(trial, agents),
        "requests" => requests::measure(trial, agents),
        "answers" => answers::measure(trial, agents),
        "conduct" => conduct::measure(trial, agents),
        "habits" => habits::measure(trial, agents),
        "lies" => lies::measure(trial, agents),
        "stories" => stories::measure(trial, agents),
        _ => Err(USAGE.into()),
    }
}
