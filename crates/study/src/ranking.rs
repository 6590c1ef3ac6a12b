//! A ranking as a chart, or as a page with its tables.

use std::path::PathBuf;

use zugzwang_arena::{Difference, Leaderboard};
use zugzwang_env::Seed;
use zugzwang_files::{
    Error,
    output::{self, Kind},
    refuse,
};

use crate::{
    chart,
    figure::{Figure, Point, Style, Unit},
    html::{self, prose},
};

/// By this title a later ranking knows that it may replace the file.
const TITLE: &str = "Zugzwang ranking";

/// A file that a [`Leaderboard`] is to be drawn into.
#[derive(Clone, Debug)]
pub struct RankingChart {
    path: PathBuf,
    is_page: bool,
}

impl RankingChart {
    /// The chart alone for a `path` that ends in `.svg`, or a page with the tables too for `.html`.
    ///
    /// # Errors
    /// If it ends otherwise, has no folder, or holds something else. That is best known before the games.
    pub fn at(path: PathBuf) -> Result<Self, Error> {
        output::check(&path, Kind::Ranking)?;
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let is_page = extension == "html" || extension == "htm";
        if !is_page && extension != "svg" {
            refuse!(
                "{}: a chart is SVG or HTML; name a file that ends in .svg or .html",
                path.display()
            );
        }
        if !path.with_file_name(".").is_dir() {
            refuse!("{}: there is no such folder; make it first", path.display());
        }
        Ok(Self { path, is_page })
    }

    /// Draws `leaderboard`, which was played on `seed`.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn write(&self, leaderboard: &Leaderboard, seed: Seed) -> Result<(), Error> {
        let text = if self.is_page {
            page(leaderboard, seed)
        } else {
            chart::draw(&payoffs(leaderboard)).replacen('>', &format!("><title>{TITLE}</title>"), 1)
        };
        output::write(&self.path, Kind::Ranking, text.as_bytes())
    }
}

fn page(leaderboard: &Leaderboard, seed: Seed) -> String {
    let mut page = html::head(TITLE, TITLE);
    page += &format!("<p class=finding>{}</p>\n", prose(&verdict(leaderboard)));
    let settings = format!(
        "Each agent played three of `{}` on the same deals, from seed {}, and took each seat in turn. The payoff rule is \
         `{}`. Whiskers and ± are 95% intervals: they allow for luck at the table, not for luck in training.",
        leaderboard.against,
        seed.number(),
        leaderboard.payoff_rule
    );
    page += &format!("<p>{}</p>\n", prose(&settings));
    if payoffs(leaderboard).has_seeds() {
        page += "<p>A folder of seeds has their mean, and a ring for each. Its gaps allow for luck in training too.</p>\n";
    }
    for figure in [payoffs, gaps, cross_play].map(|figure| figure(leaderboard)) {
        if !figure.points.is_empty() {
            page += &html::figure(&figure, "The numbers");
        }
    }
    page
}

fn verdict(leaderboard: &Leaderboard) -> String {
    let best = &leaderboard.agents[0].name;
    let is_close = |difference: &&Difference| difference.first == *best && !difference.is_clear();
    let close = leaderboard.differences.iter().filter(is_close);
    let close: Vec<String> = close
        .map(|difference| format!("`{}`", difference.second))
        .collect();
    if leaderboard.agents.len() == 1 {
        format!("`{best}` is the only agent.")
    } else if close.is_empty() {
        format!("`{best}` is ahead of every other agent, beyond the interval.")
    } else {
        format!(
            "`{best}` earned most, but these games cannot tell it from {}.",
            close.join(" or ")
        )
    }
}

fn payoffs(leaderboard: &Leaderboard) -> Figure {
    let mut figure = Figure {
        name: "payoffs",
        title: "Payoffs",
        method: "The mean payoff of each agent, the best first. Two whiskers may overlap though the gap is clear, since \
                 the luck of the deals is in both.",
        series_axis: "Against",
        label_axis: "Agent",
        value_axis: "Payoff, with its 95% interval",
        ..Figure::blank(Style::Dots, Unit::Plain)
    };
    let games = leaderboard.games;
    for agent in &leaderboard.agents {
        let mut payoff = Point::new(agent.payoff, agent.ci95, games, games);
        payoff.seeds.clone_from(&agent.seeds);
        figure.add(&leaderboard.against, &agent.name, payoff);
    }
    figure
}

fn gaps(leaderboard: &Leaderboard) -> Figure {
    let mut figure = Figure {
        name: "gaps",
        title: "How far behind the best",
        method: "The best agent's payoff less each other's, deal by deal, so that the luck of the deals cancels. A gap is \
                 clear if its whisker stays above 0.",
        series_axis: "Against",
        label_axis: "Agent",
        value_axis: "Gap in payoff",
        ..Figure::blank(Style::Bars, Unit::Plain)
    };
    let games = leaderboard.games;
    // The pairs of the best agent come first.
    for gap in &leaderboard.differences[..leaderboard.agents.len() - 1] {
        let behind = Point::new(gap.value, gap.seeds_ci95.unwrap_or(gap.ci95), games, games);
        figure.add(&leaderboard.against, &gap.second, behind);
    }
    figure
}

fn cross_play(leaderboard: &Leaderboard) -> Figure {
    let mut figure = Figure {
        name: "cross_play",
        title: "Cross-play",
        method: "The payoff of the row's agent against three of the column's. Columns are numbered as the rows are.",
        series_axis: "Agent",
        label_axis: "Against three of",
        value_axis: "Payoff",
        ..Figure::blank(Style::Map, Unit::Plain)
    };
    let rows = leaderboard.cross_play.chunks(leaderboard.agents.len());
    for (cells, row) in rows.zip(1..) {
        for (cell, column) in cells.iter().zip(1..) {
            let mut payoff = Point::new(cell.payoff, cell.ci95, cell.games, cell.games);
            payoff.seeds.clone_from(&cell.seeds);
            figure.add(format!("{row}. {}", cell.row), column, payoff);
        }
    }
    figure
}
