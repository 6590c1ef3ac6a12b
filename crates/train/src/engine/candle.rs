//! The reference: the same networks and losses in candle, differentiated by candle.
//!
//! The weights and the optimiser stay on the CPU, because candle's AdamW cannot be saved.

use candle_core::{D, Device, Result, Tensor, Var};
use candle_nn::{Linear, Module, ops::log_softmax};
use ndarray::Array2;
use zugzwang_env::{Outcome, observation::Bits};
use zugzwang_net::{Heads, Network};

use crate::{
    loss::{CROWDING_WEIGHT, Loss, MAX_LOG_RATIO, PROSPECTS_WEIGHT, Policy, Sums, prior},
    sample::{PROSPECT_UNIT, Sample},
};

/// Added to the logit of an illegal action. Minus infinity would give NaN gradients.
const MASKED: f32 = -1e9;

pub(crate) struct Mlp {
    layers: Vec<Linear>,
    inputs: usize,
    device: Device,
}

impl Mlp {
    pub(super) fn new(network: &Network, device: &Device) -> Result<Self> {
        let linear = |layer| {
            let (weights, bias) = network.dense(layer);
            let weights = Var::from_vec(weights, (layer.outputs, layer.inputs), device)?;
            Ok(Linear::new(
                weights.into_inner(),
                Some(Var::from_vec(bias, layer.outputs, device)?.into_inner()),
            ))
        };
        let layers = network.layers().iter().map(linear).collect::<Result<_>>()?;
        Ok(Self {
            layers,
            inputs: network.layers()[0].inputs,
            device: device.clone(),
        })
    }

    /// The outputs, and those of each hidden layer.
    fn forward<'a>(
        &self,
        inputs: impl ExactSizeIterator<Item = &'a Bits>,
    ) -> Result<(Tensor, Vec<Tensor>)> {
        let inputs = matrix(inputs, self.inputs, &self.device, |bits, row| {
            bits.unpack(row)
        })?;
        let (mut outputs, mut hidden) = (self.layers[0].forward(&inputs)?, Vec::new());
        for layer in &self.layers[1..] {
            let rectified = outputs.relu()?;
            outputs = layer.forward(&rectified)?;
            hidden.push(rectified);
        }
        Ok((outputs, hidden))
    }

    pub(super) fn evaluate(
        &self,
        inputs: &[Bits],
        mut each: impl FnMut(usize, &[f32]),
    ) -> Result<()> {
        if !inputs.is_empty() {
            self.forward(inputs.iter())?
                .0
                .to_vec2()?
                .iter()
                .enumerate()
                .for_each(|(row, outputs)| each(row, outputs));
        }
        Ok(())
    }
}

/// Writes the gradient of the loss, summed over `batch`, into `total`.
pub(super) fn gradient(
    device: &Device,
    network: &Network,
    loss: &Loss,
    batch: &[&Sample],
    total: &mut [f32],
) -> Result<Sums> {
    let mlp = Mlp::new(network, device)?;
    let (outputs, hidden) = mlp.forward(batch.iter().map(|sample| loss.input(sample)))?;
    let add_crowding = |sum: Tensor, layer: &Tensor| sum + crowding(layer, loss.active_units())?;
    let gradients = hidden
        .iter()
        .try_fold(output_loss(loss, &outputs, batch)?, add_crowding)?
        .backward()?;
    let mut laid_out = Network::zeros(&network.widths());
    let frozen = if matches!(loss, Loss::Odds) {
        mlp.layers.len() - 1
    } else {
        0
    };
    for (linear, layer) in mlp.layers.iter().zip(network.layers()).skip(frozen) {
        let of = |tensor: Option<&Tensor>| match tensor.and_then(|tensor| gradients.get(tensor)) {
            Some(gradient) => gradient.flatten_all()?.to_vec1(),
            None => candle_core::bail!("a layer got no gradient"),
        };
        laid_out.set_dense(layer, &of(Some(linear.weight()))?, &of(linear.bias())?);
    }
    total.copy_from_slice(&laid_out.parameters);

    // The figures for the logs come from the plain code, whose slopes are thrown away.
    let mut sums = Sums::default();
    for (sample, outputs) in batch.iter().zip(outputs.to_vec2::<f32>()?) {
        loss.differentiate(sample, &outputs, &mut vec![0.0; outputs.len()], &mut sums);
    }
    Ok(sums)
}

fn crowding(layer: &Tensor, allowed: f32) -> Result<Tensor> {
    let active = layer
        .detach()
        .gt(0f32)?
        .to_dtype(layer.dtype())?
        .mean_keepdim(1)?;
    let weights = ((active - f64::from(allowed))?.relu()? * f64::from(CROWDING_WEIGHT))?;
    (layer.sum_keepdim(1)? * weights)?.sum_all()
}

fn output_loss(loss: &Loss, outputs: &Tensor, batch: &[&Sample]) -> Result<Tensor> {
    let device = outputs.device();
    let targets = matrix(batch.iter(), Outcome::COUNT, device, |sample, row| {
        row.copy_from_slice(&sample.target.odds)
    })?;
    let logits = outputs
        .narrow(1, Heads::ODDS.start, Outcome::COUNT)?
        .contiguous()?;
    let odds = (log_softmax(&logits, D::Minus1)? * targets)?
        .sum_all()?
        .neg()?;
    match loss {
        Loss::Policy(policy) => {
            policy_loss(policy, outputs, batch)? + (odds * f64::from(policy.odds_weight))?
        }
        Loss::Value { .. } if outputs.dim(1)? > Outcome::COUNT => {
            let targets = column(batch, device, |sample| {
                sample.target.prospects / PROSPECT_UNIT
            })?;
            let errors = (outputs.narrow(1, Outcome::COUNT, 1)? - targets)?;
            odds + (errors.sqr()?.sum_all()? * f64::from(PROSPECTS_WEIGHT / 2.0))?
        }
        Loss::Value { .. } | Loss::Odds => Ok(odds),
    }
}

/// Treats all outputs as one softmax, with everything but the sample's legal actions masked.
fn policy_loss(policy: &Policy, outputs: &Tensor, batch: &[&Sample]) -> Result<Tensor> {
    let (device, width) = (outputs.device(), outputs.dim(1)?);
    let per_action = |elsewhere: f32, value: &dyn Fn(&Sample, usize) -> f32| {
        matrix(batch.iter(), width, device, |sample, row| {
            let head = policy
                .heads
                .logits(sample.step, sample.objective.into())
                .expect("the learner has this head");
            row.fill(elsewhere);
            sample
                .legal
                .for_each(|action| row[head.start + action] = value(sample, action));
        })
    };
    let log_chances = log_softmax(&(outputs + per_action(MASKED, &|_, _| 0.0)?)?, D::Minus1)?;
    let taken = per_action(0.0, &|sample, action| {
        f32::from(action == usize::from(sample.action))
    })?;
    let log_ratio = ((&log_chances * taken)?.sum_keepdim(1)?
        - column(batch, device, |sample| sample.log_probability)?)?;
    let ratio = log_ratio.minimum(MAX_LOG_RATIO)?.exp()?;
    let advantages = column(batch, device, |sample| policy.advantage(sample))?;
    let clipped = (ratio.clamp(1.0 - policy.clip, 1.0 + policy.clip)? * &advantages)?;
    let surrogate = (ratio * advantages)?.minimum(&clipped)?;

    let excess = ((&log_chances - per_action(0.0, &prior)?)? * per_action(0.0, &|_, _| 1.0)?)?;
    let divergence = (log_chances.exp()? * excess)?.sum_keepdim(1)?;
    ((divergence * column(batch, device, |sample| policy.entropy[sample.step as usize])?)?
        - surrogate)?
        .sum_all()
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
    Tensor::from_vec(matrix.into_raw_vec_and_offset().0, shape, device)
}

fn column(batch: &[&Sample], device: &Device, value: impl Fn(&Sample) -> f32) -> Result<Tensor> {
    matrix(batch.iter(), 1, device, |sample, row| {
        row[0] = value(sample)
    })
}
