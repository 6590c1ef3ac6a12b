//! A browser table for playing Zugzwang against three bots.
//!
//! The server is the referee. Until a game ends it sends only what the person's seat knows.
//!
//! ```
//! let server = zugzwang_table::Server::bind(zugzwang_agent::Player::load("bot")?, 0, None)?;
//! assert!(server.address().ip().is_loopback());
//! // `server.run()` would now serve until the process ends.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod guard;
mod opponents;
mod refusal;
mod reveal;
mod room;
mod scene;
mod server;
mod sitting;

pub use server::Server;
