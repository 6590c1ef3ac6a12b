//! Where the networks run: on the tuned CPU path, or through candle on any of its devices.

mod backward;
mod candle;
#[cfg(test)]
mod tests;
mod tuned;

use std::panic::{self, UnwindSafe};

use zugzwang_env::observation::Bits;
use zugzwang_files::{Error, InputError, refuse};
use zugzwang_net::{Forward, Isa, Network, Rounded};

use crate::{
    config::Device,
    loss::{Loss, LossSums},
    sample::Sample,
    stop::Stop,
};
use backward::Pass;
pub(crate) use tuned::Gradient;

#[derive(Clone, Debug)]
pub(crate) enum Engine {
    Tuned(Isa),
    Candle(candle_core::Device),
}

impl Engine {
    pub(crate) fn new(device: Device) -> Result<Self, InputError> {
        match device {
            Device::Cpu => Ok(Self::Tuned(Isa::best())),
            Device::CandleCpu => Ok(Self::Candle(candle_core::Device::Cpu)),
            // By default each thread has a stream of its own, and could read weights that another
            // is still uploading. One stream puts all the work in order.
            Device::Cuda if cfg!(feature = "cuda") => {
                Self::open(device, || candle_core::Device::new_cuda_with_stream(0))
            }
            Device::Metal if cfg!(feature = "metal") => {
                Self::open(device, || candle_core::Device::new_metal(0))
            }
            Device::Cuda | Device::Metal => refuse!(
                r#"device {device}: this build lacks it; build with `--features {device}`, or use device = "cpu""#
            ),
        }
    }

    fn open(
        device: Device,
        open: impl FnOnce() -> candle_core::Result<candle_core::Device> + UnwindSafe,
    ) -> Result<Self, InputError> {
        // candle panics on a machine that has no Metal device, and offers no way to ask first.
        let cause = match panic::catch_unwind(open) {
            Ok(Ok(opened)) => return Ok(Self::Candle(opened)),
            Ok(Err(error)) => error.to_string(),
            Err(_panic) => "this machine has none".into(),
        };
        refuse!(r#"device {device}: cannot open it ({cause}); use device = "cpu""#)
    }

    /// About how many floats of the main memory the gradient of a network takes to compute.
    pub(crate) fn floats_for_gradient(&self, network: &Network, minibatch: usize) -> f64 {
        match self {
            // One gradient for each slice, their sum, and the rounded weights.
            Self::Tuned(_) => ((tuned::slices(minibatch) + 2) * network.parameters.len()) as f64,
            Self::Candle(device) => candle::floats_for_gradient(device, network, minibatch),
        }
    }

    /// The games that are played side by side: few enough to stay in a cache, or enough for a GPU.
    pub(crate) fn games_per_shard(&self) -> usize {
        match self {
            Self::Tuned(_) => 64,
            Self::Candle(_) => 1024,
        }
    }

    /// Makes `network` ready for forward passes.
    pub(crate) fn load<'a>(
        &self,
        network: &'a Network,
        stop: &'a Stop,
    ) -> Result<Loaded<'a>, Error> {
        Ok(match self {
            &Self::Tuned(isa) => {
                let mut rounded = Rounded::default();
                network.round_first_layer(isa, &mut rounded);
                Loaded::Tuned(network, isa, rounded)
            }
            Self::Candle(device) => {
                let mlp = candle::Mlp::new(network, device).map_err(failed)?;
                Loaded::Candle(mlp, stop)
            }
        })
    }

    /// Sets `gradient` to that of the `loss` of `network`, summed over `batch`.
    pub(crate) fn differentiate(
        &self,
        network: &Network,
        loss: &Loss,
        batch: &[&Sample],
        gradient: &mut Gradient,
        stop: &Stop,
    ) -> Result<LossSums, Error> {
        match self {
            &Self::Tuned(isa) => gradient.compute(Pass { isa, network, loss }, batch, stop),
            Self::Candle(device) => {
                let mlp = candle::Mlp::new(network, device).map_err(failed)?;
                let mut sums = LossSums::default();
                gradient.sum.fill(0.0);
                for piece in batch.chunks(mlp.rows_per_pass) {
                    stop.check()?;
                    let added = candle::add_gradient(&mlp, network, loss, piece, &mut gradient.sum);
                    sums += added.map_err(failed)?;
                }
                Ok(sums)
            }
        }
    }
}

fn failed(error: candle_core::Error) -> Error {
    Error::Other(error.to_string())
}

/// A network whose weights are where its engine needs them.
pub(crate) enum Loaded<'a> {
    Tuned(&'a Network, Isa, Rounded),
    /// candle is given batches so large that one may have to be stopped on its way.
    Candle(candle::Mlp, &'a Stop),
}

impl Loaded<'_> {
    /// Calls `each` with the index and the outputs of every row of `inputs`, in order. Those past
    /// the number that is `wanted` for that index may be left out.
    #[inline]
    pub(crate) fn forward(
        &self,
        inputs: &[Bits],
        wanted: impl Fn(usize) -> usize,
        mut each: impl FnMut(usize, &[f32]),
    ) -> Result<(), Error> {
        match self {
            Self::Tuned(network, isa, rounded) => {
                let forward = Forward {
                    network,
                    isa: *isa,
                    rounded: Some(rounded),
                };
                let wanted = |row| wanted(row).min(network.last().outputs);
                forward.evaluate(inputs, wanted, each);
                Ok(())
            }
            Self::Candle(mlp, stop) => {
                for (index, piece) in inputs.chunks(mlp.rows_per_pass).enumerate() {
                    stop.check()?;
                    let first = index * mlp.rows_per_pass;
                    mlp.forward_rows(piece, |row, outputs| each(first + row, outputs))
                        .map_err(failed)?;
                }
                Ok(())
            }
        }
    }
}
