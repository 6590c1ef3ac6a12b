//! What is shown once a game is over: everything.

use serde_json::{Value, json};
use zugzwang_agent::{Agent, Player};
use zugzwang_env::{Action, Game, Moment, Record, Seat, Step};

use crate::scene::{Names, aim, public, weigh};

/// The judge's odds are estimates, so a card that costs less than this is called a tie.
const TIE: f32 = 0.005;

/// All of `game`, with the odds and the mistakes as `seat` could have known them.
pub(crate) fn reveal(game: &Game, seat: Seat, names: &Names, judge: &Player) -> Value {
    let turns = game.turns().iter().map(|turn| {
        let mut shown = public(turn, names);
        shown["switch"] = json!(turn.switch.map(|objective| aim(objective, names)));
        shown["lie"] = turn.lie.into();
        shown
    });
    let players = Seat::ALL.map(|seat| {
        let role = game.setup().roles[seat.index()];
        json!({
            "hand": game.deal().hand(seat),
            "left": game.hand(seat),
            "objective": aim(role.objective, names),
            "temperament": role.switches.then_some(role.temperament),
        })
    });
    let own =
        |moment: &Moment| moment.view.seat() == seat && moment.view.step() == Some(Step::Card);
    let moments: Vec<Moment> = game.moments().into_iter().filter(own).collect();
    json!({
        "seat": seat,
        "names": names,
        "outcome": game.outcome(),
        "payoffs": game.payoffs(),
        "players": players,
        "duck": game.deal().duck(),
        "turns": turns.collect::<Vec<_>>(),
        "odds": odds(game, seat, &moments, judge),
        "mistakes": mistakes(&moments, judge),
        "record": Record::from(game).to_string(),
    })
}

/// The odds at each of the seat's turns, and the certainty at the end.
fn odds(game: &Game, seat: Seat, moments: &[Moment], judge: &Player) -> Vec<Value> {
    let end = game.outcome().map(|_| game.view(seat));
    let views: Vec<_> = moments
        .iter()
        .map(|moment| moment.view)
        .chain(end)
        .collect();
    let odds = judge.odds(&views).into_iter().flatten();
    views
        .iter()
        .zip(odds)
        .map(|(view, odds)| json!({"turn": view.turn(), "odds": odds}))
        .collect()
}

/// Each card that the judge would not have played, the costliest first.
fn mistakes(moments: &[Moment], judge: &Player) -> Vec<Value> {
    let mistake = |moment: &Moment| {
        let (Some(Action::Play(played)), (better, odds)) =
            (moment.action, weigh(&moment.view, judge)?)
        else {
            return None;
        };
        let after = |card| {
            odds.iter()
                .find(|(legal, _)| *legal == card)
                .map(|(_, odds)| *odds)
        };
        (played != better).then_some((
            (after(better)? - after(played)?).max(0.0),
            moment.turn,
            played,
            better,
        ))
    };
    let mut mistakes: Vec<_> = moments.iter().filter_map(mistake).collect();
    mistakes.sort_by(|a, b| b.0.total_cmp(&a.0));
    let shown = |(cost, turn, played, better)| json!({"turn": turn, "played": played, "better": better, "cost": cost, "tie": cost < TIE});
    mistakes.into_iter().map(shown).collect()
}
