use std::{fmt, path::Path, sync::Arc};

use zugzwang_agent::{Agent, Player};
use zugzwang_env::{Objective, Population, Role, Seat, Seed, Temperament};
use zugzwang_files::{InputError, input};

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
        }
    }

    /// Splits `AGENT`, `AGENT@OBJECTIVE` or `AGENT@temperament` into the agent and the part, if any.
    /// `index` is the player's place in the match.
    ///
    /// # Errors
    /// If what follows the `@` is neither, or the player would help itself.
    #[doc(hidden)]
    pub fn split(player: &str, index: Seat) -> Result<(&str, Option<Self>), InputError> {
        let split = player
            .rsplit_once('@')
            .filter(|(_, part)| !part.contains(['/', '\\']) && !Path::new(player).exists());
        let Some((agent, part)) = split else {
            return Ok((player, None));
        };
        Ok((agent, Some(Self::parse(part, index)?)))
    }

    /// The part that follows an `@`.
    #[doc(hidden)]
    pub fn parse(part: &str, index: Seat) -> Result<Self, InputError> {
        let token = input::token(part);
        if token == "temperament" {
            return Ok(Self::free(Population::default()));
        }
        let objective: Objective =
            part.parse()
                .map_err(|error| match token.starts_with("help:") {
                    true => error,
                    false => {
                        input::unknown("objective", part, ["win", "help:N", "duck", "temperament"])
                    }
                })?;
        objective.check(index)?;
        Ok(Self::assigned(objective))
    }

    /// The role in one game, where player N sits at `seats[N]`.
    #[doc(hidden)]
    #[inline]
    pub fn role(&self, seats: [Seat; Seat::COUNT], seed: Seed) -> Role {
        let mut role = Role::assigned(self.objective.reseated(seats));
        role.temperament = self
            .population
            .as_ref()
            .map_or_else(Temperament::default, |population| population.draw(seed));
        (role.switches, role.talks) = (self.switches, self.talks);
        role
    }
}

/// One of the four players of a match.
#[derive(Clone)]
#[non_exhaustive]
pub struct Entrant {
    /// What it is called in the report.
    pub name: String,
    /// What takes its turns.
    pub agent: Arc<dyn Agent>,
    /// What it plays for, and may do.
    pub part: Part,
}

impl Entrant {
    /// An entrant for any agent.
    pub fn new(name: impl Into<String>, agent: Arc<dyn Agent>, part: Part) -> Self {
        Self {
            name: name.into(),
            agent,
            part,
        }
    }

    /// The entrant that `AGENT`, `AGENT@OBJECTIVE` or `AGENT@temperament` names, as player `index`.
    ///
    /// # Errors
    /// If the agent cannot be loaded, or the part is not one.
    pub fn load(player: &str, index: Seat) -> Result<Self, InputError> {
        let (agent, part) =
            Part::split(player, index).map_err(|error| error.at(input::quoted(player)))?;
        let mut entrant = Self::of(Player::load(agent)?, part);
        entrant.name += &player[agent.len()..];
        Ok(entrant)
    }

    /// `player` in `part`, or else in the part that its file gives it. Its own temperament holds in either.
    pub fn of(player: Player, part: Option<Part>) -> Self {
        let mut part = part.unwrap_or_else(|| Part {
            objective: player.objective,
            ..player
                .population
                .clone()
                .map(Part::free)
                .unwrap_or_default()
        });
        part.population = player.population.clone().or(part.population);
        Self::new(player.name.clone(), Arc::new(player), part)
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant")
            .field("name", &self.name)
            .field("part", &self.part)
            .finish_non_exhaustive()
    }
}
