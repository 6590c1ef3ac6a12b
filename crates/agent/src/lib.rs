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
mod agents;
mod belief;
mod characters;
mod entrant;
mod explanation;
pub mod interval;
mod listener;
mod loading;
#[cfg(feature = "onnx")]
mod onnx;
mod opponents;
mod packing;
mod player;
mod player_file;
mod policy;
mod program;
mod search;
mod seated_game;
mod side_by_side;
mod solver;
mod sources;
mod warnings;

pub use advice::Advice;
pub use adviser::Adviser;
pub use agent::{Agent, AgentError, Decision};
pub use agents::{Aim, Chooser, Speaker};
pub use belief::{Belief, ObjectiveOdds, SeatBelief};
pub use entrant::Entrant;
pub use listener::Listener;
pub use player::Player;
pub use program::end_programs;
pub use search::{
    Alternative, Analysis, CardValue, Chance, CostUnit, ExpectedCopies, Hint, OddsAtTurn, Opponent,
    Review, ReviewedTurn, Search, Thinker,
};
pub use seated_game::SeatedGame;
pub use side_by_side::{Questions, play_side_by_side, play_with_learner_last};
pub use solver::{OpenHands, Solution};
pub use zugzwang_net::{BEST, Checkpoint, LATEST, Odds};
