//! Playing drawn worlds to their end.
//!
//! Each world becomes a real game with a referee, and its players are asked as at any table. So
//! nobody in a rollout sees more than their own view.

use zugzwang_env::{Action, Game, Seat, Seed, View};

use super::thinker::Searcher;
use crate::{SeatedGame, play_side_by_side};

/// The worlds that are played side by side. It bounds the memory, and changes no result.
const BLOCK: usize = 64;

/// One thing to try: where the seat stands, and what it does first, if anything.
#[derive(Clone, Copy, Debug)]
pub(super) struct Branch {
    pub view: View,
    pub first: Option<Action>,
}

/// How far to play each world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Until {
    /// To the end.
    Over,
    /// Until it is plain whether the seat's objective comes true. That is often far sooner.
    /// Under a formula that is more than one prize, it is the end all the same.
    Decided,
}

impl Searcher<'_> {
    /// Plays every branch in each world that `seed` draws, and shows `each` the games of one world
    /// at a time, in the order of the branches.
    pub(super) fn play_out(
        &self,
        branches: &[Branch],
        until: Until,
        seed: Seed,
        mut each: impl FnMut(&[SeatedGame]),
    ) {
        let agents = [&self.thinker.own, &self.thinker.others];
        let own_seat = self.view.seat();
        let stops_early = until == Until::Decided && self.view.payoff().is_one_prize();
        let agent_for = |_, seated: &SeatedGame, seat: Seat| {
            let is_done = stops_early && is_lost(&seated.game, own_seat);
            (!is_done).then_some(usize::from(seat != own_seat))
        };
        let mut games = Vec::with_capacity(BLOCK * branches.len());
        for first in (0..self.thinker.worlds).step_by(BLOCK) {
            games.clear();
            for number in first..self.thinker.worlds.min(first + BLOCK) {
                let seed = seed.child(number as u64);
                let world = self.belief.draw(seed);
                for branch in branches {
                    let mut game = Game::from_world(&branch.view, &world);
                    if let Some(action) = branch.first {
                        game.apply(action)
                            .expect("a branch starts with a legal action");
                    }
                    games.push(SeatedGame::in_order(game, seed));
                }
            }
            play_side_by_side(
                &mut games,
                &["own", "others"],
                agent_for,
                |agent, questions| agents[agent].act(questions.decisions),
            )
            .expect("a player's parts always have a legal action");
            for world in games.chunks(branches.len()) {
                each(world);
            }
        }
    }
}

/// Whether the objective of `seat` has come true.
pub(super) fn came_true(game: &Game, seat: Seat) -> bool {
    game.outcome() == Some(game.standing(seat).objective.outcome(seat))
}

/// Whether the card counts have ruled out the objective of `seat`.
#[inline]
fn is_lost(game: &Game, seat: Seat) -> bool {
    let winner = game.standing(seat).objective.outcome(seat).winner();
    winner.is_some_and(|winner| !game.table().can_win(winner))
}

#[cfg(test)]
mod tests;
