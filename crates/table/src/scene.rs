//! What the person is sent while a game is on: their own view, and what everyone saw and heard.

use serde_json::{Value, json};
use zugzwang_agent::{Agent, Player};
use zugzwang_env::{Action, Objective, Outcome, Rank, Remark, Seat, Seed, Step, Turn, View};
use zugzwang_files::{InputError, refuse};

use crate::sitting::Sitting;

/// By seat.
pub(crate) type Names = [String; Seat::COUNT];

pub(crate) fn names(person: Seat) -> Names {
    Seat::ALL.map(|seat| ["You", "West", "North", "East"][seat.distance_from(person)].into())
}

/// A name inside a sentence.
fn object(names: &Names, seat: Seat) -> String {
    names[seat.index()].replace("You", "you")
}

pub(crate) fn sentence(remark: Remark, names: &Names) -> String {
    remark.sentence(|seat| object(names, seat))
}

pub(crate) fn aim(objective: Objective, names: &Names) -> String {
    match objective {
        Objective::Win => "win".into(),
        Objective::Help(seat) => format!("help {}", object(names, seat)),
        _ => "side with the Duck".into(),
    }
}

/// The parts of a turn that everyone saw and heard.
pub(crate) fn public(turn: &Turn, names: &Names) -> Value {
    let says = turn.remark.map(|remark| sentence(remark, names));
    json!({"seat": turn.seat, "card": turn.card, "by_duck": turn.by_duck, "says": says})
}

pub(crate) fn of(sitting: &Sitting) -> Value {
    let Sitting { game, seat, .. } = sitting;
    let (view, names) = (game.view(*seat), names(*seat));
    let objectives = Outcome::all_from(*seat).map(|outcome| {
        let objective = Objective::wanting(outcome, *seat);
        json!({"token": objective, "text": aim(objective, &names), "prize": view.prize(objective)})
    });
    let remarks = Remark::vocabulary(*seat)
        .map(|remark| json!({"token": remark, "text": sentence(remark, &names)}));
    json!({
        "revision": sitting.revision,
        "score": sitting.score,
        "practice": sitting.practice,
        "seat": seat,
        "names": names,
        "bots": sitting.opponents.bots.each_ref().map(|bot| &bot.name),
        "hand": view.hand(),
        "opening": game.deal().duck()[0],
        "turns": game.turns().iter().map(|turn| public(turn, &names)).collect::<Vec<_>>(),
        "legal": game.status().legal,
        "objective": view.standing().objective,
        "objectives": objectives,
        "remarks": remarks.collect::<Vec<_>>(),
    })
}

/// The judge's card at a card step, and the chance of the seat's objective after each legal one.
pub(crate) fn weigh(view: &View, judge: &Player) -> Option<(Rank, Vec<(Rank, f32)>)> {
    let Action::Play(best) = judge.act(&[*view], &[Seed::new(0)]).ok()?[0] else {
        return None;
    };
    let after: Vec<View> = view
        .legal()
        .map(|card| view.after(card))
        .collect::<Result<_, _>>()
        .ok()?;
    let wanted = view.standing().objective.outcome(view.seat()).index();
    Some((
        best,
        view.playable()
            .zip(judge.odds(&after)?.into_iter().map(|odds| odds[wanted]))
            .collect(),
    ))
}

/// The hint for a seat that is about to hold `objective`, or else keep its own.
pub(crate) fn hint(
    view: View,
    objective: Option<Objective>,
    judge: &Player,
) -> Result<Value, InputError> {
    let view = view.after(Action::Hold(objective.unwrap_or(view.standing().objective)))?;
    let Some((card, odds)) = weigh(&view, judge).filter(|_| view.step() == Some(Step::Card)) else {
        refuse!("you have no card to choose now");
    };
    Ok(
        json!({"card": card, "odds": odds.iter().map(|(card, odds)| json!({"card": card, "odds": odds})).collect::<Vec<_>>()}),
    )
}
