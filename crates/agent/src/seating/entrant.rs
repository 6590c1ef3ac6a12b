use std::{fmt, sync::Arc};

use zugzwang_env::{Objective, Seat};
use zugzwang_files::{InputError, input};

use crate::{Agent, Dealer, Part, Player, Speaker};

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
    /// The same agent, if it is a built-in kind, to ask it what it cannot do.
    player: Option<Arc<Player>>,
}

impl Entrant {
    /// An entrant for any agent.
    pub fn new(name: impl Into<String>, agent: Arc<dyn Agent>, part: Part) -> Self {
        Self {
            name: name.into(),
            agent,
            part,
            player: None,
        }
    }

    /// The entrant that `AGENT`, `AGENT@OBJECTIVE` or `AGENT@temperament` names, as player `index`.
    ///
    /// # Errors
    /// If the agent cannot be loaded, or the part is not one.
    pub fn load(player: &str, index: Seat) -> Result<Self, InputError> {
        let (agent, part) =
            Part::split(player, index).map_err(|error| error.at(input::quoted(player)))?;
        let mut entrant = Self::as_written(Player::load(agent)?, part);
        entrant.name += &player[agent.len()..];
        Ok(entrant)
    }

    /// Like [`of`](Self::of), for a part that was written after an `@`. `@temperament` names no
    /// population, and so stands for the player's [usual one](Player::usual_population).
    pub fn as_written(player: Player, mut part: Option<Part>) -> Self {
        if let Some(population) = part.as_mut().and_then(|part| part.population.as_mut()) {
            *population = player.usual_population();
        }
        Self::of(player, part)
    }

    /// `player` in `part`, or else in the part that its file gives it. Its own temperament holds in either.
    pub fn of(player: Player, part: Option<Part>) -> Self {
        let mut part = part.unwrap_or_else(|| Part::of(&player));
        if player.population.is_some() {
            part.population = player.population.clone();
        }
        // Showing its hand is all that an open speaker is for, so it does that for any objective.
        part.talks |= player.speaker == Speaker::Open;
        let player = Arc::new(player);
        Self {
            name: player.name.clone(),
            agent: player.clone(),
            part,
            player: Some(player),
        }
    }

    /// The same agent, if it is a built-in kind.
    #[doc(hidden)]
    pub fn player(&self) -> Option<&Player> {
        self.player.as_deref()
    }

    /// What it is asked to do and cannot, as player `index` of a game of this kind.
    #[doc(hidden)]
    pub fn warnings(&self, index: Seat, dealer: Dealer) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.part.objective == Objective::Help(index) {
            warnings.push(format!(
                "`{}` helps player {index}, which is itself, so it plays to win",
                self.name
            ));
        }
        if let Some(player) = &self.player {
            warnings.extend(player.warnings(&self.part));
            warnings.extend(player.game_warnings(&self.part, dealer.hand_size, dealer.payoff));
        }
        warnings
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
