//! From what a user calls an agent to the player that it stands for.

use std::{path::Path, sync::Arc};

use zugzwang_files::{InputError, input, refuse};
use zugzwang_net::Checkpoint;

use crate::{Player, Search, parts::Cards, player_file};

/// The names that serve as a player's `cards`.
const CARD_NAMES: [&str; 6] = ["random", "lowest", "highest", "bot", "talker", "thinker"];

/// Where a player's description came from, which decides what it may reach.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// The user named it, and its paths are relative to this folder.
    Folder(&'a Path),
    /// It came as text, perhaps from a stranger, so it reads no path and starts no program. The
    /// checkpoint that came with it stands for the one that it names.
    Text(Option<&'a Arc<Checkpoint>>),
}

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
        if let Some((built_in, text)) = built_in_file(&name) {
            return player_file::parse(built_in, text, Source::Text(None));
        }
        let is_toml = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        if is_toml && !path.is_dir() {
            let text = input::read_text(path)?;
            let folder = path.parent().unwrap_or(here);
            return player_file::parse(&name, &text, Source::Folder(folder));
        }
        Self::of_cards(path, Source::Folder(here))
    }

    /// The built-in player called `name`. Unlike [`load`](Self::load), it never reads a file.
    #[doc(hidden)]
    pub fn built_in(name: &str) -> Result<Self, InputError> {
        match built_in_file(name) {
            Some((built_in, text)) => player_file::parse(built_in, text, Source::Text(None)),
            None => Self::of_cards(Path::new(name), Source::Text(None)),
        }
    }

    /// The player that the text of a player file describes. It reads no file and starts no program,
    /// so the text may come from anyone. If it names a checkpoint, `checkpoint` is taken for that.
    #[doc(hidden)]
    pub fn from_text(
        name: &str,
        text: &str,
        checkpoint: Option<&Arc<Checkpoint>>,
    ) -> Result<Self, InputError> {
        let text = input::settings_text(name, text.as_bytes())?;
        let player = player_file::parse(name, &text, Source::Text(checkpoint))?;
        if let Some(given) = checkpoint {
            let own = player.checkpoint.as_ref();
            if !own.is_some_and(|own| Arc::ptr_eq(own, given)) {
                refuse!(
                    r#"{name}: it does not use the checkpoint that came with it; write cards = "mine.safetensors""#
                );
            }
        }
        Ok(player)
    }

    /// The player that a script's name, a built-in network's or a checkpoint's path stands for.
    pub(crate) fn of_cards(agent: &Path, source: Source<'_>) -> Result<Self, InputError> {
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
        let looks_like_path = name.contains(['/', '\\', '.']);
        let folder = match source {
            Source::Folder(folder) => folder,
            Source::Text(_) if !looks_like_path => {
                return Err(input::unknown("agent", &name, Self::built_in_names()));
            }
            Source::Text(Some(checkpoint)) => return Ok(Self::trained(name, checkpoint.clone())),
            Source::Text(None) => refuse!(
                "{} is a path, and no file is read here; give a checkpoint's bytes as `checkpoint`, or a player file's text as `player`",
                input::quoted(&name)
            ),
        };
        let path = folder.join(agent);
        if !word.is_empty() && path.exists() {
            return Ok(Self::trained(name, Checkpoint::read(path)?));
        }
        if looks_like_path {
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

/// The proper name and the text of the built-in player file called `name`, if there is one.
fn built_in_file(name: &str) -> Option<(&'static str, &'static str)> {
    let mut files = player_file::BUILT_IN.into_iter();
    files.find(|(built_in, _)| name.trim().eq_ignore_ascii_case(built_in))
}
