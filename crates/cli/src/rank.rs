use std::path::PathBuf;

use zugzwang_arena::{Entrant, Tournament};
use zugzwang_env::{HandSize, Payoff, Seat, Seed, Vocabulary};
use zugzwang_files::input::count;
use zugzwang_study::RankingChart;

use crate::{failure::Failure, output};

/// Rank agents on the same deals, with an interval on each difference, and their cross-play
#[derive(clap::Args)]
pub(crate) struct Rank {
    /// Each as for `eval`; a run folder stands for its best and its latest checkpoint
    #[arg(required = true, value_name = "AGENT")]
    agents: Vec<String>,
    /// The opponent that each agent plays three of
    #[arg(long, value_name = "AGENT", default_value = "lowest")]
    against: String,
    /// The games of each agent against that opponent
    #[arg(long, value_name = "N", default_value = "1000000", value_parser = count)]
    games: u64,
    /// The games of each agent against three of each other, or 0 for none [default: --games, up to 100000]
    #[arg(long, value_name = "N", value_parser = count)]
    cross_games: Option<u64>,
    /// The seed of the deals
    #[arg(long, value_name = "N", default_value = "0", value_parser = count)]
    seed: u64,
    /// How players are paid: commitment, flat, or a formula such as "formula: won - cards_left / 10"
    #[arg(long, value_name = "RULE", default_value_t)]
    payoff: Payoff,
    /// The cards dealt to each player, from 1 to 12
    #[arg(long, value_name = "N", default_value_t)]
    hand_size: HandSize,
    /// What may be said: 1 or 2
    #[arg(long, value_name = "N", default_value_t)]
    vocabulary: Vocabulary,
    /// Draw the ranking: FILE.svg for the chart alone, or FILE.html for a page with the tables too
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Rank {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let mut tournament = Tournament::between(&self.agents)?;
        tournament.against =
            Entrant::load(&self.against, Seat::ALL[1]).map_err(|error| error.at("--against"))?;
        tournament.games = self.games;
        tournament.cross_games = self.cross_games;
        tournament.seed = Seed::new(self.seed);
        tournament.payoff = self.payoff;
        tournament.hand_size = self.hand_size;
        tournament.vocabulary = self.vocabulary;
        let chart_path = self.chart.clone().unwrap_or_default();
        let unwritten = |error| Failure::from(error).writing(&chart_path);
        let chart = self
            .chart
            .map(RankingChart::at)
            .transpose()
            .map_err(unwritten)?;
        output::warnings(&tournament.warnings());

        let bar = output::progress_bar(tournament.total_games());
        let leaderboard = tournament.play(|games| {
            bar.inc(games);
            Ok::<_, Failure>(())
        });
        drop(bar);
        let leaderboard = leaderboard?;
        // Neither output is lost if the other fails.
        let printed = output::result(&leaderboard, self.json);
        if let Some(chart) = chart {
            chart
                .write(&leaderboard, tournament.seed)
                .map_err(unwritten)?;
        }
        printed
    }
}
