use std::path::PathBuf;

use indicatif::{HumanCount, ProgressBar};
use zugzwang_agent::Player;
use zugzwang_env::{HandSize, Payoff, Seed, Vocabulary};
use zugzwang_files::{Error, input::count};

use crate::output;

/// Measure an agent's metagame, and write a report with charts and CSV
#[derive(clap::Args)]
pub(crate) struct Study {
    /// The agent to study; it needs a network, or to be a program
    #[arg(default_value = "bot")]
    agent: PathBuf,
    /// The folder for report.html and the CSV files; an earlier study there stands until this one is whole
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The games behind each cell of a map or table, rounded up to whole deals of four; other figures
    /// play a multiple. An agent that searches, or a program, plays far fewer unless told [default: 10000]
    #[arg(long, value_name = "N", value_parser = count)]
    games: Option<u64>,
    /// The seed of the deals
    #[arg(long, value_name = "N", default_value = "0", value_parser = count)]
    seed: u64,
    /// How players are paid: commitment, flat, or a formula such as "formula: won - cards_left / 10"
    #[arg(long, value_name = "RULE", default_value_t)]
    payoff: Payoff,
    /// The cards dealt to each player, from 1 to 12
    #[arg(long, value_name = "N", default_value_t)]
    hand_size: HandSize,
    /// What may be said: 2, or 1, which leaves out the sections heeding, showing, lying, hiding and regret
    /// [default: what the agent was trained in]
    #[arg(long, value_name = "N")]
    vocabulary: Option<Vocabulary>,
    /// Only these of objectives, choosers, kingmakers, strategies, collapse, talk, detection, calibration,
    /// heeding, showing, lying, hiding, regret. They are added to a study of the same agent and settings
    #[arg(long, value_name = "SECTIONS", value_delimiter = ',')]
    only: Vec<String>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Study {
    pub(crate) fn run(self) -> Result<(), Error> {
        let mut study = zugzwang_study::Study::new(Player::load(&self.agent)?);
        study.games = self.games.unwrap_or(study.games);
        study.seed = Seed::new(self.seed);
        study.rules.payoff = self.payoff;
        study.rules.hand_size = self.hand_size;
        study.rules.vocabulary = self.vocabulary.unwrap_or(study.rules.vocabulary);
        study.sections = self.only;
        study.check()?;
        output::warnings(&study.warnings());

        let spinner = ProgressBar::new_spinner();
        let result = study.run(&self.out, |games| {
            spinner.inc(games);
            spinner.set_message(format!("{} games", HumanCount(spinner.position())));
        });
        spinner.finish_and_clear();
        result?;
        let report = self.out.join("report.html").display().to_string();
        if self.json {
            output::json(&serde_json::json!({"report": report}))
        } else {
            output::line(report)
        }
    }
}
