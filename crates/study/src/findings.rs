//! What a study measured.

use zugzwang_env::{Payoff, Seed, Vocabulary};

use crate::{FigureRows, conclusion::Conclusion, figure::Figure, report, sections::Section};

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
    /// The report: one page that needs no other file.
    pub fn to_html(&self) -> String {
        report::page(self, &[])
    }

    /// The name and the rows of each figure, in the report's order.
    #[doc(hidden)]
    pub fn figures(&self) -> Vec<FigureRows> {
        let figures = self.finished.iter().flat_map(|section| &section.figures);
        figures
            .map(|figure| FigureRows::of(figure, &self.agent, self.payoff))
            .collect()
    }
}
