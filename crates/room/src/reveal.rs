//! What is shown once a game is over: everything.

use serde::Serialize;
use zugzwang_env::{Game, Outcome, Payoff, Rank, Seat, Standing, Temperament};

use crate::{names::Names, points};

/// All of a game, with what was hidden while it was played.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Reveal {
    /// How it ended. A record may stop before the end.
    pub outcome: Option<Outcome>,
    /// By seat.
    pub seats: [RevealedSeat; Seat::COUNT],
    /// The Duck's cards, in the order that it turns them.
    pub duck: Vec<Rank>,
    /// A turn's number is its index, as in `zugzwang replay`.
    pub turns: Vec<RevealedTurn>,
    /// The game's record, as a line of JSON.
    pub record: String,
}

/// What one seat held and wanted.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RevealedSeat {
    /// What the reader calls it.
    pub name: String,
    /// The cards that it was dealt.
    pub dealt: Vec<Rank>,
    /// The cards that it still held at the end.
    pub left: Vec<Rank>,
    /// The objective that it began with, in words.
    pub objective: String,
    /// The objective that it ended with, in words.
    pub final_objective: String,
    /// Whether that came true, if the game ended.
    pub came_true: Option<bool>,
    /// The false claims that it made.
    pub lies: usize,
    /// A sentence on whether it got what it played for, if the game ended.
    pub ending: Option<String>,
    /// Its stakes, if it could switch.
    pub temperament: Option<Temperament>,
    /// What it was paid, if the game ended. A room pays everyone alike, whatever their stakes.
    pub payoff: Option<f64>,
    /// The same in words, with how it came about.
    pub account: Option<String>,
}

/// One turn, with its private parts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RevealedTurn {
    /// Whose turn it was.
    pub seat: Seat,
    /// Who took it, if someone else has the seat now.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub by: Option<String>,
    /// The card that landed.
    pub card: Rank,
    /// Whether the seat was stuck, so that the card is the Duck's.
    pub by_duck: bool,
    /// The objective that the seat switched to, in words.
    pub switch: Option<String>,
    /// What the seat said, as a sentence.
    pub says: Option<String>,
    /// Whether that was a lie.
    pub lie: bool,
}

/// Where a reveal's payoffs come from.
#[derive(Clone, Copy)]
pub(crate) enum Paid {
    /// [`points`].
    ByRoom,
    /// The game's own rule and stakes, unless a function paid these.
    AsRecorded(Option<[f64; Seat::COUNT]>),
}

impl Reveal {
    pub(crate) fn of(game: &Game, names: &Names, paid: Paid, record: String) -> Self {
        let mut turns = Vec::new();
        for (number, turn) in game.turns().iter().enumerate() {
            let then = names.at(number);
            turns.push(RevealedTurn {
                seat: turn.seat,
                by: names.predecessor(number, turn.seat),
                card: turn.card,
                by_duck: turn.by_duck,
                switch: turn.switch.map(|objective| then.objective(objective)),
                says: turn.remark.map(|remark| then.remark(turn.seat, remark)),
                lie: turn.lie,
            });
        }
        Self {
            outcome: game.outcome(),
            seats: Seat::ALL.map(|seat| RevealedSeat::of(game, seat, names, paid)),
            duck: game.deal().duck().to_vec(),
            turns,
            record,
        }
    }
}

impl RevealedSeat {
    fn of(game: &Game, seat: Seat, names: &Names, paid: Paid) -> Self {
        let role = game.roles()[seat.index()];
        let (standing, payoff) = match paid {
            Paid::ByRoom => (
                points::standing(game, seat, names.handovers()),
                points::payoff(game, seat, names.handovers()),
            ),
            Paid::AsRecorded(None) => (*game.standing(seat), game.payoff(seat)),
            Paid::AsRecorded(Some(all)) => (*game.standing(seat), Some(all[seat.index()])),
        };
        let account = |outcome| {
            let amount = points::significant(payoff.unwrap_or_default());
            match (paid, game.rules().payoff.by_name()) {
                (Paid::AsRecorded(Some(_)), _) => format!("A payoff of {amount}, by a function."),
                (_, Payoff::Formula(formula)) => {
                    let values = game.formula_values(seat);
                    format!("A payoff of {amount}, by the formula {formula}{values}.")
                }
                (_, rule) => points::account(rule, &standing, outcome),
            }
        };
        let outcome = game.outcome();
        Self {
            name: names.of(seat),
            dealt: game.deal().hand(seat).cards().collect(),
            left: game.hand(seat).cards().collect(),
            objective: names.objective(role.objective),
            final_objective: names.objective(standing.objective),
            came_true: outcome.map(|outcome| outcome == standing.objective.outcome(seat)),
            lies: standing.lies.into(),
            ending: outcome.map(|outcome| ending(&standing, outcome, names)),
            temperament: role.switches.then_some(role.temperament),
            payoff,
            account: outcome.map(account),
        }
    }
}

fn ending(standing: &Standing, outcome: Outcome, names: &Names) -> String {
    let seat = standing.seat;
    let who = names.starting_sentence(seat);
    let objective = names.objective(standing.objective);
    let winner = names.winner(outcome);
    let they = if names.reader() == Some(seat) {
        "you"
    } else {
        "they"
    };
    if standing.objective.outcome(seat) == outcome {
        format!("{who} played to {objective}, and {winner} won: {they} got what {they} played for.")
    } else if outcome == Outcome::Seat(seat) {
        format!("{who} went out first, but {they} were playing to {objective}, and not to win.")
    } else {
        format!(
            "{who} played to {objective}, but {winner} won: {they} did not get what {they} played for."
        )
    }
}
