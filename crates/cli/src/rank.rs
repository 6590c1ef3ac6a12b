use std::path::PathBuf;

use zugzwang_arena::{Contender, Tournament};
use zugzwang_env::{Seat, Seed};
use zugzwang_files::{Error, input::count};
use zugzwang_study::RankingChart;

use crate::{flags::GameFlags, output};

/// Rank agents on the same deals, with an interval on each difference, and their cross-play
#[derive(clap::Args)]
pub(crate) struct Rank {
    /// Each as for `eval`; a run folder stands for its best and its latest checkpoint, and a folder of seeds for their mean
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
    #[command(flatten)]
    game: GameFlags,
    /// Draw the ranking: FILE.svg for the chart alone, or FILE.html for a page with the tables too
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Rank {
    pub(crate) fn run(self) -> Result<(), Error> {
        let mut tournament = Tournament::between(&self.agents)?;
        tournament.against =
            Contender::load(&self.against, Seat::ALL[1]).map_err(|error| error.at("--against"))?;
        tournament.games = self.games;
        tournament.cross_games = self.cross_games;
        tournament.seed = Seed::new(self.seed);
        tournament.rules = self.game.rules();
        let chart = self.chart.map(RankingChart::at).transpose()?;
        output::warnings(&tournament.warnings());

        let bar = output::progress_bar(tournament.total_games());
        let leaderboard = tournament.play(|games| bar.inc(games))?;
        drop(bar);
        // Neither output is lost if the other fails.
        let printed = output::result(&leaderboard, self.json);
        if let Some(chart) = chart {
            chart.write(&leaderboard, tournament.seed)?;
        }
        printed
    }
}
