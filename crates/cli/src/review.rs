use std::{
    fmt,
    io::{self, Read},
    path::PathBuf,
};

use zugzwang_agent::{CostUnit, Player, Search};
use zugzwang_env::{Seat, Seed, SeenGame};
use zugzwang_files::{
    input::{self, JsonObjects, count},
    refuse,
};

use crate::{
    failure::Failure,
    output,
    worlds::{search, searching},
};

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
    #[arg(long, value_name = "N", value_parser = search)]
    worlds: Option<Search>,
    /// The seed of the worlds
    #[arg(long, value_name = "N", default_value = "0", value_parser = count)]
    seed: u64,
    /// Print one line of JSON for each game
    #[arg(long)]
    json: bool,
}

impl Review {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let judge = searching(&self.agent, self.worlds)?;
        judge.check_can_search()?;
        if self.file.as_os_str() == "-" {
            self.review_all(&judge, io::stdin(), "standard input")
        } else {
            self.review_all(
                &judge,
                input::open(&self.file)?,
                &self.file.to_string_lossy(),
            )
        }
    }

    fn review_all(&self, judge: &Player, source: impl Read, name: &str) -> Result<(), Failure> {
        let mut objects = JsonObjects::new(source);
        let mut games = 0;
        while let Some(text) = objects.next() {
            let review = text
                .and_then(|text| SeenGame::from_either(&text, self.seat))
                .and_then(|game| judge.review(&game, Seed::new(self.seed)))
                .map_err(|error| error.at(format_args!("{name}, line {}", objects.line())))?;
            games += 1;
            if self.json {
                output::json(&review)?;
            } else {
                output::line(format_args!("Game {games}, {}", InWords(&review)))?;
            }
        }
        if games == 0 {
            refuse!("{name}: it holds no game; `zugzwang eval --record FILE` writes some");
        }
        Ok(())
    }
}

/// A review for a person: a count, and a line for each mistake.
struct InWords<'a>(&'a zugzwang_agent::Review);

impl fmt::Display for InWords<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let review = self.0;
        let mistakes: Vec<_> = review
            .turns
            .iter()
            .filter(|turn| turn.is_mistake())
            .collect();
        let choices = counted(review.turns.len(), "choice");
        write!(
            f,
            "seat {}: {} in {choices} of a card",
            review.seat,
            counted(mistakes.len(), "clear mistake")
        )?;
        for mistake in mistakes {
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
