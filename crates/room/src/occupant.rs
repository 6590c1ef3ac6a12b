use zugzwang_agent::{Chooser, Entrant, Part, Player};
use zugzwang_env::{Objective, Temperament};
use zugzwang_files::{InputError, input};

// A person's stakes: enough in each objective to make a switch worth weighing. Lies are free.
const LOYALTY: f64 = 0.3;
const SPITE: f64 = 0.03;
const HONESTY: f64 = 0.0;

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
        let part = is_free.then(|| Part::free(player.usual_population()));
        Self::Bot(Entrant::of(player, part))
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
    pub(crate) fn part(&self) -> Part {
        match self {
            Self::Person => Part::free(stakes_of_a_person().into()),
            Self::Bot(entrant) => entrant.part.clone(),
        }
    }
}

pub(crate) fn stakes_of_a_person() -> Temperament {
    Temperament::new(LOYALTY, SPITE, HONESTY).expect("a person's stakes are in range")
}
