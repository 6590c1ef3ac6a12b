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
//! use zugzwang_env::{Rules, Seed};
//!
//! let mut game = Rules::default().deal(Seed::new(7));
//! while let Some(view) = game.view_to_move() {
//!     let lowest = view.legal().next().expect("whoever is asked has an action");
//!     game.apply(lowest)?;
//! }
//! assert!(game.outcome().is_some());
//! # Ok::<(), zugzwang_env::InputError>(())
//! ```

mod batch;
mod cards;
pub mod conventions;
mod game;
mod metagame;
pub mod observation;
mod records;
mod seat;
mod seed;

pub use batch::{Batch, Bookmark, Buffers, Finished};
pub use cards::{Deal, Hand, HandSize, HandSizes, NamedHand, Rank, Ranks};
pub use game::{
    Action, Actions, Game, HandClaim, History, Mask, Moment, PublicTurn, Status, Step, Table, Turn,
    View, World,
};
pub use metagame::{
    Assignment, Formula, Objective, Outcome, Payoff, Population, Remark, Role, Rules, Spread,
    Standing, Temperament, Told, Tribe, Vocabulary,
};
pub use observation::Widths;
pub use records::{Position, Record, Replay, SeenGame, SeenTurn};
pub use seat::Seat;
pub use seed::Seed;
pub use zugzwang_files::InputError;
