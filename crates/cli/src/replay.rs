use std::{
    io::{self, BufWriter, Read, Write},
    path::PathBuf,
};

use zugzwang_env::{Position, Records};
use zugzwang_files::refuse;

use crate::{failure::Failure, telling::Telling};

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
    pub(crate) fn run(self) -> Result<(), Failure> {
        if self.file.as_os_str() == "-" {
            self.tell(Records::new(io::stdin(), "standard input"))
        } else {
            self.tell(Records::open(&self.file)?)
        }
    }

    fn tell(&self, mut records: Records<impl Read>) -> Result<(), Failure> {
        let mut out = BufWriter::new(io::stdout().lock());
        let mut games = 0;
        while let Some(game) = records.next() {
            let game = game?;
            games += 1;
            let mut status = game.status();
            status.payoffs = records.function_payoffs().or(status.payoffs);
            if self.positions {
                for position in Position::all_in(&game) {
                    writeln!(out, "{position}")?;
                }
            } else if self.json {
                serde_json::to_writer(&mut out, &status).map_err(io::Error::from)?;
                writeln!(out)?;
            } else {
                writeln!(
                    out,
                    "{}Game {games}\n{}",
                    if games > 1 { "\n" } else { "" },
                    Telling {
                        game: &game,
                        status: &status,
                        players: records.players()
                    }
                )?;
            }
        }
        if games == 0 {
            refuse!(
                "{}: it holds no record; `zugzwang eval --record FILE` writes some",
                self.file.display()
            );
        }
        out.flush()?;
        Ok(())
    }
}
