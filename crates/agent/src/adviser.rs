use zugzwang_env::{Position, Seed, Vocabulary};
use zugzwang_files::InputError;

use crate::{Advice, Player};

/// Answers one position after another, as `zugzwang advise` does.
#[derive(Clone, Debug)]
pub struct Adviser {
    /// Whether replies add the network's inputs.
    pub explain: bool,
    /// The vocabulary of a position that names none.
    pub vocabulary: Vocabulary,
    player: Player,
    seed: Seed,
    answered: u64,
    warned: Vec<String>,
}

impl Adviser {
    /// An adviser whose draws come from `seed`.
    pub fn new(player: Player, seed: Seed) -> Self {
        Self {
            explain: false,
            vocabulary: Vocabulary::default(),
            player,
            seed,
            answered: 0,
            warned: Vec::new(),
        }
    }

    /// The reply to one position in JSON. It has only those warnings that no earlier reply had.
    ///
    /// # Errors
    /// If the text is no position, or an impossible one. Later replies are unaffected.
    pub fn reply(&mut self, position: &str) -> Result<Advice, InputError> {
        let mut position: Position = position.parse()?;
        position.fill_in_vocabulary(self.vocabulary);
        let draws = self.seed.child(self.answered);
        let mut advice = self
            .player
            .advise_in_character(&position, self.seed, draws)?;
        self.answered += 1;
        advice
            .warnings
            .retain(|warning| !self.warned.contains(warning));
        self.warned.extend_from_slice(&advice.warnings);
        if self.explain {
            advice.explain(&self.player);
        }
        Ok(advice)
    }
}
