//! How a line-up writes its players: `AGENT` or `AGENT@ASSIGNMENT`.

use zugzwang_agent::{Entrant, Player};
use zugzwang_env::{Assignment, Seat};
use zugzwang_files::{InputError, refuse};

/// An agent as a line-up names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who<'a> {
    Learner,
    Past,
    Rival,
    /// Anything that `eval` takes.
    Named(&'a str),
}

impl<'a> Who<'a> {
    fn of(agent: &'a str) -> Self {
        match agent.trim().to_ascii_lowercase().as_str() {
            "self" => Self::Learner,
            "past" => Self::Past,
            "rival" => Self::Rival,
            _ => Self::Named(agent),
        }
    }

    /// The four players of a line-up, each with what follows its `@`.
    pub(crate) fn of_each(
        players: &'a [String],
    ) -> Result<Vec<(Self, Option<Assignment>)>, InputError> {
        let read = |(player, index): (&'a String, Seat)| {
            let (agent, assignment) = Entrant::split(player, index)?;
            if let (own, Some(opponent)) = Player::split_opponent(agent)
                && !matches!(Self::of(own), Self::Named(_))
            {
                refuse!(
                    "`{agent}`: an opponent is rules around a finished network; name that, as in `bot@{opponent}`"
                );
            }
            Ok((Self::of(agent), assignment))
        };
        players.iter().zip(Seat::ALL).map(read).collect()
    }
}

/// `player` without its assignment.
pub(crate) fn agent_of(player: &str) -> &str {
    // Its place is not known here, and `help:N` is refused only at place N.
    for index in Seat::ALL {
        if let Ok((agent, _)) = Entrant::split(player, index) {
            return agent;
        }
    }
    player
}

/// The part of `player` that names its files, if it has any.
pub(crate) fn file_of(player: &str) -> &str {
    Player::split_opponent(agent_of(player)).0
}

/// Whether `agent` names a file or a folder, and is not one of the words that are built in.
pub(crate) fn is_path(agent: &str) -> bool {
    let (agent, _) = Player::split_opponent(agent);
    let is_this = |word: &str| agent.trim().eq_ignore_ascii_case(word);
    matches!(Who::of(agent), Who::Named(_)) && !Player::built_in_names().any(is_this)
}
