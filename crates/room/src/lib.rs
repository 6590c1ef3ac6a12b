//! One table of Zugzwang: who sits where, whose turn it is, what each seat may see, hints and the
//! review.
//!
//! Any mix of people and bots can share a [`Room`]. It uses no sockets, threads, clock or system
//! randomness, so a server, a game engine and a web page can all hold one. Whatever it returns
//! serializes as JSON.
//!
//! ```
//! use zugzwang_env::{Seat, Seed};
//! use zugzwang_room::{Move, Occupant, Room};
//!
//! let bot = Occupant::load("bot")?;
//! let mut room = Room::new([Occupant::Person, bot.clone(), bot.clone(), bot], Seed::new(1))?;
//! let seat = Seat::ALL[0];
//! while !room.scene(seat).over {
//!     // A stuck seat has no legal card, and takes its turn without one.
//!     let lowest = room.scene(seat).legal.first().copied();
//!     room.take_turn(seat, Move::playing(lowest))?;
//! }
//! assert!(room.record().replay()?.outcome().is_some());
//! # Ok::<(), zugzwang_env::InputError>(())
//! ```

pub mod api;
mod grounds;
pub mod json;
mod judge;
pub mod lobby;
mod names;
mod occupant;
mod points;
pub mod real_game;
mod recorded;
mod refusal;
mod reveal;
mod room;
mod scene;
mod score;
mod talk;
mod turn;

pub use occupant::Occupant;
pub use refusal::{Code, Refusal};
pub use reveal::{Reveal, RevealedSeat, RevealedTurn};
pub use room::Room;
pub use scene::{ObjectiveOption, Scene};
pub use score::Score;
pub use talk::{Claim, HeardTurn, HonestRemarks, RemarkOption};
pub use turn::Move;
pub use zugzwang_agent::{Hint, Review};
