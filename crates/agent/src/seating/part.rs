use std::path::Path;

use zugzwang_env::{Objective, Population, Role, Seat, Seed, Temperament, Vocabulary};
use zugzwang_files::{InputError, input};

use crate::Player;

/// The part that one player of a match takes, wherever it sits. The default plays cards to win.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Part {
    /// The objective held from the deal. `help:N` names player N, not seat N.
    pub objective: Objective,
    /// Where its temperament is drawn from. Without one, every stake is 1.
    pub population: Option<Population>,
    /// Whether it may switch objectives.
    pub switches: bool,
    /// Whether it may talk.
    pub talks: bool,
    /// Whether it may talk from vocabulary 2 on, even if `talks` is off.
    #[doc(hidden)]
    pub answers: bool,
}

impl Part {
    /// A player that holds `objective` from the deal, in silence.
    pub fn assigned(objective: Objective) -> Self {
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
            answers: false,
        }
    }

    /// The part that the file of `player` gives it: with a temperament, it switches and talks.
    pub(crate) fn of(player: &Player) -> Self {
        let free = player.population.is_some();
        Self {
            objective: player.objective,
            population: player.population.clone(),
            switches: free,
            talks: free,
            answers: player.sociable,
        }
    }

    /// Splits `AGENT`, `AGENT@OBJECTIVE` or `AGENT@temperament` into the agent and the part, if any.
    /// `index` is the player's place in the match.
    ///
    /// # Errors
    /// If what follows the `@` is neither, or the player would help itself.
    #[doc(hidden)]
    pub fn split(player: &str, index: Seat) -> Result<(&str, Option<Self>), InputError> {
        let Some((agent, part)) = player.rsplit_once('@') else {
            return Ok((player, None));
        };
        let is_in_path = part.contains(['/', '\\']) || Path::new(player).exists();
        if is_in_path {
            return Ok((player, None));
        }
        Ok((agent, Some(Self::parse(part, index)?)))
    }

    /// The part that follows an `@`.
    #[doc(hidden)]
    pub fn parse(part: &str, index: Seat) -> Result<Self, InputError> {
        let token = input::token(part);
        if token == "temperament" {
            return Ok(Self::free(Population::default()));
        }
        let objective: Objective = match part.parse() {
            Ok(objective) => objective,
            Err(error) if token.starts_with("help:") => return Err(error),
            Err(_) => {
                return Err(input::unknown(
                    "objective",
                    part,
                    ["win", "help:N", "duck", "temperament"],
                ));
            }
        };
        objective.check(index)?;
        Ok(Self::assigned(objective))
    }

    /// Whether it may talk at a table of this `vocabulary`.
    #[doc(hidden)]
    #[inline]
    pub fn talks_in(&self, vocabulary: Vocabulary) -> bool {
        self.talks || (self.answers && vocabulary >= Vocabulary::V2)
    }

    /// The role in one game, with a temperament drawn from `seed`. `help:N` still names player N.
    #[inline]
    pub(crate) fn role(&self, vocabulary: Vocabulary, seed: Seed) -> Role {
        let mut role = Role::assigned(self.objective);
        role.temperament = Temperament::drawn(self.population.as_ref(), seed);
        role.switches = self.switches;
        role.talks = self.talks_in(vocabulary);
        role
    }
}
