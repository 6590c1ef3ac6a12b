use std::{
    path::Path,
    sync::{Arc, LazyLock},
};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use zugzwang_env::{
    Outcome,
    observation::{self, state},
};
use zugzwang_files::{InputError, refuse};

use crate::{archive::Archive, heads::Heads, model::Model, network::Network};

/// The name of a run's best checkpoint.
pub const BEST: &str = "best.safetensors";
/// The name of a run's latest checkpoint.
pub const LATEST: &str = "latest.safetensors";

/// How a checkpoint came to be.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    /// The samples that it was trained on.
    pub samples: u64,
    /// The run's seed.
    pub seed: u64,
    /// Its score in the run's trials, if it played them.
    pub score: Option<f64>,
    /// The run's resolved config, as TOML.
    pub config: String,
}

/// A trained bot as it is stored: its networks, and where it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checkpoint {
    #[doc(hidden)]
    pub model: Arc<Model>,
    #[doc(hidden)]
    pub critic: Network,
    #[doc(hidden)]
    pub origin: Origin,
}

impl Checkpoint {
    #[doc(hidden)]
    pub fn new(model: Model, critic: Network, origin: Origin) -> Self {
        Self {
            model: Arc::new(model),
            critic,
            origin,
        }
    }

    /// The built-in bot.
    pub fn built_in() -> Arc<Self> {
        static BOT: LazyLock<Arc<Checkpoint>> = LazyLock::new(|| {
            Arc::new(
                Checkpoint::from_bytes(zugzwang_bot::CHECKPOINT)
                    .expect("the built-in bot is whole"),
            )
        });
        BOT.clone()
    }

    /// Reads a checkpoint file, or a run folder's best checkpoint, or else its latest.
    ///
    /// # Errors
    /// If there is none, or it is damaged, or it is from a newer release.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let mut path = path.as_ref().to_owned();
        if path.is_dir() {
            let Some(file) = [BEST, LATEST]
                .iter()
                .map(|name| path.join(name))
                .find(|file| file.exists())
            else {
                refuse!(
                    "{}: this folder has neither {BEST} nor {LATEST}; name a run folder",
                    path.display()
                );
            };
            path = file;
        }
        Archive::read(&path)
            .and_then(|archive| Self::from_archive(&archive))
            .map_err(|error| error.at(path.display()))
    }

    /// Reads the bytes of a checkpoint file.
    ///
    /// # Errors
    /// If they are damaged, or from a newer release.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        Self::from_archive(&Archive::from_bytes(bytes)?)
    }

    /// What `zugzwang inspect` reports of it.
    #[doc(hidden)]
    pub fn describe(&self) -> Value {
        let Model { network, heads } = &*self.model;
        let count = |network: &Network| {
            network
                .layers()
                .iter()
                .map(|layer| (layer.inputs + 1) * layer.outputs)
                .sum::<usize>()
        };
        let present = [
            ("odds", true),
            ("card", true),
            ("objective", heads.objective),
            ("remark", heads.remark),
        ];
        json!({
            "observation_version": observation::VERSION,
            "observation_width": heads.inputs(),
            "networks": [network.widths(), self.critic.widths()],
            "parameters": count(network),
            "heads": present.iter().filter(|(_, present)| *present).map(|(name, _)| name).collect::<Vec<_>>(),
            "samples": self.origin.samples,
            "seed": self.origin.seed,
            "score": self.origin.score,
            "config": self.origin.config,
        })
    }

    /// The widths of the actor and the critic for these heads and hidden layers.
    #[doc(hidden)]
    pub fn widths(heads: Heads, actor: &[usize], critic: &[usize]) -> [Vec<usize>; 2] {
        // In the metagame the critic has one more output: what later switches and lies will add.
        let (state, values) = if heads.metagame() {
            (state::WIDTH, Outcome::COUNT + 1)
        } else {
            (state::PLAIN_WIDTH, Outcome::COUNT)
        };
        [
            [&[heads.inputs()], actor, &[heads.width()]].concat(),
            [&[state], critic, &[values]].concat(),
        ]
    }

    #[doc(hidden)]
    pub fn to_archive(&self) -> Archive {
        let mut archive = Archive::default();
        archive.put_note("observation_version", observation::VERSION);
        archive.put_note("state_version", state::VERSION);
        archive.put_note(
            "networks",
            [self.model.network.widths(), self.critic.widths()],
        );
        archive.put_note("heads", self.model.heads);
        archive.put_note("origin", &self.origin);
        archive.put_network("actor", &self.model.network);
        archive.put_network("critic", &self.critic);
        archive
    }

    #[doc(hidden)]
    pub fn from_archive(archive: &Archive) -> Result<Self, InputError> {
        for (key, known) in [
            ("observation_version", observation::VERSION),
            ("state_version", state::VERSION),
        ] {
            let version: u32 = archive.note(key)?;
            if version != known {
                refuse!(
                    "its {key} is {version}, from a newer Zugzwang; this one has {known}, so upgrade"
                );
            }
        }
        let (heads, networks): (Heads, [Vec<usize>; 2]) =
            (archive.note("heads")?, archive.note("networks")?);
        let hidden = networks.each_ref().map(|widths| {
            widths
                .get(1..widths.len().saturating_sub(1))
                .unwrap_or_default()
        });
        hidden
            .iter()
            .try_for_each(|hidden| Network::check_hidden(hidden))?;
        if networks != Self::widths(heads, hidden[0], hidden[1]) {
            refuse!("its networks {networks:?} do not fit its heads");
        }
        let model = Model {
            network: archive.network("actor", &networks[0])?,
            heads,
        };
        Ok(Self::new(
            model,
            archive.network("critic", &networks[1])?,
            archive.note("origin")?,
        ))
    }
}
