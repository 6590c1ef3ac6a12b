//! The networks of Zugzwang's bots: the kernels, the forward pass, the heads, checkpoints and ONNX.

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
mod run_folder;
mod shortcut;
mod softmax;

pub use archive::Archive;
pub use checkpoint::Checkpoint;
pub use floats::Floats;
pub use forward::{Activations, BLOCK, Forward};
pub use heads::Heads;
pub use kernel::{Backward, Isa, Rounded, Sparse, prefetch};
pub use manners::Manners;
pub use model::{Model, Odds, Prediction};
pub use network::{Layer, Network};
pub use origin::{Origin, TrainedOn};
pub use run_folder::{BEST, LATEST, seed_folder, seeds_in};
pub use softmax::{Softmax, draw};
