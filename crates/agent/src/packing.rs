//! A whole player as bytes, for whatever must outlive the files that it was loaded from.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use zugzwang_env::{Objective, Population, Seat};
use zugzwang_files::{InputError, refuse};
use zugzwang_net::{Archive, Checkpoint};

use crate::{Chooser, Listener, Player, Search, Speaker};

/// Everything about a player but its name and its network.
// Runs store fingerprints of this, so a new field must be left out where it has its default.
#[derive(Serialize, Deserialize)]
struct Parts {
    cards: String,
    chooser: Chooser,
    speaker: Speaker,
    listener: Listener,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    sociable: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    blocks: Option<Seat>,
    objective: Objective,
    population: Option<Population>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    search: Option<Search>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    command: Option<Vec<String>>,
}

impl Player {
    /// The whole player, with its checkpoint if it has one.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut archive = self
            .checkpoint()
            .map(Checkpoint::to_archive)
            .unwrap_or_default();
        archive.put_note("player_name", &self.name);
        archive.put_note("player_parts", self.parts());
        archive.put_note("player_has_network", self.checkpoint.is_some());
        archive.to_bytes()
    }

    /// The player that [`to_bytes`](Self::to_bytes) packed.
    ///
    /// # Errors
    /// If the bytes are damaged, or are those of a program.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        let archive = Archive::from_bytes(bytes)?;
        let parts: Parts = archive.note("player_parts")?;
        if parts.command.is_some() {
            refuse!("a player that is given as bytes cannot start a program; load its player file");
        }
        let mut player = Self {
            name: archive.note("player_name")?,
            script: parts.cards.parse().ok(),
            chooser: parts.chooser,
            speaker: parts.speaker,
            listener: parts.listener,
            sociable: parts.sociable,
            blocks: parts.blocks,
            objective: parts.objective,
            population: parts.population,
            ..Self::default()
        };
        if archive.note("player_has_network")? {
            let checkpoint = Checkpoint::from_archive(&archive)?;
            let built_in = Checkpoint::built_in();
            let is_built_in = checkpoint.model.network == built_in.model.network;
            player.set_network(if is_built_in {
                built_in
            } else {
                checkpoint.into()
            });
        }
        player.with_search(parts.search)
    }

    /// The SHA-256 of all that decides how it plays. It is the same in every release, since the
    /// built-in network enters by its name.
    pub fn fingerprint(&self) -> String {
        let mut digest = Sha256::new();
        digest.update(serde_json::to_vec(&self.parts()).expect("the keys are strings"));
        if self.has_built_in_network() {
            digest.update("bot");
        } else if let Some(model) = &self.model {
            for layer in model.network.layers() {
                let (weights, biases) = model.network.dense(layer);
                for value in weights.into_iter().chain(biases) {
                    digest.update(value.to_le_bytes());
                }
            }
        }
        format!("{:x}", digest.finalize())
    }

    fn parts(&self) -> Parts {
        Parts {
            cards: self.cards(),
            chooser: self.chooser.clone(),
            speaker: self.speaker,
            listener: self.listener,
            sociable: self.sociable,
            blocks: self.blocks,
            objective: self.objective,
            population: self.population.clone(),
            search: self.search,
            command: self.program.as_ref().map(|program| program.command.clone()),
        }
    }
}
