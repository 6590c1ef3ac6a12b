use std::{
    path::Path,
    sync::{Arc, LazyLock, OnceLock},
};

use serde_json::{Value, json};
use zugzwang_env::{Layout, Outcome};
use zugzwang_files::{InputError, refuse};

use crate::{Origin, TrainedOn, archive::Archive, heads::Heads, model::Model, network::Network};

/// The name of a run's best checkpoint.
pub const BEST: &str = "best.safetensors";
/// The name of a run's latest checkpoint.
pub const LATEST: &str = "latest.safetensors";

/// Where the metadata names the actor's layout, and the critic's.
const VERSION_KEYS: [&str; 2] = ["observation_version", "state_version"];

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
    trained_on: OnceLock<Option<TrainedOn>>,
}

impl Checkpoint {
    #[doc(hidden)]
    pub fn new(model: Model, critic: Network, origin: Origin) -> Self {
        Self {
            model: Arc::new(model),
            critic,
            origin,
            trained_on: OnceLock::new(),
        }
    }

    /// The games that it was trained in, if it says.
    pub fn trained_on(&self) -> Option<&TrainedOn> {
        let read = || self.origin.trained_on();
        self.trained_on.get_or_init(read).as_ref()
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

    /// The built-in `talker`, which speaks vocabulary 2.
    #[doc(hidden)]
    pub fn talker() -> &'static Arc<Self> {
        static TALKER: LazyLock<Arc<Checkpoint>> = LazyLock::new(|| {
            let talker = Checkpoint::from_bytes(zugzwang_bot::TALKER);
            Arc::new(talker.expect("the built-in talker is whole"))
        });
        &TALKER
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
        let Model { network, heads, .. } = &*self.model;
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
            "observation_version": heads.layout.version(),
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
        let values = Outcome::COUNT + usize::from(heads.metagame() || heads.prospects);
        [
            [&[heads.inputs()], actor, &[heads.width()]].concat(),
            [&[heads.critic_inputs()], critic, &[values]].concat(),
        ]
    }

    #[doc(hidden)]
    pub fn to_archive(&self) -> Archive {
        let mut archive = Archive::default();
        for key in VERSION_KEYS {
            archive.put_note(key, self.model.heads.layout.version());
        }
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
        let heads = Heads {
            layout: layout_of(archive)?,
            ..archive.note("heads")?
        };
        let networks: [Vec<usize>; 2] = archive.note("networks")?;
        let [actor_widths, critic_widths] = &networks;
        if networks != Self::widths(heads, hidden(actor_widths)?, hidden(critic_widths)?) {
            refuse!("its networks {networks:?} do not fit its heads");
        }
        let network = archive.network("actor", actor_widths)?;
        let critic = archive.network("critic", critic_widths)?;
        Ok(Self::new(
            Model::new(network, heads),
            critic,
            archive.note("origin")?,
        ))
    }
}

/// The layout that a checkpoint's networks were trained on.
fn layout_of(archive: &Archive) -> Result<Layout, InputError> {
    let [actor_key, critic_key] = VERSION_KEYS;
    let version: u32 = archive.note(actor_key)?;
    let Some(layout) = Layout::from_version(version) else {
        refuse!(
            "its {actor_key} is {version}, from a newer Zugzwang; this one reads up to {}, so upgrade",
            Layout::LATEST.version()
        );
    };
    if archive.note::<u32>(critic_key)? != version {
        refuse!("its {critic_key} is not its {actor_key}, so it is from a newer Zugzwang; upgrade");
    }
    Ok(layout)
}

/// The widths between the inputs and the outputs, once they are known to be within the limits.
fn hidden(widths: &[usize]) -> Result<&[usize], InputError> {
    let hidden = match widths {
        [_inputs, hidden @ .., _outputs] => hidden,
        _ => &[],
    };
    Network::check_hidden(hidden)?;
    Ok(hidden)
}
