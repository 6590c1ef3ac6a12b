use serde::{Deserialize, Serialize};
use zugzwang_files::{InputError, input, refuse};

/// How hard a player thinks. The budget is counted in worlds, not in time, so a seed gives the
/// same move on a slow machine and a fast one.
///
/// ```
/// use zugzwang_agent::{Player, Search};
///
/// let player = Player::load("bot")?.with_search(Some(Search::new(64)?))?;
/// # Ok::<(), zugzwang_env::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Search {
    worlds: usize,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table such as { worlds = 256 }")]
struct Unchecked {
    #[serde(
        default = "default_worlds",
        deserialize_with = "input::deserialize_count"
    )]
    worlds: usize,
}

fn default_worlds() -> usize {
    Search::default().worlds
}

impl Search {
    /// The budget for hints and reviews, where a person waits for one answer.
    pub const THOROUGH: Self = Self { worlds: 1024 };
    const MAX_WORLDS: usize = 100_000;

    /// The search that tries each action in so many worlds.
    ///
    /// # Errors
    /// Unless `worlds` is from 1 to 100,000.
    pub fn new(worlds: usize) -> Result<Self, InputError> {
        if !(1..=Self::MAX_WORLDS).contains(&worlds) {
            refuse!(
                "a search of {worlds} worlds is out of range; ask for 1 to {}",
                Self::MAX_WORLDS
            );
        }
        Ok(Self { worlds })
    }

    /// The worlds that each action is tried in.
    pub fn worlds(self) -> usize {
        self.worlds
    }
}

impl Default for Search {
    /// The budget of `thinker`.
    fn default() -> Self {
        Self { worlds: 256 }
    }
}

impl TryFrom<Unchecked> for Search {
    type Error = InputError;

    fn try_from(unchecked: Unchecked) -> Result<Self, InputError> {
        Self::new(unchecked.worlds)
    }
}
