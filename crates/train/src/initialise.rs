//! The networks that a run starts with.

use rand::RngExt;
use zugzwang_agent::Checkpoint;
use zugzwang_env::{
    Outcome, Seat, Seed, Step,
    observation::{self, state},
};
use zugzwang_net::{Heads, Model, Network};

use crate::config::NetworkSettings;

/// About how many inputs are ones.
const ACTIVE_INPUTS: f32 = 40.0;
/// Hidden units start mostly silent, and the kernels do no work for a silent unit.
const HIDDEN_BIAS: f32 = -0.5;
/// Random cards lose every game and so teach nothing. This fall in the logit per rank wins some.
const LOW_CARD_BIAS: f32 = 0.7;
const WIN_BIAS: f32 = 3.0;
const SILENCE_BIAS: f32 = 5.0;
/// The logit of the Duck, which wins most games, over each seat.
const DUCK_BIAS: f32 = 3.5;

/// A new actor and critic.
pub(crate) fn fresh(heads: Heads, settings: &NetworkSettings, seed: Seed) -> (Network, Network) {
    let [actor, critic] = Checkpoint::widths(heads, &settings.actor, &settings.critic);
    let mut actor = random(&actor, observation::PLAIN_WIDTH, seed.named("actor"));
    let last = actor.last();
    let bias = &mut actor.parameters[last.bias()];
    // The head for the Duck is left even.
    for cards in (0..Seat::COUNT).filter_map(|objective| heads.logits(Step::Card, objective)) {
        bias[cards]
            .iter_mut()
            .enumerate()
            .for_each(|(rank, bias)| *bias = -LOW_CARD_BIAS * rank as f32);
    }
    for (step, first) in [(Step::Objective, WIN_BIAS), (Step::Remark, SILENCE_BIAS)] {
        if let Some(head) = heads.logits(step, 0) {
            bias[head.start] = first;
        }
    }
    (
        actor,
        random(&critic, state::PLAIN_WIDTH, seed.named("critic")),
    )
}

/// Weights from the metagame's inputs start at zero, so that one never seen in training does nothing.
fn random(widths: &[usize], plain_inputs: usize, seed: Seed) -> Network {
    let (mut network, mut rng) = (Network::zeros(widths), seed.rng());
    let last = network.last();
    for (index, layer) in network.layers().to_vec().into_iter().enumerate() {
        let (inputs, deviation) = match index {
            0 => (plain_inputs, ACTIVE_INPUTS.sqrt().recip()),
            _ if layer == last => (layer.inputs, 0.01),
            _ => (layer.inputs, (4.0 / layer.inputs as f32).sqrt()),
        };
        for input in 0..inputs {
            for output in 0..layer.outputs {
                network.parameters[layer.at(input, output)] =
                    deviation * 3f32.sqrt() * rng.random_range(-1.0..1.0);
            }
        }
        if layer != last {
            network.parameters[layer.bias()][..layer.outputs].fill(HIDDEN_BIAS);
        }
    }
    network.parameters[last.bias()][Outcome::Duck.index()] = DUCK_BIAS;
    network
}

/// The networks of `checkpoint`, with `heads`: inputs and heads are dropped or start fresh as needed.
pub(crate) fn from_checkpoint(
    checkpoint: &Checkpoint,
    heads: Heads,
    seed: Seed,
) -> (Network, Network) {
    let Model {
        network: old_actor,
        heads: old_heads,
    } = &*checkpoint.model;
    let (mut actor, mut critic) = fresh(heads, &hidden_widths(checkpoint), seed);
    let mut outputs: Vec<_> = Heads::ODDS.zip(Heads::ODDS).collect();
    // `win` comes last, so that it is the one kept where the new network has a single card head.
    for objective in (0..Outcome::COUNT).rev() {
        for step in [Step::Card, Step::Objective, Step::Remark] {
            if let (Some(old), Some(new)) = (
                old_heads.logits(step, objective),
                heads.logits(step, objective),
            ) {
                outputs.extend(old.zip(new));
            }
        }
    }
    copy(old_actor, &mut actor, &outputs);
    let shared = 0..checkpoint.critic.last().outputs.min(critic.last().outputs);
    copy(
        &checkpoint.critic,
        &mut critic,
        &shared.clone().zip(shared).collect::<Vec<_>>(),
    );
    (actor, critic)
}

pub(crate) fn hidden_widths(checkpoint: &Checkpoint) -> NetworkSettings {
    let hidden = |network: &Network| network.widths()[1..network.layers().len()].to_vec();
    NetworkSettings {
        actor: hidden(&checkpoint.model.network),
        critic: hidden(&checkpoint.critic),
    }
}

/// Copies every hidden unit, and the (old, new) pairs of `outputs`, over the inputs that both have.
fn copy(old: &Network, new: &mut Network, outputs: &[(usize, usize)]) {
    for (from, to) in old.layers().iter().zip(new.layers().to_vec()) {
        let hidden: Vec<_> = (0..to.outputs).map(|unit| (unit, unit)).collect();
        for &(old_unit, new_unit) in if *from == old.last() {
            outputs
        } else {
            &hidden
        } {
            let inputs = (0..from.inputs.min(to.inputs)).map(|input| (input, input));
            for (old_input, new_input) in inputs.chain([(from.inputs, to.inputs)]) {
                new.parameters[to.at(new_input, new_unit)] =
                    old.parameters[from.at(old_input, old_unit)];
            }
        }
    }
}
