//! Putting agents at a table and asking them for their turns. Matches, training, search and rooms
//! all do it this way.

mod entrant;
mod part;
mod seated_game;
mod side_by_side;

pub use entrant::Entrant;
pub use part::Part;
pub use seated_game::{Dealer, SeatedGame};
pub use side_by_side::{Fault, Questions, Stoppage, play_side_by_side, play_with_learner_last};
