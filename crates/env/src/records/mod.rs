//! Games and positions as JSON.

mod position;
mod record;
mod replay;

pub use position::Position;
pub use record::{Record, Records};
