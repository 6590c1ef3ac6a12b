//! How a line-up writes its players: `AGENT` or `AGENT@PART`.

use zugzwang_agent::{Part, Player};
use zugzwang_env::Seat;
use zugzwang_files::InputError;

/// An agent as a line-up names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Who<'a> {
    Learner,
    Past,
    Rival,
    /// Anything that `eval` takes.
    Named(&'a str),
}

/// One player of a line-up.
pub(crate) struct Entry<'a> {
    pub who: Who<'a>,
    /// What follows its `@`.
    pub part: Option<Part>,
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
}

/// Reads the four players of a line-up.
pub(crate) fn entries(players: &[String; Seat::COUNT]) -> Result<Vec<Entry<'_>>, InputError> {
    let mut entries = Vec::new();
    for (player, index) in players.iter().zip(Seat::ALL) {
        let (agent, part) = Part::split(player, index)?;
        let who = Who::of(agent);
        entries.push(Entry { who, part });
    }
    Ok(entries)
}

/// `player` without its part.
pub(crate) fn agent_of(player: &str) -> &str {
    // Its place is not known here, and `help:N` is refused only at place N.
    for index in Seat::ALL {
        if let Ok((agent, _part)) = Part::split(player, index) {
            return agent;
        }
    }
    player
}

/// Whether `agent` names a file or a folder, and is not one of the words that are built in.
pub(crate) fn is_path(agent: &str) -> bool {
    let is_this = |word: &str| agent.trim().eq_ignore_ascii_case(word);
    matches!(Who::of(agent), Who::Named(_)) && !Player::built_in_names().any(is_this)
}
