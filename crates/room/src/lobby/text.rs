//! What people may type. It is kept as it was typed, and is never markup.

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;
use zugzwang_files::{InputError, input::is_unprintable, refuse};

// In characters as a reader counts them, so that a flag is one.
const LONGEST_NAME: usize = 20;
const LONGEST_MESSAGE: usize = 280;
/// One character can be any number of code points. A text may have this many for each of its limit.
const CODE_POINTS: usize = 8;

/// The table's own words for the fifth player, and for the reader.
const RESERVED: [&str; 3] = ["Duck", "The Duck", "You"];

/// A name for someone whom only its writer will see.
pub(crate) fn checked_label(name: &str) -> Result<String, InputError> {
    one_line(name, "a name", LONGEST_NAME)
}

pub(super) fn checked_name(name: &str) -> Result<String, InputError> {
    let name = checked_label(name)?;
    if look(&name).is_empty() {
        refuse!("that name shows as nothing; type one that can be seen");
    }
    if RESERVED.iter().any(|word| look_alike(word, &name)) {
        refuse!("the table itself uses the name {name}; choose another");
    }
    Ok(name)
}

pub(super) fn checked_message(text: &str) -> Result<String, InputError> {
    one_line(text, "a message", LONGEST_MESSAGE)
}

/// Whether two names differ only in capitals, in spaces, or in ways that cannot be seen.
pub(super) fn look_alike(one: &str, other: &str) -> bool {
    look(one) == look(other)
}

fn look(name: &str) -> String {
    let is_seen = |character: &char| !character.is_whitespace() && !is_invisible(*character);
    let seen: String = name.chars().filter(is_seen).nfkd().collect();
    seen.to_lowercase()
}

/// Unicode's "default ignorable" code points, and the blank of Braille.
fn is_invisible(character: char) -> bool {
    matches!(u32::from(character),
        0xad | 0x34f | 0x61c | 0x115f..=0x1160 | 0x17b4..=0x17b5 | 0x180b..=0x180f
        | 0x200b..=0x200f | 0x2060..=0x206f | 0x2800 | 0x3164 | 0xfe00..=0xfe0f | 0xfeff | 0xffa0
        | 0xfff0..=0xfff8 | 0x1bca0..=0x1bca3 | 0x1d173..=0x1d17a | 0xe0000..=0xe0fff)
}

/// `text` with single spaces between its words, and none around them.
fn one_line(text: &str, what: &str, limit: usize) -> Result<String, InputError> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let line = words.join(" ");
    let length = line.graphemes(true).count();
    if length == 0 {
        refuse!("{what} cannot be empty; type something");
    }
    if length > limit {
        refuse!("{what} has at most {limit} characters, and this has {length}; shorten it");
    }
    if line.chars().count() > CODE_POINTS * limit {
        refuse!("{what} cannot have so many marks on its letters; shorten it");
    }
    if let Some(character) = line.chars().find(|&character| is_unprintable(character)) {
        let code = u32::from(character);
        refuse!("{what} cannot hold the control character U+{code:04X}; type it again");
    }
    Ok(line)
}
