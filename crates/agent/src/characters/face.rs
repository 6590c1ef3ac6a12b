//! The objective that a character lets the table see.

use zugzwang_env::{Objective, Seat};

use super::conversation::Conversation;

/// How a character talks. As an agent, it is for the remark step alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    /// It talks freely, and never lies.
    Frank,
    /// It talks freely, lies about its hand, and hides its side.
    Deceitful,
    /// It speaks only when spoken to, or to its allies. It hides the Duck if lies cost it nothing.
    Reserved,
}

/// What a character with this `manner` claims to play for, if it is asked.
pub(super) fn face(talk: &Conversation, manner: Manner) -> Objective {
    let standing = talk.view.standing();
    let held = standing.objective;
    let lies_are_free = standing.temperament.honesty() == 0.0;
    match (manner, held) {
        (Manner::Reserved, Objective::Duck) if lies_are_free => Objective::Win,
        (Manner::Frank | Manner::Reserved, _) | (_, Objective::Help(_)) => held,
        (Manner::Deceitful, Objective::Win) if talk.has_support(standing.seat) => held,
        (Manner::Deceitful, _) => false_friend(talk).map_or(Objective::Win, Objective::Help),
    }
}

/// The seat that the liar pretends to help. Its requests are then heeded as an ally's.
fn false_friend(talk: &Conversation) -> Option<Seat> {
    let seat = talk.view.seat();
    let is_backed = |winner: Seat| {
        let mut others = seat.others().into_iter();
        others.any(|other| other != winner && talk.supports(other, winner))
    };
    // While it plays to win, it feigns only once the help has gone to another.
    let is_with_duck = talk.view.standing().objective == Objective::Duck;
    let proposed = talk
        .open_proposal()
        .filter(|&winner| is_with_duck || is_backed(winner));
    let promised = talk.call_of(seat);
    let mut friends = promised.into_iter().chain(proposed);
    friends.find(|&winner| winner != seat && talk.is_electable(winner))
}
