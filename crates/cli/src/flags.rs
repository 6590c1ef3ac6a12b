//! Flags that several commands share.

use std::path::Path;

use zugzwang_agent::{Player, Search};
use zugzwang_env::{HandSize, Payoff, Rules, Vocabulary};
use zugzwang_files::{InputError, input::count};

// No doc comment, since clap would show it as the command's.
#[derive(clap::Args)]
pub(crate) struct GameFlags {
    /// How players are paid: commitment, flat, or a formula such as "formula: won - cards_left / 10"
    #[arg(long, value_name = "RULE", default_value_t)]
    payoff: Payoff,
    /// The cards dealt to each player, from 1 to 12
    #[arg(long, value_name = "N", default_value_t)]
    hand_size: HandSize,
    /// What may be said: 2, or 1, which leaves out counts, whole hands, limits, backing and accusing
    #[arg(long, value_name = "N", default_value_t)]
    vocabulary: Vocabulary,
}

impl GameFlags {
    pub(crate) fn rules(&self) -> Rules {
        Rules {
            hand_size: self.hand_size,
            payoff: self.payoff,
            vocabulary: self.vocabulary,
            ..Rules::default()
        }
    }
}

/// Parses the value of `--worlds`.
pub(crate) fn worlds(text: &str) -> Result<Search, InputError> {
    Search::new(count(text)?.try_into().unwrap_or(usize::MAX))
}

/// Loads `agent`, with the search of `--worlds` in place of its own if the flag was given.
pub(crate) fn searching(agent: &Path, worlds: Option<Search>) -> Result<Player, InputError> {
    let player = Player::load(agent)?;
    let search = worlds.or(player.search());
    let searching = player.with_search(search);
    searching.map_err(|error| error.at("--worlds"))
}
