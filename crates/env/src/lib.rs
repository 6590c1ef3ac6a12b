//! The card game Zugzwang as a reinforcement-learning environment.
//!
//! Four players hold 11 cards each; the other 8 lie face down and are the
//! Duck. In turn, each discards a card above the top of the pile, or an Ace,
//! which is wild. The Duck plays for whoever cannot. The first player out of
//! cards wins, unless the Duck runs out first and everyone loses.
//!
//! A turn has up to three [`Step`]s: keep or switch your [`Objective`], play a
//! [`Rank`], make a [`Remark`]. A [`Game`] is the referee and knows
//! everything; a [`View`] is what one seat knows.
//!
//! ```
//! use zugzwang_env::{Deal, Game, HandSize, Seed, Setup};
//!
//! let mut game = Game::new(Deal::shuffled(HandSize::STANDARD, Seed::new(7)), Setup::default());
//! while let Some(view) = game.view_to_move() {
//!     let lowest = view.legal().next().expect("whoever is asked has an action");
//!     game.apply(lowest)?;
//! }
//! assert!(game.outcome().is_some());
//! # Ok::<(), zugzwang_env::InputError>(())
//! ```

mod action;
mod batch;
mod deal;
mod error;
mod game;
mod hand;
#[doc(hidden)]
pub mod input;
mod objective;
pub mod observation;
mod payoff;
mod population;
mod position;
mod rank;
mod record;
mod remark;
mod replay;
mod seat;
mod seed;
mod setup;
mod status;
mod table;
mod temperament;
mod turn;
mod view;

pub use action::{Action, Actions, Step};
pub use batch::{Batch, Buffers, Rules};
pub use deal::{Deal, HandSize};
pub use error::InputError;
pub use game::Game;
pub use hand::Hand;
pub use objective::{Objective, Outcome};
pub use payoff::{Payoff, Standing};
pub use population::{Population, Spread, Tribe};
pub use position::Position;
pub use rank::{Rank, Ranks};
pub use record::{Record, Records};
pub use remark::Remark;
pub use seat::Seat;
pub use seed::Seed;
pub use setup::{Role, Setup};
pub use status::Status;
pub use table::Table;
pub use temperament::Temperament;
pub use turn::{Moment, Turn};
pub use view::View;
