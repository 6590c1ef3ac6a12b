use std::fmt;

use serde::Serialize;
use zugzwang_env::Payoff;
use zugzwang_files::input::printable;

use crate::{BySeed, Estimate};

/// The results of a [`Tournament`](crate::Tournament). It serializes as `zugzwang rank --json`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Leaderboard {
    /// The opponent that each agent played three of.
    pub against: String,
    /// How the players were paid.
    pub payoff_rule: Payoff,
    /// The games of each agent against that opponent.
    pub games: u64,
    /// The best first.
    pub agents: Vec<RankedAgent>,
    /// One for each pair, in the order of the agents.
    pub differences: Vec<Difference>,
    /// One for each cell, row by row, in the order of the agents.
    pub cross_play: Vec<CrossPlay>,
}

/// How one agent did against three of the opponent.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RankedAgent {
    /// Its name, which no other agent has.
    pub name: String,
    /// Its mean payoff.
    pub payoff: f64,
    /// The payoff's 95% interval.
    pub ci95: [f64; 2],
    /// The share of games that it won.
    pub win_rate: f64,
    /// That share's 95% interval.
    pub win_ci95: [f64; 2],
    /// For a folder of seeds, how their payoffs differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seeds: Option<BySeed>,
    /// And how their wins do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub win_seeds: Option<BySeed>,
}

/// The payoff of one agent less that of another, on the same deals.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// The agent that ranks higher.
    pub first: String,
    /// The one that ranks lower.
    pub second: String,
    /// The mean difference.
    pub value: f64,
    /// Its 95% interval. The luck of the deals cancels, so it is narrower than theirs.
    pub ci95: [f64; 2],
    /// If either is a folder of seeds, the interval that allows for luck in training too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seeds_ci95: Option<[f64; 2]>,
}

/// How one agent did against three of another.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CrossPlay {
    /// The one agent.
    pub row: String,
    /// The three.
    pub column: String,
    /// The mean payoff of the one.
    pub payoff: f64,
    /// Its 95% interval.
    pub ci95: [f64; 2],
    /// The games played.
    pub games: u64,
    /// If either is a folder of seeds, how their payoffs differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seeds: Option<BySeed>,
}

impl CrossPlay {
    /// How far the interval reaches from the payoff, on its longer side.
    pub fn reach(&self) -> f64 {
        let [low, high] = self.ci95;
        (self.payoff - low).max(high - self.payoff)
    }
}

impl Difference {
    /// Whether the first agent is ahead beyond the interval, the wider if there are two.
    pub fn is_clear(&self) -> bool {
        self.seeds_ci95.unwrap_or(self.ci95)[0] > 0.0
    }
}

impl Leaderboard {
    fn estimate(&self, value: f64, ci95: [f64; 2]) -> Estimate {
        Estimate::new(value, ci95, self.games)
    }

    /// A row for each folder of seeds.
    fn write_seeds(&self, f: &mut fmt::Formatter<'_>, width: usize) -> fmt::Result {
        let mut heading = Some(
            "\n\nSpread between seeds: their standard deviation, without the luck of the deals\n",
        );
        for agent in &self.agents {
            let (Some(payoffs), Some(wins)) = (&agent.seeds, &agent.win_seeds) else {
                continue;
            };
            let each: Vec<String> = payoffs.values.iter().map(|it| format!("{it:.4}")).collect();
            write!(
                f,
                "{}\n    {:width$}  {:.4} in payoff ({}), {:.2} points in wins",
                heading.take().unwrap_or_default(),
                printable(&agent.name),
                payoffs.spread,
                each.join(", "),
                100.0 * wins.spread
            )?;
        }
        Ok(())
    }

    fn write_cross_play(&self, f: &mut fmt::Formatter<'_>, width: usize) -> fmt::Result {
        let Some(CrossPlay { games, .. }) = self.cross_play.first() else {
            return Ok(());
        };
        write!(
            f,
            "\n\nCross-play: the row's payoff against three of the column, over {games} games each\n\n{:width$}    ",
            ""
        )?;
        for place in 1..=self.agents.len() {
            write!(f, "  {:>16}", format!("against {place}"))?;
        }
        for (row, place) in self.cross_play.chunks(self.agents.len()).zip(1..) {
            write!(f, "\n{place:3} {:width$}", printable(&row[0].row))?;
            for cell in row {
                let payoff = cell.payoff;
                let reach = cell.reach();
                if reach.is_nan() {
                    write!(f, "  {payoff:16.4}")?;
                } else {
                    write!(f, "  {payoff:7.4} ± {reach:.4}")?;
                }
            }
        }
        Ok(())
    }
}

impl fmt::Display for Leaderboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lengths = self.agents.iter().map(|agent| agent.name.chars().count());
        let width = lengths.fold("agent".len(), usize::max);
        writeln!(
            f,
            "{} games each against three of `{}`, on the same deals, with 95% intervals\n",
            self.games,
            printable(&self.against)
        )?;
        write!(f, "    {:width$}  {:28}  wins", "agent", "payoff")?;
        for (agent, place) in self.agents.iter().zip(1..) {
            let payoff = self.estimate(agent.payoff, agent.ci95).to_string();
            let wins = self.estimate(agent.win_rate, agent.win_ci95);
            write!(
                f,
                "\n{place:3} {:width$}  {payoff:28}  {wins:#}",
                printable(&agent.name)
            )?;
        }
        self.write_seeds(f, width)?;
        if !self.differences.is_empty() {
            write!(f, "\n\nDifferences in payoff\n")?;
        }
        for difference in &self.differences {
            let first = printable(&difference.first);
            let second = printable(&difference.second);
            let value = self.estimate(difference.value, difference.ci95);
            write!(f, "\n    {first:width$} - {second:width$}  {value}")?;
            if let Some([low, high]) = difference.seeds_ci95 {
                write!(f, "  over seeds [{low:.4}, {high:.4}]")?;
            }
            if !difference.is_clear() {
                write!(f, "  too close to call")?;
            }
        }
        self.write_cross_play(f, width)
    }
}
