//! From what a user calls an agent to the player that it stands for.

use std::{path::Path, sync::Arc};

use zugzwang_files::{InputError, input, refuse};
use zugzwang_net::{Checkpoint, LATEST, seed_folder, seeds_in};

use crate::{
    Player,
    opponents::opponent,
    player_file,
    sources::{self, Source},
};

impl Player {
    /// The names that [`load`](Self::load) knows.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        sources::built_in_names()
    }

    /// The player that `agent` names: a built-in name, a checkpoint file, a run folder or a
    /// player file (`.toml`). A built-in name wins over a file; write `./bot` for the file.
    /// `@NAME` after any of these gives [that opponent](Self::as_opponent) on its network.
    ///
    /// # Errors
    /// If there is no such agent, or its file is damaged or wrong.
    pub fn load(agent: impl AsRef<Path>) -> Result<Self, InputError> {
        Self::load_edited(agent.as_ref(), |text| text)
    }

    /// If `agent` names a folder of seeds, what would name each of its runs in the same way.
    /// Otherwise nothing.
    pub fn seeds_of(agent: &str) -> Vec<String> {
        let (folder, _) = Self::split_opponent(agent);
        if Self::is_built_in(folder) {
            return Vec::new();
        }
        let opponent = &agent[folder.len()..];
        let folder = Path::new(folder);
        let name = |seed| format!("{}{opponent}", seed_folder(folder, seed).display());
        seeds_in(folder).into_iter().map(name).collect()
    }

    /// The same, for a mean over them.
    ///
    /// # Errors
    /// If a run is not finished: its lag would pass for luck in training.
    pub fn finished_seeds_of(agent: &str) -> Result<Vec<String>, InputError> {
        let runs = Self::seeds_of(agent);
        for run in &runs {
            let (run, _) = Self::split_opponent(run);
            let latest = Path::new(run).join(LATEST);
            // Whoever kept only the best checkpoint is done with the run.
            let checkpoint = latest
                .exists()
                .then(|| Checkpoint::read(latest))
                .transpose()?;
            let lags = |it: Checkpoint| {
                it.trained_on()
                    .is_some_and(|run| it.origin.samples < run.samples)
            };
            if checkpoint.is_some_and(lags) {
                refuse!(
                    "{run}: this run is not finished; resume its folder of seeds, or name one run"
                );
            }
        }
        Ok(runs)
    }

    /// Whether `agent` is one of the [built-in names](Self::built_in_names), and so names no file.
    pub fn is_built_in(agent: &str) -> bool {
        Self::built_in_names().any(|name| agent.trim().eq_ignore_ascii_case(name))
    }

    /// Like [`load`](Self::load), for an agent that a stored run names. Release 2's player files may
    /// have a line for `uses_talker`, which is passed over. It also says whether there was one.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn load_for_stored_run(agent: impl AsRef<Path>) -> Result<(Self, bool), InputError> {
        let mut had_the_line = false;
        let player = Self::load_edited(agent.as_ref(), |text| {
            let is_old = |line: &str| {
                input::token(line)
                    .replace('-', "_")
                    .starts_with("uses_talker=")
            };
            had_the_line = text.lines().any(is_old);
            let lines = text
                .lines()
                .map(|line| if is_old(line) { "" } else { line });
            lines.collect::<Vec<_>>().join("\n")
        })?;
        Ok((player, had_the_line))
    }

    /// If `path` is a player file, it is read once `edit` has had its text.
    fn load_edited(path: &Path, edit: impl FnOnce(String) -> String) -> Result<Self, InputError> {
        let name = path.to_string_lossy();
        match Self::split_opponent(&name) {
            (agent, Some(opponent)) => Self::load_one(agent.as_ref(), edit)?.as_opponent(opponent),
            (_, None) => Self::load_one(path, edit),
        }
    }

    /// The same, for a name or a path with no opponent after it.
    fn load_one(path: &Path, edit: impl FnOnce(String) -> String) -> Result<Self, InputError> {
        let name = path.to_string_lossy();
        let here = Path::new("");
        if let Some(player) = opponent(&name) {
            return Ok(player);
        }
        let is_toml = path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        if is_toml && !path.is_dir() {
            let text = edit(input::read_text(path)?);
            let folder = path.parent().unwrap_or(here);
            return player_file::parse(&name, &text, Source::Folder(folder));
        }
        Source::Folder(here).player(path)
    }

    /// The built-in player called `name`. Unlike [`load`](Self::load), it never reads a file.
    ///
    /// # Errors
    /// If there is none.
    pub fn built_in(name: &str) -> Result<Self, InputError> {
        let one = |name: &str| match opponent(name) {
            Some(player) => Ok(player),
            None => Source::Text(None).player(Path::new(name)),
        };
        match name.rsplit_once('@') {
            Some((agent, opponent)) => one(agent)?.as_opponent(opponent),
            None => one(name),
        }
    }

    /// The player that the text of a player file describes. It reads no file and starts no program,
    /// so the text may come from anyone. If it names a checkpoint, `checkpoint` is taken for that.
    ///
    /// # Errors
    /// If the text is wrong, or does not use `checkpoint`.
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
}
