//! What a player plays for and may do: as it is asked for, and as it is dealt in one game.

use std::str::FromStr;

use zugzwang_files::{InputError, input};

use crate::{Objective, Population, Seed, Temperament};

/// What one seat starts a game with, and may do. The default plays cards to win, and nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Role {
    /// The objective held from the deal.
    pub objective: Objective,
    /// The seat's stakes.
    pub temperament: Temperament,
    /// Whether the seat may switch objectives.
    pub switches: bool,
    /// Whether the seat may make remarks.
    pub talks: bool,
}

impl Role {
    /// A seat that holds `objective` from the deal to the end, in silence.
    pub fn fixed(objective: Objective) -> Self {
        Self {
            objective,
            ..Self::default()
        }
    }

    /// A seat that starts on `win`, and may switch and talk.
    pub fn free(temperament: Temperament) -> Self {
        Self {
            objective: Objective::Win,
            temperament,
            switches: true,
            talks: true,
        }
    }
}

/// What a player's [`Role`] is drawn from in each game, wherever it sits. It parses from what
/// follows the `@` in `bot@duck` or `bot@temperament`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assignment {
    /// The objective held from the deal. `help:N` names player N, not seat N.
    pub objective: Objective,
    /// Where its temperament is drawn from. Without one, every stake is 1.
    pub population: Option<Population>,
    /// Whether it may switch objectives.
    pub switches: bool,
    /// Whether it may talk.
    pub talks: bool,
}

impl Assignment {
    /// How one may be written.
    pub const PATTERNS: [&str; 4] = ["win", "help:N", "duck", "temperament"];

    /// A player that holds `objective` from the deal to the end, in silence.
    pub fn fixed(objective: Objective) -> Self {
        Self {
            objective,
            ..Self::default()
        }
    }

    /// A player that starts on `win`, and may switch and talk.
    pub fn free(population: Population) -> Self {
        Self {
            objective: Objective::Win,
            population: Some(population),
            switches: true,
            talks: true,
        }
    }

    /// Whether it may do more than play its cards.
    pub fn is_free(&self) -> bool {
        self.switches || self.talks
    }

    /// The role in one game, with a temperament drawn from `seed`. `help:N` still names player N.
    #[inline]
    pub(crate) fn draw(&self, seed: Seed) -> Role {
        let drawn = self.population.as_ref().map(|members| members.draw(seed));
        Role {
            objective: self.objective,
            temperament: drawn.unwrap_or_default(),
            switches: self.switches,
            talks: self.talks,
        }
    }
}

impl FromStr for Assignment {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let token = input::token(text);
        match text.parse() {
            Ok(objective) => Ok(Self::fixed(objective)),
            Err(_) if token == "temperament" => Ok(Self::free(Population::default())),
            Err(error) if token.starts_with("help:") => Err(error),
            Err(_) => Err(input::unknown("objective", text, Self::PATTERNS)),
        }
    }
}
