use std::{fmt, path::PathBuf};

use zugzwang_agent::{CostUnit, Search};
use zugzwang_env::{Seat, Seed, SeenGame};
use zugzwang_files::{Error, input::count};

use crate::{flags, input, output};

/// Find one seat's mistakes in a game, judged on what that seat knew
#[derive(clap::Args)]
pub(crate) struct Review {
    /// Records, or games as one seat saw them; - for standard input
    file: PathBuf,
    /// The seat to review in a record, from 0 to 3 [default: 0]
    #[arg(long, value_name = "N")]
    seat: Option<Seat>,
    /// The network to search with
    #[arg(long, value_name = "AGENT", default_value = "bot")]
    agent: PathBuf,
    /// Search so many worlds for each card [default: the agent's own search, or else 1024]
    #[arg(long, value_name = "N", value_parser = flags::worlds)]
    worlds: Option<Search>,
    /// The seed of the worlds
    #[arg(long, value_name = "N", default_value = "0", value_parser = count)]
    seed: u64,
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
}

impl Review {
    pub(crate) fn run(self) -> Result<(), Error> {
        let judge = flags::searching(&self.agent, self.worlds)?.thinker(Search::THOROUGH)?;
        let seed = Seed::new(self.seed);
        let review = |text: &str| judge.review(&SeenGame::from_either(text, self.seat)?, seed);
        input::each_game(&self.file, review, |number, review| {
            if self.json {
                return output::json(&review);
            }
            output::line(format_args!("Game {number}, {}", InWords(&review)))
        })
    }
}

/// A review for a person: a count, and a line for each mistake.
struct InWords<'a>(&'a zugzwang_agent::Review);

impl fmt::Display for InWords<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let review = self.0;
        let mistakes = counted(review.mistakes.len(), "clear mistake");
        let choices = counted(review.choices, "choice");
        write!(f, "seat {}: {mistakes} in {choices} of a card", review.seat)?;
        for mistake in review.turns.iter().filter(|turn| turn.is_mistake()) {
            let (scale, decimals, unit) = match review.unit {
                CostUnit::Odds => (100.0, 1, "points of odds"),
                // A formula may pay on any scale, so its cost gets three significant digits.
                CostUnit::Payoff => (
                    1.0,
                    (2.0 - mistake.cost.log10().floor()) as usize,
                    "in payoff",
                ),
            };
            let cost = scale * mistake.cost;
            let [low, high] = mistake.ci95.map(|end| scale * end);
            write!(
                f,
                "\n  turn {:2}: {} instead of {} cost {cost:.decimals$} {unit} ",
                mistake.turn, mistake.played, mistake.best
            )?;
            if low == high {
                write!(f, "(solved exactly)")?;
            } else {
                write!(f, "(95% interval {low:.decimals$} to {high:.decimals$})")?;
            }
        }
        Ok(())
    }
}

fn counted(number: usize, thing: &str) -> String {
    match number {
        0 => format!("no {thing}"),
        1 => format!("1 {thing}"),
        _ => format!("{number} {thing}s"),
    }
}
