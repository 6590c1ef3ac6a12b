use serde::Deserialize;
use zugzwang_env::{Action, Game, Objective, Rank, Remark, Seat, Step};
use zugzwang_files::{InputError, refuse};

/// A person's whole turn. The default keeps the objective, plays no card and says nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = r#"a turn such as {"card": "7"}"#)]
#[non_exhaustive]
pub struct Move {
    /// The objective to hold from now on.
    pub objective: Option<Objective>,
    /// The card to play. A stuck seat plays none.
    pub card: Option<Rank>,
    /// What to say after the card.
    pub say: Option<Remark>,
}

impl Move {
    /// The turn that plays `card` and does nothing else.
    pub fn playing(card: impl Into<Option<Rank>>) -> Self {
        Self {
            card: card.into(),
            ..Self::default()
        }
    }

    /// Takes each step for `seat`, which is at the start of its turn and may switch and talk.
    /// After an error `game` may be part of the way through the turn.
    pub(crate) fn apply(self, game: &mut Game, seat: Seat) -> Result<(), InputError> {
        let held = game.standing(seat).objective;
        game.apply(Action::Hold(self.objective.unwrap_or(held)))?;

        let must_play = game.step() == Some(Step::Card);
        match self.card {
            Some(card) if must_play => game.apply(Action::Play(card))?,
            Some(card) => {
                refuse!("you were stuck and the Duck has played for you, so {card} must wait")
            }
            None if must_play => refuse!("you must play one of {}", game.view(seat).playable()),
            None => {}
        }

        // Nobody speaks after the winning card.
        if game.outcome().is_none() {
            game.apply(Action::Say(self.say))?;
        }
        Ok(())
    }
}
