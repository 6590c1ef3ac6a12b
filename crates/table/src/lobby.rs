//! Every sitting that the server holds.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use axum::http::StatusCode;
use zugzwang_env::Seed;

use crate::{
    offer::Offer,
    payloads::{DealRequest, GameState},
    refusal::Refusal,
    sitting::Sitting,
};

/// Past this, the sitting that has waited longest makes way.
const MAX_SITTINGS: usize = 256;

/// Each sitting has a lock of its own, so bots that think in one tab hold up no other.
pub(crate) struct Lobby {
    pub offer: Offer,
    /// The seed of the next sitting, if the deals are to be repeatable.
    next_seed: Mutex<Option<Seed>>,
    /// The one used last is at the back.
    entries: Mutex<VecDeque<Entry>>,
}

struct Entry {
    id: String,
    sitting: Arc<Mutex<Sitting>>,
}

impl Lobby {
    pub(crate) fn new(offer: Offer, seed: Option<Seed>) -> Self {
        Self {
            offer,
            next_seed: Mutex::new(seed),
            entries: Mutex::default(),
        }
    }

    pub(crate) fn sit_down(&self, request: &DealRequest) -> Result<GameState, Refusal> {
        let id = format!("{:016x}{:016x}", random()?, random()?);
        let sitting = Sitting::new(id.clone(), self.take_seed()?, request, &self.offer)?;
        let state = sitting.state(&self.offer);

        let mut entries = lock(&self.entries);
        if entries.len() == MAX_SITTINGS {
            entries.pop_front();
        }
        let sitting = Arc::new(Mutex::new(sitting));
        entries.push_back(Entry { id, sitting });
        Ok(state)
    }

    /// Lets `change` have a sitting to itself, and returns the state that it leaves.
    pub(crate) fn update(
        &self,
        id: &str,
        change: impl FnOnce(&mut Sitting) -> Result<(), Refusal>,
    ) -> Result<GameState, Refusal> {
        let shared = self.find(id)?;
        let mut sitting = lock(&shared);
        change(&mut sitting)?;
        Ok(sitting.state(&self.offer))
    }

    /// A copy of a sitting as it stands. Slow work on the copy holds no lock.
    pub(crate) fn snapshot(&self, id: &str) -> Result<Sitting, Refusal> {
        let shared = self.find(id)?;
        let sitting = lock(&shared);
        Ok(sitting.clone())
    }

    fn find(&self, id: &str) -> Result<Arc<Mutex<Sitting>>, Refusal> {
        let mut entries = lock(&self.entries);
        let index = entries.iter().position(|entry| entry.id == id);
        let Some(entry) = index.and_then(|index| entries.remove(index)) else {
            let message = "the server no longer has this game; start a new one";
            return Err(Refusal::new(StatusCode::NOT_FOUND, message));
        };
        let sitting = entry.sitting.clone();
        entries.push_back(entry);
        Ok(sitting)
    }

    fn take_seed(&self) -> Result<Seed, Refusal> {
        let mut next_seed = lock(&self.next_seed);
        let Some(seed) = *next_seed else {
            return Ok(Seed::new(random()?));
        };
        *next_seed = Some(seed.named("next"));
        Ok(seed)
    }
}

/// A room is changed whole or not at all, so a lock is still good after a panic.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn random() -> Result<u64, Refusal> {
    getrandom::u64().map_err(|error| {
        let message = format!("cannot shuffle: {error}");
        Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, message)
    })
}
