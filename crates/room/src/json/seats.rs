//! Who takes a seat: a person, a built-in agent, or one that comes with its own files.

use std::{
    collections::BTreeMap,
    hash::{DefaultHasher, Hash, Hasher},
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
};

use serde::Deserialize;
use serde_json::Value;
use zugzwang_agent::{Checkpoint, Player};
use zugzwang_files::{InputError, input, refuse};

use super::arguments;
use crate::Occupant;

/// Whether an agent may be named by its path. The text of a player file never reads one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Files {
    /// As in C, whose caller has files of its own.
    Allowed,
    /// As in WebAssembly, which has none.
    Refused,
}

/// A bot that comes with its files.
#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "a name, or an object with a `checkpoint` or a `player`"
)]
struct OwnBot {
    /// The bytes of a checkpoint, as base64.
    checkpoint: Option<String>,
    /// The text of a player file.
    player: Option<String>,
    /// The opponent that is to play with its network.
    character: Option<String>,
    name: Option<String>,
}

/// Like [`player`], where the choice may also be `person`.
pub(super) fn occupant(place: &str, choice: &Value, files: Files) -> Result<Occupant, InputError> {
    if choice.as_str().map(input::token).as_deref() == Some("person") {
        return Ok(Occupant::Person);
    }
    Ok(Occupant::bot(player(place, choice, files)?))
}

/// The player that `choice` names or holds. Errors call it `place`.
pub fn player(place: &str, choice: &Value, files: Files) -> Result<Player, InputError> {
    let player = match (choice.as_str(), files) {
        (Some(agent), Files::Allowed) => Player::load(agent),
        (Some(agent), Files::Refused) => Player::built_in(agent),
        (None, _) => arguments::read::<OwnBot>(place, choice)?.load(),
    };
    player.map_err(|error| error.at(place))
}

impl OwnBot {
    fn load(self) -> Result<Player, InputError> {
        let checkpoint = self.checkpoint.as_deref().map(shared_checkpoint);
        let checkpoint = checkpoint
            .transpose()
            .map_err(|error| error.at("checkpoint"))?;
        let mut player = match (&self.player, checkpoint) {
            (Some(text), checkpoint) => Player::from_text("player", text, checkpoint.as_ref())?,
            (None, Some(checkpoint)) => Player::trained("checkpoint", checkpoint),
            (None, None) => refuse!("give it a `checkpoint`, a `player` or both"),
        };
        if let Some(character) = &self.character {
            let opponent = player.as_opponent(character);
            player = opponent.map_err(|error| error.at("character"))?;
        }
        if let Some(name) = self.name {
            player.name = name;
        }
        Ok(player)
    }
}

/// Rooms that are given the same checkpoint share one copy, so a thousand of them need not hold a
/// thousand megabytes.
fn shared_checkpoint(base64: &str) -> Result<Arc<Checkpoint>, InputError> {
    let mut hasher = DefaultHasher::new();
    base64.hash(&mut hasher);
    let key = hasher.finish();
    if let Some(checkpoint) = checkpoints_in_use().get(&key).and_then(Weak::upgrade) {
        return Ok(checkpoint);
    }

    let checkpoint = Arc::new(Checkpoint::from_bytes(&arguments::bytes(base64)?)?);
    let mut in_use = checkpoints_in_use();
    in_use.retain(|_, other| other.strong_count() > 0);
    in_use.insert(key, Arc::downgrade(&checkpoint));
    Ok(checkpoint)
}

/// By the hash of their bytes.
fn checkpoints_in_use() -> MutexGuard<'static, BTreeMap<u64, Weak<Checkpoint>>> {
    static IN_USE: Mutex<BTreeMap<u64, Weak<Checkpoint>>> = Mutex::new(BTreeMap::new());
    IN_USE.lock().unwrap_or_else(PoisonError::into_inner)
}
