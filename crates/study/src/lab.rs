//! What every section does: seat players, play deals, and tally.

use std::{
    cell::{Cell, RefCell},
    sync::Arc,
};

use zugzwang_agent::{Chooser, Player};
use zugzwang_arena::{Entrant, Match, Part, Played};
use zugzwang_env::{Objective, Population, Seat, Temperament};

use crate::{
    Study, StudyError,
    tallies::{Cases, CellName, Tallies},
};

/// What a lie costs a player with no spite, as in the default population.
const HONESTY: f64 = 0.001;

/// A study under way.
pub(crate) struct Lab<'a> {
    pub study: &'a Study,
    games_played: Cell<u64>,
    /// Hears of the games played so far, and says whether to go on.
    progress: RefCell<&'a mut dyn FnMut(u64) -> bool>,
}

impl<'a> Lab<'a> {
    pub(crate) fn new(study: &'a Study, progress: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self {
            study,
            games_played: Cell::new(0),
            progress: RefCell::new(progress),
        }
    }

    /// A copy of the bot, for a section to change some of its parts.
    pub(crate) fn bot(&self) -> Player {
        self.study.player.clone()
    }

    /// The bot, free to switch and talk.
    pub(crate) fn free(&self, population: impl Into<Population>) -> Entrant {
        entrant(self.bot(), Part::free(population.into()))
    }

    /// The bot, holding `objective` from the deal in silence.
    pub(crate) fn holding(&self, objective: Objective) -> Entrant {
        entrant(self.bot(), Part::assigned(objective))
    }

    /// The bot, free to switch and talk, with `chooser` in the place of its own.
    pub(crate) fn choosing(&self, chooser: Chooser, population: impl Into<Population>) -> Entrant {
        let mut player = self.bot();
        player.chooser = chooser;
        entrant(player, Part::free(population.into()))
    }

    /// A match of `multiple` times the study's games. All matches share their first deals.
    pub(crate) fn contest(&self, entrants: [Entrant; Seat::COUNT], multiple: u64) -> Match {
        let mut contest = Match::new(entrants);
        contest.games = self.study.games * multiple;
        contest.seed = self.study.seed;
        contest.payoff = self.study.payoff;
        contest.vocabulary = self.study.vocabulary;
        contest
    }

    /// A match of four copies. Rotating them would only play each deal again, so each game has its own.
    pub(crate) fn among_copies(&self, entrant: Entrant, multiple: u64) -> Match {
        let mut contest = self.contest(four(&entrant), multiple);
        contest.fixed_seats = true;
        // Games are tallied in groups of four.
        contest.games = contest.games.next_multiple_of(Seat::COUNT as u64);
        contest
    }

    /// Plays `contest`, and lets `note` add each game's cases.
    pub(crate) fn tally<C: CellName>(
        &self,
        contest: &Match,
        note: impl Fn(&Played, &mut Cases<C>) + Sync,
    ) -> Result<Tallies<C>, StudyError> {
        let digest = |games: &[Played]| {
            Tallies::of_games(games.len(), |game, cases| note(&games[game], cases))
        };
        let mut total = Tallies::new();
        contest.play(digest, |more| self.merge(&mut total, more))?;
        Ok(total)
    }

    /// Like [`tally`](Self::tally), with the same game of `baseline` beside each.
    pub(crate) fn tally_paired<C: CellName>(
        &self,
        contest: &Match,
        baseline: &Match,
        note: impl Fn(&Played, &Played, &mut Cases<C>) + Sync,
    ) -> Result<Tallies<C>, StudyError> {
        let digest = |ours: &[Played], theirs: &[Played]| {
            Tallies::of_games(ours.len(), |game, cases| {
                note(&ours[game], &theirs[game], cases)
            })
        };
        let mut total = Tallies::new();
        contest.play_paired(baseline, digest, |more| self.merge(&mut total, more))?;
        Ok(total)
    }

    /// Like [`tally_paired`](Self::tally_paired), for several matches that share one `baseline`.
    /// `note` also gets the index of the match.
    pub(crate) fn tally_each_paired<C: CellName>(
        &self,
        contests: &[Match],
        baseline: &Match,
        note: impl Fn(usize, &Played, &Played, &mut Cases<C>) + Sync,
    ) -> Result<Tallies<C>, StudyError> {
        let digest = |games: &[Vec<Played>]| {
            let (of_baseline, of_contests) = games.split_first().expect("the baseline is first");
            Tallies::of_games(of_baseline.len(), |game, cases| {
                for (index, ours) in of_contests.iter().enumerate() {
                    note(index, &ours[game], &of_baseline[game], cases);
                }
            })
        };
        let mut total = Tallies::new();
        baseline.play_beside(contests, digest, |more| self.merge(&mut total, more))?;
        Ok(total)
    }

    /// Reports progress, and fails if the study is to stop. Long work without games calls it too.
    pub(crate) fn check_in(&self) -> Result<(), StudyError> {
        let mut progress = self.progress.borrow_mut();
        if progress(self.games_played.get()) {
            Ok(())
        } else {
            Err(StudyError::Stopped)
        }
    }

    fn merge<C: CellName>(
        &self,
        total: &mut Tallies<C>,
        more: Tallies<C>,
    ) -> Result<(), StudyError> {
        self.games_played.set(self.games_played.get() + more.games);
        total.merge(more);
        self.check_in()
    }
}

/// `player` in `part`. The study gives out temperaments and objectives itself, so the player's
/// own are not used.
pub(crate) fn entrant(player: Player, part: Part) -> Entrant {
    Entrant::new(player.name.clone(), Arc::new(player), part)
}

/// One player and three copies of another.
pub(crate) fn beside(first: Entrant, other: &Entrant) -> [Entrant; Seat::COUNT] {
    [first, other.clone(), other.clone(), other.clone()]
}

/// Four copies.
pub(crate) fn four(entrant: &Entrant) -> [Entrant; Seat::COUNT] {
    beside(entrant.clone(), entrant)
}

/// The temperament with these stakes. As in the default population, only the spiteful lie for free.
pub(crate) fn stakes(loyalty: f64, spite: f64) -> Temperament {
    let honesty = if spite > 0.0 { 0.0 } else { HONESTY };
    Temperament::new(loyalty, spite, honesty).expect("the study's stakes are in range")
}
