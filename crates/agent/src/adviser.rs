use zugzwang_env::{HandSize, Payoff, Position, Seed, View, Vocabulary};
use zugzwang_files::InputError;

use crate::{Part, Player};

/// Answers positions in JSON with replies in JSON, as `zugzwang advise` does.
#[derive(Clone, Debug)]
pub struct Adviser {
    player: Player,
    seed: Seed,
    explain: bool,
    vocabulary: Vocabulary,
    answered: u64,
    /// The kinds of position that it has checked the player against.
    checked: Vec<(Part, HandSize, Payoff)>,
    warnings: Vec<String>,
}

impl Adviser {
    /// An adviser whose draws come from `seed`. With `explain`, replies add the network's inputs.
    pub fn new(player: Player, seed: Seed, explain: bool) -> Self {
        Self {
            player,
            seed,
            explain,
            vocabulary: Vocabulary::V1,
            answered: 0,
            checked: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// The same adviser, for which a position that names no vocabulary is in this one.
    #[must_use]
    pub fn speaking(mut self, vocabulary: Vocabulary) -> Self {
        self.vocabulary = vocabulary;
        self
    }

    /// The reply to one position, as a line of JSON.
    ///
    /// # Errors
    /// If the text is no position, or an impossible one. Later replies are unaffected.
    pub fn reply(&mut self, position: &str) -> Result<String, InputError> {
        let mut position: Position = position.parse()?;
        position.fill_in_vocabulary(self.vocabulary);
        let draws = self.seed.child(self.answered);
        let mut advice = self
            .player
            .advise_in_character(&position, self.seed, draws)?;
        self.answered += 1;
        self.check(&advice.view);
        if self.explain {
            advice.observation = Some(self.player.inputs(&advice));
        }
        serde_json::to_string(&advice).map_err(InputError::new)
    }

    /// A sentence for each thing that the positions so far asked of the player and that it cannot
    /// do. The list only grows.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    fn check(&mut self, view: &View) {
        let role = view.role();
        let mut part = Part::assigned(role.objective);
        part.switches = role.switches;
        part.talks = role.talks;
        let kind = (part, view.table().hand_size(), view.payoff());
        if self.checked.contains(&kind) {
            return;
        }
        let (part, hand_size, payoff) = &kind;
        for warning in [
            self.player.warnings(part),
            self.player.game_warnings(part, *hand_size, *payoff),
        ]
        .concat()
        {
            if !self.warnings.contains(&warning) {
                self.warnings.push(warning);
            }
        }
        self.checked.push(kind);
    }
}
