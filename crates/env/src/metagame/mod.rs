//! The game around the cards: what players want, what they are paid, and what they say.

mod claims;
mod formula;
mod objective;
mod payoff;
mod population;
pub(crate) mod remark;
mod role;
mod rules;
mod standing;
mod temperament;
mod told;
mod vocabulary;

pub(crate) use claims::Claims;
pub use formula::Formula;
pub(crate) use formula::{Ending, Values};
pub use objective::{Objective, Outcome};
pub(crate) use payoff::MAX_PAYOFF;
pub use payoff::Payoff;
pub use population::{Population, Spread, Tribe};
pub use remark::Remark;
pub use role::{Assignment, Role};
pub use rules::Rules;
pub use standing::Standing;
pub use temperament::Temperament;
pub use told::Told;
pub use vocabulary::Vocabulary;
