//! A browser table for playing Zugzwang against three bots.
//!
//! It is a door to `zugzwang-room`, which is the referee and decides what a seat may see.
//!
//! ```
//! let server = zugzwang_table::Server::bind(zugzwang_agent::Player::load("bot")?, 0, None)?;
//! assert!(server.address().ip().is_loopback());
//! // `server.run()` would now serve until the process ends.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod api;
mod guard;
mod json;
mod lobby;
mod offer;
mod page;
mod payloads;
mod refusal;
mod server;
mod sitting;

pub use server::Server;
