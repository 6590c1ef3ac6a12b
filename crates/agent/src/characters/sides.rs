//! Whose side a character takes: stake × share × odds, as the talk colours it.

use zugzwang_env::{Action, Objective, Seat};
use zugzwang_net::Odds;

use super::{Conversation, promise};

/// It switches when another objective seems this many times as good as its own.
const MARGIN: f64 = 2.0;
/// How much better a winner seems, itself included, once another seat calls for it.
const PULL_OF_A_CALL: f64 = 6.0;
/// How much better an objective seems once the character has spoken for it.
const PULL_OF_ITS_WORD: f64 = 2.0;
/// The most that told cards add to a seat's log-odds, or take from them.
const MOST_PROMISE: f64 = 1.0;
/// Unasked, it crowns no seat whose odds are below these.
const LONG_SHOT: f64 = 0.02;
/// How much of the Duck's worth it feels with no grudge, and with one.
const IDLE_SPITE: f64 = 0.25;
const ROUSED_SPITE: f64 = 1.5;

/// The objective to hold, where the network gives these `odds`.
pub(crate) fn pick_side(talk: &Conversation, odds: Odds) -> Objective {
    let view = talk.view;
    let held = view.standing().objective;
    let worth = |objective| view.prize(objective) * appeal(talk, odds, objective);

    let mut best = match held {
        // However poor its own hand is, it leaves a seat that has betrayed it.
        Objective::Help(target) if !talk.trusts(target) => Objective::Win,
        Objective::Duck => return held,
        _ => held,
    };
    let mut to_beat = MARGIN * worth(best);
    for action in view.legal() {
        if let Action::Hold(objective) = action
            && worth(objective) > to_beat
        {
            best = objective;
            to_beat = worth(objective);
        }
    }
    best
}

/// The odds of `objective`, as the character feels them.
fn appeal(talk: &Conversation, odds: Odds, objective: Objective) -> f64 {
    let view = talk.view;
    let seat = view.seat();
    // It lets everyone speak once before it gives up of its own accord.
    let has_heard_all = view.turn() >= Seat::COUNT;
    match objective {
        Objective::Win if view.table().can_win(seat) => {
            f64::from(odds[seat.index()]) * pull(talk, seat)
        }
        Objective::Help(target) if talk.is_electable(target) => {
            let chance = f64::from(odds[target.index()]) * shown_promise(talk, target);
            let is_held = objective == view.standing().objective;
            let would_propose = has_heard_all && chance >= LONG_SHOT;
            if is_held || would_propose || talk.has_support(target) {
                chance * pull(talk, target)
            } else {
                0.0
            }
        }
        // One Duck-sider nearly always gets its way, so its odds count as 1.
        Objective::Duck if has_grudge(talk) => ROUSED_SPITE,
        Objective::Duck if has_heard_all => IDLE_SPITE,
        _ => 0.0,
    }
}

/// What the calls for `winner` multiply its odds by.
fn pull(talk: &Conversation, winner: Seat) -> f64 {
    let mut pull = 1.0;
    if talk.has_support(winner) {
        pull *= PULL_OF_A_CALL;
    }
    if talk.call_of(talk.view.seat()) == Some(winner) {
        pull *= PULL_OF_ITS_WORD;
    }
    pull
}

/// What the cards that `other` has told multiply its odds by.
fn shown_promise(talk: &Conversation, other: Seat) -> f64 {
    let told = talk.view.told(other);
    let size = talk.view.table().cards_left(other);
    let log_odds = promise::of_part(told.cards(), told.ranks(), size);
    log_odds.clamp(-MOST_PROMISE, MOST_PROMISE).exp()
}

/// Whether it has been accused, or has asked for help and seen it go to another.
fn has_grudge(talk: &Conversation) -> bool {
    let seat = talk.view.seat();
    let backs_a_rival = |other: Seat| {
        let call = talk.call_of(other);
        call.is_some_and(|winner| winner != other && winner != seat)
    };
    let is_snubbed = talk.call_of(seat) == Some(seat)
        && !talk.has_support(seat)
        && seat.others().into_iter().any(backs_a_rival);
    is_snubbed || talk.accusers_of(seat).next().is_some()
}
