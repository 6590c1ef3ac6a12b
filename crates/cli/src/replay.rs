use std::{
    io::{self, BufWriter, Read, Write},
    path::PathBuf,
};

use zugzwang_env::{Position, Records};
use zugzwang_files::refuse;

use crate::{failure::Failure, output, telling::Telling};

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
            if self.positions {
                for position in Position::all_in(&game) {
                    writeln!(out, "{position}")?;
                }
            } else if self.json {
                serde_json::to_writer(&mut out, &game.status()).map_err(io::Error::from)?;
                writeln!(out)?;
            } else {
                writeln!(
                    out,
                    "{}Game {games}\n{}",
                    if games > 1 { "\n" } else { "" },
                    Telling {
                        game: &game,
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
        if records.paid_otherwise() > 0 && !self.positions {
            output::warnings(&[format!(
                "{} of these games were paid by a Python function. The payoffs shown are their \
                 rule's; each record has the real ones under `payoffs`",
                records.paid_otherwise()
            )]);
        }
        Ok(())
    }
}
