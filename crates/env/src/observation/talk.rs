//! The inputs for the remarks that vocabulary 1 lacks: those remarks, the cards told, and what follows from those.

use super::{
    Bits, EXPOSED, LATER_TOPICS, LOWEST_RUNS, RUNS, TOLD_CARDS, TOLD_RANKS, TOLD_WHOLE,
    put_remarks, run,
};
use crate::{Hand, Rank, Seat, Step, View};

/// Fills in the fields from `backing` on.
pub(super) fn put(bits: &mut Bits, view: &View) {
    let seat = view.seat();
    let claims = &view.table().claims;
    for (field, remarks) in LATER_TOPICS {
        put_remarks(bits, *field, remarks.clone(), claims, seat);
    }
    if !view.table().has_told() {
        return;
    }

    let mut known_hands = [None; Seat::COUNT];
    for distance in 0..Seat::COUNT {
        let speaker = seat.after(distance);
        let told = view.told(speaker);
        if told.is_whole() {
            bits.put(TOLD_WHOLE.offset + distance, 1);
            known_hands[speaker.index()] = Some(told.cards());
        } else {
            let offset = TOLD_RANKS.offset + distance * Rank::COUNT;
            bits.put(offset, told.ranks().0.into());
        }
        bits.put(EXPOSED.offset + distance, told.is_exposed().into());
        if speaker != seat {
            let offset = TOLD_CARDS.offset + (distance - 1) * Hand::BITS;
            bits.put(offset, told.cards().more_than_bits());
        }
    }

    // With one card left there is nothing to decide.
    if view.step() == Some(Step::Card) && view.hand().len() > 1 {
        known_hands[seat.index()] = Some(view.hand());
        let top = view.table().top();
        run::put_all(bits, RUNS, LOWEST_RUNS, top, known_hands, view.standing());
    }
}
