//! What people may type. It is kept as it was typed, and is never markup.

use serde::Serialize;
use zugzwang_files::{InputError, input::is_unprintable, refuse};

/// The most characters that may be typed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(super) struct TextLimits {
    pub name: usize,
    pub chat: usize,
}

pub(super) const LIMITS: TextLimits = TextLimits {
    name: 20,
    chat: 280,
};

pub(crate) fn checked_name(name: &str) -> Result<String, InputError> {
    one_line(name, "a name", LIMITS.name)
}

pub(super) fn checked_message(text: &str) -> Result<String, InputError> {
    one_line(text, "a message", LIMITS.chat)
}

/// `text` with single spaces between its words, and none around them.
fn one_line(text: &str, what: &str, limit: usize) -> Result<String, InputError> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let line = words.join(" ");
    let length = line.chars().count();
    if length == 0 {
        refuse!("{what} cannot be empty; type something");
    }
    if length > limit {
        refuse!("{what} has at most {limit} characters, and this has {length}; shorten it");
    }
    if let Some(character) = line.chars().find(|&character| is_unprintable(character)) {
        let code = u32::from(character);
        refuse!("{what} cannot hold the control character U+{code:04X}; type it again");
    }
    Ok(line)
}
