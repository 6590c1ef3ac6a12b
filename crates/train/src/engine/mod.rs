//! Where the networks run: on the tuned CPU path, or through candle on any of its devices.

mod candle;
#[cfg(test)]
mod tests;
mod tuned;

use std::time::Duration;

use zugzwang_env::observation::Bits;
use zugzwang_files::InputError;
use zugzwang_net::{Activations, Floats, Isa, Network};

use crate::{
    TrainError,
    config::Device,
    loss::{Loss, LossSums},
    sample::Sample,
};

#[derive(Clone, Debug)]
pub(crate) enum Engine {
    Tuned(Isa),
    Candle(candle_core::Device),
}

impl Engine {
    pub(crate) fn new(device: Device) -> Result<Self, InputError> {
        let (built, opened) = match device {
            Device::Cpu => return Ok(Self::Tuned(Isa::best())),
            Device::CandleCpu => return Ok(Self::Candle(candle_core::Device::Cpu)),
            Device::Cuda => (cfg!(feature = "cuda"), candle_core::Device::new_cuda(0)),
            Device::Metal => (cfg!(feature = "metal"), candle_core::Device::new_metal(0)),
        };
        opened.map(Self::Candle).map_err(|error| {
            let cause = if built {
                format!("cannot open it ({error})")
            } else {
                format!("this build lacks it; build with `--features {device}`")
            };
            InputError::new(format!(
                r#"device {device}: {cause}, or use device = "cpu""#
            ))
        })
    }

    /// The games that are played side by side: few enough to stay in a cache, or enough for a GPU.
    pub(crate) fn games_per_shard(&self) -> usize {
        match self {
            Self::Tuned(_) => 64,
            Self::Candle(_) => 1024,
        }
    }

    /// Makes `network` ready for forward passes.
    pub(crate) fn load<'a>(&self, network: &'a Network) -> Result<Loaded<'a>, TrainError> {
        Ok(match self {
            Self::Tuned(isa) => Loaded::Tuned(network, *isa),
            Self::Candle(device) => {
                Loaded::Candle(candle::Mlp::new(network, device).map_err(TrainError::device)?)
            }
        })
    }
}

/// A network whose weights are where its engine needs them.
pub(crate) enum Loaded<'a> {
    Tuned(&'a Network, Isa),
    Candle(candle::Mlp),
}

impl Loaded<'_> {
    /// Calls `each` with the index and the outputs of every row of `inputs`, in order.
    #[inline]
    pub(crate) fn forward(
        &self,
        inputs: &[Bits],
        each: impl FnMut(usize, &[f32]),
    ) -> Result<(), TrainError> {
        match self {
            Self::Tuned(network, isa) => {
                let mut activations = Activations::new(network, inputs.len());
                network.evaluate(*isa, inputs, &mut activations, each);
                Ok(())
            }
            Self::Candle(mlp) => mlp.forward_rows(inputs, each).map_err(TrainError::device),
        }
    }
}

/// The gradient of one network's loss, and the room to compute it.
pub(crate) struct Gradient {
    engine: Engine,
    workspace: tuned::Workspace,
    /// The sum over a minibatch, laid out like the network's parameters.
    pub sum: Floats,
}

impl Gradient {
    pub(crate) fn new(engine: &Engine, network: &Network) -> Self {
        Self {
            engine: engine.clone(),
            workspace: tuned::Workspace::new(network),
            sum: Floats::zeros(network.parameters.len()),
        }
    }

    /// Computes the gradient over `batch`. Adds the time spent in parallel work to `parallel_time`.
    pub(crate) fn compute(
        &mut self,
        network: &Network,
        loss: &Loss,
        batch: &[&Sample],
        parallel_time: &mut Duration,
    ) -> Result<LossSums, TrainError> {
        let sum = &mut self.sum;
        match &self.engine {
            Engine::Tuned(isa) => {
                let pass = tuned::Pass {
                    isa: *isa,
                    network,
                    loss,
                };
                Ok(self.workspace.gradient(pass, batch, sum, parallel_time))
            }
            Engine::Candle(device) => {
                candle::gradient(device, network, loss, batch, sum).map_err(TrainError::device)
            }
        }
    }
}
