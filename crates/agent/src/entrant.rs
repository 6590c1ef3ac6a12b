use std::{fmt, path::Path, sync::Arc};

use zugzwang_env::{Assignment, Objective, Rules, Seat};
use zugzwang_files::{InputError, input};

use crate::{Agent, Player, Speaker};

/// One of the four players at a table: an agent, and what it is to play for.
#[derive(Clone)]
pub struct Entrant {
    /// What it is called in the report.
    pub name: String,
    /// What takes its turns.
    pub agent: Arc<dyn Agent>,
    /// What it plays for, and may do.
    pub assignment: Assignment,
    player: Option<Arc<Player>>,
}

impl Entrant {
    /// An entrant for any agent.
    pub fn new(name: impl Into<String>, agent: Arc<dyn Agent>, assignment: Assignment) -> Self {
        Self {
            name: name.into(),
            agent,
            assignment,
            player: None,
        }
    }

    /// The entrant that `AGENT`, `AGENT@OBJECTIVE` or `AGENT@temperament` names, as player `index`.
    ///
    /// # Errors
    /// If the agent cannot be loaded, or what follows the `@` is wrong.
    pub fn load(text: &str, index: Seat) -> Result<Self, InputError> {
        let (agent, assignment) =
            Self::split(text, index).map_err(|error| error.at(input::quoted(text)))?;
        let mut entrant = Self::as_written(Player::load(agent)?, assignment);
        entrant.name += &text[agent.len()..];
        Ok(entrant)
    }

    /// Splits such a text into the agent and the assignment, if it has one.
    ///
    /// # Errors
    /// If what follows the `@` is no assignment, or player `index` would help itself.
    pub fn split(text: &str, index: Seat) -> Result<(&str, Option<Assignment>), InputError> {
        // An `@` may also be part of a path, or come before the name of an opponent.
        let is_agent = Path::new(text).exists() || Player::split_opponent(text).1.is_some();
        let Some((agent, rest)) = text.rsplit_once('@') else {
            return Ok((text, None));
        };
        if is_agent || rest.contains(['/', '\\']) {
            return Ok((text, None));
        }
        let assignment: Assignment = rest.parse().map_err(|error| {
            if input::token(rest).starts_with("help:") {
                return error;
            }
            let known = Assignment::PATTERNS.into_iter();
            input::unknown("objective", rest, known.chain(Player::opponent_names()))
        })?;
        assignment.objective.check(index)?;
        Ok((agent, Some(assignment)))
    }

    /// Like [`of`](Self::of), for what was written after an `@`. `@temperament` names no
    /// population, and so stands for the player's [usual one](Player::usual_population).
    pub fn as_written(player: Player, mut assignment: Option<Assignment>) -> Self {
        if let Some(Assignment {
            population: Some(population),
            ..
        }) = &mut assignment
        {
            *population = player.usual_population();
        }
        Self::of(player, assignment)
    }

    /// `player` with `assignment`, or else with that of its file. Its own temperament holds in either.
    pub fn of(player: Player, assignment: Option<Assignment>) -> Self {
        let mut assignment = assignment.unwrap_or_else(|| player.assignment());
        assignment.population = player.population.clone().or(assignment.population);
        // Showing its hand is all that an open speaker is for, so it does that for any objective.
        assignment.talks |= player.speaker == Speaker::Open;
        Self {
            name: player.name.clone(),
            agent: player.agent(),
            assignment,
            player: Some(Arc::new(player)),
        }
    }

    /// The player that its agent was built from, if any.
    pub fn player(&self) -> Option<&Player> {
        self.player.as_deref()
    }

    /// Whether it searches, so that a decision takes milliseconds rather than microseconds.
    pub fn is_slow(&self) -> bool {
        self.player()
            .is_some_and(|player| player.search().is_some())
    }

    /// What it is asked to do and cannot, as player `index` under these `rules`.
    pub fn warnings(&self, index: Seat, rules: Rules) -> Vec<String> {
        let of_player = |player: &Player| player.warnings(&self.assignment, rules);
        let mut warnings = self.player().map(of_player).unwrap_or_default();
        if self.assignment.objective == Objective::Help(index) {
            let name = &self.name;
            warnings.push(format!(
                "`{name}` helps player {index}, which is itself, so it plays to win"
            ));
        }
        warnings
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entrant")
            .field("name", &self.name)
            .field("assignment", &self.assignment)
            .finish_non_exhaustive()
    }
}
