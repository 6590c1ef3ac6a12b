//! Looking ahead: trying each action in many worlds that are drawn from a [`Belief`](crate::Belief).
//!
//! The search is one step deep. It tries each action in the same worlds, plays them out with the
//! player's own network in every seat, and leaves that network's choice only for a clear gain.
//! Small endings, and games among allies who have told their hands, go to the solver instead.

mod alliance;
mod analysis;
mod bounds;
mod budget;
mod cards;
mod comparison;
mod ending;
mod hint;
mod objectives;
mod reason;
mod remarks;
mod review;
mod rollouts;
mod searching;
mod thinker;

pub use analysis::{Analysis, CardValue};
pub use budget::Search;
pub use cards::Chance;
pub use hint::{Alternative, ExpectedCopies, Hint, Opponent};
pub use review::{CostUnit, OddsAtTurn, Review, ReviewedTurn};
pub(crate) use searching::Searching;
pub use thinker::Thinker;
