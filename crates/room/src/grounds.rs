//! Why a bot accuses someone. Its own cards may have told it more, but those stay hidden.

use zugzwang_env::{History, Rank, Remark};

use crate::{Claim, talk::tells_counts};

/// A card that passes over this many ranks stands out.
const ODD_JUMP: usize = 3;

/// The plainest public sign against whoever is accused on this turn, in the accuser's words.
pub(crate) fn grounds(history: &History, claims: &[Claim], number: usize) -> Option<String> {
    let accuser = history.turns[number].seat;
    let Some(Remark::Accuse(accused)) = history.turns[number].remark else {
        return None;
    };
    let by_then = |turn: Option<usize>| turn.is_some_and(|turn| turn <= number);
    let told = || {
        claims
            .iter()
            .filter(|claim| claim.seat == accused && claim.turn < number)
    };
    let turns = || {
        history.turns[..number]
            .iter()
            .filter(|turn| turn.seat == accused)
    };
    let played = turns().filter(|turn| !turn.by_duck && turn.card != Rank::ACE);
    let jumps = played.map(|turn| (turn.top.followers().below(turn.card).len(), turn));
    let longest = jumps.max_by_key(|&(ranks, _)| ranks);

    let sign = if told().any(|claim| by_then(claim.contradicted_on)) {
        "Those claims don't add up."
    } else if told().any(|claim| by_then(claim.disproved_on)) {
        "The cards showed up a lie."
    } else if turns().any(|turn| turn.remark == Some(Remark::Accuse(accuser))) {
        "Look who's talking."
    } else if let Some((ODD_JUMP.., turn)) = longest {
        return Some(format!("Why put {} on {}?", turn.card, turn.top));
    } else if told().any(|claim| tells_counts(claim.token)) {
        "I doubt those cards."
    } else {
        "Those cards were too high."
    };
    Some(sign.into())
}
