//! The small agents that a [`Player`](crate::Player) is built from. Each does one thing, and most
//! wrap another.

mod blocking;
mod by_step;
mod chooser;
mod listening;
mod script;
mod speaker;

pub(crate) use blocking::Blocking;
pub(crate) use by_step::by_step;
pub(crate) use chooser::Choosing;
pub use chooser::{Aim, Chooser};
pub(crate) use listening::{Listening, Trusting};
pub(crate) use script::Script;
pub use speaker::Speaker;
