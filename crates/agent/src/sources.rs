//! Where players come from: the built-in names, and the paths that a description may reach.

use std::{path::Path, sync::Arc};

use zugzwang_files::{InputError, input, refuse};
use zugzwang_net::Checkpoint;

use crate::{Player, Search, agents::Script, opponents::opponent};

/// Every name that needs no file.
pub(crate) fn built_in_names() -> impl Iterator<Item = &'static str> {
    let cards = Script::WORDS
        .iter()
        .copied()
        .chain(["bot", "talker", "thinker"]);
    cards.chain(Player::opponent_names())
}

/// Where a player's description came from, which decides what it may reach.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// The user named it, and its paths are relative to this folder.
    Folder(&'a Path),
    /// It came as text, perhaps from a stranger, so it reads no path and starts no program. The
    /// checkpoint that came with it stands for the one that it names.
    Text(Option<&'a Arc<Checkpoint>>),
}

impl Source<'_> {
    /// The player that a script's name, the built-in network's or a checkpoint's path stands for.
    pub(crate) fn player(self, agent: &Path) -> Result<Player, InputError> {
        let name = agent.to_string_lossy();
        let word = name.trim().to_lowercase();
        if let Ok(script) = word.parse::<Script>() {
            return Ok(Player {
                name: script.to_string(),
                script: Some(script),
                ..Player::default()
            });
        }
        if let "bot" | "talker" | "thinker" = word.as_str() {
            let search = (word == "thinker").then(Search::default);
            return Player::trained(word, Checkpoint::built_in()).with_search(search);
        }
        let looks_like_path = name.contains(['/', '\\', '.']);
        let folder = match self {
            Self::Folder(folder) => folder,
            Self::Text(_) if !looks_like_path => {
                return Err(input::unknown("agent", &name, built_in_names()));
            }
            Self::Text(Some(checkpoint)) => return Ok(Player::trained(name, checkpoint.clone())),
            Self::Text(None) => refuse!(
                "{} is a path, and no file is read here; give a checkpoint's bytes as `checkpoint`, or a player file's text as `player`",
                input::quoted(&name)
            ),
        };
        let path = folder.join(agent);
        if !word.is_empty() && path.exists() {
            return Ok(Player::trained(name, Checkpoint::read(path)?));
        }
        if let Some((_, rest)) = name.rsplit_once('@')
            && !rest.contains(['/', '\\', '.'])
            && opponent(rest).is_none()
        {
            return Err(input::unknown("opponent", rest, Player::opponent_names()));
        }
        if looks_like_path {
            refuse!(
                "{}: there is no such file or folder; check the path",
                path.display()
            );
        }
        let known = built_in_names().chain(["or the path of a checkpoint, run or player file"]);
        Err(input::unknown("agent", &name, known))
    }
}
