//! A run: a trainer in a folder, which can be stopped and resumed.

mod checkpoints;
mod events;
mod folder;
mod log;
mod opened;
mod resume;
mod seeds;
mod seeds_summary;
mod summary;
mod training;
mod verdict;
mod warnings;

pub use seeds_summary::{MeanTrial, MeanTrials, SeedsSummary};
pub use summary::{Progress, Summary};
pub use training::Training;
