//! Games and positions as JSON.

mod own_keys;
mod pile;
mod position;
mod record;
mod replay;
mod seen;

pub use position::Position;
pub use record::Record;
pub use replay::Replay;
pub use seen::{SeenGame, SeenTurn};

/// `value`, unless it is what the JSON means by leaving it out.
fn unusual<T: Default + PartialEq>(value: T) -> Option<T> {
    (value != T::default()).then_some(value)
}
