use std::str::FromStr;

use serde::{Deserialize, Deserializer, de::Error};

use super::quoted;
use crate::{InputError, refuse};

/// Past this a float skips whole numbers, so `1e18` may not be read as it was written.
const LARGEST_EXACT: f64 = 9e15;

/// Parses a whole number written as `1000000`, `1_000_000`, `1,000,000` or `1e6`.
pub fn count(text: &str) -> Result<u64, InputError> {
    let mut digits = text.trim().replace('_', "");
    let grouped = digits.split(',').enumerate().all(|(index, group)| {
        group.bytes().all(|byte| byte.is_ascii_digit())
            && if index == 0 {
                (1..=3).contains(&group.len())
            } else {
                group.len() == 3
            }
    });
    if grouped {
        digits = digits.replace(',', "");
    }
    // In much of the world 1.000 is a thousand.
    if digits
        .split_once('.')
        .is_some_and(|(_, decimals)| decimals == "000")
    {
        refuse!(
            "{} is ambiguous; write the count without a point",
            quoted(text)
        );
    }
    match (digits.parse::<u64>(), digits.parse::<f64>()) {
        (Ok(count), _) => Ok(count),
        (_, Ok(count)) if count.fract() == 0.0 && (0.0..LARGEST_EXACT).contains(&count) => {
            Ok(count as u64)
        }
        (_, Ok(count)) if count >= LARGEST_EXACT && count.is_finite() => {
            refuse!("{} is too large; write a smaller number", quoted(text))
        }
        _ => refuse!(
            "{} is not a count; write a whole number from 0 up, such as 1000000 or 1e6",
            quoted(text)
        ),
    }
}

struct Count(u64);

impl FromStr for Count {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        count(text).map(Self)
    }
}

crate::deserialize_from_text!(Count, "a count");

/// For `#[serde(deserialize_with)]`: a count in any spelling that [`count`] takes.
pub fn deserialize_count<'de, D: Deserializer<'de>, T: TryFrom<u64>>(
    deserializer: D,
) -> Result<T, D::Error> {
    let Count(count) = Count::deserialize(deserializer)?;
    T::try_from(count).map_err(|_| D::Error::custom(format!("{count} is too large")))
}
