//! What every section does: seat players, play deals, and tally.

use std::{cell::RefCell, sync::Arc};

use zugzwang_agent::{Chooser, Player};
use zugzwang_arena::{Entrant, Match, Part, Played, Tally};
use zugzwang_env::{Objective, Population, Seat, Temperament};

use crate::{Study, StudyError};

pub(crate) struct Lab<'a> {
    pub study: &'a Study,
    /// Hears of each run of games, and says whether to go on.
    pub count: RefCell<&'a mut dyn FnMut(u64) -> bool>,
}

/// The cases that one deal adds to each of some cells.
pub(crate) struct Cases(Vec<Vec<f64>>);

impl Cases {
    pub(crate) fn add(&mut self, cell: usize, case: impl Into<f64>) {
        self.0[cell].push(case.into());
    }
}

/// A tally for each cell, and the games behind them.
#[derive(Clone)]
pub(crate) struct Tallies {
    pub cells: Vec<Tally>,
    pub games: u64,
}

impl Lab<'_> {
    /// The bot with some of its parts changed. The study sets temperaments and objectives itself.
    pub(crate) fn bot(&self, part: Part, change: impl FnOnce(&mut Player)) -> Entrant {
        let mut player = self.study.player.clone();
        change(&mut player);
        Entrant::new(player.name.clone(), Arc::new(player), part)
    }

    /// The bot as it is, free to switch and talk.
    pub(crate) fn free(&self, population: impl Into<Population>) -> Entrant {
        self.bot(Part::free(population.into()), |_| {})
    }

    pub(crate) fn holding(&self, objective: Objective) -> Entrant {
        self.bot(Part::assigned(objective), |_| {})
    }

    pub(crate) fn choosing(&self, chooser: Chooser, population: impl Into<Population>) -> Entrant {
        self.bot(Part::free(population.into()), |player| {
            player.chooser = chooser
        })
    }

    /// A match of `multiple` times the study's games. All of them share their first deals.
    pub(crate) fn contest(&self, entrants: [Entrant; Seat::COUNT], multiple: u64) -> Match {
        let mut contest = Match::new(entrants);
        (contest.games, contest.seed, contest.payoff) = (
            self.study.games * multiple,
            self.study.seed,
            self.study.payoff,
        );
        contest
    }

    /// A match of four copies. Rotating them would only play each deal again, so each game has its own.
    pub(crate) fn among_copies(&self, entrant: Entrant, multiple: u64) -> Match {
        let mut contest = self.contest(four(entrant), multiple);
        (contest.fixed_seats, contest.games) =
            (true, contest.games.next_multiple_of(Seat::COUNT as u64));
        contest
    }

    /// Plays `contest`, and lets `note` add each game's cases to `cells` cells.
    pub(crate) fn tally(
        &self,
        contest: &Match,
        cells: usize,
        note: impl Fn(&Played, &mut Cases) + Sync,
    ) -> Result<Tallies, StudyError> {
        let mut total = Tallies::new(cells);
        let digest = |games: &[Played]| {
            Tallies::of(cells, games.len(), |game, cases| note(&games[game], cases))
        };
        contest.play(digest, |more| self.add(&mut total, more))?;
        Ok(total)
    }

    /// Like [`tally`](Self::tally), with the same game of `baseline` beside each.
    pub(crate) fn tally_paired(
        &self,
        [contest, baseline]: [&Match; 2],
        cells: usize,
        note: impl Fn(&Played, &Played, &mut Cases) + Sync,
    ) -> Result<Tallies, StudyError> {
        let mut total = Tallies::new(cells);
        let digest = |ours: &[Played], theirs: &[Played]| {
            Tallies::of(cells, ours.len(), |game, cases| {
                note(&ours[game], &theirs[game], cases)
            })
        };
        contest.play_paired(baseline, digest, |more| self.add(&mut total, more))?;
        Ok(total)
    }

    fn add(&self, total: &mut Tallies, more: Tallies) -> Result<(), StudyError> {
        total
            .cells
            .iter_mut()
            .zip(more.cells)
            .for_each(|(total, more)| *total += more);
        total.games += more.games;
        (self.count.borrow_mut())(more.games)
            .then_some(())
            .ok_or(StudyError::Stopped)
    }
}

impl Tallies {
    fn new(cells: usize) -> Self {
        Self {
            cells: vec![Tally::default(); cells],
            games: 0,
        }
    }

    /// The cases of a deal's four rotations are alike, so they are tallied as one group.
    fn of(cells: usize, games: usize, note: impl Fn(usize, &mut Cases)) -> Self {
        let (mut tallies, mut cases) = (
            Self {
                games: games as u64,
                ..Self::new(cells)
            },
            Cases(vec![Vec::new(); cells]),
        );
        for first in (0..games).step_by(Seat::COUNT) {
            (first..first + Seat::COUNT).for_each(|game| note(game, &mut cases));
            tallies
                .cells
                .iter_mut()
                .zip(&mut cases.0)
                .for_each(|(tally, cases)| tally.add_group(cases.drain(..)));
        }
        tallies
    }
}

/// One player and three copies of another.
pub(crate) fn beside(first: Entrant, other: &Entrant) -> [Entrant; Seat::COUNT] {
    [first, other.clone(), other.clone(), other.clone()]
}

pub(crate) fn four(entrant: Entrant) -> [Entrant; Seat::COUNT] {
    beside(entrant.clone(), &entrant)
}

/// The temperament with these stakes, and the default population's cost of a lie.
pub(crate) fn stakes(loyalty: f64, spite: f64) -> Temperament {
    Temperament::new(loyalty, spite, if spite > 0.0 { 0.0 } else { 0.001 })
        .expect("the study's stakes are in range")
}
