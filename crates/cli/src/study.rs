use std::path::PathBuf;

use indicatif::{HumanCount, ProgressBar};
use zugzwang_env::{HandSize, Payoff, Seed, Temperament, Vocabulary};
use zugzwang_files::{Error, input::count};

use crate::output;

/// Measure an agent's metagame, by default in the game that it was trained in, and write a report with charts and CSV
#[derive(clap::Args)]
pub(crate) struct Study {
    /// A folder of seeds, or an agent that has a network or is a program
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
    #[arg(long, value_name = "RULE")]
    payoff: Option<Payoff>,
    /// The cards dealt to each player, from 1 to 12
    #[arg(long, value_name = "N")]
    hand_size: Option<HandSize>,
    /// What may be said: 2, or 1, which leaves out counts, whole hands, limits, backing and accusing
    #[arg(long, value_name = "N")]
    vocabulary: Option<Vocabulary>,
    /// Let players switch objectives
    #[arg(long, conflicts_with = "no_switching")]
    switching: bool,
    /// Let nobody switch objectives
    #[arg(long)]
    no_switching: bool,
    /// Let players talk
    #[arg(long, conflicts_with = "no_talk")]
    talk: bool,
    /// Let nobody talk
    #[arg(long)]
    no_talk: bool,
    /// One temperament in place of the population, such as loyalty=0.3,spite=0.02,honesty=0
    #[arg(long, value_name = "TRAITS")]
    temperament: Option<Temperament>,
    /// Keep the player that is measured at seat 0
    #[arg(long)]
    fixed_seats: bool,
    /// Only these of objectives, choosers, kingmakers, strategies, collapse, talk, language, detection, calibration,
    /// heeding, showing, lying, hiding, regret. They are added to a study of the same agent and settings
    /// [default: all that the game allows]
    #[arg(long, value_name = "SECTIONS", value_delimiter = ',')]
    only: Vec<String>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Study {
    pub(crate) fn run(self) -> Result<(), Error> {
        let mut study = zugzwang_study::Study::load(&self.agent)?;
        study.games = self.games.unwrap_or(study.games);
        study.seed = Seed::new(self.seed);
        let rules = &mut study.rules;
        rules.payoff = self.payoff.unwrap_or(rules.payoff);
        rules.hand_size = self.hand_size.unwrap_or(rules.hand_size);
        rules.vocabulary = self.vocabulary.unwrap_or(rules.vocabulary);
        rules.switching = (rules.switching || self.switching) && !self.no_switching;
        rules.talk = (rules.talk || self.talk) && !self.no_talk;
        study.population = self.temperament.map_or(study.population, Into::into);
        study.fixed_seats = self.fixed_seats;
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
