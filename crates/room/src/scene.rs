//! What one seat may see: its own view, and what everyone saw and heard.

use serde::Serialize;
use zugzwang_env::{Objective, Outcome, Rank, Remark, Seat, View};

use crate::{Reveal, Room, Score, names::Names};

/// A room as one seat sees it. Until the game is over it holds nothing that is hidden from that seat.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Scene {
    /// Goes up with every change to the room.
    pub revision: u64,
    /// The results so far.
    pub score: Score,
    /// Whether this deal has been played before, so that the game is not scored.
    pub practice: bool,
    /// The seat that is looking.
    #[cfg_attr(feature = "ts", ts(type = "Seat"))]
    pub seat: Seat,
    /// What that seat calls each seat.
    pub names: [String; Seat::COUNT],
    /// The agent at each seat, or none for a person.
    pub bots: [Option<String>; Seat::COUNT],
    /// The seat's cards, the lowest first.
    #[cfg_attr(feature = "ts", ts(type = "Rank[]"))]
    pub hand: Vec<Rank>,
    /// The Duck's first card.
    #[cfg_attr(feature = "ts", ts(type = "Rank"))]
    pub opening: Rank,
    /// Every turn whose card has landed. A turn's number is its index, as in `zugzwang replay`.
    pub turns: Vec<HeardTurn>,
    /// The person whom the room is waiting for.
    #[cfg_attr(feature = "ts", ts(type = "Seat | null"))]
    pub to_move: Option<Seat>,
    /// The ranks that the seat may play now: none if it is stuck or not on turn.
    #[cfg_attr(feature = "ts", ts(type = "Rank[]"))]
    pub legal: Vec<Rank>,
    /// The objective that the seat holds.
    #[cfg_attr(feature = "ts", ts(type = "Objective"))]
    pub objective: Objective,
    /// The objectives that it may hold from its next turn on.
    pub objectives: Vec<ObjectiveOption>,
    /// What it may say.
    pub remarks: Vec<RemarkOption>,
    /// Whether the game is over.
    pub over: bool,
    /// All that was hidden, once the game is over.
    pub reveal: Option<Reveal>,
}

/// The part of a turn that everyone saw and heard.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct HeardTurn {
    /// Whose turn it was.
    #[cfg_attr(feature = "ts", ts(type = "Seat"))]
    pub seat: Seat,
    /// The card that landed.
    #[cfg_attr(feature = "ts", ts(type = "Rank"))]
    pub card: Rank,
    /// Whether the seat was stuck, so that the card is the Duck's.
    pub by_duck: bool,
    /// What the seat said, as a sentence.
    pub says: Option<String>,
}

/// An objective that a seat may hold.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ObjectiveOption {
    /// What to put in a move.
    #[cfg_attr(feature = "ts", ts(type = "Objective"))]
    pub token: Objective,
    /// Words that can follow "to".
    pub text: String,
    /// What it pays if it is held from now on and comes true.
    pub prize: f64,
}

/// A remark that a seat may make.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RemarkOption {
    /// What to put in a move.
    #[cfg_attr(feature = "ts", ts(type = "Remark"))]
    pub token: Remark,
    /// The remark as a sentence.
    pub text: String,
}

impl Scene {
    pub(crate) fn of(room: &Room, seat: Seat) -> Self {
        let game = &room.seated.game;
        // Nothing can leak through these two, so the scene is drawn from them wherever it can be.
        let view = game.view(seat);
        let history = room.seated.history(seat);
        let names = Names::From(seat);

        let mut turns = Vec::new();
        for turn in &history.turns {
            turns.push(HeardTurn {
                seat: turn.seat,
                card: turn.card,
                by_duck: turn.by_duck,
                says: turn.remark.map(|remark| names.remark(remark)),
            });
        }
        let bot_at = |seat| {
            let occupant = &room.occupants[room.seated.player_at(seat)];
            occupant.bot_name().map(String::from)
        };
        let is_on_turn = game.to_move() == Some(seat);
        let over = game.outcome().is_some();
        Self {
            revision: room.revision,
            score: room.score.by_seat(&room.seated),
            practice: room.practice,
            seat,
            names: names.by_seat(),
            bots: Seat::ALL.map(bot_at),
            hand: view.hand().cards().collect(),
            opening: history.opening,
            turns,
            to_move: game.to_move(),
            legal: if is_on_turn {
                game.status().legal
            } else {
                Vec::new()
            },
            objective: view.standing().objective,
            objectives: objective_options(&view, names),
            remarks: remark_options(&view, names),
            over,
            reveal: over.then(|| Reveal::named(game, names)),
        }
    }
}

fn objective_options(view: &View, names: Names) -> Vec<ObjectiveOption> {
    let mut options = Vec::new();
    for outcome in Outcome::all_from(view.seat()) {
        let objective = Objective::wanting(outcome, view.seat());
        options.push(ObjectiveOption {
            token: objective,
            text: names.objective(objective),
            prize: view.prize(objective),
        });
    }
    options
}

fn remark_options(view: &View, names: Names) -> Vec<RemarkOption> {
    let option = |remark| RemarkOption {
        token: remark,
        text: names.remark(remark),
    };
    view.vocabulary().remarks(view.seat()).map(option).collect()
}
