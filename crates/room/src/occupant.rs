use zugzwang_agent::{Chooser, Entrant, Player};
use zugzwang_env::{Assignment, Objective, Rules, Seat};
use zugzwang_files::{InputError, input};

use crate::points;

/// One of the four players of a [`Room`](crate::Room).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Occupant {
    /// The room waits for this player's turns.
    Person,
    /// The room takes this player's turns itself.
    Bot(Entrant),
}

impl Occupant {
    /// `person`, or the bot that [`Player::load`] finds under this name.
    ///
    /// # Errors
    /// If there is no such agent.
    pub fn load(name: &str) -> Result<Self, InputError> {
        if input::token(name) == "person" {
            return Ok(Self::Person);
        }
        Ok(Self::bot(Player::load(name)?))
    }

    /// `player` as a bot. One that can switch by itself does, with a new temperament each game
    /// unless it has its own.
    pub fn bot(player: Player) -> Self {
        let is_free = player.chooser == Chooser::Learned && player.objective == Objective::Win;
        let assignment = is_free.then(|| Assignment::free(player.usual_population()));
        Self::Bot(Entrant::of(player, assignment))
    }

    /// The agent's name; `None` for a person.
    pub fn bot_name(&self) -> Option<&str> {
        match self {
            Self::Person => None,
            Self::Bot(entrant) => Some(&entrant.name),
        }
    }

    /// Gives a program that has failed another chance.
    pub(crate) fn try_again(&self) {
        if let Self::Bot(entrant) = self
            && let Some(player) = entrant.player()
        {
            player.try_again();
        }
    }

    /// What it plays for, and may do.
    pub(crate) fn assignment(&self) -> Assignment {
        match self {
            Self::Person => Assignment::free(points::stakes().into()),
            Self::Bot(entrant) => entrant.assignment.clone(),
        }
    }
}

/// What the bots among these players are asked to do under `rules` and cannot, a sentence each.
pub(crate) fn warnings(players: [&Occupant; Seat::COUNT], rules: Rules) -> Vec<String> {
    let mut warnings = Vec::new();
    for (player, occupant) in Seat::ALL.into_iter().zip(players) {
        if let Occupant::Bot(bot) = occupant {
            let mut new = bot.warnings(player, rules);
            new.retain(|warning| !warnings.contains(warning));
            warnings.extend(new);
        }
    }
    warnings
}
