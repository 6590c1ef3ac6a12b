//! Looking a few cards ahead with known hands, as a person does: "if I play the 9, West has the
//! Jack, and North is stuck". A small network is slow to work that out from the hands themselves.

use crate::{Hand, Outcome, Rank, Seat, Standing};

/// The inputs for one run: a bit for each seat that it may end at, then the two flags.
pub(super) const BITS: usize = Seat::COUNT + 2;
const HAS_ACE: usize = Seat::COUNT;
const GOES_ROUND: usize = Seat::COUNT + 1;

/// The rising cards that follow one card, if each seat plays the lowest that it can, Aces aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Run {
    /// The first seat that has no higher card.
    ends_at: Seat,
    /// Whether that seat has an Ace. Otherwise it is stuck, or out of cards.
    has_ace: bool,
    /// Whether the run lasts until the seat that started it has played again.
    goes_round: bool,
}

impl Run {
    /// The run once `seat` has played `card`; `None` if it reaches a hand that is not known.
    #[inline]
    pub(super) fn after(
        card: Rank,
        seat: Seat,
        mut hands: [Option<Hand>; Seat::COUNT],
    ) -> Option<Self> {
        hands[seat.index()].as_mut()?.remove(card);
        let mut top = card;
        let mut distance = 1;
        loop {
            let next = seat.after(distance);
            let hand = hands[next.index()].as_mut()?;
            let Some(lowest) = hand.playable_on(top).below(Rank::ACE).next() else {
                return Some(Self {
                    ends_at: next,
                    has_ace: hand.ranks().contains(Rank::ACE),
                    goes_round: distance > Seat::COUNT,
                });
            };
            hand.remove(lowest);
            top = lowest;
            distance += 1;
        }
    }

    /// The run's inputs. Seats are counted from the one that the observer wants to win, so that a
    /// helper learns the same lesson wherever it sits.
    #[inline]
    pub(super) fn bits(self, observer: &Standing) -> u64 {
        let favourite = match observer.objective.outcome(observer.seat) {
            Outcome::Seat(winner) => winner,
            Outcome::Duck => observer.seat,
        };
        let ends_at = 1 << self.ends_at.distance_from(favourite);
        ends_at | (u64::from(self.has_ace) << HAS_ACE) | (u64::from(self.goes_round) << GOES_ROUND)
    }
}
