//! Playing the card that an ally asks for.

use zugzwang_env::{Outcome, Rank, Remark, View};

use super::Conversation;
use crate::conventions;

/// The card to play in place of `card`, given the request that stands from an ally.
pub(crate) fn heed(view: &View, card: Rank) -> Rank {
    let Some(request) = request_of_ally(view) else {
        return card;
    };
    let playable = view.playable();
    let mut meeting = conventions::cards_meeting(request, playable).unwrap_or_default();
    if meeting.contains(card) {
        return card;
    }
    // The least that will do, which spares an Ace; and if nothing will, the nearest.
    let nearest = match request {
        Remark::PlayHigh => playable.highest(),
        _ => playable.min(),
    };
    meeting.next().or(nearest).unwrap_or(card)
}

/// The request for a card that stands from the ally who plays soonest.
fn request_of_ally(view: &View) -> Option<Remark> {
    let Outcome::Seat(winner) = view.standing().objective.outcome(view.seat()) else {
        return None;
    };
    for other in view.seat().others() {
        let mut remarks = view.table().remarks(other);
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
