//! What the next player makes of the first, by the belief that a searching player holds.

use zugzwang_agent::{Belief, SeatBelief, SeatedGame};
use zugzwang_arena::Match;
use zugzwang_env::Seat;
use zugzwang_files::Error;

use crate::{asking::Question, company::Hearing, figure::Figure, lab::Lab};

/// The turns of the first player after which it is judged.
const TURNS_WATCHED: [usize; 3] = [2, 4, 6];
/// A belief costs as much as dozens of games, so a watched match has this many times fewer.
const FEWER_GAMES: u64 = 25;
/// A small study still watches so many, if it has them.
const FEWEST_GAMES: u64 = 40;

/// What player 1 believes of player 0 after so many turns of player 0; `None` if the game is over by then.
pub(crate) fn belief(played: &SeatedGame, turns: usize, hearing: Hearing) -> Option<SeatBelief> {
    let watched = played.seats[0];
    let next_turn = watched.index() + (turns - 1) * Seat::COUNT + 1;
    let steps = Question::all_in(played, |view| view.turn() == next_turn);
    let mut known = steps.into_iter().next()?;
    if hearing == Hearing::Deaf {
        known = known.muted();
    }
    let belief =
        Belief::new(&known.view, Some(&known.history)).expect("some deal fits a real game");
    Some(belief.of_seats()[watched.index()])
}

/// `contest`, at a size that can be watched.
pub(crate) fn watched(mut contest: Match) -> Match {
    let fewest = contest.games.min(FEWEST_GAMES);
    contest.games = fewest
        .max(contest.games / FEWER_GAMES)
        .next_multiple_of(Seat::COUNT as u64);
    contest
}

/// Adds to `figure` a series that follows one `chance` in the belief, over the turns of `contest`.
pub(crate) fn follow(
    lab: &Lab,
    figure: &mut Figure,
    series: &str,
    contest: Match,
    chance: fn(SeatBelief) -> f64,
) -> Result<(), Error> {
    let tallies = lab.tally(&watched(contest), |played, cases| {
        for turns in TURNS_WATCHED {
            if let Some(belief) = belief(played, turns, Hearing::Checks) {
                cases.add(turns, chance(belief));
            }
        }
    })?;
    for turns in TURNS_WATCHED {
        figure.add(series, turns, tallies.rate(turns));
    }
    Ok(())
}
