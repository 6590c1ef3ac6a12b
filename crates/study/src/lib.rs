//! Statistics and charts of the Zugzwang metagame: who gives up, for whom, and what talk does.
//!
//! ```
//! use zugzwang_study::Study;
//!
//! let mut study = Study::new(zugzwang_agent::Player::load("bot")?);
//! study.games = 200;
//! study.sections = vec!["kingmakers".into()];
//! let findings = study.run(|_played| true)?;
//! assert!(findings.to_html().contains("<svg"));
//! # Ok::<(), zugzwang_study::StudyError>(())
//! ```

mod alpha_rank;
mod chart;
mod company;
mod conclusion;
mod figure;
mod findings;
mod folder;
mod glossary;
mod gullible;
mod html;
mod lab;
mod ranking;
mod report;
mod rows;
mod sections;
mod story;
mod study;
mod tallies;
mod watching;

pub use alpha_rank::alpha_rank;
pub use findings::Findings;
pub use ranking::RankingChart;
#[doc(hidden)]
pub use rows::{FigureRows, Row};
pub use study::{Study, StudyError};
