//! From an observation back to a view, for callers that hold nothing else.

use std::ops::Range;

use zugzwang_files::{InputError, refuse};

use super::{
    Bits, CARDS_LEFT, EXPOSED, FIRST_REMARKS, Field, HAND, HONESTY, LATER_TOPICS, LOYALTY,
    LOYALTY_SCALE, NUMBERED, OBJECTIVE, PLAYED, REMARKS, SCALE, SHARE, SKIPPED, SPITE, STEP,
    STUCK_ON, TOLD_CARDS, TOLD_RANKS, TOLD_WHOLE, TOP,
};
use crate::{
    Hand, HandSize, Mask, Objective, Outcome, Rank, Ranks, Remark, Rules, Seat, Standing, Step,
    Table, Temperament, Told, View, Vocabulary, Widths, cards::DECK, metagame::Claims,
};

impl View {
    /// A view with this observation and this mask, of these `widths`. Its temperament is rounded
    /// down to the observation's scale, and its hand size is taken to be standard where it can be.
    /// What told cards imply is taken to have been said too.
    ///
    /// # Errors
    /// If no seat on turn could see that.
    pub fn from_observation(widths: Widths, bits: &Bits, mask: Mask) -> Result<Self, InputError> {
        let reader = Reader { widths, bits, mask };
        if let Some(mut view) = reader.view()
            && mask != Mask::default()
            && view.legal().mask() == mask
        {
            for cards in guesses_at_own_told_cards(&view) {
                view.table.told[view.seat().index()].cards = cards;
                if view.observation_for(widths) == *bits {
                    return Ok(view);
                }
            }
        }
        refuse!("this is not the observation and mask of a seat on turn; pass them on unchanged")
    }
}

/// The truth first. An observation shows which ranks its own seat has told, but of a lie about them
/// only what that implies: an Ace or none, and the highest card.
fn guesses_at_own_told_cards(view: &View) -> [Hand; 3] {
    let mut aces = Hand::EMPTY;
    let mut ceiling = Rank::KING;
    for remark in view.table.remarks(view.seat()) {
        match remark {
            Remark::HasAce => aces.add(Rank::ACE),
            Remark::NoneAbove(rank) => ceiling = rank,
            _ => {}
        }
    }
    let up_to = |highest| aces.joined(Hand::of_rank(highest, 1));
    let told_ranks = view.table.told(view.seat()).ranks();
    [view.hand, up_to(ceiling), up_to(Rank::KING)].map(|cards| cards.among(told_ranks))
}

/// The indices of the objectives that each stake opens.
const HELPING: Range<usize> = 1..Seat::COUNT;
const DEFECTING: Range<usize> = Seat::COUNT..Outcome::COUNT;

/// An observation and its mask, as they are read back.
struct Reader<'a> {
    widths: Widths,
    bits: &'a Bits,
    mask: Mask,
}

impl Reader<'_> {
    fn view(&self) -> Option<View> {
        let hand = self.cards(HAND, 0)?;
        let copies = |index: usize| std::iter::repeat_n(rank_at(index), 1 + index / Rank::COUNT);
        let played = Hand::from_cards(self.ones(PLAYED).flat_map(copies)).ok()?;

        // The pile holds the opening card, one for each earlier turn, and perhaps this turn's.
        let card_landed = self.is_set(STEP, 2);
        let turn = played.len().checked_sub(1 + usize::from(card_landed))?;
        let seat = Seat::ALL[turn % Seat::COUNT];
        let table = self.table(seat, played)?;
        let standing = self.standing(seat, table.hand_size())?;
        let step = self.step();
        Some(View {
            table,
            hand,
            standing,
            rules: Rules {
                hand_size: table.hand_size(),
                switching: self.twelfths().is_some(),
                talk: step == Step::Remark || standing.temperament.honesty() > 0.0,
                vocabulary: self.vocabulary(),
                ..Rules::default()
            },
            step: Some(step),
            card_landed,
        })
    }

    /// The whole one, unless the widths or the mask have room only for vocabulary 1.
    fn vocabulary(&self) -> Vocabulary {
        let is_masked = self.step() == Step::Remark && !self.mask.contains(Widths::NARROW.actions);
        if is_masked || self.widths != Widths::FULL {
            Vocabulary::V1
        } else {
            Vocabulary::V2
        }
    }

    fn table(&self, seat: Seat, played: Hand) -> Option<Table> {
        let cards_left = Seat::ALL.map(|other| {
            let count = self.part(CARDS_LEFT, other.distance_from(seat), HandSize::MAX);
            count.trailing_zeros() as u8 + 1
        });
        // Only a deal of twelve gives a hand of twelve, or a share of one twelfth.
        let is_largest = self.twelfths() == Some(1) || cards_left.contains(&(HandSize::MAX as u8));
        let hand_size = if is_largest {
            HandSize::new(HandSize::MAX).ok()?
        } else {
            HandSize::STANDARD
        };

        let mut table = Table::new(hand_size, rank_at(self.ones(TOP).next()?));
        table.played = played;
        table.turns = played.len() as u8 - 1;
        table.cards_left = cards_left;
        let held: usize = cards_left.into_iter().map(usize::from).sum();
        table.duck_left = DECK.checked_sub(played.len() + held)? as u8;
        for (index, other) in seat.others().into_iter().enumerate() {
            let stuck_on = Ranks(self.part(STUCK_ON, index, NUMBERED) as u16).next();
            table.lacks[other.index()] = stuck_on.map(Rank::followers).unwrap_or_default();
            table.skipped[other.index()] = Ranks(self.part(SKIPPED, index, NUMBERED) as u16);
        }
        for other in Seat::ALL {
            let distance = other.distance_from(seat);
            table.claims[other.index()] = self.claims(distance);
            table.told[other.index()] = self.told(distance)?;
        }
        Some(table)
    }

    /// The remarks that stand for the seat at `distance`.
    fn claims(&self, distance: usize) -> Claims {
        let mut claims = Claims::default();
        for (field, indices) in [(REMARKS, FIRST_REMARKS)].iter().chain(LATER_TOPICS) {
            for (place, index) in indices.clone().enumerate() {
                if self.is_set(*field, distance * indices.len() + place) {
                    claims.hear(index);
                }
            }
        }
        claims
    }

    /// What the seat at `distance` has told, without the cards if that is the observer.
    fn told(&self, distance: usize) -> Option<Told> {
        let ranks = if self.is_set(TOLD_WHOLE, distance) {
            Ranks::ALL
        } else {
            Ranks(self.part(TOLD_RANKS, distance, Rank::COUNT) as u16)
        };
        let cards = match distance.checked_sub(1) {
            Some(other) => self.cards(TOLD_CARDS, other)?.among(ranks),
            None => Hand::EMPTY,
        };
        let exposed = self.is_set(EXPOSED, distance);
        Some(Told {
            cards,
            ranks,
            exposed,
        })
    }

    /// The hand with this index among those that `field` shows.
    fn cards(&self, field: Field, index: usize) -> Option<Hand> {
        let is_held = |place: &usize| self.is_set(field, index * Hand::BITS + place);
        Hand::from_cards((0..Hand::BITS).filter(is_held).map(rank_at)).ok()
    }

    fn standing(&self, seat: Seat, hand_size: HandSize) -> Option<Standing> {
        let loyalty = self.level(LOYALTY, LOYALTY_SCALE, HELPING);
        let spite = self.level(SPITE, &SCALE, DEFECTING);
        let honesty = self.level(HONESTY, &SCALE, 0..0);
        let cards_at_switch = self
            .twelfths()
            .map(|twelfths| twelfths * hand_size.get() / HandSize::MAX);
        Some(Standing {
            seat,
            objective: Objective::all_at(seat)[self.ones(OBJECTIVE).next()?],
            temperament: Temperament::new(loyalty, spite, honesty).ok()?,
            switched_at: cards_at_switch
                .filter(|&cards| cards < hand_size.get())
                .map(|cards| cards as u8),
            hand_size,
            lies: 0,
        })
    }

    /// The highest mark of `scale` that `field` shows, for the stake that opens these `objectives`.
    fn level(&self, field: Field, scale: &[f64], objectives: Range<usize>) -> f64 {
        if let Some(mark) = self.ones(field).next_back() {
            return scale[mark];
        }
        // A stake below the scale shows only in the mask.
        let mut open = self.mask.counted_from(Step::Objective.actions().start);
        let is_another = |index| objectives.contains(&index) && !self.is_set(OBJECTIVE, index);
        let could_switch = self.step() == Step::Objective && open.any(is_another);
        if could_switch { scale[0] / 2.0 } else { 0.0 }
    }

    fn step(&self) -> Step {
        if self.is_set(STEP, 0) {
            Step::Objective
        } else if self.is_set(STEP, 1) {
            Step::Remark
        } else {
            Step::Card
        }
    }

    /// The share of the payoff, in twelfths; `None` for a seat that may not switch.
    fn twelfths(&self) -> Option<usize> {
        self.ones(SHARE).next().map(|index| index + 1)
    }

    fn is_set(&self, field: Field, index: usize) -> bool {
        self.bits.get(field.offset + index)
    }

    /// The places in `field` that are 1.
    fn ones(&self, field: Field) -> impl DoubleEndedIterator<Item = usize> {
        (0..field.width).filter(move |&index| self.is_set(field, index))
    }

    /// The bits of one of the equal parts of `field`, each `width` wide.
    fn part(&self, field: Field, index: usize, width: usize) -> u32 {
        let bit = |place: usize| u32::from(self.is_set(field, index * width + place)) << place;
        (0..width).map(bit).sum()
    }
}

/// The rank for a place in a field that has a row of ranks for each number of copies.
fn rank_at(index: usize) -> Rank {
    Rank((index % Rank::COUNT) as u8)
}
