use std::{
    fmt::Write as _,
    io::{self, Write},
    path::Path,
};

use zugzwang_agent::SeatedGame;
use zugzwang_env::{Record, Seat};
use zugzwang_files::{
    Error,
    output::{self, Kind},
};

use crate::{Match, Report};

impl Match {
    /// Like [`report`](Self::report), and writes every game to `records`, if given, one to a line.
    /// `progress` hears of each run of games, on this thread. After an error the file is as it was.
    ///
    /// # Errors
    /// If an agent fails or acts illegally, the file cannot be written, or it is stopped.
    pub fn report_and_record(
        &self,
        records: Option<&Path>,
        mut progress: impl FnMut(u64),
    ) -> Result<Report, Error> {
        let digest = |games: &[SeatedGame]| {
            let mut text = String::new();
            for played in games.iter().filter(|_| records.is_some()) {
                let players =
                    Seat::ALL.map(|seat| self.entrants[played.player_at(seat)].name.clone());
                let record = Record::from(&played.game).with_players(Some(players));
                writeln!(text, "{record}").expect("a string takes any text");
            }
            (games.len() as u64, text)
        };
        let mut play = |file: &mut (dyn Write + Send)| {
            self.report_with(digest, |(games, text)| {
                file.write_all(text.as_bytes())?;
                progress(games);
                Ok(())
            })
        };
        match records {
            Some(path) => output::write_with(path, Kind::Records, play),
            None => play(&mut io::sink()),
        }
    }
}
