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
mod asking;
mod chart;
mod company;
mod error;
mod figure;
mod findings;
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
mod tallies;
mod watching;

pub use alpha_rank::alpha_rank;
pub use error::StudyError;
pub use findings::Findings;
pub use ranking::RankingChart;
pub use study::Study;
