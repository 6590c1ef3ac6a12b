use std::fmt;

use serde::{Deserialize, Serialize};
use zugzwang_files::{InputError, refuse};

use crate::{Objective, Seed, Temperament};

/// The values that one trait takes in a [`Tribe`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "a number, or a range such as [0.001, 0.1]")]
#[non_exhaustive]
pub enum Spread {
    /// Always this value.
    Fixed(f64),
    /// Drawn between two positive values, evenly on a log scale.
    Between(f64, f64),
}

impl Spread {
    fn ends(self) -> [f64; 2] {
        match self {
            Self::Fixed(value) => [value; 2],
            Self::Between(low, high) => [low, high],
        }
    }

    fn draw(self, seed: Seed) -> f64 {
        match self {
            Self::Fixed(value) => value,
            Self::Between(low, high) => (low * (high / low).powf(seed.unit())).clamp(low, high),
        }
    }
}

impl Default for Spread {
    fn default() -> Self {
        Self::Fixed(0.0)
    }
}

/// A part of a [`Population`] whose members are alike.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Tribe {
    /// Its size, relative to the other tribes.
    pub share: f64,
    /// The stake on helping.
    #[serde(default)]
    pub loyalty: Spread,
    /// The stake on the Duck.
    #[serde(default)]
    pub spite: Spread,
    /// The cost of a lie.
    #[serde(default)]
    pub honesty: Spread,
}

impl Tribe {
    /// A tribe whose members all have one temperament.
    pub fn new(share: f64, temperament: Temperament) -> Self {
        let [loyalty, spite, honesty] = [
            temperament.loyalty(),
            temperament.spite(),
            temperament.honesty(),
        ]
        .map(Spread::Fixed);
        Self {
            share,
            loyalty,
            spite,
            honesty,
        }
    }

    fn check(&self) -> Result<(), InputError> {
        if !(0.0..=1e9).contains(&self.share) {
            refuse!("share is {}; it must be a number from 0 to 1e9", self.share);
        }
        let spreads = [self.loyalty, self.spite, self.honesty];
        for end in 0..2 {
            let [loyalty, spite, honesty] = spreads.map(|spread| spread.ends()[end]);
            Temperament::new(loyalty, spite, honesty)?;
        }
        for spread in spreads {
            if let Spread::Between(low, high) = spread
                && !(1e-12..=high).contains(&low)
            {
                refuse!(
                    "[{low}, {high}] is no range on a log scale; write [low, high] with low at least 1e-12"
                );
            }
        }
        Ok(())
    }
}

/// Where temperaments are drawn from, for each seat and game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Tribe>")]
pub struct Population(Vec<Tribe>);

impl Population {
    /// The population of these tribes.
    ///
    /// # Errors
    /// If a number is out of range, or no tribe has a positive share.
    pub fn new(tribes: Vec<Tribe>) -> Result<Self, InputError> {
        for (index, tribe) in tribes.iter().enumerate() {
            tribe
                .check()
                .map_err(|error| error.at(format_args!("tribe {}", index + 1)))?;
        }
        if tribes.iter().all(|tribe| tribe.share == 0.0) {
            refuse!("the population is empty; give at least one tribe a positive share");
        }
        Ok(Self(tribes))
    }

    /// Whether any member could choose `objective`.
    pub fn has_stake_in(&self, objective: Objective) -> bool {
        let mut drawn = self.0.iter().filter(|tribe| tribe.share > 0.0);
        drawn.any(|tribe| match objective {
            Objective::Win => true,
            Objective::Help(_) => tribe.loyalty != Spread::Fixed(0.0),
            Objective::Duck => tribe.spite != Spread::Fixed(0.0),
        })
    }

    /// Whether some member could have `temperament`.
    pub fn holds(&self, temperament: Temperament) -> bool {
        let covers = |spread: Spread, value| {
            let [low, high] = spread.ends();
            (low..=high).contains(&value)
        };
        self.0.iter().any(|tribe| {
            tribe.share > 0.0
                && covers(tribe.loyalty, temperament.loyalty())
                && covers(tribe.spite, temperament.spite())
                && covers(tribe.honesty, temperament.honesty())
        })
    }

    /// One member's temperament.
    pub fn draw(&self, seed: Seed) -> Temperament {
        let shares = self.0.iter().map(|tribe| tribe.share);
        let tribe = self.0[seed.pick(shares).expect("some share is positive")];
        let loyalty = tribe.loyalty.draw(seed.child(0));
        let spite = tribe.spite.draw(seed.child(1));
        Temperament::new(loyalty, spite, tribe.honesty.draw(seed.child(2)))
            .expect("the ends were checked")
    }
}

impl Default for Population {
    /// Most have no spite at all, because a little of it in everyone makes everyone defect.
    fn default() -> Self {
        let tribe = |share, loyalty, spite, honesty| Tribe {
            share,
            loyalty: Spread::Fixed(loyalty),
            spite: Spread::Fixed(spite),
            honesty: Spread::Fixed(honesty),
        };
        Self(vec![
            tribe(0.55, 0.0, 0.0, 0.001),
            tribe(0.35, 0.3, 0.0, 0.001),
            tribe(0.10, 0.1, 0.03, 0.0),
        ])
    }
}

impl fmt::Display for Population {
    /// Writes each tribe: `55% with loyalty 0, spite 0 and honesty 0.001; 45% with …`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total: f64 = self.0.iter().map(|tribe| tribe.share).sum();
        let words = |tribe: &Tribe| {
            let traits = [tribe.loyalty, tribe.spite, tribe.honesty];
            let [loyalty, spite, honesty] = traits.map(|spread| match spread {
                Spread::Fixed(value) => value.to_string(),
                Spread::Between(low, high) => format!("{low} to {high}"),
            });
            let percent = (1e4 * tribe.share / total).round() / 100.0;
            format!("{percent}% with loyalty {loyalty}, spite {spite} and honesty {honesty}")
        };
        f.write_str(&self.0.iter().map(words).collect::<Vec<_>>().join("; "))
    }
}

impl From<Temperament> for Population {
    fn from(temperament: Temperament) -> Self {
        Self(vec![Tribe::new(1.0, temperament)])
    }
}

impl TryFrom<Vec<Tribe>> for Population {
    type Error = InputError;

    fn try_from(tribes: Vec<Tribe>) -> Result<Self, InputError> {
        Self::new(tribes)
    }
}
