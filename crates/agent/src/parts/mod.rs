//! The parts that a [`Player`](crate::Player) is made of: one for each step of a turn, and its ear.

mod cards;
mod chooser;
mod listener;
mod speaker;

pub(crate) use cards::Cards;
pub use chooser::{Aim, Chooser};
pub use listener::Listener;
pub use speaker::Speaker;
pub(crate) use speaker::learned_chances;
