//! Views as network inputs.
//!
//! An observation is a row of zeros and ones, relative to the seat: "each seat"
//! means the observer and then the others in order of play. [`FIELDS`] lists its
//! parts. The first [`PLAIN_WIDTH`] inputs describe the plain card game; the rest
//! are zero unless the seat switches or somebody talks. A network reads as much
//! of the front as it is wide, so no input ever moves.

mod bits;
mod decode;
mod run;
mod state;
mod talk;
mod widths;

use std::ops::Range;

pub use bits::{Bits, Field};
pub use widths::Widths;

use crate::{
    Hand, HandSize, Outcome, Rank, Seat, Standing, Step, Table, View, Vocabulary,
    metagame::{Claims, remark},
};

/// The inputs that describe the plain card game.
pub const PLAIN_WIDTH: usize = OBJECTIVE.end();
/// All of the inputs.
pub const WIDTH: usize = FIELDS[FIELDS.len() - 1].end();

const OTHERS: usize = Seat::COUNT - 1;
/// The ranks other than the Ace.
const NUMBERED: usize = Rank::COUNT - 1;
const MAX_DUCK: usize = 12;
const MAX_LEAD: usize = 3;
const LEADS: usize = 2 * MAX_LEAD + 1;
/// The indices of the remarks of vocabulary 1.
const FIRST_REMARKS: Range<usize> = 0..Vocabulary::V1.size();

const HAND: Field = Field::first("hand", Hand::BITS);
const TOP: Field = HAND.then("top", Rank::COUNT);
const DUCK_LEFT: Field = TOP.then("duck_left", MAX_DUCK);
const CARDS_LEFT: Field = DUCK_LEFT.then("cards_left", Seat::COUNT * HandSize::MAX);
const LEAD: Field = CARDS_LEFT.then("lead", OTHERS * LEADS);
const PLAYED: Field = LEAD.then("played", Hand::BITS);
const STUCK_ON: Field = PLAYED.then("stuck_on", OTHERS * NUMBERED);
const SKIPPED: Field = STUCK_ON.then("skipped", OTHERS * NUMBERED);
const OBJECTIVE: Field = SKIPPED.then("objective", Outcome::COUNT);
const STEP: Field = OBJECTIVE.then("step", 3);
const SHARE: Field = STEP.then("share", HandSize::MAX);
const LOYALTY: Field = SHARE.then("loyalty", 12);
const SPITE: Field = LOYALTY.then("spite", SCALE.len());
const HONESTY: Field = SPITE.then("honesty", SCALE.len());
const REMARKS: Field = HONESTY.then("remarks", Seat::COUNT * FIRST_REMARKS.end);
const BACKING: Field = REMARKS.then("backing", Seat::COUNT * Seat::COUNT);
const ACCUSING: Field = BACKING.then("accusing", Seat::COUNT * OTHERS);
const LIMITS: Field = ACCUSING.then("keep_below", Seat::COUNT * Rank::COUNT);
const TOLD_WHOLE: Field = LIMITS.then("told_whole", Seat::COUNT);
const TOLD_RANKS: Field = TOLD_WHOLE.then("told_ranks", Seat::COUNT * Rank::COUNT);
const TOLD_CARDS: Field = TOLD_RANKS.then("told_cards", OTHERS * Hand::BITS);
const EXPOSED: Field = TOLD_CARDS.then("exposed", Seat::COUNT);
const RUNS: Field = EXPOSED.then("runs", Rank::COUNT * run::BITS);
const LOWEST_RUNS: Field = RUNS.then("lowest_runs", 2 * run::BITS);

/// The fields, in order.
pub const FIELDS: &[Field] = &[
    HAND,
    TOP,
    DUCK_LEFT,
    CARDS_LEFT,
    LEAD,
    PLAYED,
    STUCK_ON,
    SKIPPED,
    OBJECTIVE,
    STEP,
    SHARE,
    LOYALTY,
    SPITE,
    HONESTY,
    REMARKS,
    BACKING,
    ACCUSING,
    LIMITS,
    TOLD_WHOLE,
    TOLD_RANKS,
    TOLD_CARDS,
    EXPOSED,
    RUNS,
    LOWEST_RUNS,
];

/// The fields after `remarks` that show what each seat last said on one topic, and its remarks.
// A limit comes last, and so replaces the `play_low` that it implied when it is read back.
const LATER_TOPICS: &[(Field, Range<usize>)] = &[
    (BACKING, remark::BACKING),
    (ACCUSING, remark::ACCUSATIONS),
    (LIMITS, remark::LIMITS),
];

/// The marks of the log scale that temperaments are shown on, four to a decade.
const SCALE: [f64; 20] = [
    2e-5, 4e-5, 7e-5, 1.2e-4, 2e-4, 4e-4, 7e-4, 1.2e-3, 2e-3, 4e-3, 7e-3, 0.012, 0.02, 0.04, 0.07,
    0.12, 0.2, 0.4, 0.7, 1.2,
];

const LOYALTY_SCALE: &[f64] = SCALE.split_at(SCALE.len() - LOYALTY.width).1;

impl View {
    /// The whole observation.
    #[inline]
    pub fn observation(&self) -> Bits {
        self.observation_for(Widths::FULL)
    }

    /// The observation, worked out only as far as `widths` needs it.
    // Inlined, it is built where the caller wants it, and not copied.
    #[inline(always)]
    pub fn observation_for(&self, widths: Widths) -> Bits {
        let mut bits = plain(&self.table, self.hand, &self.standing);
        let mut claims = self.table.claims;
        if self.table.has_exact_remarks() {
            claims = self.table.claims_with_implications();
            if widths.inputs > REMARKS.end() {
                talk::put(&mut bits, self);
            }
        }
        put_remarks(&mut bits, REMARKS, FIRST_REMARKS, &claims, self.seat());
        let temperament = self.standing.temperament;
        if self.rules.switching || self.rules.talk {
            bits.put(STEP.offset, step_bits(self.step, self.card_landed));
        }
        if self.rules.switching {
            bits.put(SHARE.offset, share_bit(&self.standing));
            bits.put(LOYALTY.offset, marks(temperament.loyalty(), LOYALTY_SCALE));
            bits.put(SPITE.offset, marks(temperament.spite(), &SCALE));
        }
        if self.rules.talk {
            bits.put(HONESTY.offset, marks(temperament.honesty(), &SCALE));
        }
        bits
    }
}

/// The plain game's fields.
#[inline(always)]
pub(crate) fn plain(table: &Table, hand: Hand, standing: &Standing) -> Bits {
    let seat = standing.seat;
    let mut bits = Bits::default();
    bits.put(HAND.offset, hand.more_than_bits());
    put_race(&mut bits, table, seat);
    bits.put(PLAYED.offset, table.played().exactly_bits());
    let mut stuck_on = 0;
    let mut skipped = 0;
    for (index, other) in seat.others().into_iter().enumerate() {
        // The lowest rank that it lacks is just above the lowest card that it was stuck on.
        let lacks = u64::from(table.lacks(other).0);
        let lowest_lacked = lacks & lacks.wrapping_neg();
        stuck_on |= (lowest_lacked >> 1) << (index * NUMBERED);
        skipped |= u64::from(table.skipped(other).0) << (index * NUMBERED);
    }
    bits.put(STUCK_ON.offset, stuck_on);
    bits.put(SKIPPED.offset, skipped);
    bits.put(OBJECTIVE.offset, 1 << standing.objective.index_from(seat));
    bits
}

/// The fields from `top` to `lead`, which the critic's state has in the same place.
#[inline(always)]
fn put_race(bits: &mut Bits, table: &Table, seat: Seat) {
    // One bit for a count from 1 up, and none for 0.
    let count_bit = |count: usize| (1u64 << count) >> 1;
    bits.put(TOP.offset, 1 << table.top().index());
    bits.put(DUCK_LEFT.offset, count_bit(table.duck_left().min(MAX_DUCK)));
    let own = table.cards_left(seat);
    let mut counts = count_bit(own);
    let mut leads = 0;
    for (index, other) in seat.others().into_iter().enumerate() {
        let theirs = table.cards_left(other);
        counts |= count_bit(theirs) << ((index + 1) * HandSize::MAX);
        let lead = (theirs + MAX_LEAD).saturating_sub(own).min(LEADS - 1);
        leads |= 1 << (index * LEADS + lead);
    }
    bits.put(CARDS_LEFT.offset, counts);
    bits.put(LEAD.offset, leads);
}

/// For each seat in turn, a bit for each index of `remarks` that stands.
#[inline(always)]
fn put_remarks(
    bits: &mut Bits,
    field: Field,
    remarks: Range<usize>,
    claims: &[Claims; Seat::COUNT],
    seat: Seat,
) {
    for distance in 0..Seat::COUNT {
        let claims = claims[seat.after(distance).index()];
        bits.put(
            field.offset + distance * remarks.len(),
            claims.bits(&remarks),
        );
    }
}

fn step_bits(step: Option<Step>, card_landed: bool) -> u64 {
    let choosing = u64::from(step == Some(Step::Objective));
    let speaking = u64::from(step == Some(Step::Remark));
    choosing | (speaking << 1) | (u64::from(card_landed) << 2)
}

/// One bit for the share in twelfths, rounded up.
fn share_bit(standing: &Standing) -> u64 {
    let hand_size = standing.hand_size.get();
    let cards = standing.switched_at.map_or(hand_size, usize::from);
    1 << ((cards * HandSize::MAX).div_ceil(hand_size) - 1)
}

/// A bit for each mark of `scale` that `value` reaches.
#[inline(always)]
fn marks(value: f64, scale: &[f64]) -> u64 {
    // Counted, since each step of a search would wait for the last.
    (1 << scale.iter().filter(|&&mark| mark <= value).count()) - 1
}
