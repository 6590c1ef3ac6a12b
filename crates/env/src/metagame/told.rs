use crate::{Hand, Rank, Ranks, Remark, Seed, cards::Bounds};

/// What one seat has told of its cards by `count:` and `hand:`, carried forward as it plays them.
///
/// It is what the seat said, which need not be so. Once the pile or the seat's own words show that
/// it was not, all of it is dropped, and the seat stays exposed for the rest of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Told {
    pub(crate) cards: Hand,
    pub(crate) ranks: Ranks,
    pub(crate) exposed: bool,
}

impl Told {
    const EXPOSED: Self = Self {
        cards: Hand::EMPTY,
        ranks: Ranks(0),
        exposed: true,
    };

    /// The ranks whose count the seat has told.
    #[inline]
    pub fn ranks(self) -> Ranks {
        self.ranks
    }

    /// The cards of those ranks that it still holds, by its own account.
    #[inline]
    pub fn cards(self) -> Hand {
        self.cards
    }

    /// Whether it has told its whole hand.
    #[inline]
    pub fn is_whole(self) -> bool {
        self.ranks == Ranks::ALL
    }

    /// Whether something that it told has been disproved.
    #[inline]
    pub fn is_exposed(self) -> bool {
        self.exposed
    }

    /// Takes in `remark`, if it tells any cards.
    pub(crate) fn hear(&mut self, remark: Remark) {
        let (ranks, cards) = match remark {
            Remark::Count(rank, copies) => (Ranks::only(rank), Hand::of_rank(rank, copies.into())),
            Remark::Hand(named) => (Ranks::ALL, named.hand()),
            _ => return,
        };
        let told_twice = Ranks(self.ranks.0 & ranks.0);
        if self.cards.among(told_twice) != cards.among(told_twice) {
            *self = Self::EXPOSED;
        }
        self.cards = self.cards.joined(cards);
        self.ranks = self.ranks.union(ranks);
    }

    /// The seat plays `card`.
    pub(crate) fn play(&mut self, card: Rank) {
        if self.cards.ranks().contains(card) {
            self.cards.remove(card);
        } else if self.ranks.contains(card) {
            *self = Self::EXPOSED;
        }
    }

    /// Drops what was told, unless a hand of `cards_left` from among the `possible` cards fits it.
    #[inline]
    pub(crate) fn check(&mut self, possible: Hand, cards_left: usize) {
        let fits = match self.ranks {
            Ranks(0) => true,
            Ranks::ALL => possible.includes(self.cards) && self.cards.len() == cards_left,
            ranks => Bounds::exactly(self.cards, ranks).fit(possible, cards_left),
        };
        if !fits {
            *self = Self::EXPOSED;
        }
    }

    /// The counts of the same ranks in a random hand of `cards_left`.
    pub(crate) fn scrambled(self, cards_left: usize, seed: Seed) -> Self {
        if self.ranks.is_empty() {
            return self;
        }
        let cards = Hand::DECK.sample(cards_left, seed).among(self.ranks);
        Self { cards, ..self }
    }

    /// The remarks that would say the same now.
    pub(crate) fn remarks(self) -> impl Iterator<Item = Remark> {
        let whole = self
            .is_whole()
            .then(|| Remark::telling(self.cards))
            .flatten();
        let counted = self.ranks.filter(move |_| !self.is_whole());
        let count = move |rank| Remark::Count(rank, self.cards.count(rank) as u8);
        whole.into_iter().chain(counted.map(count))
    }

    /// The vaguer claims that it implies: whether there is an Ace, and the highest other card.
    pub fn implied_claims(self) -> impl Iterator<Item = Remark> {
        let held = self.cards.ranks();
        let aces = if held.contains(Rank::ACE) {
            Some(Remark::HasAce)
        } else {
            self.ranks.contains(Rank::ACE).then_some(Remark::NoAce)
        };
        let may_hold = held.union(Ranks::ALL.without(self.ranks));
        let highest = may_hold.highest().unwrap_or(Rank::TWO);
        let ceiling = (highest < Rank::KING).then_some(Remark::NoneAbove(highest));
        aces.into_iter().chain(ceiling)
    }
}
