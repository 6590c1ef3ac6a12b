//! Reading text as people save it. Shared by the Zugzwang crates; no part of the public interface.

mod count;
mod json;
mod spelling;
mod text;
mod words;

pub use count::{count, deserialize_count};
pub use json::{JsonObjects, MAX_JSON_BYTES, OtherKeys, from_json};
pub use spelling::{explain, quoted, token, unknown};
pub use text::{decode, open, read_text};
pub use words::TextVisitor;
