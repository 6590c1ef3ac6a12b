//! Matches between Zugzwang players, and how far their results can be trusted.
//!
//! The seat is worth more than skill, so a [`Match`] plays each deal in all four
//! rotations, and its intervals treat the deal, not the game, as the unit.
//!
//! ```
//! use zugzwang_arena::Match;
//!
//! let mut contest = Match::between(["lowest", "highest", "random", "lowest@duck"])?;
//! contest.games = 1000;
//! assert!(contest.report()?.duck.win_rate > 0.9);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod contender;
mod contest;
mod estimate;
mod habits;
mod leaderboard;
mod recording;
mod report;
mod seeds;
mod talk;
mod totals;
mod tournament;

pub use contender::Contender;
pub use contest::Match;
pub use estimate::{Estimate, Tally};
pub use habits::Habits;
pub use leaderboard::{CrossPlay, Difference, Leaderboard, RankedAgent};
pub use report::{DuckReport, FinalObjective, PlayerReport, Report};
pub use seeds::BySeed;
pub use talk::Talk;
pub use tournament::Tournament;
