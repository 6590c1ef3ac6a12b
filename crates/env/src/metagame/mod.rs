//! The game around the cards: what players want, what they are paid, and what they say.

mod objective;
mod payoff;
mod population;
mod remark;
mod temperament;

pub use objective::{Objective, Outcome};
pub use payoff::{Payoff, Standing};
pub use population::{Population, Spread, Tribe};
pub(crate) use remark::Claims;
pub use remark::Remark;
pub use temperament::Temperament;
