//! Playing drawn worlds to their end.
//!
//! Each world becomes a real game with a referee, and its players are asked as at any table. So
//! nobody in a rollout sees more than their own view.

use zugzwang_env::{Action, Game, Outcome, Seat, Seed, View};

use super::Searcher;
use crate::{Agent, SeatedGame, play_side_by_side};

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

impl Searcher {
    /// Plays every branch in each world that `seed` draws, and shows `each` the games of one world
    /// at a time, in the order of the branches.
    pub(super) fn play_out(
        &self,
        branches: &[Branch],
        until: Until,
        seed: Seed,
        each: impl FnMut(&[SeatedGame]),
    ) {
        self.play_out_with([&self.own, &self.others], branches, until, seed, each);
    }

    /// Like [`play_out`](Self::play_out), with the agent for the seat itself and that for the others.
    fn play_out_with(
        &self,
        agents: [&dyn Agent; 2],
        branches: &[Branch],
        until: Until,
        seed: Seed,
        mut each: impl FnMut(&[SeatedGame]),
    ) {
        let own_seat = self.view.seat();
        let stops_early = until == Until::Decided && self.view.payoff().is_one_prize();
        let agent_for = |_, seated: &SeatedGame, seat: Seat| {
            let is_done = stops_early && is_lost(&seated.game, own_seat);
            (!is_done).then_some(usize::from(seat != own_seat))
        };
        let mut games = Vec::with_capacity(BLOCK * branches.len());
        for first in (0..self.worlds).step_by(BLOCK) {
            games.clear();
            for number in first..self.worlds.min(first + BLOCK) {
                let seed = seed.child(number as u64);
                let world = self.belief.draw(seed);
                for branch in branches {
                    let mut game = Game::from_world_without_past(&branch.view, &world);
                    if let Some(action) = branch.first {
                        game.apply(action)
                            .expect("a branch starts with a legal action");
                    }
                    games.push(SeatedGame::new(game, Seat::ALL, seed));
                }
            }
            play_side_by_side(&mut games, agents.len(), agent_for, |agent, questions| {
                questions.put_to(agents[agent])
            })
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
    match game.standing(seat).objective.outcome(seat) {
        Outcome::Seat(winner) => !game.table().can_win(winner),
        Outcome::Duck => false,
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use zugzwang_env::Rules;

    use super::*;
    use crate::{AgentError, Player, Search};

    /// Plays as the bot, and notes what it was shown and what it did.
    struct Spy {
        bot: Player,
        seen: Mutex<Vec<(View, Action)>>,
    }

    impl Agent for Spy {
        fn act(&self, views: &[View], seeds: &[Seed]) -> Result<Vec<Action>, AgentError> {
            let actions = self.bot.act(views, seeds)?;
            self.seen
                .lock()
                .unwrap()
                .extend(views.iter().copied().zip(actions.iter().copied()));
            Ok(actions)
        }
    }

    #[test]
    fn each_choice_in_a_rollout_is_made_from_one_seats_view() {
        let bot = Player::load("bot").unwrap();
        let mut game = Rules::default().deal(Seed::new(1));
        game.skip_forced();
        let view = game.view_to_move().unwrap();
        let history = game.history(view.seat());
        let searcher = Searcher::new(
            &bot,
            &view,
            Some(&history),
            Search::new(20).unwrap(),
            Seed::new(0),
        )
        .unwrap();
        let branch = [Branch { view, first: None }];

        // An agent is handed views and nothing else. If the search's own players had any more to go
        // on, their games would differ from those of an outsider in their place.
        let spy = Spy {
            bot,
            seen: Mutex::default(),
        };
        let mut through_spy = Vec::new();
        searcher.play_out_with([&spy, &spy], &branch, Until::Over, Seed::new(0), |games| {
            through_spy.push(games[0].game.clone());
        });
        let mut own = Vec::new();
        searcher.play_out(&branch, Until::Over, Seed::new(0), |games| {
            own.push(games[0].game.clone())
        });
        assert_eq!(own, through_spy);

        // The searcher's first view is the same in every world, so its first card must be.
        let seen = spy.seen.lock().unwrap();
        let first: Vec<_> = seen
            .iter()
            .filter(|(shown, _)| shown.turn() == view.turn())
            .collect();
        assert_eq!(first.len(), 20);
        assert!(
            first
                .iter()
                .all(|&&(shown, action)| shown == view && action == first[0].1)
        );
        let next_hands: Vec<_> = seen
            .iter()
            .filter(|(shown, _)| shown.turn() == view.turn() + 1)
            .collect();
        assert!(
            next_hands
                .iter()
                .any(|(shown, _)| shown.hand() != next_hands[0].0.hand())
        );
    }
}
