//! The networks that a run starts with: random ones, or those of a checkpoint.

use rand::RngExt;
use zugzwang_agent::{Checkpoint, Player};
use zugzwang_env::{Outcome, Seat, Seed, Step, Widths};
use zugzwang_files::{InputError, refuse};
use zugzwang_net::{Heads, Network};

use crate::{config::NetworkSettings, context::Context, state::State};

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

/// The state at the start of a run. One that starts from an agent takes its widths into the config.
pub(crate) fn first_state(context: &mut Context) -> Result<State, InputError> {
    let config = &mut context.config;
    let heads = context.lineups.heads(config.game);
    let seed = Seed::new(config.seed).named("weights");
    let Some(agent) = &config.start_from else {
        return Ok(fresh(heads, &config.network, seed));
    };
    let player = Player::load(agent).map_err(|error| error.at("start_from"))?;
    let Some(checkpoint) = player.checkpoint() else {
        refuse!("start_from: `{agent}` is a script and has no network; name `bot` or a checkpoint");
    };
    let hidden = |network: &Network| network.widths()[1..network.layers().len()].to_vec();
    config.network = NetworkSettings {
        actor: hidden(&checkpoint.model.network),
        critic: hidden(&checkpoint.critic),
    };
    let mut state = fresh(heads, &config.network, seed);
    take_weights(&mut state, checkpoint);
    Ok(state)
}

fn fresh(heads: Heads, settings: &NetworkSettings, seed: Seed) -> State {
    let [actor, critic] = Checkpoint::widths(heads, &settings.actor, &settings.critic);
    let mut actor = random(&actor, Widths::PLAIN.inputs, seed.named("actor"));
    let critic = random(&critic, Widths::PLAIN.state, seed.named("critic"));
    set_first_policy(&mut actor, heads);
    State::new(heads, actor, critic)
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

/// Gives the networks in `state` the weights of `checkpoint`. Inputs, heads and remarks that only
/// one of them has are dropped, or stay fresh.
fn take_weights(state: &mut State, checkpoint: &Checkpoint) {
    let mut outputs: Vec<_> = Heads::ODDS.zip(Heads::ODDS).collect();
    // `win` comes last, so that it is the one kept where the new network has a single card head.
    for objective in (0..Outcome::COUNT).rev() {
        for step in [Step::Card, Step::Objective, Step::Remark] {
            if let Some(old) = checkpoint.model.heads.logits(step, objective)
                && let Some(new) = state.heads.logits(step, objective)
            {
                outputs.extend(old.zip(new));
            }
        }
    }
    copy(&checkpoint.model.network, &mut state.actor.network, outputs);

    let (old, new) = (&checkpoint.critic, &mut state.critic.network);
    let outputs = (0..old.last().outputs).zip(0..new.last().outputs);
    copy(old, new, outputs.collect());
}

/// Copies every hidden unit, and each pair of an old and a new output, over the inputs that both
/// networks have.
fn copy(old: &Network, new: &mut Network, outputs: Vec<(usize, usize)>) {
    for (from, to) in old.layers().iter().zip(new.layers().to_vec()) {
        let units = if *from == old.last() {
            outputs.clone()
        } else {
            (0..from.outputs).zip(0..to.outputs).collect()
        };
        for (old_unit, new_unit) in units {
            for input in 0..from.inputs.min(to.inputs) {
                new.parameters[to.at(input, new_unit)] = old.parameters[from.at(input, old_unit)];
            }
            new.parameters[to.bias()][new_unit] = old.parameters[from.bias()][old_unit];
        }
    }
}
