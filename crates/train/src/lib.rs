//! Self-play PPO for Zugzwang.
//!
//! [`Training`] is what `zugzwang train` runs. The method reads top to bottom in
//! `trainer.rs`: collect, estimate advantages, update, evaluate, save.
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! let folder = tempfile::tempdir()?;
//! let mut training = zugzwang_train::Training::default();
//! training.out = Some(folder.path().join("run"));
//! training.settings.push("samples=50000".into());
//! training.settings.push("evaluation={times = 1, games = 1000}".into());
//! let summary = training.run(&AtomicBool::new(false), |_progress| {})?;
//! assert!(summary.checkpoint.exists());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adam;
mod advantages;
#[doc(hidden)]
pub mod bench;
mod collect;
mod config;
mod context;
mod engine;
mod error;
mod evaluate;
mod fit_odds;
mod folder;
mod initialise;
mod lineup;
mod logs;
mod loss;
mod measure;
mod memory;
mod metrics;
mod normaliser;
mod payouts;
mod plan;
mod prior;
mod resume;
mod sample;
mod save;
mod score;
mod sitting;
mod state;
mod stop;
mod stored;
mod summary;
mod threads;
mod trainer;
mod training;
mod trial;
mod update;
mod warnings;

pub use error::TrainError;
pub use summary::{Progress, Summary};
pub use training::Training;
pub use trial::Trial;
