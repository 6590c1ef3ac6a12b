//! Playing the card that an ally asks for.

use zugzwang_env::{Outcome, Rank, Remark, View};

use super::Conversation;
use crate::conventions;

/// The index of the Queen.
const QUEEN: usize = Rank::COUNT - 3;

/// The card to play in place of `card`, given the request that stands from an ally.
pub(super) fn heed(view: &View, card: Rank) -> Rank {
    let Some(request) = request_of_ally(view) else {
        return card;
    };
    let playable = view.playable();
    let mut meeting = conventions::cards_meeting(request, playable).unwrap_or_default();
    if request == Remark::PlayHigh {
        // Halfway up is high enough to be seen, and leaves the others room.
        let halfway = meeting.nth(meeting.len().saturating_sub(1) / 2);
        let higher = halfway.max((card != Rank::ACE).then_some(card));
        return higher.or(playable.highest()).unwrap_or(card);
    }
    // The lowest card that it has may still be no low card.
    let lowest = playable.min().unwrap_or(card);
    let falls_short = match request {
        Remark::PlayLow => lowest.index() >= QUEEN,
        _ => !meeting.contains(lowest),
    };
    if playable.contains(Rank::ACE) && (falls_short || card == Rank::ACE) {
        Rank::ACE
    } else {
        lowest
    }
}

/// The request for a card that stands from the ally who plays soonest.
fn request_of_ally(view: &View) -> Option<Remark> {
    let Outcome::Seat(winner) = view.standing().objective.outcome(view.seat()) else {
        return None;
    };
    for other in view.seat().others() {
        let mut remarks = view.table().latest_remarks(other);
        let Some(request) = remarks.find(|&remark| is_request(remark)) else {
            continue;
        };
        // Advice asks for a card from the view alone, so the history must not change it.
        let talk = Conversation::new(view, None);
        let is_helped = other == winner && !conventions::owns_up(view, other);
        if is_helped || talk.supports(other, winner) {
            return Some(request);
        }
    }
    None
}

/// Whether `remark` asks for a kind of card.
pub(super) fn is_request(remark: Remark) -> bool {
    matches!(
        remark,
        Remark::PlayLow | Remark::PlayHigh | Remark::KeepBelow(_)
    )
}
