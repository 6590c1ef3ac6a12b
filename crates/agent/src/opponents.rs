//! The six opponents, and `AGENT@NAME`: one of them on the network of another agent.

use std::path::Path;

use zugzwang_files::{InputError, input, refuse};

use crate::{Player, player_file, sources::Source};

/// The name and the player file of each difficulty and each character.
const OPPONENTS: [(&str, &str); 6] = [
    ("easy", include_str!("../players/easy.toml")),
    ("normal", include_str!("../players/normal.toml")),
    ("hard", include_str!("../players/hard.toml")),
    ("loyal", include_str!("../players/loyal.toml")),
    ("spiteful", include_str!("../players/spiteful.toml")),
    ("liar", include_str!("../players/liar.toml")),
];

/// The opponent called `name`, on the built-in network, if there is one.
pub(crate) fn opponent(name: &str) -> Option<Player> {
    let (name, text) = find(name)?;
    let player = player_file::parse(name, text, Source::Text(None));
    Some(player.expect("a built-in player file is right"))
}

fn find(name: &str) -> Option<(&'static str, &'static str)> {
    let mut all = OPPONENTS.into_iter();
    all.find(|(known, _)| name.trim().eq_ignore_ascii_case(known))
}

impl Player {
    /// The names of the difficulties and the characters.
    pub fn opponent_names() -> impl Iterator<Item = &'static str> {
        OPPONENTS.into_iter().map(|(name, _)| name)
    }

    /// Splits `AGENT@NAME` into the agent and the opponent's name, if it ends in one.
    pub fn split_opponent(text: &str) -> (&str, Option<&str>) {
        match text.rsplit_once('@') {
            // An `@` may also be part of a path.
            Some((agent, name)) if find(name).is_some() && !Path::new(text).exists() => {
                (agent, Some(name))
            }
            _ => (text, None),
        }
    }

    /// The opponent called `name`, playing with this player's network and nothing else of it.
    ///
    /// # Errors
    /// If there is no such opponent, or this player has no network.
    pub fn as_opponent(&self, name: &str) -> Result<Self, InputError> {
        let Some(mut player) = opponent(name) else {
            return Err(input::unknown("opponent", name, Self::opponent_names()));
        };
        let (own, name) = (Self::split_opponent(&self.name).0, &player.name);
        let Some(checkpoint) = &self.checkpoint else {
            refuse!(
                "`{own}` has no network for `{name}` to play with; put a run, a checkpoint or `bot` before the @"
            );
        };
        player.name = format!("{own}@{name}");
        player.set_network(checkpoint.clone());
        Ok(player)
    }
}
