use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use zugzwang_env::Position;
use zugzwang_files::Error;

use crate::{input, telling::Telling};

/// Check game records against the rules, and tell what happened
#[derive(clap::Args)]
pub(crate) struct Replay {
    /// The records, or - for standard input
    file: PathBuf,
    /// Print one line of JSON for each record
    #[arg(long)]
    json: bool,
    /// Print each turn's position instead, as `advise` reads it
    #[arg(long)]
    positions: bool,
}

impl Replay {
    pub(crate) fn run(self) -> Result<(), Error> {
        let mut out = BufWriter::new(io::stdout().lock());
        input::each_game(
            &self.file,
            str::parse,
            |number, replay: zugzwang_env::Replay| {
                if self.positions {
                    for position in Position::all_in(&replay.game) {
                        writeln!(out, "{position}")?;
                    }
                } else if self.json {
                    serde_json::to_writer(&mut out, &replay.status()).map_err(io::Error::from)?;
                    writeln!(out)?;
                } else {
                    let gap = if number > 1 { "\n" } else { "" };
                    writeln!(out, "{gap}Game {number}\n{}", Telling(&replay))?;
                }
                Ok(())
            },
        )?;
        Ok(out.flush()?)
    }
}
