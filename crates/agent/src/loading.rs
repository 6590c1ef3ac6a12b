//! From what a user calls an agent to the player that it stands for.

use std::path::Path;

use zugzwang_files::{InputError, input, refuse};
use zugzwang_net::Checkpoint;

use crate::{Player, Search, parts::Cards, player_file};

/// The names that serve as a player's `cards`.
const CARD_NAMES: [&str; 6] = ["random", "lowest", "highest", "bot", "talker", "thinker"];

impl Player {
    /// The names that [`load`](Self::load) knows.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        let files = player_file::BUILT_IN.map(|(name, _)| name);
        CARD_NAMES.into_iter().chain(files)
    }

    /// The player that `agent` names: a built-in name, a checkpoint file, a run folder or a
    /// player file (`.toml`). A built-in name wins over a file; write `./bot` for the file.
    ///
    /// # Errors
    /// If there is no such agent, or its file is damaged or wrong.
    pub fn load(agent: impl AsRef<Path>) -> Result<Self, InputError> {
        let path = agent.as_ref();
        let name = path.to_string_lossy();
        let here = Path::new("");
        for (built_in, text) in player_file::BUILT_IN {
            if name.trim().eq_ignore_ascii_case(built_in) {
                return player_file::parse(built_in, text, here);
            }
        }
        let is_toml = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        if is_toml && !path.is_dir() {
            let text = input::read_text(path)?;
            return player_file::parse(&name, &text, path.parent().unwrap_or(here));
        }
        Self::of_cards(path, here)
    }

    /// The player that a script's name, a built-in network's or a checkpoint under `folder` stands for.
    pub(crate) fn of_cards(agent: &Path, folder: &Path) -> Result<Self, InputError> {
        let name = agent.to_string_lossy();
        let word = name.trim().to_lowercase();
        if let Some(cards) = Cards::scripted(&word) {
            return Ok(Self::plain(word, cards));
        }
        match word.as_str() {
            "bot" => return Ok(Self::trained(word, Checkpoint::built_in())),
            "talker" => return Ok(Self::trained(word, Checkpoint::talker().clone())),
            "thinker" => {
                let mut thinker = Self::trained(word, Checkpoint::built_in());
                thinker.search = Some(Search::default());
                thinker.uses_talker = true;
                return Ok(thinker);
            }
            _ => {}
        }
        let path = folder.join(agent);
        if !word.is_empty() && path.exists() {
            return Ok(Self::trained(name, Checkpoint::read(path)?));
        }
        if name.contains(['/', '\\', '.']) {
            refuse!(
                "{}: there is no such file or folder; check the path",
                path.display()
            );
        }
        let known =
            Self::built_in_names().chain(["or the path of a checkpoint, run or player file"]);
        Err(input::unknown("agent", &name, known))
    }
}
