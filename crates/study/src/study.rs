use std::cell::RefCell;

use zugzwang_agent::Player;
use zugzwang_arena::MatchError;
use zugzwang_env::{Payoff, Seed};
use zugzwang_files::{InputError, input, refuse};

use crate::{Findings, lab::Lab, sections::SECTIONS};

/// Why a study ended early.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StudyError {
    /// The study was set up wrongly.
    #[error(transparent)]
    Input(#[from] InputError),
    /// A match failed.
    #[error(transparent)]
    Match(#[from] MatchError),
    /// The progress callback asked to stop.
    #[error("the study was stopped")]
    Stopped,
}

/// The measurements to make of one bot.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Study {
    /// The bot. It needs a network.
    pub player: Player,
    /// The games behind each cell of a map or table. Figures with fewer cells play a multiple.
    pub games: u64,
    /// Where all chance comes from.
    pub seed: Seed,
    /// How players are paid.
    pub payoff: Payoff,
    /// The names of the sections to measure; all of them if it is empty.
    pub sections: Vec<String>,
}

impl Study {
    /// The whole study, at a size that takes about a minute on two cores.
    pub fn new(player: Player) -> Self {
        Self {
            player,
            games: 10_000,
            seed: Seed::new(0),
            payoff: Payoff::default(),
            sections: Vec::new(),
        }
    }

    /// Plays the games on all threads. `progress` is called often, on this thread, with the
    /// games played so far, and returns whether to go on.
    ///
    /// # Errors
    /// If the player has no network, a setting is wrong, or `progress` stops it.
    pub fn run(&self, mut progress: impl FnMut(u64) -> bool) -> Result<Findings, StudyError> {
        self.check()?;
        let mut played = 0;
        let mut count = |more| {
            played += more;
            progress(played)
        };
        let lab = Lab {
            study: self,
            count: RefCell::new(&mut count),
        };
        let mut sections = Vec::new();
        for section in SECTIONS {
            if self.sections.is_empty()
                || self
                    .sections
                    .iter()
                    .any(|name| input::token(name) == section.name)
            {
                sections.push((section.title, (section.measure)(&lab)?));
            }
        }
        Ok(Findings {
            agent: self.player.name.clone(),
            payoff: self.payoff,
            sections,
        })
    }

    /// Checks the settings without playing.
    ///
    /// # Errors
    /// If the player has no network, or a setting is wrong.
    pub fn check(&self) -> Result<(), InputError> {
        if self.player.checkpoint().is_none() {
            refuse!(
                "`{}` is a script and has no odds to study; name `bot`, a checkpoint or a run",
                self.player.name
            );
        }
        if !(1..=1_000_000_000).contains(&self.games) {
            refuse!(
                "a study of {} games a cell is out of range; ask for 1 to 1e9",
                self.games
            );
        }
        let names = SECTIONS.map(|section| section.name);
        let unknown = self
            .sections
            .iter()
            .find(|name| !names.contains(&input::token(name).as_str()));
        unknown.map_or(Ok(()), |name| Err(input::unknown("section", name, names)))
    }
}
