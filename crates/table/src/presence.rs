//! Who has a table open at this moment. None of it is stored.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use zugzwang_env::Seat;
use zugzwang_room::{Code, Refusal};

use crate::{hosted_table::HostedTable, limits::Limits, secret::Digest};

pub(crate) struct Presence {
    streams: Vec<Stream>,
    /// By player: the last sign of life.
    last_heard: [Instant; Seat::COUNT],
}

/// An open event stream. It is known by its tokens and not by its players, so that it loses a seat
/// the moment that the seat changes hands.
pub(crate) type Stream = Arc<[Digest]>;

impl Presence {
    /// After a restart everyone has the usual time to come back.
    pub(crate) fn new() -> Self {
        Self {
            streams: Vec::new(),
            last_heard: [Instant::now(); Seat::COUNT],
        }
    }

    /// Adds a stream, if the table has room for it.
    pub(crate) fn join(
        &mut self,
        stream: &Stream,
        table: &HostedTable,
        limits: &Limits,
    ) -> Result<(), Refusal> {
        let players = table.players_of(stream);
        if players.is_empty() && self.spectators(table) >= limits.spectators {
            let message = "this table has all the spectators that it can take; try again later";
            return Err(Refusal::new(Code::Busy, message));
        }
        let is_crowded = |&player| self.streams_of(player, table) >= limits.streams_per_seat;
        if players.iter().any(is_crowded) {
            let message = "this seat is open in too many tabs; close one";
            return Err(Refusal::new(Code::Busy, message));
        }
        self.streams.push(stream.clone());
        self.hear_from(&players);
        Ok(())
    }

    pub(crate) fn leave(&mut self, stream: &Stream, table: &HostedTable) {
        if self.has(stream) {
            self.streams.retain(|other| !Arc::ptr_eq(other, stream));
            self.hear_from(&table.players_of(stream));
        }
    }

    pub(crate) fn hear_from(&mut self, players: &[usize]) {
        for &player in players {
            self.last_heard[player] = Instant::now();
        }
    }

    /// Drops the seated streams that have stopped answering, and says whether there were any. A
    /// phone that loses its signal closes nothing.
    pub(crate) fn drop_the_silent(&mut self, table: &HostedTable, longest: Duration) -> bool {
        let before = self.streams.len();
        let last_heard = self.last_heard;
        self.streams.retain(|stream| {
            let players = table.players_of(stream);
            players
                .iter()
                .all(|&player| last_heard[player].elapsed() < longest)
        });
        self.streams.len() < before
    }

    pub(crate) fn has(&self, stream: &Stream) -> bool {
        self.streams.iter().any(|other| Arc::ptr_eq(other, stream))
    }

    /// By player.
    pub(crate) fn connected(&self, table: &HostedTable) -> [bool; Seat::COUNT] {
        std::array::from_fn(|player| self.streams_of(player, table) > 0)
    }

    pub(crate) fn spectators(&self, table: &HostedTable) -> usize {
        let has_no_seat = |stream: &&Stream| table.players_of(stream).is_empty();
        self.streams.iter().filter(has_no_seat).count()
    }

    /// The people who have been gone too long from a game at which someone else is waiting.
    pub(crate) fn overdue(&self, table: &HostedTable) -> Vec<usize> {
        let lobby = &table.lobby;
        let connected = self.connected(table);
        let is_waiting = |player: usize| connected[player] && lobby.is_playing(player);
        if !lobby.is_in_mid_game() || !(0..Seat::COUNT).any(is_waiting) {
            return Vec::new();
        }
        let allowed = Duration::from_secs(table.seating.stand_in_after.into());
        let is_overdue = |&player: &usize| {
            let is_gone = lobby.is_playing(player) && !connected[player];
            is_gone && self.last_heard[player].elapsed() >= allowed
        };
        (0..Seat::COUNT).filter(is_overdue).collect()
    }

    fn streams_of(&self, player: usize, table: &HostedTable) -> usize {
        let Some(token) = table.token(player) else {
            return 0;
        };
        let holds_it = |stream: &&Stream| stream.contains(token);
        self.streams.iter().filter(holds_it).count()
    }
}
