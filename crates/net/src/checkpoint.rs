use std::{
    path::Path,
    sync::{Arc, LazyLock, OnceLock},
};

use serde_json::{Value, json};
use zugzwang_env::{Outcome, Step, Widths};
use zugzwang_files::{InputError, refuse};

use crate::{
    Origin, TrainedOn, archive::Archive, heads::Heads, model::Model, network::Network,
    run_folder::checkpoint_in,
};

/// Where the metadata gives the version of the actor's inputs, and of the critic's.
const VERSION_KEYS: [&str; 2] = ["observation_version", "state_version"];

/// A trained bot as it is stored: its networks, and where it came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Checkpoint {
    /// The network that plays.
    pub model: Arc<Model>,
    /// The network that judged its games in training.
    pub critic: Network,
    /// How it came to be.
    pub origin: Origin,
    trained_on: OnceLock<Option<TrainedOn>>,
}

impl Checkpoint {
    /// The checkpoint of these networks.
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

    /// Reads a checkpoint file, or a run folder's best checkpoint, or else its latest.
    ///
    /// # Errors
    /// If there is none, or it is damaged, or it is from a newer release.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, InputError> {
        let mut path = path.as_ref().to_owned();
        if path.is_dir() {
            path = checkpoint_in(&path)?;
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
            "observation_version": heads.version(),
            "observation_width": heads.widths.inputs,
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
    pub fn widths(heads: Heads, actor: &[usize], critic: &[usize]) -> [Vec<usize>; 2] {
        // In the metagame the critic has one more output: what later switches and lies will add.
        let values = Outcome::COUNT + usize::from(heads.metagame() || heads.prospects);
        [
            [&[heads.widths.inputs], actor, &[heads.width()]].concat(),
            [&[heads.widths.state], critic, &[values]].concat(),
        ]
    }

    /// The content of its file.
    pub fn to_archive(&self) -> Archive {
        let heads = self.model.heads;
        let mut archive = Archive::default();
        for key in VERSION_KEYS {
            archive.put_note(key, heads.version());
        }
        archive.put_note("manners", heads.manners);
        archive.put_note("limits_lies", heads.limits_lies);
        archive.put_note("hides_stakes", heads.hides_stakes);
        archive.put_note(
            "networks",
            [self.model.network.widths(), self.critic.widths()],
        );
        archive.put_note("heads", heads);
        archive.put_note("origin", &self.origin);
        archive.put_network("actor", &self.model.network);
        archive.put_network("critic", &self.critic);
        archive
    }

    /// The checkpoint in the content of a file.
    ///
    /// # Errors
    /// If that is no whole checkpoint, or is from a newer release.
    pub fn from_archive(archive: &Archive) -> Result<Self, InputError> {
        let mut heads = heads_of(archive)?;
        let networks: [Vec<usize>; 2] = archive.note("networks")?;
        let [actor_widths, critic_widths] = &networks;
        let (actor, critic) = (hidden(actor_widths)?, hidden(critic_widths)?);
        heads.widths = widths_of(heads, actor_widths, critic_widths[0]);
        if networks != Self::widths(heads, actor, critic) {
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

/// The heads of a checkpoint, with all that it needs to play as it did when it was stored.
fn heads_of(archive: &Archive) -> Result<Heads, InputError> {
    let [actor_key, critic_key] = VERSION_KEYS;
    let version: u32 = archive.note(actor_key)?;
    if !(1..=2).contains(&version) {
        refuse!(
            "its {actor_key} is {version}, from a newer Zugzwang; this one reads up to 2, so upgrade"
        );
    }
    if archive.note::<u32>(critic_key)? != version {
        refuse!("its {critic_key} is not its {actor_key}, so it is from a newer Zugzwang; upgrade");
    }
    // Releases 1 and 2 stated none of these. All their networks had the limit, and the rest came
    // with version 2.
    let stated = |key| archive.note::<Option<bool>>(key);
    Ok(Heads {
        manners: stated("manners")?.unwrap_or(version == 2),
        limits_lies: stated("limits_lies")?.unwrap_or(true),
        hides_stakes: stated("hides_stakes")?.unwrap_or(version == 2),
        ..archive.note("heads")?
    })
}

/// How much a stored network reads and knows, by the widths of its layers. They are kept within what
/// there is, so that a network beyond that does not fit its heads.
fn widths_of(heads: Heads, actor: &[usize], state: usize) -> Widths {
    let (least, most) = (Widths::PLAIN, Widths::FULL);
    let actions = match heads.logits(Step::Remark, 0) {
        Some(remarks) => {
            let known = actor[actor.len() - 1].saturating_sub(remarks.start);
            Step::Remark.actions().start + known.clamp(1, Step::Remark.actions().len())
        }
        None if heads.objective => Widths::NARROW.actions,
        None => least.actions,
    };
    Widths {
        inputs: actor[0].clamp(least.inputs, most.inputs),
        actions,
        state: state.clamp(least.state, most.state),
    }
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
