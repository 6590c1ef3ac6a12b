//! A game in play: the referee, who knows every card, and what each seat sees and may do.

pub(crate) mod action;
mod hand_claim;
mod history;
mod referee;
mod rules;
mod seat;
mod setup;
mod status;
mod table;
mod turn;
pub(crate) mod view;
mod world;

pub use action::{Action, Actions, Step};
pub use hand_claim::HandClaim;
pub use history::{History, PublicTurn};
pub use referee::Game;
pub use rules::Rules;
pub use seat::Seat;
pub use setup::{Role, Setup, seat_players};
pub use status::Status;
pub use table::Table;
pub use turn::{Moment, Turn};
pub use view::View;
pub use world::World;
