//! A game in play: the referee, who knows every card, and what each seat sees and may do.

mod action;
mod referee;
mod seat;
mod setup;
mod status;
mod table;
mod turn;
pub(crate) mod view;

pub use action::{Action, Actions, Step};
pub use referee::Game;
pub use seat::Seat;
pub use setup::{Role, Setup};
pub use status::Status;
pub use table::Table;
pub use turn::{Moment, Turn};
pub use view::View;
