use crate::{Hand, Ranks};

/// What a claim says of a hand: cards that it has, and cards that it has no more than.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub least: Hand,
    pub most: Hand,
}

impl Bounds {
    /// The hands that have exactly `cards` of these `ranks`, and anything of the others.
    #[inline]
    pub(crate) fn exactly(cards: Hand, ranks: Ranks) -> Self {
        Self {
            least: cards,
            most: cards.joined(Hand::DECK.among(Ranks::ALL.without(ranks))),
        }
    }

    /// Whether `hand` is within them.
    #[inline]
    pub(crate) fn allow(self, hand: Hand) -> bool {
        hand.includes(self.least) && self.most.includes(hand)
    }

    /// The bounds on what is left once `played` has left the hand; `None` if it cannot have held that.
    pub(crate) fn after(self, played: Hand) -> Option<Self> {
        self.most.includes(played).then(|| Self {
            least: self.least.without(played),
            most: self.most.without(played),
        })
    }

    /// Whether they allow any hand of `size` that is made of the `possible` cards.
    #[inline]
    pub(crate) fn fit(self, possible: Hand, size: usize) -> bool {
        let sizes = self.least.len()..=self.most.shared_with(possible).len();
        possible.includes(self.least) && sizes.contains(&size)
    }
}
