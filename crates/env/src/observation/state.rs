//! The full state, for a critic: every card, objective and stake, relative to one seat.
//!
//! Like the observation, it is ordered so that a simpler game needs only its front.

use super::{
    Bits, FIRST_REMARKS, Field, LEAD, OTHERS, marks, put_race, put_remarks, run, share_bit,
    step_bits,
};
use crate::{Game, Hand, HandSize, Outcome, Rank, Seat, Step, metagame::remark};

pub(super) const PLAIN_WIDTH: usize = OBJECTIVES.end();
pub(super) const NARROW_WIDTH: usize = REMARKS.end();
pub(super) const WIDTH: usize = LOWEST_RUNS.end();

/// The Duck's cards that are shown: all of them in the standard game.
const DUCK_SHOWN: usize = 7;
const LOYALTY_SCALE: [f64; 5] = [0.02, 0.07, 0.2, 0.4, 0.7];
const SPITE_SCALE: [f64; 8] = [2e-5, 2e-4, 2e-3, 7e-3, 0.02, 0.04, 0.07, 0.2];
const HONESTY_SCALE: [f64; 4] = [7e-5, 7e-4, 2e-3, 7e-3];

const HANDS: Field = LEAD.then("hands", OTHERS * Hand::BITS);
const DUCK: Field = HANDS.then("duck", DUCK_SHOWN * Rank::COUNT);
const OBJECTIVES: Field = DUCK.then("objectives", Seat::COUNT * Outcome::COUNT);
const STEP: Field = OBJECTIVES.then("step", 3);
const SHARES: Field = STEP.then("shares", Seat::COUNT * HandSize::MAX);
const LOYALTIES: Field = SHARES.then("loyalties", Seat::COUNT * LOYALTY_SCALE.len());
const SPITES: Field = LOYALTIES.then("spites", Seat::COUNT * SPITE_SCALE.len());
const HONESTY: Field = SPITES.then("honesty", HONESTY_SCALE.len());
const REMARKS: Field = HONESTY.then("remarks", Seat::COUNT * FIRST_REMARKS.end);
const BACKING: Field = REMARKS.then("backing", super::BACKING.width);
const TOLD_WHOLE: Field = BACKING.then("told_whole", Seat::COUNT);
const EXPOSED: Field = TOLD_WHOLE.then("exposed", Seat::COUNT);
const RUNS: Field = EXPOSED.then("runs", super::RUNS.width);
const LOWEST_RUNS: Field = RUNS.then("lowest_runs", super::LOWEST_RUNS.width);

/// The state of `game` with `seat` first, worked out only as far as `width`.
#[inline]
pub(super) fn encode(game: &Game, seat: Seat, width: usize) -> Bits {
    let mut bits = Bits::default();
    bits.put(0, game.hand(seat).more_than_bits());
    put_race(&mut bits, game.table(), seat);
    for (index, other) in seat.others().into_iter().enumerate() {
        bits.put(
            HANDS.offset + index * Hand::BITS,
            game.hand(other).more_than_bits(),
        );
    }
    for (index, card) in game.duck().iter().take(DUCK_SHOWN).enumerate() {
        bits.put(DUCK.offset + index * Rank::COUNT, 1 << card.index());
    }
    for distance in 0..Seat::COUNT {
        let standing = game.standing(seat.after(distance));
        let wanted = standing.objective.outcome(standing.seat).index_from(seat);
        bits.put(OBJECTIVES.offset + distance * Outcome::COUNT, 1 << wanted);
        if game.roles()[standing.seat.index()].switches {
            let loyalty = standing.temperament.loyalty();
            let spite = standing.temperament.spite();
            bits.put(
                SHARES.offset + distance * HandSize::MAX,
                share_bit(standing),
            );
            bits.put(
                LOYALTIES.offset + distance * LOYALTY_SCALE.len(),
                marks(loyalty, &LOYALTY_SCALE),
            );
            bits.put(
                SPITES.offset + distance * SPITE_SCALE.len(),
                marks(spite, &SPITE_SCALE),
            );
        }
    }
    bits.put(STEP.offset, step_bits(game.step(), game.card_landed()));
    bits.put(
        HONESTY.offset,
        marks(game.standing(seat).temperament.honesty(), &HONESTY_SCALE),
    );
    put_remarks(
        &mut bits,
        REMARKS,
        FIRST_REMARKS,
        &game.table().claims,
        seat,
    );
    if width > NARROW_WIDTH {
        put_talk(&mut bits, game, seat);
    }
    bits
}

/// The fields from `backing` on. The critic sees the hands, so it needs only who has told theirs.
fn put_talk(bits: &mut Bits, game: &Game, seat: Seat) {
    let table = game.table();
    put_remarks(bits, BACKING, remark::BACKING, &table.claims, seat);
    for distance in 0..Seat::COUNT {
        let told = table.told(seat.after(distance));
        bits.put(TOLD_WHOLE.offset + distance, told.is_whole().into());
        bits.put(EXPOSED.offset + distance, told.is_exposed().into());
    }
    if game.step() == Some(Step::Card) {
        let hands = Seat::ALL.map(|holder| Some(game.hand(holder)));
        run::put_all(
            bits,
            RUNS,
            LOWEST_RUNS,
            table.top(),
            hands,
            game.standing(seat),
        );
    }
}
