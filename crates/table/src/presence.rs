//! Who has a table open at this moment. None of it is stored.

use std::time::{Duration, Instant};

use zugzwang_env::Seat;

use crate::{
    limits::Limits,
    refusal::{Code, Refusal},
    secret::Digest,
    table::Table,
};

#[derive(Clone)]
pub(crate) struct Presence {
    streams: Vec<Stream>,
    next_stream: u64,
    /// By player: the last sign of life.
    last_heard: [Instant; Seat::COUNT],
}

/// An open event stream. It is known by its tokens and not by its players, so that it loses a seat
/// the moment that the seat changes hands.
#[derive(Clone)]
struct Stream {
    id: u64,
    tokens: Vec<Digest>,
}

impl Presence {
    /// After a restart everyone has the usual time to come back.
    pub(crate) fn new() -> Self {
        Self {
            streams: Vec::new(),
            next_stream: 0,
            last_heard: [Instant::now(); Seat::COUNT],
        }
    }

    /// Adds a stream, and returns its id.
    pub(crate) fn join(
        &mut self,
        tokens: &[Digest],
        table: &Table,
        limits: &Limits,
    ) -> Result<u64, Refusal> {
        let players = table.players_of(tokens);
        if players.is_empty() && self.spectators(table) >= limits.spectators {
            let message = "this table has all the spectators that it can take; try again later";
            return Err(Refusal::new(Code::Busy, message));
        }
        let is_crowded = |&player| self.streams_of(player, table) >= limits.streams_per_seat;
        if players.iter().any(is_crowded) {
            let message = "this seat is open in too many tabs; close one";
            return Err(Refusal::new(Code::Busy, message));
        }
        let id = self.next_stream;
        self.next_stream += 1;
        let tokens = tokens.into();
        self.streams.push(Stream { id, tokens });
        self.hear_from(&players);
        Ok(id)
    }

    pub(crate) fn leave(&mut self, id: u64, table: &Table) {
        if let Some(index) = self.streams.iter().position(|stream| stream.id == id) {
            let stream = self.streams.remove(index);
            self.hear_from(&table.players_of(&stream.tokens));
        }
    }

    pub(crate) fn hear_from(&mut self, players: &[usize]) {
        for &player in players {
            self.last_heard[player] = Instant::now();
        }
    }

    /// Drops the seated streams that have stopped answering, and says whether there were any. A
    /// phone that loses its signal closes nothing.
    pub(crate) fn drop_the_silent(&mut self, table: &Table, longest: Duration) -> bool {
        let before = self.streams.len();
        let last_heard = self.last_heard;
        self.streams.retain(|stream| {
            let players = table.players_of(&stream.tokens);
            players
                .iter()
                .all(|&player| last_heard[player].elapsed() < longest)
        });
        self.streams.len() < before
    }

    pub(crate) fn has(&self, id: u64) -> bool {
        self.streams.iter().any(|stream| stream.id == id)
    }

    /// By player.
    pub(crate) fn connected(&self, table: &Table) -> [bool; Seat::COUNT] {
        std::array::from_fn(|player| self.streams_of(player, table) > 0)
    }

    pub(crate) fn spectators(&self, table: &Table) -> usize {
        let has_no_seat = |stream: &&Stream| table.players_of(&stream.tokens).is_empty();
        self.streams.iter().filter(has_no_seat).count()
    }

    /// The people who have been gone too long from a game at which someone else is waiting.
    pub(crate) fn overdue(&self, table: &Table) -> Vec<usize> {
        let party = &table.party;
        let connected = self.connected(table);
        let is_waiting = |player: usize| connected[player] && party.is_playing(player);
        if !party.is_in_mid_game() || !(0..Seat::COUNT).any(is_waiting) {
            return Vec::new();
        }
        let allowed = Duration::from_secs(table.stand_in_after.into());
        let is_overdue = |&player: &usize| {
            let is_gone = party.is_playing(player) && !connected[player];
            is_gone && self.last_heard[player].elapsed() >= allowed
        };
        (0..Seat::COUNT).filter(is_overdue).collect()
    }

    fn streams_of(&self, player: usize, table: &Table) -> usize {
        let Some(token) = table.token(player) else {
            return 0;
        };
        let holds_it = |stream: &&Stream| stream.tokens.contains(token);
        self.streams.iter().filter(holds_it).count()
    }
}
