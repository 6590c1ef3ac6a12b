//! The games that a measurement looks at, and the positions in them.

use rayon::prelude::*;
use zugzwang_agent::AgentError;
use zugzwang_arena::{Match, MatchError, Played};
use zugzwang_env::{HandSize, Seed, Step};

pub use crate::decision::Decision;

pub type Outcome<T> = Result<T, AgentError>;

/// The size and the seed of one measurement.
#[derive(Clone, Copy)]
pub struct Trial {
    pub games: u64,
    pub seed: Seed,
    pub hand_size: HandSize,
}

impl Trial {
    /// A match between `players`, with seats rotated.
    pub fn contest(self, players: [&str; 4]) -> Outcome<Match> {
        let mut contest = Match::between(players)?;
        contest.games = self.games;
        contest.seed = self.seed;
        contest.hand_size = self.hand_size;
        Ok(contest)
    }

    /// Games between `players`, each on a deal of its own and so independent of the others.
    /// The first player moves one seat to the left in each.
    pub fn play(self, players: [&str; 4]) -> Outcome<Vec<Played>> {
        let mut contest = self.contest(players)?;
        contest.games *= 4;
        let mut games = Vec::new();
        contest.play(<[Played]>::to_vec, |more| {
            games.extend(more);
            Ok::<_, MatchError>(())
        })?;
        let rotations = games.chunks(4).enumerate();
        Ok(rotations
            .map(|(deal, rotations)| rotations[deal % 4].clone())
            .collect())
    }
}

/// What `measure` makes of each game, on all threads.
pub fn each<T: Send>(
    games: &[Played],
    measure: impl Fn(&Played) -> Outcome<T> + Sync,
) -> Outcome<Vec<T>> {
    games.par_iter().map(&measure).collect()
}

/// The card step of each turn of a game, forced and stuck ones too.
pub fn card_steps(played: &Played) -> Vec<Decision> {
    let moments = played.game.moments().into_iter();
    let at_cards = moments.filter(|moment| moment.view.step() == Some(Step::Card));
    at_cards
        .map(|moment| Decision::at(played, &moment))
        .collect()
}
