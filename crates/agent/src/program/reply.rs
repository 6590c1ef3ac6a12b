//! A program's answer to a position.

use serde::Deserialize;
use zugzwang_env::{Action, Objective, Position, Rank, Remark, Step};
use zugzwang_files::{
    InputError,
    input::{self, OtherKeys},
    refuse,
};

/// A whole turn, as `zugzwang advise` writes it.
#[derive(Deserialize)]
#[serde(expecting = r#"a reply such as {"card": "7"}"#)]
struct Written {
    card: Option<Rank>,
    objective: Option<Objective>,
    say: Option<Remark>,
    error: Option<serde_json::Value>,
    #[serde(flatten)]
    other: OtherKeys,
}

/// The action for each step of the turn at `position`, in order, as `line` gives them.
///
/// An objective or a remark is ignored where the turn has no step for it.
pub(super) fn actions(line: &str, position: &Position) -> Result<Vec<Action>, InputError> {
    let written: Written = input::from_json(line)?;
    if let Some(error) = written.error {
        refuse!("it reports the error {error}");
    }
    written.other.check(&["card", "objective"])?;

    let mut view = position.view()?;
    let mut actions = Vec::new();
    while let Some(step) = view.step() {
        let action = match (step, written.card) {
            (Step::Objective, _) => {
                Action::Hold(written.objective.unwrap_or(view.standing().objective))
            }
            (Step::Card, Some(card)) => Action::Play(card),
            (Step::Card, None) => refuse!("it has no `card`; it may play {}", view.playable()),
            (Step::Remark, _) => Action::Say(written.say),
        };
        view = view.after(action)?;
        actions.push(action);
    }
    Ok(actions)
}
