//! Reading text as people save it.

mod count;
mod json;
mod settings;
mod spelling;
mod text;
mod words;

pub use count::{count, deserialize_count};
pub use json::{JsonObjects, MAX_JSON_BYTES, OtherKeys, from_json};
pub use settings::Settings;
pub use spelling::{explain, is_unprintable, likeliest, listed, printable, quoted, token, unknown};
pub use text::{NewLines, decode, open, read_text, settings_text};
pub use words::TextVisitor;
