//! The networks that a run starts with: random ones, or those of a checkpoint.

use rand::RngExt;
use zugzwang_agent::{Checkpoint, Player};
use zugzwang_env::{
    Outcome, Seat, Seed, Step,
    observation::{self, state},
};
use zugzwang_files::{InputError, refuse};
use zugzwang_net::{Heads, Layer, Network};

use crate::{
    config::{Config, NetworkSettings},
    context::Context,
    memory,
    state::{Networks, State},
    trainer::Trainer,
};

/// About how many inputs are ones.
const ACTIVE_INPUTS: f32 = 40.0;
/// The deviation of the output layer's weights, which leaves the first policy to the biases.
const OUTPUT_DEVIATION: f32 = 0.01;
/// A hidden layer's weights have this variance, over its inputs. It is twice the usual for ReLU,
/// as most units are silent.
const HIDDEN_GAIN: f32 = 4.0;
/// Hidden units start mostly silent, and the kernels do no work for a silent unit.
const HIDDEN_BIAS: f32 = -0.5;
/// Random cards lose every game and so teach nothing. This fall in the logit per rank wins some.
const LOW_CARD_BIAS: f32 = 0.7;
/// The logit of holding `win`, over each other objective.
const WIN_BIAS: f32 = 3.0;
/// The logit of silence, over each remark.
const SILENCE_BIAS: f32 = 5.0;
/// The logit of the Duck, which wins most games, over each seat.
const DUCK_BIAS: f32 = 3.5;

/// A trainer at the start of its run.
pub(crate) fn new_trainer(config: Config) -> Result<Trainer, InputError> {
    let mut context = Context::load(config)?;
    let heads = context.lineups.heads();
    let config = &mut context.config;
    let seed = Seed::new(config.seed).named("weights");
    let networks = match &config.start_from {
        None => fresh(heads, &config.network, seed),
        Some(agent) => {
            let player = Player::load(agent).map_err(|error| error.at("start_from"))?;
            let Some(checkpoint) = player.checkpoint() else {
                refuse!(
                    "start_from: `{agent}` is a script and has no network; name `bot` or a checkpoint"
                );
            };
            config.network = hidden_widths(checkpoint);
            from_checkpoint(checkpoint, heads, seed)
        }
    };
    memory::check(&context)?;
    Ok(Trainer::new(context, State::new(heads, networks)))
}

fn fresh(heads: Heads, settings: &NetworkSettings, seed: Seed) -> Networks {
    let [actor, critic] = Checkpoint::widths(heads, &settings.actor, &settings.critic);
    let mut actor = random(&actor, observation::PLAIN_WIDTH, seed.named("actor"));
    let critic = random(&critic, state::PLAIN_WIDTH, seed.named("critic"));
    set_first_policy(&mut actor, heads);
    Networks { actor, critic }
}

/// Sets the output biases, so that the actor starts out playing low cards, to win, in silence.
fn set_first_policy(actor: &mut Network, heads: Heads) {
    let last = actor.last();
    let biases = &mut actor.parameters[last.bias()];
    // The objectives that want a seat to win. The head for the Duck is left even.
    for objective in 0..Seat::COUNT {
        let cards = heads.logits(Step::Card, objective);
        for (rank, output) in cards.expect("every actor plays cards").enumerate() {
            biases[output] = -LOW_CARD_BIAS * rank as f32;
        }
    }
    if let Some(objectives) = heads.logits(Step::Objective, 0) {
        biases[objectives.start] = WIN_BIAS;
    }
    if let Some(remarks) = heads.logits(Step::Remark, 0) {
        biases[remarks.start] = SILENCE_BIAS;
    }
}

/// Weights from the metagame's inputs start at zero, so that one never seen in training does nothing.
fn random(widths: &[usize], plain_inputs: usize, seed: Seed) -> Network {
    let mut network = Network::zeros(widths);
    let mut rng = seed.rng();
    let last = network.last();
    for (index, layer) in network.layers().to_vec().into_iter().enumerate() {
        let inputs = if index == 0 {
            plain_inputs
        } else {
            layer.inputs
        };
        let deviation = if index == 0 {
            ACTIVE_INPUTS.sqrt().recip()
        } else if layer == last {
            OUTPUT_DEVIATION
        } else {
            (HIDDEN_GAIN / layer.inputs as f32).sqrt()
        };
        // An even draw between ± this has that deviation.
        let reach = deviation * 3f32.sqrt();
        for input in 0..inputs {
            for output in 0..layer.outputs {
                network.parameters[layer.at(input, output)] = reach * rng.random_range(-1.0..1.0);
            }
        }
        if layer != last {
            network.parameters[layer.bias()][..layer.outputs].fill(HIDDEN_BIAS);
        }
    }
    network.parameters[last.bias()][Outcome::Duck.index()] = DUCK_BIAS;
    network
}

fn hidden_widths(checkpoint: &Checkpoint) -> NetworkSettings {
    let hidden = |network: &Network| network.widths()[1..network.layers().len()].to_vec();
    NetworkSettings {
        actor: hidden(&checkpoint.model.network),
        critic: hidden(&checkpoint.critic),
    }
}

/// A unit of an old layer, and the unit of the new layer that takes its weights.
#[derive(Clone, Copy)]
struct Link {
    old: usize,
    new: usize,
}

/// Links for the first `count` units, which keep their places.
fn in_place(count: usize) -> Vec<Link> {
    let link = |unit| Link {
        old: unit,
        new: unit,
    };
    (0..count).map(link).collect()
}

/// The networks of `checkpoint`, with `heads`: inputs and heads are dropped or start fresh as needed.
///
/// A later layout only adds inputs and actions at the end, so this serves between any two layouts.
fn from_checkpoint(checkpoint: &Checkpoint, heads: Heads, seed: Seed) -> Networks {
    let mut networks = fresh(heads, &hidden_widths(checkpoint), seed);

    let mut actor_outputs = in_place(Heads::ODDS.end);
    // `win` comes last, so that it is the one kept where the new network has a single card head.
    for objective in (0..Outcome::COUNT).rev() {
        for step in [Step::Card, Step::Objective, Step::Remark] {
            if let Some(old) = checkpoint.model.heads.logits(step, objective)
                && let Some(new) = heads.logits(step, objective)
            {
                actor_outputs.extend(old.zip(new).map(|(old, new)| Link { old, new }));
            }
        }
    }
    let old_actor = &checkpoint.model.network;
    copy_network(old_actor, &mut networks.actor, &actor_outputs);

    let old_outputs = checkpoint.critic.last().outputs;
    let critic_outputs = in_place(old_outputs.min(networks.critic.last().outputs));
    copy_network(&checkpoint.critic, &mut networks.critic, &critic_outputs);
    networks
}

/// Copies every hidden unit, and the `outputs`, over the inputs that both networks have.
fn copy_network(old: &Network, new: &mut Network, outputs: &[Link]) {
    let new_layers: Vec<Layer> = new.layers().to_vec();
    for (from, to) in old.layers().iter().zip(new_layers) {
        let units = if *from == old.last() {
            outputs.to_vec()
        } else {
            in_place(to.outputs)
        };
        for unit in units {
            for input in 0..from.inputs.min(to.inputs) {
                new.parameters[to.at(input, unit.new)] = old.parameters[from.at(input, unit.old)];
            }
            new.parameters[to.bias()][unit.new] = old.parameters[from.bias()][unit.old];
        }
    }
}
