//! Reads text as people save it, explains a bad file, and writes a file safely.

mod error;
pub mod input;
pub mod output;

pub use error::{Error, InputError};
