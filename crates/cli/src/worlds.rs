//! The `--worlds` flag, which sets how hard an agent searches.

use std::path::Path;

use zugzwang_agent::{Player, Search};
use zugzwang_files::{InputError, input::count};

/// Parses the flag's value.
pub(crate) fn search(worlds: &str) -> Result<Search, InputError> {
    Search::new(count(worlds)?.try_into().unwrap_or(usize::MAX))
}

/// Loads `agent`, with `search` in place of its own if the flag was given.
pub(crate) fn searching(agent: &Path, search: Option<Search>) -> Result<Player, InputError> {
    let mut player = Player::load(agent)?;
    if search.is_some() {
        player
            .set_search(search)
            .map_err(|error| error.at("--worlds"))?;
    }
    Ok(player)
}
