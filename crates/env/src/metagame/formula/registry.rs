//! Every formula that this process has read, by number.
//!
//! A payoff is copied with every view, so it cannot own its formula. Each text is parsed once and
//! kept to the end of the process. Reading one takes no lock.

use std::{
    collections::BTreeMap,
    sync::{LazyLock, Mutex, OnceLock, PoisonError},
};

use zugzwang_files::{InputError, refuse};

use super::expression::Expression;

/// What is kept of each formula.
pub(super) struct Parsed {
    pub text: String,
    pub expression: Expression,
    pub is_one_prize: bool,
}

/// The most different formulas. It bounds the memory that a file of records can make us keep.
const CAPACITY: u16 = 10_000;

static SLOTS: LazyLock<Vec<OnceLock<Box<Parsed>>>> =
    LazyLock::new(|| (0..CAPACITY).map(|_| OnceLock::new()).collect());
static NUMBERS: Mutex<BTreeMap<&'static str, u16>> = Mutex::new(BTreeMap::new());

/// The number of the formula with this text. `parse` is called if it is new.
pub(super) fn number_of(
    text: &str,
    parse: impl FnOnce() -> Result<Parsed, InputError>,
) -> Result<u16, InputError> {
    let mut numbers = NUMBERS.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&number) = numbers.get(text) {
        return Ok(number);
    }
    let parsed = parse()?;
    let number = numbers.len() as u16;
    if number == CAPACITY {
        refuse!(
            "this process has read {CAPACITY} different formulas, which is the most; split the work between processes"
        );
    }
    let kept = SLOTS[usize::from(number)].get_or_init(|| Box::new(parsed));
    numbers.insert(&kept.text, number);
    Ok(number)
}

/// The formula that [`number_of`] gave this number.
#[inline]
pub(super) fn get(number: u16) -> &'static Parsed {
    let slot = &SLOTS[usize::from(number)];
    slot.get().expect("numbers are only of filled slots")
}
