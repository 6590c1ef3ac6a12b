use std::path::PathBuf;

use zugzwang_arena::Match;
use zugzwang_env::{Seed, Temperament};
use zugzwang_files::{Error, input::count};

use crate::{flags::GameFlags, output};

/// Play four players against each other, and report rates with intervals
#[derive(clap::Args)]
pub(crate) struct Eval {
    /// AGENT, AGENT@OBJECTIVE (win, help:N for player PN, duck), or AGENT@temperament to switch and talk.
    /// AGENT@NAME is the opponent of that name, such as loyal or hard, on the network of AGENT
    #[arg(num_args = 4, required = true, value_names = ["P0", "P1", "P2", "P3"], action = clap::ArgAction::Set)]
    players: Vec<String>,
    /// The games; each deal counts once for each of its four rotations
    #[arg(long, value_name = "N", default_value = "1000000", value_parser = count)]
    games: u64,
    /// The seed of the deals
    #[arg(long, value_name = "N", default_value = "0", value_parser = count)]
    seed: u64,
    /// Keep player PN at seat N
    #[arg(long)]
    fixed_seats: bool,
    /// Every player's temperament, such as loyalty=0.3,spite=0.02,honesty=0
    #[arg(long, value_name = "TRAITS")]
    temperament: Option<Temperament>,
    #[command(flatten)]
    game: GameFlags,
    /// Let nobody switch objectives
    #[arg(long)]
    no_switching: bool,
    /// Let nobody talk
    #[arg(long)]
    no_talk: bool,
    /// Write every game to this file, one record a line
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Eval {
    pub(crate) fn run(self) -> Result<(), Error> {
        let mut contest = Match::between(std::array::from_fn(|player| &self.players[player]))?;
        contest.games = self.games;
        contest.seed = Seed::new(self.seed);
        contest.fixed_seats = self.fixed_seats;
        contest.rules = self.game.rules();
        contest.rules.switching = !self.no_switching;
        contest.rules.talk = !self.no_talk;
        if let Some(temperament) = self.temperament {
            contest.set_temperament(temperament);
        }
        output::warnings(&contest.warnings());

        let bar = output::progress_bar(contest.games);
        let report = contest.report_and_record(self.record.as_deref(), |games| bar.inc(games))?;
        drop(bar);
        output::result(&report, self.json)
    }
}
