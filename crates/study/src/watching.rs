//! What the next player makes of the first, by the belief that a searching player holds.

use zugzwang_agent::{Belief, SeatBelief};
use zugzwang_arena::{Entrant, Match, Played};
use zugzwang_env::Seat;

use crate::lab::Lab;

/// The turns of the first player after which it is judged.
pub(crate) const TURNS_WATCHED: [usize; 3] = [2, 4, 6];
/// A belief costs as much as dozens of games, so a watched match has this many times fewer.
const FEWER_GAMES: u64 = 25;
/// A small study still watches so many, if it has them.
const FEWEST_GAMES: u64 = 40;

/// Whether the watcher hears what is said.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Watcher {
    Checks,
    Deaf,
}

impl Watcher {
    /// What player 1 believes of player 0 after so many turns of player 0; `None` if the game is over
    /// by then.
    pub(crate) fn belief(self, played: &Played, turns: usize) -> Option<SeatBelief> {
        let watched = played.seats[0];
        let next_turn = watched.index() + (turns - 1) * Seat::COUNT + 1;
        let mut moments = played.game.moments().into_iter();
        let mut view = moments.find(|moment| moment.turn == next_turn)?.view;
        let mut history = played.history(view.seat());
        history.turns.truncate(next_turn);
        if self == Self::Deaf {
            view = view.muted();
            history = history.muted(view.seat());
        }
        let belief = Belief::new(&view, Some(&history)).expect("some deal fits a real game");
        Some(belief.of_seats()[watched.index()])
    }
}

/// A match of a size that can be watched.
pub(crate) fn watched_contest(lab: &Lab, entrants: [Entrant; Seat::COUNT]) -> Match {
    let mut contest = lab.contest(entrants, 1);
    let fewest = contest.games.min(FEWEST_GAMES);
    contest.games = fewest.max(contest.games / FEWER_GAMES);
    contest
}
