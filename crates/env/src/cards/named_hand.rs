use std::{fmt, str::FromStr};

use zugzwang_files::{InputError, refuse};

use crate::{Hand, HandSize, Rank, Ranks};

/// The cards that a player names as its hand: from 1 to 12 of them. It is written `3,7,7,K,A`.
// Every turn of every game has room for a remark, so this is packed into three bytes: for each
// rank, a one for each card and then a zero. The Ace's zero falls off the end.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NamedHand([u8; 3]);

impl NamedHand {
    /// Names these cards.
    ///
    /// # Errors
    /// If there is none, or there are more than a player can hold.
    pub fn new(hand: Hand) -> Result<Self, InputError> {
        if !(1..=HandSize::MAX).contains(&hand.len()) {
            refuse!(
                "a hand has from 1 to {} cards, not {}",
                HandSize::MAX,
                hand.len()
            );
        }
        let mut packed = 0u32;
        let mut place = 0;
        for rank in Ranks::ALL {
            let copies = hand.count(rank);
            packed |= ((1 << copies) - 1) << place;
            place += copies + 1;
        }
        let [low, middle, high, _] = packed.to_le_bytes();
        Ok(Self([low, middle, high]))
    }

    /// The cards named.
    pub fn hand(self) -> Hand {
        let [low, middle, high] = self.0;
        let mut packed = u32::from_le_bytes([low, middle, high, 0]);
        let mut hand = Hand::default();
        for rank in Ranks::ALL {
            let copies = packed.trailing_ones();
            for _ in 0..copies {
                hand.add(rank);
            }
            packed >>= copies + 1;
        }
        hand
    }
}

impl fmt::Display for NamedHand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.hand().to_string().replace(' ', ","))
    }
}

impl fmt::Debug for NamedHand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.hand(), f)
    }
}

impl FromStr for NamedHand {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let names = text.split([',', ' ']).filter(|name| !name.is_empty());
        let cards: Result<Vec<Rank>, _> = names.map(str::parse).collect();
        Self::new(Hand::from_cards(cards?)?)
    }
}
