//! Reads text as people save it, explains a bad file, and writes a file safely.
//!
//! The other Zugzwang crates share this one. Only [`InputError`] is public interface.

mod error;
#[doc(hidden)]
pub mod input;
#[doc(hidden)]
pub mod output;

pub use error::InputError;
