use std::{io, path::PathBuf};

use serde_json::json;
use zugzwang_agent::{Adviser, Search};
use zugzwang_env::{Seed, Vocabulary};
use zugzwang_files::{input::count, refuse};

use crate::{
    failure::Failure,
    output, positions,
    worlds::{search, searching},
};

/// Answer positions on standard input, one JSON line each, with the agent's turn
#[derive(clap::Args)]
pub(crate) struct Advise {
    agent: PathBuf,
    /// Add the observation and the mask, as the network gets them
    #[arg(long)]
    explain: bool,
    /// Search so many worlds for each card [default: the agent's own search, if it has one]
    #[arg(long, value_name = "N", value_parser = search)]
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
    pub(crate) fn run(self) -> Result<(), Failure> {
        let player = searching(&self.agent, self.worlds)?;

        let mut adviser =
            Adviser::new(player, Seed::new(self.seed), self.explain).speaking(self.vocabulary);
        let mut asked = 0;
        let mut refused = 0;
        for position in positions::read(io::stdin().lock()).map_err(unreadable)? {
            let (line, text) = position.map_err(unreadable)?;
            asked += 1;
            let warned = adviser.warnings().len();
            let reply = text.and_then(|text| adviser.reply(&text));
            output::warnings(&adviser.warnings()[warned..]);
            match reply {
                Ok(reply) => output::raw_line(reply)?,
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

fn unreadable(error: io::Error) -> Failure {
    Failure::Other(format!("cannot read standard input: {error}"))
}
