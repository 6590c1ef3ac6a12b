//! Statistics and charts of the Zugzwang metagame: who gives up, for whom, and what talk does.
//!
//! ```
//! use zugzwang_study::Study;
//!
//! let mut study = Study::new(zugzwang_agent::Player::load("bot")?);
//! study.games = 200;
//! study.sections = vec!["kingmakers".into()];
//! let folder = tempfile::tempdir()?;
//! assert_eq!(study.run(folder.path(), |_games| ())?[..2], ["helpers", "defection"]);
//! assert!(folder.path().join("report.html").exists());
//! # Ok::<(), zugzwang_files::Error>(())
//! ```

mod alpha_rank;
mod asking;
mod chart;
mod company;
mod figure;
mod folder;
mod glossary;
mod gullible;
mod html;
mod lab;
mod quote;
mod ranking;
mod report;
mod section;
mod sections;
mod story;
mod study;
mod subject;
mod tallies;
mod watching;

pub use alpha_rank::alpha_rank;
pub use ranking::RankingChart;
pub use study::Study;
