//! The game around the cards: what players want, what they are paid, and what they say.

mod claims;
pub mod conventions;
mod formula;
mod objective;
mod payoff;
mod population;
pub(crate) mod remark;
mod temperament;
mod told;
mod vocabulary;

pub(crate) use claims::Claims;
pub use formula::Formula;
pub use objective::{Objective, Outcome};
pub use payoff::{Payoff, Standing};
pub use population::{Population, Spread, Tribe};
pub use remark::Remark;
pub use temperament::Temperament;
pub use told::Told;
pub use vocabulary::Vocabulary;
