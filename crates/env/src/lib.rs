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

mod batch;
mod cards;
mod game;
mod metagame;
pub mod observation;
mod records;
mod seed;

pub use batch::{Batch, Buffers};
#[doc(hidden)]
pub use batch::{Bookmark, Finished};
pub use cards::{Deal, Hand, HandSize, NamedHand, Rank, Ranks};
#[doc(hidden)]
pub use game::seat_players;
pub use game::{
    Action, Actions, Game, HandClaim, History, Moment, PublicTurn, Role, Rules, Seat, Setup,
    Status, Step, Table, Turn, View, World,
};
#[doc(hidden)]
pub use metagame::conventions;
pub use metagame::{
    Formula, Objective, Outcome, Payoff, Population, Remark, Spread, Standing, Temperament, Told,
    Tribe, Vocabulary,
};
pub use observation::layout::{Layout, Mask};
pub use records::{Position, Record, Records, SeenGame, SeenTurn};
pub use seed::Seed;
pub use zugzwang_files::InputError;
