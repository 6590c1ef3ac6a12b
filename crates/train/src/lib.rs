//! Self-play PPO for Zugzwang.
//!
//! [`Training`] is what `zugzwang train` runs. The method reads top to bottom in `trainer.rs`:
//! collect, estimate, update, evaluate, save. All that touches a run's folder is under `run`.
//!
//! ```
//! use std::sync::Arc;
//!
//! let folder = tempfile::tempdir()?;
//! let mut training = zugzwang_train::Training::default();
//! training.out = Some(folder.path().join("run"));
//! training.settings.push("samples=50000".into());
//! training.settings.push("evaluation={times = 1, games = 1000}".into());
//! let summary = training.run(&Arc::default(), |_progress| {})?;
//! assert!(summary.checkpoint.exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adam;
mod advantages;
pub mod bench;
mod collect;
mod config;
mod context;
mod conventions;
mod engine;
mod evaluate;
mod explore;
mod fit_odds;
mod initialise;
mod lesson;
mod lineup;
mod loss;
mod memory;
mod metrics;
mod normaliser;
mod payouts;
mod prior;
mod run;
mod sample;
mod state;
mod stop;
mod teacher;
mod threads;
mod trainer;
mod trial;
mod update;

pub use run::{MeanTrial, MeanTrials, Progress, SeedsSummary, Summary, Training};
pub use trial::Trial;
