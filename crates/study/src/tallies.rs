//! Counting what happens in games.
//!
//! A *case* is one observation, such as a decision or a player. A *cell* is a mean over cases. Each
//! figure names its cells as suits it.

use std::{collections::HashMap, hash::Hash};

use zugzwang_arena::{Estimate, Tally};

use crate::figure::Point;

/// What can name a cell.
pub(crate) trait CellName: Copy + Eq + Hash + Send {}

impl<T: Copy + Eq + Hash + Send> CellName for T {}

/// A tally for each cell, and the games behind them.
pub(crate) struct Tallies<C> {
    /// Each with its cases from the deal that is being noted.
    cells: HashMap<C, (Tally, Vec<f64>)>,
    pub games: u64,
}

impl<C: CellName> Tallies<C> {
    pub(crate) fn new(games: u64) -> Self {
        Self {
            cells: HashMap::new(),
            games,
        }
    }

    /// Adds a case, which is a number or a truth.
    pub(crate) fn add(&mut self, cell: C, case: impl Into<f64>) {
        let (_, cases) = self.cells.entry(cell).or_default();
        cases.push(case.into());
    }

    /// The four rotations of a deal are alike, so their cases are tallied as one group.
    pub(crate) fn end_deal(&mut self) {
        for (tally, cases) in self.cells.values_mut() {
            tally.add_group(cases.drain(..));
        }
    }

    pub(crate) fn merge(&mut self, more: Self) {
        for (cell, (tally, _)) in more.cells {
            self.cells.entry(cell).or_default().0 += tally;
        }
        self.games += more.games;
    }

    /// The plain mean of `cell`, which has no cases if no game gave it one.
    pub(crate) fn estimate(&self, cell: C) -> Estimate {
        self.tally(cell).mean()
    }

    /// The mean of a cell of numbers that usually lie in `range`.
    pub(crate) fn mean(&self, cell: C, range: [f64; 2]) -> Point {
        self.point(self.tally(cell).mean_within(range))
    }

    /// The mean of a cell of differences between two numbers that usually lie in `range`.
    pub(crate) fn gap(&self, cell: C, range: [f64; 2]) -> Point {
        self.point(self.tally(cell).gap_within(range))
    }

    /// The mean of a cell of truths or chances.
    pub(crate) fn rate(&self, cell: C) -> Point {
        self.point(self.tally(cell).rate())
    }

    fn tally(&self, cell: C) -> Tally {
        self.cells
            .get(&cell)
            .map_or_else(Tally::default, |&(tally, _)| tally)
    }

    fn point(&self, estimate: Estimate) -> Point {
        Point::new(estimate.value, estimate.ci95, estimate.count, self.games)
    }
}
