//! Who gives hints and reviews games.
//!
//! Both search the same worlds as `zugzwang review` does by default. So the table and the command
//! agree, and a card that a hint advised is never called a mistake.

use zugzwang_agent::{Checkpoint, Decision, Hint, Player, Review, Search, Thinker};
use zugzwang_env::{History, Seed, SeenGame, View};
use zugzwang_files::InputError;

use crate::names::Names;

const SEED: u64 = 0;

fn judge() -> Result<Thinker, InputError> {
    Player::trained("bot", Checkpoint::built_in()).thinker(Search::THOROUGH)
}

/// The hint for the objective that the seat with `view` holds.
pub(crate) fn hint(view: View, mut history: History, names: &Names) -> Result<Hint, InputError> {
    // As in a review, the seat takes it that the others may switch.
    history.others_switch = true;
    let seed = Seed::new(SEED).child(view.turn() as u64);
    let decision = Decision::new(view, Some(&history), seed);
    judge()?.hint(&decision, |seat| names.within_sentence(seat))
}

/// If the game is over, its odds end with that certainty.
pub(crate) fn review(seen: &SeenGame) -> Result<Review, InputError> {
    let mut review = judge()?.review(seen, Seed::new(SEED))?;
    if let Some(outcome) = seen.table().outcome() {
        review.end_with(outcome, seen.table().turns());
    }
    Ok(review)
}
