//! What a study measured.

use std::io;

use zugzwang_env::{Payoff, Seed, Vocabulary};
use zugzwang_files::input::printable;

use crate::{
    figure::Figure,
    section::{Conclusion, Section},
};

const COLUMNS: &str = "agent,payoff_rule,series,label,value,low,high,cases,games\n";

/// What a [`Study`](crate::Study) measured.
#[derive(Clone, Debug)]
pub struct Findings {
    /// The same for two studies exactly if their sections may stand in one report.
    pub(crate) identity: String,
    pub(crate) agent: String,
    pub(crate) games: u64,
    pub(crate) seed: Seed,
    pub(crate) payoff: Payoff,
    pub(crate) vocabulary: Vocabulary,
    /// What a reader must know before trusting the figures.
    pub(crate) warnings: Vec<String>,
    pub(crate) finished: Vec<FinishedSection>,
    /// The sections that were asked for and are still to be measured.
    pub(crate) unfinished: Vec<&'static Section>,
}

#[derive(Clone, Debug)]
pub(crate) struct FinishedSection {
    pub section: &'static Section,
    pub conclusion: Conclusion,
    pub figures: Vec<Figure>,
}

impl Findings {
    /// The name of each figure, in the report's order. It is the stem of its CSV file's name.
    pub fn figures(&self) -> Vec<&'static str> {
        self.all_figures().map(|figure| figure.name).collect()
    }

    pub(crate) fn all_figures(&self) -> impl Iterator<Item = &Figure> {
        self.finished.iter().flat_map(|section| &section.figures)
    }

    /// The CSV file of `figure`, with a row for each point.
    pub(crate) fn csv(&self, figure: &Figure) -> io::Result<Vec<u8>> {
        let mut agent = printable(&self.agent).to_string();
        // A spreadsheet would otherwise run such a name as a formula.
        if agent.trim_start().starts_with(['=', '+', '-', '@']) {
            agent.insert(0, '\'');
        }
        let payoff = self.payoff.to_string();
        let mut csv = csv::Writer::from_writer(Vec::from(COLUMNS));
        for point in &figure.points {
            let names = (&agent, &payoff, &point.series, &point.label);
            let interval = point.interval.map_or([None; 2], |ends| ends.map(Some));
            csv.serialize((names, point.value, interval, point.cases, point.games))?;
        }
        csv.into_inner().map_err(|error| error.into_error())
    }
}
