//! A table in use: its changes go to the data file one at a time, and then to everyone who watches.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    time::Instant,
};

use tokio::sync::watch;
use zugzwang_room::{Refusal, api::TableState};

use crate::{
    hosted_table::HostedTable,
    lock,
    presence::{Presence, Stream, Wait},
    secret::Digest,
    services::Services,
};

pub(crate) struct LiveTable {
    pub id: String,
    services: Arc<Services>,
    /// Readers take this, and so never wait for the disk.
    latest: watch::Sender<Latest>,
    /// Held through each change.
    writing: Mutex<()>,
    /// Whether a searching bot's turn is with the workers.
    thinking: AtomicBool,
    pub last_used: Mutex<Instant>,
}

/// A table as it was last stored, and who has it open.
pub(crate) struct Latest {
    pub table: Arc<HostedTable>,
    pub presence: Presence,
}

/// The people for whom the wait has run out.
#[derive(Default, PartialEq)]
struct Overdue {
    on_turn: Option<usize>,
    host: Option<usize>,
}

impl LiveTable {
    pub(crate) fn new(id: String, table: HostedTable, services: Arc<Services>) -> Arc<Self> {
        let latest = Latest {
            table: Arc::new(table),
            presence: Presence::new(),
        };
        Arc::new(Self {
            id,
            services,
            latest: watch::Sender::new(latest),
            writing: Mutex::default(),
            thinking: AtomicBool::new(false),
            last_used: Mutex::new(Instant::now()),
        })
    }

    pub(crate) fn table(&self) -> Arc<HostedTable> {
        self.latest.borrow().table.clone()
    }

    /// The table as the bearer of `tokens` may see it. Every state that is sent comes from here.
    pub(crate) fn state(&self, tokens: &[Digest]) -> TableState {
        let latest = self.latest.borrow();
        let table = latest.table.clone();
        let connected = latest.presence.connected(&table);
        let spectators = latest.presence.spectators(&table);
        let wait = latest.presence.turn_wait;
        drop(latest);
        TableState {
            id: self.id.clone(),
            invitation: self.services.site.invitation(&self.id),
            spectators,
            stand_in_after: wait.map(|wait| wait.left().as_secs_f64().ceil() as u64),
            lobby: table.lobby.state(&table.players_of(tokens), &connected),
        }
    }

    /// Makes a change, and lets the bots answer it. Nobody learns of it until it is in the data file,
    /// and if that fails it is not made.
    pub(crate) fn change<T>(
        self: &Arc<Self>,
        change: impl FnOnce(&mut HostedTable) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        let writing = lock(&self.writing);
        let before = self.table();
        let mut table = HostedTable::clone(&before);
        let result = change(&mut table)?;
        for failure in table.lobby.let_quick_bots_play() {
            (self.services.report)(&failure);
        }

        let just_finished = table.lobby.finished_since(Some(&before.lobby));
        self.services.store.save(&self.id, &table, just_finished)?;
        self.publish(|latest| {
            latest.table = Arc::new(table);
            true
        });
        drop(writing);

        self.wake_bot();
        Ok(result)
    }

    /// If the turn is a bot's, has a worker take it. No lock is held while it thinks.
    pub(crate) fn wake_bot(self: &Arc<Self>) {
        let Some(turn) = self.table().lobby.bot_turn() else {
            return;
        };
        if self.thinking.swap(true, Ordering::SeqCst) {
            return;
        }
        let live = self.clone();
        let thinker = self.clone();
        let think = move || {
            let taken = turn.take();
            thinker.change(|table| Ok(table.lobby.play(taken)))
        };
        tokio::spawn(async move {
            let played = live.services.bots.run(think).await;
            live.thinking.store(false, Ordering::SeqCst);
            // After a failure to store it, the next round of upkeep tries again.
            if let Ok(failure) = played {
                if let Some(failure) = failure {
                    (live.services.report)(&failure);
                }
                live.wake_bot();
            }
        });
    }

    /// Does what the passing of time calls for.
    pub(crate) fn keep_up(self: &Arc<Self>) {
        let longest = self.services.limits.longest_silence();
        self.publish(|latest| latest.presence.drop_the_silent(&latest.table, longest));
        if self.overdue() != Overdue::default() {
            // A failure changes nothing, so the next round finds the same people overdue.
            let _ = self.change(|table| {
                let Overdue { on_turn, host } = self.overdue();
                if let Some(player) = on_turn {
                    table.lobby.lose(player);
                }
                let connected = self.latest.borrow().presence.connected(table);
                if host.is_some() && !connected.is_empty() {
                    table.lobby.pass_host(&connected);
                }
                Ok(())
            });
        }
        self.wake_bot();
    }

    /// Notes a sign of life from the bearer of `tokens`.
    pub(crate) fn note_life(&self, tokens: &[Digest]) {
        self.latest.send_if_modified(|latest| {
            latest.presence.hear_from(&latest.table.players_of(tokens));
            false
        });
    }

    /// Ends any stand-in for the lost connection of the bearer of `tokens`.
    pub(crate) fn welcome_back(self: &Arc<Self>, tokens: &[Digest]) -> Result<(), Refusal> {
        self.note_life(tokens);
        let table = self.table();
        let is_lost = |player| table.lobby.is_lost(player);
        if !table.players_of(tokens).into_iter().any(is_lost) {
            return Ok(());
        }
        self.change(|table| {
            for player in table.players_of(tokens) {
                table.lobby.welcome_back(player);
            }
            Ok(())
        })
    }

    /// Counts `stream` as open, for as long as the subscription is kept.
    pub(crate) fn subscribe(self: &Arc<Self>, stream: Stream) -> Result<Subscription, Refusal> {
        let mut joined = Ok(());
        self.publish(|latest| {
            joined = latest
                .presence
                .join(&stream, &latest.table, &self.services.limits);
            joined.is_ok()
        });
        joined?;
        let mut changes = self.latest.subscribe();
        changes.mark_changed();
        Ok(Subscription {
            live: self.clone(),
            stream,
            changes,
        })
    }

    /// Makes a change in memory, and tells everyone who watches if it returns true.
    fn publish(&self, change: impl FnOnce(&mut Latest) -> bool) {
        self.latest.send_if_modified(|latest| {
            let is_changed = change(latest);
            latest.presence.count_down(&latest.table);
            is_changed
        });
    }

    fn overdue(&self) -> Overdue {
        let presence = &self.latest.borrow().presence;
        let if_over = |wait: Wait| wait.left().is_zero().then_some(wait.player);
        Overdue {
            on_turn: presence.turn_wait.and_then(if_over),
            host: presence.host_wait.and_then(if_over),
        }
    }
}

/// One device's watch on a table.
pub(crate) struct Subscription {
    live: Arc<LiveTable>,
    stream: Stream,
    changes: watch::Receiver<Latest>,
}

impl Subscription {
    /// The state as soon as it differs from the last one given; `None` once the device is taken for
    /// gone. A slow reader skips to the newest.
    pub(crate) async fn next_state(&mut self) -> Option<TableState> {
        self.changes.changed().await.ok()?;
        let is_present = self.changes.borrow_and_update().presence.has(&self.stream);
        is_present.then(|| self.live.state(&self.stream))
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        self.live.publish(|latest| {
            latest.presence.leave(&self.stream);
            true
        });
        *lock(&self.live.last_used) = Instant::now();
    }
}
