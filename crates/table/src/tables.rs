//! Every table that the server holds. Those in use are in memory, and the rest wait in the data file.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use zugzwang_env::Seed;
use zugzwang_room::{Code, Refusal, lobby::Plan};

use crate::{
    hosted_table::HostedTable,
    live_table::LiveTable,
    lock,
    secret::{Digest, new_secret, new_seed},
    services::Services,
};

/// A table that nobody has used for this long is kept only in the data file.
const REST_IN_MEMORY: Duration = Duration::from_secs(5 * 60);

pub(crate) struct Tables {
    pub services: Arc<Services>,
    /// The seed of the next table, if the deals are to be repeatable.
    next_seed: Option<Mutex<Seed>>,
    /// Held only for a look-up, never while the disk is used.
    tables: Mutex<HashMap<String, Arc<LiveTable>>>,
    /// Held while a table comes into memory, so that there is never a second copy of it.
    loading: Mutex<()>,
}

impl Tables {
    pub(crate) fn new(services: Arc<Services>, seed: Option<Seed>) -> Self {
        Self {
            services,
            next_seed: seed.map(Mutex::new),
            tables: Mutex::default(),
            loading: Mutex::default(),
        }
    }

    /// A new table, and a token for each of its people.
    pub(crate) fn open(&self, plan: &Plan) -> Result<(Arc<LiveTable>, Vec<String>), Refusal> {
        let _loading = lock(&self.loading);
        let seed = match &self.next_seed {
            Some(next_seed) => *lock(next_seed),
            None => new_seed()?,
        };
        let (mut table, tokens) = HostedTable::open(plan, self.services.roster.clone(), seed)?;
        for failure in table.lobby.let_quick_bots_play() {
            (self.services.report)(&failure);
        }

        // A tenth of the places is kept for tables that exist, so that new ones cannot shut them out.
        let most = self.services.limits.live_tables;
        self.make_room_in_memory(most - most / 10)?;
        let id = new_secret()?;
        let let_go = |id: &str| self.unload_if_unused(id);
        self.services.store.add(&id, &table, let_go)?;
        if let Some(next_seed) = &self.next_seed {
            *lock(next_seed) = seed.named("next");
        }
        Ok((self.bring_to_life(id, table), tokens))
    }

    pub(crate) fn find(&self, id: &str) -> Result<Arc<LiveTable>, Refusal> {
        if let Some(live) = self.find_live(id) {
            return Ok(live);
        }
        let _loading = lock(&self.loading);
        if let Some(live) = self.find_live(id) {
            return Ok(live);
        }
        let Some(saved) = self.services.store.table(id)? else {
            let message =
                "there is no such table on this server; check the link, or open a new one";
            return Err(Refusal::new(Code::NotFound, message));
        };
        let table = HostedTable::restore(saved, self.services.roster.clone())
            .map_err(|error| Refusal::failed(error.at("this table is damaged in its data file")))?;
        self.make_room_in_memory(self.services.limits.live_tables)?;
        Ok(self.bring_to_life(id.into(), table))
    }

    /// One of `tokens` that holds a seat at this table, if the table is in memory.
    pub(crate) fn live_token(&self, id: &str, tokens: &[Digest]) -> Option<Digest> {
        let table = self.find_live(id)?.table();
        let player = *table.players_of(tokens).first()?;
        table.token(player).cloned()
    }

    /// A seed from the system for a table's next deal, unless the deals are to be repeatable.
    pub(crate) fn fresh_seed(&self) -> Result<Option<Seed>, Refusal> {
        match self.next_seed {
            Some(_) => Ok(None),
            None => new_seed().map(Some),
        }
    }

    /// Does what the passing of time calls for. The server calls it a few times a second.
    pub(crate) fn keep_up(&self) {
        let has_rested = |live: &LiveTable| lock(&live.last_used).elapsed() > REST_IN_MEMORY;
        let mut tables = lock(&self.tables);
        tables.retain(|_, live| is_in_use(live) || !has_rested(live));
        let ids: Vec<String> = tables.keys().cloned().collect();
        drop(tables);

        // One at a time, since a table that is held counts as in use.
        for id in ids {
            let live = lock(&self.tables).get(&id).cloned();
            if let Some(live) = live {
                live.keep_up();
            }
        }
        self.services.store.settle();
        self.services.rates.forget_the_quiet();
    }

    fn find_live(&self, id: &str) -> Option<Arc<LiveTable>> {
        let live = lock(&self.tables).get(id)?.clone();
        *lock(&live.last_used) = Instant::now();
        Some(live)
    }

    fn bring_to_life(&self, id: String, table: HostedTable) -> Arc<LiveTable> {
        let live = LiveTable::new(id.clone(), table, self.services.clone());
        lock(&self.tables).insert(id, live.clone());
        live.wake_bot();
        live
    }

    /// Returns whether the table is now out of memory.
    fn unload_if_unused(&self, id: &str) -> bool {
        let mut tables = lock(&self.tables);
        if tables.get(id).is_some_and(is_in_use) {
            return false;
        }
        tables.remove(id);
        true
    }

    /// Leaves fewer than `most` tables in memory. One that goes is still in the data file.
    fn make_room_in_memory(&self, most: usize) -> Result<(), Refusal> {
        let mut tables = lock(&self.tables);
        while tables.len() >= most {
            let unused = tables.values().filter(|live| !is_in_use(live));
            let Some(stalest) = unused.min_by_key(|live| *lock(&live.last_used)) else {
                let message = "the server has all the tables that it can take; try again later";
                return Err(Refusal::new(Code::Busy, message));
            };
            let id = stalest.id.clone();
            tables.remove(&id);
        }
        Ok(())
    }
}

/// Whether a stream, a request or a thinking bot holds the table, besides the list of them.
fn is_in_use(live: &Arc<LiveTable>) -> bool {
    Arc::strong_count(live) > 1
}
