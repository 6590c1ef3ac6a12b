//! Looking a few cards ahead with known hands, as a person does: "if I play the 9, West has the
//! Jack, and North is stuck". A small network is slow to work that out from the hands themselves.

use super::{Bits, Field};
use crate::{Hand, Outcome, Rank, Seat, Standing};

// The inputs for one run. Each of the two that name a seat is a bit for each seat.
const PEAKS_AT: usize = 0;
const GOES_ROUND: usize = PEAKS_AT + Seat::COUNT;
const ENDS_AT: usize = GOES_ROUND + 1;
const HAS_ACE: usize = ENDS_AT + Seat::COUNT;
const GOES_OUT: usize = HAS_ACE + 1;
pub(super) const BITS: usize = GOES_OUT + 1;

/// Fills in the run of each card that the `observer` can play on `top`: in the field `by_rank`, and
/// for the lowest cards again in `by_order`, where one lesson serves every rank.
#[inline]
pub(super) fn put_all(
    bits: &mut Bits,
    by_rank: Field,
    by_order: Field,
    top: Rank,
    hands: [Option<Hand>; Seat::COUNT],
    observer: &Standing,
) {
    let own = hands[observer.seat.index()].unwrap_or_default();
    for (order, card) in own.playable_on(top).enumerate() {
        let run = Run::after(card, observer.seat, hands).bits(observer);
        bits.put(by_rank.offset + card.index() * BITS, run);
        if card != Rank::ACE && order * BITS < by_order.width {
            bits.put(by_order.offset + order * BITS, run);
        }
    }
}

/// What follows one card, up to the Duck's next, if each seat plays the lowest card that it can.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Run {
    /// The first seat that has no higher card but perhaps an Ace.
    peaks_at: Option<Seat>,
    /// Whether the seat that started the run has played again by then.
    goes_round: bool,
    /// Whether the seat at the peak has an Ace, so that the run goes on.
    has_ace: bool,
    /// The first seat that is stuck, or plays its last card.
    ends_at: Option<Seat>,
    /// Whether it plays its last card.
    goes_out: bool,
}

impl Run {
    /// The run once `seat` has played `card`, as far as the `hands` on its way are known.
    #[inline]
    fn after(card: Rank, seat: Seat, mut hands: [Option<Hand>; Seat::COUNT]) -> Self {
        let mut run = Self::default();
        let mut top = card;
        if let Some(own) = &mut hands[seat.index()] {
            own.remove(card);
        }
        for distance in 1.. {
            let next = seat.after(distance);
            let Some(hand) = &mut hands[next.index()] else {
                break;
            };
            let lowest = hand.playable_on(top).next();
            let is_peak = lowest.is_none_or(|lowest| lowest == Rank::ACE);
            if is_peak && run.peaks_at.is_none() {
                run.peaks_at = Some(next);
                run.goes_round = distance > Seat::COUNT;
                run.has_ace = lowest.is_some();
            }
            if let Some(lowest) = lowest {
                hand.remove(lowest);
                top = lowest;
            }
            if lowest.is_none() || hand.is_empty() {
                run.ends_at = Some(next);
                run.goes_out = hand.is_empty();
                break;
            }
        }
        run
    }

    /// The run's inputs. Seats are counted from the one that the observer wants to win, so that a
    /// helper learns the same lesson wherever it sits.
    #[inline]
    fn bits(self, observer: &Standing) -> u64 {
        let favourite = match observer.objective.outcome(observer.seat) {
            Outcome::Seat(winner) => winner,
            Outcome::Duck => observer.seat,
        };
        let seat_bit =
            |seat: Option<Seat>| seat.map_or(0, |seat| 1 << seat.distance_from(favourite));
        (seat_bit(self.peaks_at) << PEAKS_AT)
            | (u64::from(self.goes_round) << GOES_ROUND)
            | (seat_bit(self.ends_at) << ENDS_AT)
            | (u64::from(self.has_ace) << HAS_ACE)
            | (u64::from(self.goes_out) << GOES_OUT)
    }
}
