//! What is shown once a game is over: everything.

use serde::Serialize;
use zugzwang_env::{Game, Outcome, Payoff, Rank, Record, Seat, Standing, Temperament};

use crate::names::Names;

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
    /// What it was paid, if the game ended.
    pub payoff: Option<f64>,
    /// If a formula paid that: its text, and the value of each of its names.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "ts", ts(optional))]
    pub formula: Option<String>,
}

/// One turn, with its private parts.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RevealedTurn {
    /// Whose turn it was.
    pub seat: Seat,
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

impl Reveal {
    /// Any game, for a reader who did not play in it.
    pub fn of(game: &Game) -> Self {
        Self::named(game, &Names::unnamed(None))
    }

    pub(crate) fn named(game: &Game, names: &Names) -> Self {
        let formula = match game.rules().payoff.by_name() {
            Payoff::Formula(formula) => game.outcome().map(|_| formula),
            _ => None,
        };
        let revealed_seat = |seat: Seat| {
            let role = game.roles()[seat.index()];
            let standing = game.standing(seat);
            let wanted = standing.objective.outcome(seat);
            RevealedSeat {
                name: names.of(seat),
                dealt: game.deal().hand(seat).cards().collect(),
                left: game.hand(seat).cards().collect(),
                objective: names.objective(role.objective),
                final_objective: names.objective(standing.objective),
                came_true: game.outcome().map(|outcome| outcome == wanted),
                lies: standing.lies.into(),
                ending: game
                    .outcome()
                    .map(|outcome| ending(standing, outcome, names)),
                temperament: role.switches.then_some(role.temperament),
                payoff: game.payoff(seat),
                formula: formula.map(|formula| format!("{formula}{}", game.formula_values(seat))),
            }
        };
        let mut turns = Vec::new();
        for turn in game.turns() {
            turns.push(RevealedTurn {
                seat: turn.seat,
                card: turn.card,
                by_duck: turn.by_duck,
                switch: turn.switch.map(|objective| names.objective(objective)),
                says: turn.remark.map(|remark| names.remark(turn.seat, remark)),
                lie: turn.lie,
            });
        }
        Self {
            outcome: game.outcome(),
            seats: Seat::ALL.map(revealed_seat),
            duck: game.deal().duck().to_vec(),
            turns,
            record: Record::from(game).to_string(),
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
    } else {
        format!(
            "{who} played to {objective}, but {winner} won: {they} did not get what {they} played for."
        )
    }
}
