//! A game in play: the referee, who knows every card, and what each seat sees and may do.

pub(crate) mod action;
mod dealing;
mod forced;
mod hand_claim;
mod history;
mod mask;
mod payoffs;
mod referee;
mod status;
mod table;
mod turn;
pub(crate) mod view;
mod world;

pub use action::{Action, Actions, Step};
pub use hand_claim::HandClaim;
pub use history::{History, PublicTurn};
pub use mask::Mask;
pub use referee::Game;
pub use status::Status;
pub use table::Table;
pub use turn::{Moment, Turn};
pub use view::View;
pub use world::World;
