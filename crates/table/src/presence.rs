//! Who has a table open at this moment. None of it is stored.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use zugzwang_room::{Code, Refusal, lobby::MOST_PLAYERS};

use crate::{hosted_table::HostedTable, limits::Limits, secret::Digest};

pub(crate) struct Presence {
    streams: Vec<Stream>,
    /// By player: the last sign of life.
    last_heard: [Instant; MOST_PLAYERS],
    /// For the person on turn, while they are gone and someone else is playing.
    pub turn_wait: Option<Wait>,
    /// For the host, while they are gone and someone else is here.
    pub host_wait: Option<Wait>,
}

/// A wait for someone who cannot be reached. It runs from when they were first missed.
#[derive(Clone, Copy)]
pub(crate) struct Wait {
    pub player: usize,
    ends: Instant,
}

impl Wait {
    pub(crate) fn left(&self) -> Duration {
        self.ends.saturating_duration_since(Instant::now())
    }
}

/// An open event stream. It is known by its tokens and not by its players, so that it loses a seat
/// the moment that the seat changes hands.
pub(crate) type Stream = Arc<[Digest]>;

impl Presence {
    pub(crate) fn new() -> Self {
        Self {
            streams: Vec::new(),
            last_heard: [Instant::now(); MOST_PLAYERS],
            turn_wait: None,
            host_wait: None,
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

    pub(crate) fn leave(&mut self, stream: &Stream) {
        self.streams.retain(|other| !Arc::ptr_eq(other, stream));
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

    /// The people who have the table open.
    pub(crate) fn connected(&self, table: &HostedTable) -> Vec<usize> {
        let people = table.lobby.people();
        people
            .filter(|&player| self.streams_of(player, table) > 0)
            .collect()
    }

    pub(crate) fn spectators(&self, table: &HostedTable) -> usize {
        let has_no_seat = |stream: &&Stream| table.players_of(stream).is_empty();
        self.streams.iter().filter(has_no_seat).count()
    }

    /// Starts and ends the waits, after any change to the table or to who has it open.
    pub(crate) fn count_down(&mut self, table: &HostedTable) {
        let connected = self.connected(table);
        let allowed = Duration::from_secs(table.seating.stand_in_after.into());
        let wait_for = |player: Option<usize>, running: Option<Wait>| {
            let player = player.filter(|player| !connected.contains(player))?;
            let ends = Instant::now() + allowed;
            running
                .filter(|wait| wait.player == player)
                .or(Some(Wait { player, ends }))
        };
        let lobby = &table.lobby;
        let anyone_plays = connected.iter().any(|&player| lobby.is_playing(player));
        self.turn_wait = wait_for(lobby.awaited().filter(|_| anyone_plays), self.turn_wait);
        self.host_wait = wait_for(
            lobby.host().filter(|_| !connected.is_empty()),
            self.host_wait,
        );
    }

    fn streams_of(&self, player: usize, table: &HostedTable) -> usize {
        let Some(token) = table.token(player) else {
            return 0;
        };
        let holds_it = |stream: &&Stream| stream.contains(token);
        self.streams.iter().filter(holds_it).count()
    }
}
