//! Payoffs that a user writes as arithmetic.

mod expression;
mod names;
mod parser;
mod prize;
mod registry;

use std::{fmt, str::FromStr};

use zugzwang_files::{InputError, refuse};

pub(crate) use names::{Ending, Values};
use registry::Parsed;

/// The most characters in a formula. It also bounds how deep the parser recurses.
const MAX_LENGTH: usize = 500;

/// A payoff as arithmetic, which is worked out for each seat at the end of a game.
///
/// It is only a number that stands for the parsed text, so it is as cheap to copy as a named rule.
/// Two formulas are equal if their text is, letter case and the amount of white space aside.
///
/// ```
/// use zugzwang_env::{Payoff, Rules, Seed};
///
/// let payoff = Payoff::Formula("won - cards_left / 10".parse()?);
/// let mut game = Rules { payoff, ..Rules::default() }.deal(Seed::new(0));
/// while let Some(action) = game.legal().next() {
///     game.apply(action)?;
/// }
/// assert!(game.payoffs().is_some_and(|payoffs| payoffs.iter().any(|&paid| paid < 0.0)));
/// # Ok::<(), zugzwang_env::InputError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Formula(u16);

impl Formula {
    /// What a seat with these `values` is paid. It may be NaN or infinite.
    #[inline]
    pub(crate) fn evaluate(self, values: &Values) -> f64 {
        self.parsed().expression.evaluate(values)
    }

    pub(crate) fn is_one_prize(self) -> bool {
        self.parsed().is_one_prize
    }

    /// Whether `text` is the same arithmetic, whatever its spaces and spare brackets.
    pub(crate) fn is_written_as(self, text: &str) -> bool {
        parser::parse(text).is_ok_and(|other| other == self.parsed().expression)
    }

    /// The value of each name that the formula reads, as `, where won = 0, helpers = 2`.
    pub(crate) fn describe(self, values: &Values) -> String {
        let mut text = String::new();
        for &(name, word) in names::WORDS {
            if self.parsed().expression.reads(&|read| read == name) {
                let lead = if text.is_empty() { ", where" } else { "," };
                text += &format!("{lead} {word} = {}", values.get(name));
            }
        }
        text
    }

    #[inline]
    fn parsed(self) -> &'static Parsed {
        registry::get(self.0)
    }
}

impl FromStr for Formula {
    type Err = InputError;

    /// Reads what follows `formula:` in a payoff.
    fn from_str(text: &str) -> Result<Self, InputError> {
        let words: Vec<&str> = text.split_whitespace().collect();
        let text = words.join(" ").to_ascii_lowercase();
        let length = text.chars().count();
        if length > MAX_LENGTH {
            refuse!("the formula has {length} characters; the most is {MAX_LENGTH}");
        }
        let number = registry::number_of(&text, || {
            let expression = parser::parse(&text)?;
            Ok(Parsed {
                text: text.clone(),
                is_one_prize: prize::is_one_prize(&expression),
                expression,
            })
        })?;
        Ok(Self(number))
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.parsed().text)
    }
}

impl fmt::Debug for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.parsed().text)
    }
}
