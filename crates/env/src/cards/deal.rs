use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use zugzwang_files::{InputError, input::quoted, refuse};

use crate::{Hand, Rank, Seat, Seed};

pub(crate) const DECK: usize = 52;

/// The number of cards dealt to each player, from 1 to 12. The Duck takes the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS), ts(type = "number"))]
pub struct HandSize(u8);

impl HandSize {
    /// Eleven cards, which leaves the Duck eight.
    pub const STANDARD: Self = Self(11);
    pub(crate) const MAX: usize = 12;

    /// The hand size of `cards` cards.
    ///
    /// # Errors
    /// Unless `cards` is from 1 to 12.
    pub fn new(cards: usize) -> Result<Self, InputError> {
        if !(1..=Self::MAX).contains(&cards) {
            refuse!("a hand of {cards} cards cannot be dealt; the hand size is from 1 to 12");
        }
        Ok(Self(cards as u8))
    }

    /// The number of cards.
    #[inline]
    pub fn get(self) -> usize {
        self.0.into()
    }

    /// The Duck's cards at the deal, the opening card included.
    #[inline]
    pub(crate) fn duck_cards(self) -> usize {
        DECK - Seat::COUNT * self.get()
    }
}

impl Default for HandSize {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl fmt::Display for HandSize {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for HandSize {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let Ok(cards) = text.trim().parse() else {
            refuse!(
                "{} is not a hand size; write a whole number from 1 to 12",
                quoted(text)
            );
        };
        Self::new(cards)
    }
}

zugzwang_files::deserialize_from_text!(HandSize, "a hand size");

/// The hand sizes of one line-up of a config.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a hand size from 2 to 12, or a list of them such as [8, 9, 10]"
)]
pub enum HandSizes {
    /// Always this one.
    One(HandSize),
    /// Each game draws one of these, evenly.
    Several(Vec<HandSize>),
}

impl HandSizes {
    /// All of them.
    pub fn all(&self) -> &[HandSize] {
        match self {
            Self::One(size) => std::slice::from_ref(size),
            Self::Several(sizes) => sizes,
        }
    }
}

/// Where each of the 52 cards starts.
#[derive(Clone, Copy, Debug)]
pub struct Deal {
    /// The four hands one after the other, then the Duck.
    deck: [Rank; DECK],
    hand_size: HandSize,
}

impl Deal {
    /// The deal that `seed` gives. It is the same in every release.
    #[inline]
    pub fn shuffled(hand_size: HandSize, seed: Seed) -> Self {
        let mut deck = std::array::from_fn(|card| Rank((card / 4) as u8));
        seed.named("deal").shuffle(&mut deck);
        Self { deck, hand_size }
    }

    /// The deal with these hands and this Duck, the opening card first.
    ///
    /// # Errors
    /// Unless there are four hands of one size that make a whole deck with the Duck.
    pub fn new(hands: &[Vec<Rank>], duck: &[Rank]) -> Result<Self, InputError> {
        if hands.len() != Seat::COUNT {
            refuse!("there are {} hands, and a game has four", hands.len());
        }
        let hand_size = HandSize::new(hands[0].len())?;
        if let Some(seat) = hands.iter().position(|hand| hand.len() != hand_size.get()) {
            let cards = hands[seat].len();
            refuse!(
                "seat {seat} has {cards} cards and seat 0 has {hand_size}; give each the same number"
            );
        }
        let cards = [&hands.concat(), duck].concat();
        let Ok(deck) = <[Rank; DECK]>::try_from(cards) else {
            let has = duck.len();
            let needs = hand_size.duck_cards();
            refuse!(
                "the Duck has {has} cards; with hands of {hand_size} it has {needs}, the opening card included"
            );
        };
        Hand::from_cards(deck)?;
        Ok(Self { deck, hand_size })
    }

    /// A deal of which only the Duck's last cards mean anything.
    pub(crate) fn ending_with(hand_size: HandSize, duck: &[Rank]) -> Self {
        let mut deck = [Rank::TWO; DECK];
        deck[DECK - duck.len()..].copy_from_slice(duck);
        Self { deck, hand_size }
    }

    /// The number of cards in each hand.
    #[inline]
    pub fn hand_size(&self) -> HandSize {
        self.hand_size
    }

    /// The cards dealt to `seat`.
    #[inline]
    pub fn hand(&self, seat: Seat) -> Hand {
        let size = self.hand_size.get();
        let mut hand = Hand::default();
        for &card in &self.deck[seat.index() * size..][..size] {
            hand.add(card);
        }
        hand
    }

    /// The Duck's cards in the order turned, the opening card first.
    #[inline]
    pub fn duck(&self) -> &[Rank] {
        &self.deck[Seat::COUNT * self.hand_size.get()..]
    }
}

impl PartialEq for Deal {
    fn eq(&self, other: &Self) -> bool {
        self.duck() == other.duck()
            && Seat::ALL
                .iter()
                .all(|&seat| self.hand(seat) == other.hand(seat))
    }
}
