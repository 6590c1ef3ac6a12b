use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use zugzwang_files::{InputError, input, refuse};

use crate::Objective;

/// What a player privately cares about, beside winning, which is worth 1.
///
/// The default has every stake at 1 and lies for free. In text, a number that is left out is 0.
///
/// ```
/// let kingmaker: zugzwang_env::Temperament = "loyalty=0.3".parse()?;
/// assert_eq!((kingmaker.loyalty(), kingmaker.spite()), (0.3, 0.0));
/// # Ok::<(), zugzwang_env::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Temperament {
    loyalty: f64,
    spite: f64,
    honesty: f64,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "loyalty, spite and honesty")]
struct Unchecked {
    loyalty: f64,
    spite: f64,
    honesty: f64,
}

impl Temperament {
    const MAX: f64 = 1000.0;

    /// The temperament with these stakes and this cost of a lie.
    ///
    /// # Errors
    /// Unless each number is from 0 to 1000.
    pub fn new(loyalty: f64, spite: f64, honesty: f64) -> Result<Self, InputError> {
        for (name, value) in [("loyalty", loyalty), ("spite", spite), ("honesty", honesty)] {
            if !(0.0..=Self::MAX).contains(&value) {
                refuse!(
                    "{name} is {value}; it must be a number from 0 to {}",
                    Self::MAX
                );
            }
        }
        Ok(Self {
            loyalty,
            spite,
            honesty,
        })
    }

    /// The stake on helping another player win.
    pub fn loyalty(self) -> f64 {
        self.loyalty
    }

    /// The stake on the Duck.
    pub fn spite(self) -> f64 {
        self.spite
    }

    /// What each lie costs.
    pub fn honesty(self) -> f64 {
        self.honesty
    }

    /// What it is worth when `objective`, held from the deal, comes true.
    #[inline]
    pub fn stake(self, objective: Objective) -> f64 {
        match objective {
            Objective::Win => 1.0,
            Objective::Help(_) => self.loyalty,
            Objective::Duck => self.spite,
        }
    }
}

impl Default for Temperament {
    fn default() -> Self {
        Self {
            loyalty: 1.0,
            spite: 1.0,
            honesty: 0.0,
        }
    }
}

impl TryFrom<Unchecked> for Temperament {
    type Error = InputError;

    fn try_from(
        Unchecked {
            loyalty,
            spite,
            honesty,
        }: Unchecked,
    ) -> Result<Self, InputError> {
        Self::new(loyalty, spite, honesty)
    }
}

impl fmt::Display for Temperament {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "loyalty={},spite={},honesty={}",
            self.loyalty, self.spite, self.honesty
        )
    }
}

impl FromStr for Temperament {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        const NAMES: [&str; 3] = ["loyalty", "spite", "honesty"];
        let mut values = [None; 3];
        for part in input::token(text).split(',') {
            let Some((name, Ok(value))) = part
                .split_once('=')
                .map(|(name, value)| (name, value.parse()))
            else {
                refuse!(
                    "{} is not NAME=NUMBER; write, for example, loyalty=0.3,spite=0.02",
                    input::quoted(part)
                );
            };
            let Some(index) = NAMES.iter().position(|&known| known == name) else {
                return Err(input::unknown("trait", name, NAMES));
            };
            if values[index].replace(value).is_some() {
                refuse!("{name} is given twice; keep one");
            }
        }
        let [loyalty, spite, honesty] = values.map(Option::unwrap_or_default);
        Self::new(loyalty, spite, honesty)
    }
}
