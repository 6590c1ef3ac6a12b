use std::{io, path::PathBuf};

use serde_json::json;
use zugzwang_agent::{Adviser, Search};
use zugzwang_env::{Seed, Vocabulary};
use zugzwang_files::{Error, input::count, refuse};

use crate::{flags, input, output};

/// Answer positions on standard input, one JSON line each, with the agent's turn
#[derive(clap::Args)]
pub(crate) struct Advise {
    agent: PathBuf,
    /// Add each step's observation, mask and probabilities, as an export has them
    #[arg(long)]
    explain: bool,
    /// Search so many worlds for each card [default: the agent's own search, if it has one]
    #[arg(long, value_name = "N", value_parser = flags::worlds)]
    worlds: Option<Search>,
    /// The seed of the agent's draws
    #[arg(long, value_name = "N", default_value = "0", value_parser = count)]
    seed: u64,
    /// The vocabulary of a position that names none: 1 or 2
    #[arg(long, value_name = "N", default_value_t)]
    vocabulary: Vocabulary,
    /// Replies are always JSON; this is accepted for likeness to the other commands
    #[arg(long, hide = true)]
    json: bool,
}

impl Advise {
    pub(crate) fn run(self) -> Result<(), Error> {
        let player = flags::searching(&self.agent, self.worlds)?;
        let mut adviser = Adviser::new(player, Seed::new(self.seed));
        adviser.explain = self.explain;
        adviser.vocabulary = self.vocabulary;
        let mut asked = 0;
        let mut refused = 0;
        for position in input::positions(io::stdin().lock()).map_err(unreadable)? {
            let (line, text) = position.map_err(unreadable)?;
            asked += 1;
            match text.and_then(|text| adviser.reply(&text)) {
                Ok(advice) => {
                    output::warnings(&advice.warnings);
                    output::json(&advice)?;
                }
                Err(error) => {
                    refused += 1;
                    let error = error.at(format_args!("line {line}"));
                    output::json(&json!({"error": error.to_string()}))?;
                }
            }
        }
        if refused > 0 {
            refuse!(
                "standard input: {refused} of {asked} positions were refused; their replies say why"
            );
        }
        Ok(())
    }
}

fn unreadable(error: io::Error) -> Error {
    Error::Other(format!("cannot read standard input: {error}"))
}
