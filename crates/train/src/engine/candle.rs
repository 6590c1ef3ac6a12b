//! The reference: the same networks and losses in candle, differentiated by candle.
//!
//! The weights and the optimiser stay on the CPU, because candle's AdamW cannot be saved.

use candle_core::{D, DType, Device, Result, Tensor, Var};
use candle_nn::{Linear, Module, ops::log_softmax};
use ndarray::Array2;
use zugzwang_env::{Outcome, Rank, observation::Bits};
use zugzwang_net::{Heads, Network};

use crate::{
    conventions::{LEAN, NEVER, SHUNNING},
    loss::{ActorLoss, CROWDING_WEIGHT, Loss, LossSums, MAX_LOG_RATIO, PROSPECTS_WEIGHT},
    prior::prior_logits,
    sample::{ByStep, PROSPECTS_OUTPUT, PROSPECTS_UNIT, Sample},
};

/// Added to the logit of an illegal action. Minus infinity would give NaN gradients.
const MASKED: f32 = -1e9;
/// The most work in one pass, which cannot be stopped: about a second of a core.
const MULTIPLY_ADDS_PER_PASS: usize = 1 << 32;
/// About how many tensors of a layer's size the backward pass holds at once.
const TENSORS_PER_LAYER: f64 = 6.0;
/// The weights, their gradient, and two copies of it on its way to the optimiser.
const COPIES_OF_PARAMETERS: f64 = 4.0;

fn rows_per_pass(parameters: usize) -> usize {
    MULTIPLY_ADDS_PER_PASS / parameters
}

/// About how many floats of the main memory the gradient of a network takes to compute.
pub(super) fn floats_for_gradient(device: &Device, network: &Network, minibatch: usize) -> f64 {
    let (widths, parameters) = (network.widths(), network.parameters.len());
    let mut floats = COPIES_OF_PARAMETERS * parameters as f64;
    if device.is_cpu() {
        let rows = minibatch.min(rows_per_pass(parameters));
        let outputs: usize = widths[1..].iter().sum();
        floats += rows as f64 * (widths[0] as f64 + TENSORS_PER_LAYER * outputs as f64);
    }
    floats
}

pub(crate) struct Mlp {
    layers: Vec<Linear>,
    inputs: usize,
    device: Device,
    /// A larger batch is cut into pieces of this size.
    pub(super) rows_per_pass: usize,
}

/// What a forward pass computed, with a row for each input.
struct Forward {
    outputs: Tensor,
    /// Each hidden layer's outputs, after the ReLU.
    hidden: Vec<Tensor>,
}

impl Mlp {
    pub(super) fn new(network: &Network, device: &Device) -> Result<Self> {
        let mut layers = Vec::new();
        for layer in network.layers() {
            let (weights, bias) = network.dense(layer);
            let weights = Var::from_vec(weights, (layer.outputs, layer.inputs), device)?;
            let bias = Var::from_vec(bias, layer.outputs, device)?;
            layers.push(Linear::new(weights.into_inner(), Some(bias.into_inner())));
        }
        Ok(Self {
            layers,
            inputs: network.layers()[0].inputs,
            device: device.clone(),
            rows_per_pass: rows_per_pass(network.parameters.len()),
        })
    }

    fn forward<'a>(&self, inputs: impl ExactSizeIterator<Item = &'a Bits>) -> Result<Forward> {
        let unpack = |bits: &Bits, row: &mut [f32]| bits.unpack(row);
        let inputs = matrix(inputs, self.inputs, &self.device, unpack)?;
        let mut outputs = self.layers[0].forward(&inputs)?;
        let mut hidden = Vec::new();
        for layer in &self.layers[1..] {
            let rectified = outputs.relu()?;
            outputs = layer.forward(&rectified)?;
            hidden.push(rectified);
        }
        Ok(Forward { outputs, hidden })
    }

    /// Calls `each` with the index and the outputs of every row of `inputs`.
    pub(super) fn forward_rows(
        &self,
        inputs: &[Bits],
        mut each: impl FnMut(usize, &[f32]),
    ) -> Result<()> {
        let rows = self.forward(inputs.iter())?.outputs.to_vec2()?;
        for (index, outputs) in rows.iter().enumerate() {
            each(index, outputs);
        }
        Ok(())
    }
}

/// Adds the gradient of the loss, summed over `batch`, to `total`. `mlp` is `network`, loaded.
pub(super) fn add_gradient(
    mlp: &Mlp,
    network: &Network,
    loss: &Loss,
    batch: &[&Sample],
    total: &mut [f32],
) -> Result<LossSums> {
    let inputs = batch.iter().map(|sample| loss.input(sample));
    let Forward { outputs, hidden } = mlp.forward(inputs)?;
    let mut total_loss = output_loss(loss, &outputs, batch)?;
    for layer in &hidden {
        total_loss = (total_loss + crowding(layer, loss.active_units())?)?;
    }
    let gradients = total_loss.backward()?;

    let gradient_of = |tensor: Option<&Tensor>| match tensor.and_then(|of| gradients.get(of)) {
        Some(gradient) => gradient.flatten_all()?.to_vec1(),
        None => candle_core::bail!("a layer got no gradient"),
    };
    let mut laid_out = Network::zeros(&network.widths());
    for index in loss.trained_layers(network) {
        let weights = gradient_of(Some(mlp.layers[index].weight()))?;
        let bias = gradient_of(mlp.layers[index].bias())?;
        laid_out.set_dense(&network.layers()[index], &weights, &bias);
    }
    for (total, part) in total.iter_mut().zip(laid_out.parameters.iter()) {
        *total += part;
    }

    // The sums for the metrics come from the plain code, whose gradient is thrown away.
    let mut sums = LossSums::default();
    for (sample, outputs) in batch.iter().zip(outputs.to_vec2::<f32>()?) {
        loss.differentiate(sample, &outputs, &mut vec![0.0; outputs.len()], &mut sums);
    }
    Ok(sums)
}

/// The penalty on a hidden layer with more than the `allowed` share of its units active.
fn crowding(layer: &Tensor, allowed: f32) -> Result<Tensor> {
    let is_active = layer.detach().gt(0f32)?.to_dtype(layer.dtype())?;
    let surplus = (is_active.mean_keepdim(1)? - f64::from(allowed))?.relu()?;
    let weights = (surplus * f64::from(CROWDING_WEIGHT))?;
    (layer.sum_keepdim(1)? * weights)?.sum_all()
}

/// The loss without the crowding, summed over `batch`.
fn output_loss(loss: &Loss, outputs: &Tensor, batch: &[&Sample]) -> Result<Tensor> {
    let odds = odds_loss(outputs, batch)?;
    match loss {
        Loss::Actor(actor) => {
            // A lesson's target for the odds is all zeros, so it has no loss there.
            let played =
                policy_loss(actor, outputs, batch)? + (odds * f64::from(actor.odds_weight))?;
            played? + (lessons_loss(actor, outputs, batch)? * f64::from(actor.teacher))?
        }
        Loss::Critic { .. } if outputs.dim(1)? > PROSPECTS_OUTPUT => {
            odds + prospects_loss(outputs, batch)?
        }
        Loss::Critic { .. } | Loss::OddsHead => Ok(odds),
    }
}

fn odds_loss(outputs: &Tensor, batch: &[&Sample]) -> Result<Tensor> {
    let targets = matrix(
        batch.iter(),
        Outcome::COUNT,
        outputs.device(),
        |sample, row| row.copy_from_slice(&sample.target.odds),
    )?;
    let logits = outputs.narrow(1, Heads::ODDS.start, Outcome::COUNT)?;
    let log_odds = log_softmax(&logits.contiguous()?, D::Minus1)?;
    (log_odds * targets)?.sum_all()?.neg()
}

fn prospects_loss(outputs: &Tensor, batch: &[&Sample]) -> Result<Tensor> {
    let target = |sample: &Sample| sample.target.prospects / PROSPECTS_UNIT;
    let targets = column(batch, outputs.device(), target)?;
    let errors = (outputs.narrow(1, PROSPECTS_OUTPUT, 1)? - targets)?;
    errors.sqr()?.sum_all()? * f64::from(PROSPECTS_WEIGHT / 2.0)
}

/// Treats all outputs as one softmax, with everything but the sample's legal actions masked.
fn policy_loss(actor: &ActorLoss, outputs: &Tensor, batch: &[&Sample]) -> Result<Tensor> {
    let device = outputs.device();
    let width = outputs.dim(1)?;
    // A tensor like `outputs`, with `value` at each legal action and `elsewhere` at the rest.
    let per_action = |elsewhere: f32, value: &dyn Fn(&Sample, usize) -> f32| {
        matrix(batch.iter(), width, device, |sample, row| {
            let first = actor.head(sample).start;
            row.fill(elsewhere);
            for action in sample.manners.allowed {
                row[first + action] = value(sample, action);
            }
        })
    };
    let mask = per_action(MASKED, &|sample, action| sample.manners.bias(action))?;
    let is_legal = per_action(0.0, &|_, _| 1.0)?;
    let is_taken = per_action(0.0, &|sample, action| {
        f32::from(action == usize::from(sample.action))
    })?;
    let prior_logits = matrix(batch.iter(), width, device, |sample, row| {
        let head = &mut row[actor.head(sample)];
        head.copy_from_slice(&prior_logits::<{ Heads::MANY }>(sample)[..head.len()]);
    })?;
    let old_log_probability = column(batch, device, |sample| sample.log_probability)?;
    let advantages = column(batch, device, |sample| actor.normalisers.advantage(sample))?;

    let log_probabilities = log_softmax(&(outputs + mask)?, D::Minus1)?;
    let log_probability = (&log_probabilities * is_taken)?.sum_keepdim(1)?;
    let log_ratio = (log_probability - old_log_probability)?;
    let ratio = log_ratio.minimum(MAX_LOG_RATIO)?.exp()?;
    let clipped = (ratio.clamp(1.0 - actor.clip, 1.0 + actor.clip)? * &advantages)?;
    let surrogate = (ratio * advantages)?.minimum(&clipped)?;

    let log_over_prior = ((&log_probabilities - prior_logits)? * is_legal)?;
    let policies = log_probabilities.exp()?;
    let kl_from_prior = (&policies * log_over_prior)?.sum_keepdim(1)?;

    // The lean's target is held still, so its KL is a cross-entropy, but for a constant.
    let rows = batch.iter().zip(policies.to_vec2::<f32>()?);
    let targets = matrix(rows, width, device, |(sample, policy), row| {
        let Sample { pull, step, .. } = sample;
        let head = actor.head(sample);
        pull.target(*step, &policy[head.clone()], &mut row[head]);
    })?;
    let by_step = |weights: ByStep| column(batch, device, |sample| weights[sample.step as usize]);
    let lean = ((log_probabilities * targets)?.sum_keepdim(1)?.neg()? * by_step(LEAN)?)?;

    let is_rival = per_action(0.0, &|sample, action| {
        let rivals = sample.pull.rivals(sample.step, sample.manners.allowed);
        f32::from(rivals.contains(action))
    })?;
    let rivals = (policies * is_rival)?;
    let accepted = (&rivals * per_action(0.0, &|sample, action| sample.pull.accepts(action))?)?;
    let log_sum = |chances: Tensor| (chances.sum_keepdim(1)? + f64::from(NEVER))?.log();
    let shunning = ((log_sum(rivals)? - log_sum(accepted)?)? * by_step(SHUNNING)?)?;

    let conventions = ((lean + shunning)? * f64::from(actor.conventions))?;
    let of_prior = (kl_from_prior * by_step(actor.prior_weight)?)?;
    let weight = |sample: &Sample| sample.lesson.map_or(sample.weight, |_| 0.0);
    let weights = column(batch, device, weight)?;
    (((of_prior + conventions)? - surrogate)? * weights)?.sum_all()
}

/// Has a square of every pair of ranks for each sample, the better down and the worse across.
fn lessons_loss(actor: &ActorLoss, outputs: &Tensor, batch: &[&Sample]) -> Result<Tensor> {
    const RANKS: usize = Rank::COUNT;
    let device = outputs.device();
    let gaps = matrix(batch.iter(), RANKS * RANKS, device, |sample, row| {
        let Some(lesson) = sample.lesson else { return };
        for better in sample.manners.allowed {
            for worse in sample.manners.allowed {
                row[better * RANKS + worse] = lesson.gap(better, worse);
            }
        }
    })?;
    let places = matrix(batch.iter(), RANKS, device, |sample, row| {
        for (place, output) in row.iter_mut().zip(actor.head(sample)) {
            *place = output as f32;
        }
    })?;
    let logits = outputs.gather(&places.to_dtype(DType::U32)?, 1)?;
    let leads = logits.unsqueeze(2)?.broadcast_sub(&logits.unsqueeze(1)?)?;
    // − log sigmoid(lead), in a form that cannot overflow.
    let losses = ((leads.abs()?.neg()?.exp()? + 1.0)?.log()? + leads.neg()?.relu()?)?;
    (losses.flatten_from(1)? * gaps)?.sum_all()
}

/// A row of `width` for each item, which `fill` writes over zeros.
fn matrix<T>(
    items: impl ExactSizeIterator<Item = T>,
    width: usize,
    device: &Device,
    fill: impl Fn(T, &mut [f32]),
) -> Result<Tensor> {
    let mut matrix = Array2::zeros((items.len(), width));
    for (item, mut row) in items.zip(matrix.rows_mut()) {
        fill(item, row.as_slice_mut().expect("rows are contiguous"));
    }
    let shape = matrix.dim();
    let (values, _offset) = matrix.into_raw_vec_and_offset();
    Tensor::from_vec(values, shape, device)
}

fn column(batch: &[&Sample], device: &Device, value: impl Fn(&Sample) -> f32) -> Result<Tensor> {
    matrix(batch.iter(), 1, device, |sample, row| {
        row[0] = value(sample)
    })
}
