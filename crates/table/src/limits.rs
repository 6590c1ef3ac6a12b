//! How much the server takes on. Past any of these it refuses at once. docs/playing.md lists them.

use std::{num::NonZero, time::Duration};

use governor::Quota;

/// The bytes in the body of a request.
pub(crate) const MAX_BODY: usize = 64 << 10;
/// The bytes in a file of records.
pub(crate) const MAX_FILE: usize = 32 << 20;

/// The limits that can be set. A [`Quota`] allows so many at once, and then so many a second.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// Tables in use at once.
    pub live_tables: usize,
    /// Tables in the data file.
    pub stored_tables: usize,
    /// In a full file, a table that has rested this long makes way, unless a game is under way.
    pub rest_between_games: Duration,
    /// Finished games in the data file. The oldest make way.
    pub stored_games: usize,
    /// Open connections.
    pub connections: usize,
    /// Open event streams, one for each tab that shows a table.
    pub streams: usize,
    /// Streams from one address.
    pub streams_per_address: usize,
    /// Streams with one seat's token.
    pub streams_per_seat: usize,
    /// Streams with no seat, at one table.
    pub spectators: usize,
    /// Hints, reviews and files that wait for a thread.
    pub waiting_searches: usize,
    /// Requests with a seat's token.
    pub requests_per_seat: Quota,
    /// All other requests.
    pub requests_per_address: Quota,
    /// Tables opened.
    pub new_tables_per_address: Quota,
    /// Lines of chat, and changes of name.
    pub chat_per_seat: Quota,
    /// How long a request may take to arrive, and a connection may rest between two.
    pub patience: Duration,
    /// The time between two heartbeats of a stream.
    pub heartbeat: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        let count = |count| NonZero::new(count).expect("no allowance is zero");
        let rate =
            |burst, per_minute| Quota::per_minute(count(per_minute)).allow_burst(count(burst));
        Self {
            live_tables: 1_000,
            stored_tables: 20_000,
            rest_between_games: Duration::from_secs(60 * 60),
            stored_games: 100_000,
            connections: 4_000,
            streams: 2_000,
            streams_per_address: 1_000,
            streams_per_seat: 8,
            spectators: 50,
            waiting_searches: 16,
            requests_per_seat: rate(300, 30 * 60),
            requests_per_address: rate(2_000, 100 * 60),
            new_tables_per_address: rate(300, 12),
            chat_per_seat: rate(10, 60),
            patience: Duration::from_secs(30),
            heartbeat: Duration::from_secs(10),
        }
    }
}

impl Limits {
    /// A seated stream that has missed two heartbeats is taken for dead.
    pub(crate) fn longest_silence(&self) -> Duration {
        self.heartbeat.mul_f64(2.5)
    }
}
