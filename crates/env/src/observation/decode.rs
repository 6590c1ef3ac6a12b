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

fn decode(bits: &Bits, mask: u64) -> Option<View> {
    let ones = |field: Field| (0..field.width).filter(move |index| bits.get(field.offset + index));
    let part = |field: Field, index: usize, width: usize| {
        (0..width)
            .map(|bit| u32::from(bits.get(field.offset + index * width + bit)) << bit)
            .sum::<u32>()
    };
    let rank = |index: usize| Rank((index % Rank::COUNT) as u8);
    let hand = Hand::from_cards(ones(HAND).map(rank)).ok()?;
    let played =
        ones(PLAYED).flat_map(|index| std::iter::repeat_n(rank(index), 1 + index / Rank::COUNT));
    let played = Hand::from_cards(played).ok()?;

    let [choosing, speaking, card_landed] = [0, 1, 2].map(|bit| bits.get(STEP.offset + bit));
    let seat = Seat::ALL[played.len().checked_sub(1 + usize::from(card_landed))? % Seat::COUNT];
    let cards_left = Seat::ALL
        .map(|other| part(CARDS_LEFT, other.distance_from(seat), HandSize::MAX).trailing_zeros());
    let twelfths = ones(SHARE).next().map(|index| index + 1);
    let hand_size = if twelfths == Some(1) || cards_left.contains(&11) {
        HandSize::MAX
    } else {
        11
    };
    let switched_at = twelfths
        .map(|twelfths| twelfths * hand_size / HandSize::MAX)
        .filter(|&cards| cards < hand_size);
    let hand_size = HandSize::new(hand_size).ok()?;

    let mut table = Table::new(hand_size, rank(ones(TOP).next()?));
    (table.played, table.turns) = (played, played.len() as u8 - 1);
    table.cards_left = cards_left.map(|index| index as u8 + 1);
    let held: usize = Seat::ALL.iter().map(|&seat| table.cards_left(seat)).sum();
    table.duck_left = DECK.checked_sub(played.len() + held)? as u8;
    for (index, other) in seat.others().into_iter().enumerate() {
        let stuck_on = Ranks(part(STUCK_ON, index, NUMBERED) as u16).next();
        table.lacks[other.index()] = stuck_on.map(Rank::followers).unwrap_or_default();
        table.skipped[other.index()] = Ranks(part(SKIPPED, index, NUMBERED) as u16);
    }
    for other in Seat::ALL {
        table.claims[other.index()].0 =
            part(REMARKS, other.distance_from(seat), FIRST_REMARKS.len());
    }

    // A stake below the scale shows only in the mask.
    let level = |field, scale: &[f64], objectives: u64| {
        let open = mask >> Step::Objective.actions().start & objectives;
        let held = ones(OBJECTIVE).map(|index| 1 << index).sum::<u64>();
        let hidden = if choosing && open & !held != 0 {
            scale[0] / 2.0
        } else {
            0.0
        };
        ones(field).next_back().map_or(hidden, |mark| scale[mark])
    };
    let (loyalty, spite) = (
        level(LOYALTY, LOYALTY_SCALE, 0b01110),
        level(SPITE, &SCALE, 0b10000),
    );
    let temperament = Temperament::new(loyalty, spite, level(HONESTY, &SCALE, 0)).ok()?;
    let objective = Objective::wanting(Outcome::all_from(seat)[ones(OBJECTIVE).next()?], seat);
    let switched_at = switched_at.map(|cards| cards as u8);
    let standing = Standing {
        seat,
        objective,
        temperament,
        switched_at,
        hand_size,
        lies: 0,
    };
    let step = [
        (choosing, Step::Objective),
        (speaking, Step::Remark),
        (true, Step::Card),
    ]
    .into_iter()
    .find(|step| step.0);
    let (switches, talks) = (twelfths.is_some(), speaking || temperament.honesty() > 0.0);
    Some(View {
        table,
        hand,
        standing,
        payoff: Default::default(),
        vocabulary: Default::default(),
        step: Some(step?.1),
        switches,
        talks,
        card_landed,
    })
}
