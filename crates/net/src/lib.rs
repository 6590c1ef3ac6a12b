//! The networks of Zugzwang's bots: the kernels, the forward pass, the heads, checkpoints and ONNX.
//!
//! Only [`Checkpoint`] and [`Odds`] are public interface. The other Zugzwang crates share the rest.

mod archive;
mod checkpoint;
mod floats;
mod forward;
mod heads;
#[allow(unsafe_code)]
mod kernel;
mod manners;
mod model;
mod network;
#[cfg(feature = "onnx")]
mod onnx;
mod origin;
mod shortcut;

pub use checkpoint::Checkpoint;
pub use manners::Manners;
pub use model::Odds;
pub use origin::{Origin, TrainedOn};

#[doc(hidden)]
pub use crate::{
    archive::Archive,
    checkpoint::{BEST, LATEST},
    floats::Floats,
    forward::{Activations, BLOCK, Forward},
    heads::{Heads, softmax},
    kernel::{Backward, Isa, Rounded, Sparse, Start, prefetch, transpose_bits},
    model::{Judgement, MAX_ACTIONS, Model},
    network::{Layer, Network},
};
