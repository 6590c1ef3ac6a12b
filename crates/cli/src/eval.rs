use std::path::PathBuf;

use zugzwang_arena::Match;
use zugzwang_env::{HandSize, Payoff, Seed, Temperament, Vocabulary};
use zugzwang_files::input::count;

use crate::{failure::Failure, output};

/// Play four players against each other, and report rates with intervals
#[derive(clap::Args)]
pub(crate) struct Eval {
    /// AGENT, AGENT@OBJECTIVE (win, help:N for player PN, duck), or AGENT@temperament to switch and talk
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
    /// How players are paid: commitment, flat, or a formula such as "formula: won - cards_left / 10"
    #[arg(long, value_name = "RULE", default_value_t)]
    payoff: Payoff,
    /// The cards dealt to each player, from 1 to 12
    #[arg(long, value_name = "N", default_value_t)]
    hand_size: HandSize,
    /// What may be said: 1, or 2, which adds counts, whole hands, limits, backing and accusing
    #[arg(long, value_name = "N", default_value_t)]
    vocabulary: Vocabulary,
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
    pub(crate) fn run(self) -> Result<(), Failure> {
        let mut contest = Match::between(std::array::from_fn(|player| &self.players[player]))?;
        contest.games = self.games;
        contest.seed = Seed::new(self.seed);
        contest.fixed_seats = self.fixed_seats;
        contest.payoff = self.payoff;
        contest.hand_size = self.hand_size;
        contest.vocabulary = self.vocabulary;
        contest.restrict(self.temperament, !self.no_switching, !self.no_talk);
        output::warnings(&contest.warnings());

        let bar = output::progress_bar(contest.games);
        let report = contest.report_and_record(self.record.as_deref(), |games| {
            bar.inc(games);
            Ok::<_, Failure>(())
        });
        drop(bar);
        output::result(
            &report.map_err(|failure| failure.writing(&self.record.unwrap_or_default()))?,
            self.json,
        )
    }
}
