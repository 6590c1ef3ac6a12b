//! A figure's numbers, as its CSV file holds them.

use std::io;

use serde::Serialize;
use zugzwang_env::Payoff;
use zugzwang_files::input::printable;

use crate::figure::Figure;

/// The fields of [`Row`]. A figure with no rows still has this header.
const COLUMNS: [&str; 9] = [
    "agent",
    "payoff_rule",
    "series",
    "label",
    "value",
    "low",
    "high",
    "cases",
    "games",
];

/// The numbers of one figure.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FigureRows {
    /// The stem of its file's name.
    pub name: &'static str,
    /// One row for each point.
    pub rows: Vec<Row>,
}

/// One point of a figure.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    /// The bot that was studied.
    pub agent: String,
    /// How players were paid.
    pub payoff_rule: String,
    /// The line, the colour of bar, or the row of a map.
    pub series: String,
    /// The place along the horizontal axis.
    pub label: String,
    /// What was measured.
    pub value: f64,
    /// The lower end of the 95% interval, unless there were too few cases for one.
    pub low: Option<f64>,
    /// The upper end, likewise.
    pub high: Option<f64>,
    /// What the value is a mean over, such as decisions or players.
    pub cases: u64,
    /// The games that the cases came from.
    pub games: u64,
}

impl FigureRows {
    pub(crate) fn of(figure: &Figure, agent: &str, payoff: Payoff) -> Self {
        let mut rows = Vec::new();
        for point in &figure.points {
            rows.push(Row {
                agent: as_plain_text(&printable(agent)),
                payoff_rule: payoff.to_string(),
                series: point.series.clone(),
                label: point.label.clone(),
                value: point.value,
                low: point.interval.map(|interval| interval.low),
                high: point.interval.map(|interval| interval.high),
                cases: point.cases,
                games: point.games,
            });
        }
        Self {
            name: figure.name,
            rows,
        }
    }

    pub(crate) fn write_csv(&self, file: impl io::Write) -> io::Result<()> {
        let mut csv = csv::WriterBuilder::new()
            .has_headers(false)
            .from_writer(file);
        csv.write_record(COLUMNS)?;
        for row in &self.rows {
            csv.serialize(row)?;
        }
        csv.flush()
    }
}

/// `text`, marked if a spreadsheet would otherwise run it as a formula.
fn as_plain_text(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}
