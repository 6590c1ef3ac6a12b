//! Counting what happens in games.
//!
//! A *case* is one observation, such as a decision or a player. A *cell* is a mean over cases. Each
//! section names its cells with a type of its own.

use std::{collections::HashMap, hash::Hash, ops::Range};

use zugzwang_arena::{Estimate, Tally};
use zugzwang_env::Seat;

/// The range of a share or a chance.
pub(crate) const SHARES: [f64; 2] = Tally::SHARES;

/// What can name a cell.
pub(crate) trait CellName: Copy + Eq + Hash + Send {}

impl<T: Copy + Eq + Hash + Send> CellName for T {}

/// The cases of one deal, by cell.
pub(crate) struct Cases<C>(HashMap<C, Vec<f64>>);

impl<C: CellName> Cases<C> {
    /// Adds a case, which is a number or a truth.
    pub(crate) fn add(&mut self, cell: C, case: impl Into<f64>) {
        self.0.entry(cell).or_default().push(case.into());
    }
}

/// A tally for each cell, and the games behind them.
pub(crate) struct Tallies<C> {
    cells: HashMap<C, Tally>,
    pub games: u64,
}

/// One cell's estimate, and the games behind it.
#[derive(Clone, Copy)]
pub(crate) struct Measurement {
    pub estimate: Estimate,
    pub games: u64,
}

impl<C: CellName> Tallies<C> {
    pub(crate) fn new() -> Self {
        Self {
            cells: HashMap::new(),
            games: 0,
        }
    }

    /// The tallies of a run of whole deals. `note` adds the cases of the game with an index.
    ///
    /// The four rotations of a deal are alike, so their cases are tallied as one group.
    pub(crate) fn of_games(games: usize, note: impl Fn(usize, &mut Cases<C>)) -> Self {
        let mut tallies = Self::new();
        tallies.games = games as u64;
        let mut cases = Cases(HashMap::new());
        for deal in deals(games) {
            for game in deal {
                note(game, &mut cases);
            }
            for (cell, group) in &mut cases.0 {
                if !group.is_empty() {
                    let tally = tallies.cells.entry(*cell).or_default();
                    tally.add_group(group.drain(..));
                }
            }
        }
        tallies
    }

    pub(crate) fn merge(&mut self, more: Self) {
        for (cell, tally) in more.cells {
            *self.cells.entry(cell).or_default() += tally;
        }
        self.games += more.games;
    }

    /// The tally of `cell`, which is empty if no game had a case for it.
    pub(crate) fn tally(&self, cell: C) -> Tally {
        self.cells.get(&cell).copied().unwrap_or_default()
    }

    /// The number of cases in `cell`.
    pub(crate) fn count(&self, cell: C) -> u64 {
        self.tally(cell).mean().count
    }

    /// The mean of a cell of numbers that usually lie in `range`.
    pub(crate) fn mean(&self, cell: C, range: [f64; 2]) -> Measurement {
        Measurement {
            estimate: self.tally(cell).mean_within(range),
            games: self.games,
        }
    }

    /// The mean of a cell of differences between two numbers that usually lie in `range`.
    pub(crate) fn gap(&self, cell: C, range: [f64; 2]) -> Measurement {
        Measurement {
            estimate: self.tally(cell).gap_within(range),
            games: self.games,
        }
    }

    /// The share of a cell's cases that were true.
    pub(crate) fn rate(&self, cell: C) -> Measurement {
        Measurement {
            estimate: self.tally(cell).rate(),
            games: self.games,
        }
    }
}

/// The indices of the games of each deal.
fn deals(games: usize) -> impl Iterator<Item = Range<usize>> {
    let firsts = (0..games).step_by(Seat::COUNT);
    firsts.map(|first| first..first + Seat::COUNT)
}
