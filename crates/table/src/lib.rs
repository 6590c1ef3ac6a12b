//! A browser table for playing Zugzwang with any mix of people and bots.
//!
//! It is a door to `zugzwang-room`, which is the referee and decides what a seat may see. This crate
//! adds what a room does without: sockets, tokens, a clock, threads and a data file.
//!
//! ```
//! let server = zugzwang_table::Server::start(Default::default())?;
//! assert!(server.address().ip().is_loopback());
//! // `server.run()` would now serve until the process ends.
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod admission;
mod backend;
mod client;
mod connections;
mod events;
mod guard;
mod holder;
mod hosted_table;
mod limits;
mod live_table;
mod page;
mod presence;
mod rate;
mod reply;
mod routes;
mod secret;
mod server;
mod services;
mod site;
mod store;
mod tables;
mod workers;

pub use governor::Quota;
pub use limits::Limits;
pub use server::{Options, Server, StartError};
pub use site::PublicUrl;

/// What is behind each lock is changed whole or not at all, so it is still good after a panic.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}
