//! What a room sends, as TypeScript types.

use ts_rs::{Config, TS};

use crate::{
    Alternative, Belief, CardOdds, Claim, ExpectedCopies, HeardTurn, Hint, Mistake,
    ObjectiveOption, OddsAtTurn, RemarkOption, Reveal, RevealedSeat, RevealedTurn, Review, Scene,
    Score, companion, party, record_file,
};

/// The game's own types, which the payloads refer to by these names.
const GAME_TYPES: &str = "\
/** 0 to 3. Seat 0 moves first. */
export type Seat = number;
/** 2 to 10, J, Q, K or A. */
export type Rank = string;
/** win, help:SEAT or duck. */
export type Objective = string;
/** A token such as has_ace. */
export type Remark = string;
export type Temperament = { loyalty: number, spite: number, honesty: number };
";

/// A module that exports the type of each payload.
pub fn declarations() -> String {
    [
        GAME_TYPES.to_owned(),
        declaration::<Scene>(),
        declaration::<Score>(),
        declaration::<HeardTurn>(),
        declaration::<Claim>(),
        declaration::<ObjectiveOption>(),
        declaration::<RemarkOption>(),
        declaration::<Hint>(),
        declaration::<CardOdds>(),
        declaration::<Alternative>(),
        declaration::<Belief>(),
        declaration::<ExpectedCopies>(),
        declaration::<Reveal>(),
        declaration::<RevealedSeat>(),
        declaration::<RevealedTurn>(),
        declaration::<Review>(),
        declaration::<OddsAtTurn>(),
        declaration::<Mistake>(),
        declaration::<party::Offer>(),
        declaration::<party::Opponent>(),
        declaration::<party::HandSizeOdds>(),
        declaration::<party::TextLimits>(),
        declaration::<party::Plan>(),
        declaration::<party::PlayerChoice>(),
        declaration::<party::PlayerChange>(),
        declaration::<party::Command>(),
        declaration::<party::TurnCommand>(),
        declaration::<party::DealCommand>(),
        declaration::<party::PlayerState>(),
        declaration::<party::PlayerKind>(),
        declaration::<party::ChatLine>(),
        declaration::<record_file::RecordSummary>(),
        declaration::<companion::RealGame>(),
        declaration::<companion::PileCard>(),
        declaration::<companion::RealGameState>(),
        declaration::<companion::NamedObjective>(),
    ]
    .concat()
}

/// The export of one type, under its doc comment.
pub fn declaration<T: TS>() -> String {
    // JSON has no big integers, and no count here comes near needing one.
    let config = Config::new().with_large_int("number");
    let docs = T::docs().unwrap_or_default();
    let text = format!("\n{docs}export {}", T::decl(&config));
    text.lines()
        .flat_map(|line| [line.trim_end(), "\n"])
        .collect()
}
