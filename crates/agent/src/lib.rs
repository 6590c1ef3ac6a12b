//! Players of Zugzwang: scripted ones, trained bots, and their checkpoints.
//!
//! This crate is all that a game needs to seat a bot; it builds without the trainer.
//!
//! ```
//! use zugzwang_agent::Player;
//! use zugzwang_env::Seed;
//!
//! let bot = Player::load("bot")?;
//! let position = r#"{"hand": [3, 9, "A"], "pile": [{"card": 5, "by": "duck"}], "hand_size": 3}"#;
//! let advice = bot.advise(&position.parse()?, Seed::new(0))?;
//! assert!(advice.card.is_some());
//! # Ok::<(), zugzwang_env::InputError>(())
//! ```

mod advice;
mod adviser;
mod agent;
mod belief;
mod characters;

#[doc(hidden)]
pub mod interval;
mod loading;
#[cfg(feature = "onnx")]
mod onnx;
mod packing;
mod parts;
mod player;
mod player_file;
mod program;
mod search;
mod seating;
mod stoppable;
mod warnings;

pub use advice::Advice;
pub use adviser::Adviser;
pub use agent::{Agent, AgentError};
pub use belief::{Belief, ObjectiveOdds, SeatBelief};
pub use parts::{Aim, Chooser, Listener, Speaker};
pub use player::Player;
pub use program::end_programs;
pub use search::{
    Alternative, Analysis, CardValue, Chance, CostUnit, Hint, OddsAtTurn, Review, ReviewedTurn,
    Search,
};
#[doc(hidden)]
pub use seating::{Dealer, Fault, Questions, Stoppage, play_side_by_side, play_with_learner_last};
pub use seating::{Entrant, Part, SeatedGame};
#[doc(hidden)]
pub use stoppable::{Stoppable, Stopped};
#[doc(hidden)]
pub use zugzwang_env::conventions;
pub use zugzwang_net::{Checkpoint, Odds};
