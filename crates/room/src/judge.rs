//! Who gives hints and reviews games.
//!
//! Both search the same worlds as `zugzwang review` does by default. So the table and the command
//! agree, and a card that a hint advised is never called a mistake.

use zugzwang_agent::{self as agent, Checkpoint, Player};
use zugzwang_env::{History, Seed, SeenGame, View};
use zugzwang_files::InputError;

use crate::names::Names;

const SEED: u64 = 0;

/// It has no search of its own, and so is given the thorough one.
fn judge() -> Player {
    Player::trained("bot", Checkpoint::built_in())
}

pub(crate) fn hint(
    view: &View,
    mut history: History,
    names: &Names,
) -> Result<agent::Hint, InputError> {
    // As in a review, the seat takes it that the others may switch.
    history.others_switch = true;
    let seed = Seed::new(SEED).child(view.turn() as u64);
    judge().hint(view, &history, seed, |seat| names.within_sentence(seat))
}

pub(crate) fn review(seen: &SeenGame) -> Result<agent::Review, InputError> {
    judge().review(seen, Seed::new(SEED))
}
