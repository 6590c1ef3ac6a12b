//! From an observation back to a view, for callers that hold nothing else.

use zugzwang_files::InputError;

use super::{
    Bits, CARDS_LEFT, FIRST_REMARKS, Field, HAND, HONESTY, LOYALTY, LOYALTY_SCALE, NUMBERED,
    OBJECTIVE, PLAYED, REMARKS, SCALE, SHARE, SKIPPED, SPITE, STEP, STUCK_ON, TOP,
};
use crate::{
    Hand, HandSize, Objective, Outcome, Rank, Ranks, Seat, Standing, Step, Table, Temperament,
    View, cards::DECK,
};

impl View {
    /// A view with this observation and this mask of actions. Its temperament is rounded down
    /// to the observation's scale, and its hand size is taken to be standard where it can be.
    ///
    /// # Errors
    /// If no seat on turn could see that.
    #[doc(hidden)]
    pub fn from_observation(bits: &Bits, mask: u64) -> Result<Self, InputError> {
        let view = decode(bits, mask)
            .filter(|view| view.observation() == *bits && view.legal().mask() == mask);
        view.filter(|_| mask != 0).ok_or_else(|| {
            InputError::new(
                "this is not the observation and mask of a seat on turn; pass them on unchanged",
            )
        })
    }
}

/// The objectives that each stake opens, as bits in the order of their actions.
const HELPING: u64 = 0b01110;
const DEFECTING: u64 = 0b10000;

/// An observation and its mask, as they are read back.
struct Reader<'a> {
    bits: &'a Bits,
    mask: u64,
}

fn decode(bits: &Bits, mask: u64) -> Option<View> {
    let reader = Reader { bits, mask };
    let hand = Hand::from_cards(reader.ones(HAND).map(rank_at)).ok()?;
    let copies = |index: usize| std::iter::repeat_n(rank_at(index), 1 + index / Rank::COUNT);
    let played = Hand::from_cards(reader.ones(PLAYED).flat_map(copies)).ok()?;

    // The pile holds the opening card, one for each earlier turn, and perhaps this turn's.
    let card_landed = reader.is_set(STEP, 2);
    let turn = played.len().checked_sub(1 + usize::from(card_landed))?;
    let seat = Seat::ALL[turn % Seat::COUNT];
    let table = reader.table(seat, played)?;
    let standing = reader.standing(seat, table.hand_size())?;
    let step = reader.step();
    Some(View {
        table,
        hand,
        standing,
        payoff: Default::default(),
        vocabulary: Default::default(),
        step: Some(step),
        switches: reader.twelfths().is_some(),
        talks: step == Step::Remark || standing.temperament.honesty() > 0.0,
        card_landed,
    })
}

impl Reader<'_> {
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
            let claims = self.part(REMARKS, other.distance_from(seat), FIRST_REMARKS.len());
            table.claims[other.index()].0 = claims.into();
        }
        Some(table)
    }

    fn standing(&self, seat: Seat, hand_size: HandSize) -> Option<Standing> {
        let wanted = Outcome::all_from(seat)[self.ones(OBJECTIVE).next()?];
        let loyalty = self.level(LOYALTY, LOYALTY_SCALE, HELPING);
        let spite = self.level(SPITE, &SCALE, DEFECTING);
        let honesty = self.level(HONESTY, &SCALE, 0);
        let cards_at_switch = self
            .twelfths()
            .map(|twelfths| twelfths * hand_size.get() / HandSize::MAX);
        Some(Standing {
            seat,
            objective: Objective::wanting(wanted, seat),
            temperament: Temperament::new(loyalty, spite, honesty).ok()?,
            switched_at: cards_at_switch
                .filter(|&cards| cards < hand_size.get())
                .map(|cards| cards as u8),
            hand_size,
            lies: 0,
        })
    }

    /// The highest mark of `scale` that `field` shows, for the stake that opens these `objectives`.
    fn level(&self, field: Field, scale: &[f64], objectives: u64) -> f64 {
        if let Some(mark) = self.ones(field).next_back() {
            return scale[mark];
        }
        // A stake below the scale shows only in the mask.
        let open = (self.mask >> Step::Objective.actions().start) & objectives;
        let held = u64::from(self.part(OBJECTIVE, 0, OBJECTIVE.width));
        let could_switch = self.step() == Step::Objective && (open & !held) != 0;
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
