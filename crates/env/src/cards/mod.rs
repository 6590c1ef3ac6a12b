//! The cards: a rank, a hand, and where the deck's cards start.

mod bounds;
mod deal;
mod hand;
mod named_hand;
mod rank;

pub(crate) use bounds::Bounds;
pub(crate) use deal::DECK;
pub use deal::{Deal, HandSize, HandSizes};
pub use hand::Hand;
pub use named_hand::NamedHand;
pub use rank::{Rank, Ranks};
