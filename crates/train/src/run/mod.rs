//! A run: a trainer in a folder, which can be stopped and resumed.

mod checkpoints;
mod events;
mod folder;
mod log;
mod resume;
mod summary;
mod training;
mod verdict;
mod warnings;

pub use summary::{Progress, Summary};
pub use training::Training;
