//! What a room pays. Everyone has the same stakes: a bot's temperament shapes only what it chooses.

use serde::{Deserialize, Serialize};
use zugzwang_env::{Game, Objective, Outcome, Payoff, Seat, Standing, Temperament, Turn};

// There is enough in each objective to make a switch worth weighing. Lies are free.
const LOYALTY: f64 = 0.3;
const SPITE: f64 = 0.03;
const HONESTY: f64 = 0.0;

/// A seat changed hands in mid-game. These fields are part of the stored formats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Handover {
    pub seat: Seat,
    /// Who had it.
    pub name: String,
    /// The first turn of the game that they were not there for.
    pub turn: usize,
}

pub(crate) fn stakes() -> Temperament {
    Temperament::new(LOYALTY, SPITE, HONESTY).expect("a room's stakes are in range")
}

/// Where the player who now has `seat` stands. One who took it over starts on `win` with no lies,
/// and is paid for the cards that were left, as after a switch.
pub(crate) fn standing(game: &Game, seat: Seat, handovers: &[Handover]) -> Standing {
    let mut standing = *game.standing(seat);
    standing.temperament = stakes();
    let Some(handover) = handovers.iter().rfind(|handover| handover.seat == seat) else {
        return standing;
    };
    let since = || taken_turns(game, seat).filter(|&(number, _)| number >= handover.turn);
    let played = since().filter(|(_, turn)| !turn.by_duck).count();
    let taken_over = (game.hand(seat).len() + played) as u8;
    standing.switched_at = Some(standing.switched_at.unwrap_or(u8::MAX).min(taken_over));
    standing.lies = since().filter(|(_, turn)| turn.lie).count() as u8;
    if since().next().is_none() {
        standing.objective = Objective::Win;
    }
    standing
}

/// What the player who now has `seat` is paid; `None` until the end.
pub(crate) fn payoff(game: &Game, seat: Seat, handovers: &[Handover]) -> Option<f64> {
    match game.rules().payoff {
        Payoff::Formula(_) => game.payoff(seat),
        rule => Some(rule.pay(&standing(game, seat, handovers), game.outcome()?)),
    }
}

/// The turns on which `seat` has had its say, with their numbers. The Duck's card lands before
/// that, and its last one ends the game first.
pub(crate) fn taken_turns(game: &Game, seat: Seat) -> impl Iterator<Item = (usize, &Turn)> {
    let taken = match game.outcome() {
        Some(outcome) => game.turns().len() - usize::from(outcome == Outcome::Duck),
        None => game.turn(),
    };
    let turns = game.turns()[..taken].iter().enumerate();
    turns.filter(move |(_, turn)| turn.seat == seat)
}

/// How a player with this `standing` came to be paid what they were under a named `rule`.
pub(crate) fn account(rule: Payoff, standing: &Standing, outcome: Outcome) -> String {
    let stake = standing.temperament.stake(standing.objective);
    let prize = rule.prize(standing);
    let mut account = if standing.objective.outcome(standing.seat) != outcome {
        "No points.".into()
    } else if let Some(cards) = standing.switched_at.filter(|_| prize < stake) {
        let dealt = standing.hand_size.get();
        let prize = in_words(prize);
        format!("{prize}: {stake} for {cards} of the {dealt} cards.")
    } else {
        format!("{}.", in_words(prize))
    };
    if standing.lies > 0 {
        let cost = standing.temperament.honesty() * f64::from(standing.lies);
        let cost = (cost > 0.0).then(|| in_words(cost));
        let plural = if standing.lies == 1 { "" } else { "s" };
        let cost = cost.as_deref().unwrap_or("nothing");
        account += &format!(" {} lie{plural} cost {cost}.", standing.lies);
    }
    account
}

/// Such as "1 point" or "0.164 points".
pub(crate) fn in_words(points: f64) -> String {
    match significant(points) {
        1.0 => "1 point".into(),
        other => format!("{other} points"),
    }
}

/// To three significant digits, since a formula may pay on any scale.
pub(crate) fn significant(payoff: f64) -> f64 {
    format!("{payoff:.2e}").parse().unwrap_or(payoff)
}
