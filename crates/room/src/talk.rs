//! What everyone at the table has seen and heard, and what may be said.

use std::{collections::BTreeMap, mem::discriminant};

use serde::Serialize;
use zugzwang_env::{Hand, History, Objective, Rank, Remark, Seat, View, Vocabulary};

use crate::names::Names;

/// The part of a turn that everyone saw and heard.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct HeardTurn {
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
    /// What the seat said, as a sentence.
    pub says: Option<String>,
    /// The same as a token.
    pub remark: Option<Remark>,
    /// For a bot's accusation: the plainest sign against the accused that everyone has seen.
    pub grounds: Option<String>,
}

/// Something that a player said of its own hand or objective.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Claim {
    /// Who said it.
    pub seat: Seat,
    /// The turn on which it was said.
    pub turn: usize,
    /// The remark.
    pub token: Remark,
    /// The remark as a sentence.
    pub text: String,
    /// Whether it is the speaker's latest on its topic.
    pub current: bool,
    /// The turn on which the public cards showed it to be false, if they have.
    pub disproved_on: Option<usize>,
    /// The turn on which it and the speaker's other words stopped adding up, if they did before any
    /// card disproved one. Bots then believe none of them.
    pub contradicted_on: Option<usize>,
}

/// A remark that a seat may make.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RemarkOption {
    /// What to put in a move.
    pub token: Remark,
    /// The remark as a sentence.
    pub text: String,
}

/// What a seat could say without lying, so that a page can warn of a lie and need not judge one.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct HonestRemarks {
    /// Of its cards, as they are. If whole hands may be told, its own is among these.
    pub now: Vec<Remark>,
    /// The same once it has played a card, by the card.
    #[cfg_attr(feature = "ts", ts(type = "Record<Rank, Remark[]>"))]
    pub after_card: BTreeMap<String, Vec<Remark>>,
    /// Of anything else, by the objective that it then holds.
    #[cfg_attr(feature = "ts", ts(type = "Record<Objective, Remark[]>"))]
    pub with_objective: BTreeMap<String, Vec<Remark>>,
}

impl HonestRemarks {
    pub(crate) fn of(view: &View) -> Self {
        let (seat, hand, held) = (view.seat(), view.hand(), view.standing().objective);
        let vocabulary = view.rules().vocabulary;
        let honest = |hand: Hand, objective: Objective, about_cards: bool| {
            let whole = Remark::telling(hand).filter(|_| vocabulary != Vocabulary::V1);
            let remarks = vocabulary.remarks(seat).chain(whole);
            let on_topic = remarks.filter(|remark| remark.is_about_cards() == about_cards);
            on_topic
                .filter(|remark| remark.truth(hand, objective) != Some(false))
                .collect()
        };
        let after_card = |card: Rank| {
            let played = Hand::from_cards([card]).expect("one card is a hand");
            (card.to_string(), honest(hand.without(played), held, true))
        };
        let with_objective =
            |objective: Objective| (objective.to_string(), honest(hand, objective, false));
        Self {
            now: honest(hand, held, true),
            after_card: view.playable().map(after_card).collect(),
            with_objective: Objective::all_at(seat)
                .into_iter()
                .map(with_objective)
                .collect(),
        }
    }
}

pub(crate) fn heard_turns(history: &History, names: &Names) -> Vec<HeardTurn> {
    let mut turns = Vec::new();
    for (number, turn) in history.turns.iter().enumerate() {
        let then = names.at(number);
        turns.push(HeardTurn {
            seat: turn.seat,
            by: names.predecessor(number, turn.seat),
            card: turn.card,
            by_duck: turn.by_duck,
            says: turn.remark.map(|remark| then.remark(turn.seat, remark)),
            remark: turn.remark,
            grounds: None,
        });
    }
    turns
}

/// Every claim so far, in order. It is drawn from the public history alone.
pub(crate) fn claims(history: &History, names: &Names) -> Vec<Claim> {
    let mut claims: Vec<Claim> = Vec::new();
    for (number, turn) in history.turns.iter().enumerate() {
        let Some(remark) = turn.remark.filter(|remark| remark.is_claim()) else {
            continue;
        };
        for earlier in &mut claims {
            if earlier.seat == turn.seat && share_a_topic(earlier.token, remark) {
                earlier.current = false;
            }
        }
        claims.push(Claim {
            seat: turn.seat,
            turn: number,
            token: remark,
            text: names.at(number).remark(turn.seat, remark),
            current: true,
            disproved_on: None,
            contradicted_on: None,
        });
    }
    for judged in history.claims() {
        if let Some(claim) = claims.iter_mut().find(|claim| claim.turn == judged.turn) {
            claim.disproved_on = judged.disproved_on;
        }
    }
    for seat in Seat::ALL {
        if let Some(exposed) = history.exposed_on(seat) {
            mark_contradiction(&mut claims, seat, exposed);
        }
    }
    claims
}

/// Marks all the counts that `seat` had told when it was `exposed`, unless a card had disproved one.
fn mark_contradiction(claims: &mut [Claim], seat: Seat, exposed: usize) {
    let is_told =
        |claim: &Claim| claim.seat == seat && claim.turn <= exposed && tells_counts(claim.token);
    let is_disproved = |claim: &Claim| claim.disproved_on.is_some_and(|turn| turn <= exposed);
    if claims
        .iter()
        .any(|claim| is_told(claim) && is_disproved(claim))
    {
        return;
    }
    for claim in claims.iter_mut().filter(|claim| is_told(claim)) {
        claim.contradicted_on = Some(exposed);
    }
}

pub(crate) fn tells_counts(remark: Remark) -> bool {
    matches!(remark, Remark::Count(..) | Remark::Hand(_))
}

fn share_a_topic(first: Remark, second: Remark) -> bool {
    match (first, second) {
        (Remark::HasAce | Remark::NoAce, Remark::HasAce | Remark::NoAce) => true,
        (Remark::Count(first, _), Remark::Count(second, _)) => first == second,
        _ => discriminant(&first) == discriminant(&second),
    }
}

/// All that `speaker` may say, but for whole hands, of which there are too many to list.
pub(crate) fn remark_options(
    vocabulary: Vocabulary,
    speaker: Seat,
    names: &Names,
) -> Vec<RemarkOption> {
    let option = |remark| RemarkOption {
        token: remark,
        text: names.remark(speaker, remark),
    };
    vocabulary.remarks(speaker).map(option).collect()
}
