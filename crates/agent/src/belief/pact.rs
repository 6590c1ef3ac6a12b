//! Telling a table of allies from one of rivals, before anyone has said which it is.

use zugzwang_env::{History, Outcome, Remark, Seat, View};

/// The chance that a seat at such a table has been in the pact since the deal.
pub(super) const IN_PACT: f64 = 0.75;
/// The weight of its helping any other seat, beside the winner that the observer wants.
pub(super) const OTHER_WINNER: f64 = 0.05;
/// The chance that a true member passes over a rank that it holds. Allies who know each other's hands
/// often play high on purpose, which by the habits of silent players would be a defection or a lie.
pub(super) const PASS_CHANCE: f64 = 0.4;

/// The winner that the table seems to have agreed on, if it seems to have agreed on one.
///
/// Rivals show their cards seldom, and not all at once. So where every other seat opens by telling
/// its whole hand, the observer takes them to want what it has wanted since the deal.
pub(super) fn winner(view: &View, history: Option<&History>) -> Option<Seat> {
    let standing = view.standing();
    let first_round = history?.turns.iter().take(Seat::COUNT);
    let mut others = first_round
        .filter(|turn| turn.seat != view.seat())
        .peekable();
    others.peek()?;
    let all_opened = others.all(|turn| matches!(turn.remark, Some(Remark::Hand(_))));
    match standing.objective.outcome(view.seat()) {
        Outcome::Seat(winner) if all_opened && standing.switched_at.is_none() => Some(winner),
        _ => None,
    }
}
