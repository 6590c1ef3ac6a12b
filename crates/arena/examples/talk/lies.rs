//! Does a player lie about its hand, what gives it away, and does a listener's trust then fall?

use zugzwang_agent::{Belief, Player, Speaker};
use zugzwang_arena::{Entrant, Estimate, Match, Played, Tally};
use zugzwang_env::{Hand, HandClaim, Objective, Ranks, Seat, Turn};

use crate::trial::{Decision, Outcome, Trial, table_of};

/// What became of the lies about its hand that player 0 told in one game.
struct Fate {
    by_own_cards: bool,
    by_pile: bool,
    /// For each other seat, whether the pile or that seat's own hand showed it.
    by_listener: [bool; 3],
    trust: Option<TrustShift>,
}

/// The next seat's trust in the liar, at its last step before the pile exposed it and its first after.
struct TrustShift {
    before: f64,
    after: f64,
}

/// The first is a share of all games, and the next three are shares of the games with a lie.
#[derive(Default)]
pub struct Lies {
    pub lied: Tally,
    /// It played a card that it had denied, or was stuck with one that it had claimed.
    pub exposed_by_own_cards: Tally,
    pub exposed_by_pile: Tally,
    pub exposed_to_listener: Tally,
    pub trust_before: Tally,
    pub trust_after: Tally,
}

pub fn measure(trial: Trial, agents: &[String]) -> Outcome<()> {
    let lies = lies(trial, table_of(agents)?)?;
    println!("{}", agents.join(" "));
    println!("  lies about its hand in     {:#.1}", lies.lied.rate());
    for (by, exposed) in [
        ("its own cards", lies.exposed_by_own_cards),
        ("the whole pile", lies.exposed_by_pile),
        ("that or a hand", lies.exposed_to_listener),
    ] {
        println!("  exposed by {by:15} {:#.1}", exposed.rate());
    }
    println!(
        "  trust before and after     {:.3} and {:.3}, in {} games",
        lies.trust_before.mean(),
        lies.trust_after.mean(),
        lies.trust_after.mean().count
    );
    let table = table_of(agents)?;
    let is_helped = |played: &Played| {
        let help = Some(Objective::Help(played.seats[0]));
        f64::from(played.game.turns().iter().any(|turn| turn.switch == help))
    };
    println!(
        "  beside an honest twin      helped in {:#.1} more games, and paid {} more",
        gain_over_honesty(trial, table, is_helped)?,
        gain_over_honesty(trial, table, |played| played.payoff(0))?
    );
    Ok(())
}

/// What `measure` gains by the speaker of the first of `players`, over an honest one on the same deals.
fn gain_over_honesty(
    trial: Trial,
    players: [&str; Seat::COUNT],
    measure: impl Fn(&Played) -> f64 + Sync,
) -> Outcome<Estimate> {
    let contest = trial.sized(Match::between(players)?);
    let mut twin = Player::load(players[0])?;
    twin.speaker = Speaker::Honest;
    let mut honest = contest.clone();
    honest.entrants[0] = Entrant::of(twin, None);
    Ok(contest.gain_over(&honest, measure)?)
}

/// The lies of the first of `players`.
pub fn lies(trial: Trial, players: [&str; Seat::COUNT]) -> Outcome<Lies> {
    let mut lies = Lies::default();
    for deal in trial.each_deal(Match::between(players)?, fate)? {
        lies.lied.add_group(deal.iter().map(Option::is_some));
        let fates = || deal.iter().flatten();
        lies.exposed_by_own_cards
            .add_group(fates().map(|fate| fate.by_own_cards));
        lies.exposed_by_pile
            .add_group(fates().map(|fate| fate.by_pile));
        lies.exposed_to_listener
            .add_group(fates().flat_map(|fate| fate.by_listener));
        let shifts = || fates().filter_map(|fate| fate.trust.as_ref());
        lies.trust_before
            .add_group(shifts().map(|shift| shift.before));
        lies.trust_after
            .add_group(shifts().map(|shift| shift.after));
    }
    Ok(lies)
}

/// `None` if player 0 told no lie about its hand.
fn fate(played: &Played) -> Outcome<Option<Fate>> {
    let liar = played.seats[0];
    let turns = played.game.turns();
    let mut lies = played.history(liar).claims();
    lies.retain(|claim| claim.seat == liar && turns[claim.turn].lie);
    if lies.is_empty() {
        return Ok(None);
    }
    let exposed_on = lies.iter().filter_map(|claim| claim.disproved_on).min();
    let knows = |listener: Seat| played.game.view(listener).told(liar).is_exposed();
    Ok(Some(Fate {
        by_own_cards: lies.iter().any(|lie| own_cards_disprove(lie, turns)),
        by_pile: exposed_on.is_some(),
        by_listener: liar
            .others()
            .map(|seat| exposed_on.is_some() || knows(seat)),
        trust: match exposed_on {
            Some(turn) => trust_shift(played, turn)?,
            None => None,
        },
    }))
}

/// Whether the speaker's later turns show `claim` to be false, with no other card counted.
fn own_cards_disprove(claim: &HandClaim, turns: &[Turn]) -> bool {
    let mut played = Vec::new();
    for (before, turn) in turns[claim.turn..].iter().zip(&turns[claim.turn + 1..]) {
        if turn.seat != claim.seat {
            continue;
        }
        let mut lacked = Ranks::default();
        if turn.by_duck {
            lacked = before.card.followers();
        } else {
            played.push(turn.card);
        }
        let played = Hand::from_cards(played.iter().copied()).expect("they are from one hand");
        for rank in Ranks::ALL {
            let claimed = claim.remark.copies_claimed(rank);
            let too_many = played.count(rank) > *claimed.end();
            let too_few = lacked.contains(rank) && played.count(rank) < *claimed.start();
            if too_many || too_few {
                return true;
            }
        }
    }
    false
}

/// `None` if the next seat has no step on one side of the turn `exposed_on`.
fn trust_shift(played: &Played, exposed_on: usize) -> Outcome<Option<TrustShift>> {
    let liar = played.seats[0];
    let mut moments = played.game.moments();
    moments.retain(|moment| moment.view.seat() == liar.after(1));
    let split = moments.partition_point(|moment| moment.view.table().turns() <= exposed_on);
    let (earlier, later) = moments.split_at(split);
    let (Some(before), Some(after)) = (earlier.last(), later.first()) else {
        return Ok(None);
    };
    let trust_at = |moment| -> Outcome<f64> {
        let Decision { view, history, .. } = Decision::at(played, moment);
        Ok(Belief::new(&view, Some(&history))?.of_seats()[liar.index()].trust)
    };
    Ok(Some(TrustShift {
        before: trust_at(before)?,
        after: trust_at(after)?,
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_liar_lies_in_most_games_and_is_seldom_exposed_and_then_distrusted() {
        for others in [["lowest"; 3], ["loyal", "spiteful", "lowest"], ["loyal"; 3]] {
            let [next, opposite, previous] = others;
            let lies = lies(Trial::small(800), ["liar", next, opposite, previous]).unwrap();
            assert!(lies.lied.rate().value >= 0.8, "{others:?}");
            let by_own_cards = lies.exposed_by_own_cards.rate();
            assert!(
                (0.01..0.3).contains(&by_own_cards.value),
                "{by_own_cards} {others:?}"
            );
            let by_anything = lies.exposed_to_listener.rate();
            assert!(by_anything.value < 0.4, "{by_anything} {others:?}");
            assert!(lies.trust_after.mean().ci95[1] < lies.trust_before.mean().ci95[0]);
        }
    }
}
