//! Who gives up on winning, when, at what odds, and for whom?

use zugzwang_agent::{Player, SeatedGame};
use zugzwang_env::{Action, Moment, Objective, Seat, Step, View};
use zugzwang_files::Error;

use crate::{
    figure::{Figure, Style, Unit},
    lab::{Lab, odds},
    quote::clearly_highest,
    section::{Conclusion, Need, Section},
    tallies::Tallies,
};

pub(super) const SECTION: Section = Section {
    name: "objectives",
    title: "Who gives up, and when",
    figures: &[
        "objectives_by_turn",
        "objective_flows",
        "switch_odds",
        "first_switch",
        "crowned",
    ],
    needs: &[Need::Switching],
    measure,
    conclude,
};

/// A cell names a kind of objective by its index among these.
const KINDS: [&str; 3] = Objective::KINDS;

/// The ranges of a player's own odds of winning: where each ends, and its label.
const ODDS_BINS: [(f32, &str); 7] = [
    (0.002, "0-0.2%"),
    (0.005, "0.2-0.5%"),
    (0.01, "0.5-1%"),
    (0.02, "1-2%"),
    (0.04, "2-4%"),
    (0.08, "4-8%"),
    (f32::INFINITY, "over 8%"),
];
/// When a player may have first switched.
const WHEN: [&str; 3] = ["at all", "on the first turn", "while it could still win"];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    /// Whether a player holds this kind of objective after an own turn, from 1.
    HoldsAfter(usize, usize),
    HoldsAtEnd(usize),
    /// Whether a player switched from one kind to another at any time in a game.
    Flow(usize, usize),
    /// Whether a player who began a turn on `win`, spiteful or not and with odds in this bin, left it.
    LeavesWin(bool, usize),
    Switched(&'static str),
    /// Whether a player who ended as a helper was helping this seat.
    Helped(Seat),
    /// Whether a game that a player won went to this seat.
    Won(Seat),
}

fn measure(lab: &Lab) -> Result<Vec<Figure>, Error> {
    let contest = lab.among_copies(&lab.stranger(), 5);
    let bot = &lab.bot;
    let tallies = lab.tally(&contest, |played, cases| {
        for seat in Seat::ALL {
            note_objectives(played, seat, cases);
            note_crown(played, seat, cases);
        }
        let chances = chances_to_leave_win(played);
        note_odds(&chances, bot, cases);
        note_first_switches(&chances, cases);
    })?;
    Ok(vec![
        by_turn(&tallies, lab.rules.hand_size.get()),
        flows(&tallies),
        switch_odds(&tallies),
        first_switch(&tallies),
        crowned(&tallies),
    ])
}

fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let at_all = figures[3].quote("all", WHEN[0])?;
    let at_once = figures[3].quote("all", WHEN[1])?;
    if at_all.value == 0.0 {
        let most = figures[3].show(at_all.high);
        return Some(Conclusion::brief(&format!(
            "No player gave up on winning in these games, and at most {most} would."
        )));
    }
    let mut detail = String::new();
    if let [worst, .., best] = figures[2].quotes("loyal")[..] {
        detail += &format!(
            "A loyal player gives up on {worst} of the turns on which its odds of winning are {}, and on {best} when \
             they are {}. ",
            worst.label, best.label
        );
    }
    detail += &match clearly_highest(&figures[4].quotes("helpers")) {
        Some(seat) => format!("Seat {} gets the most helpers: {seat} of them.", seat.label),
        None => "No seat clearly gets the most helpers.".into(),
    };
    Some(Conclusion {
        answer: format!(
            "Of all players, {at_all} give up on winning, and {at_once} do so on their first turn."
        ),
        detail,
    })
}

fn note_objectives(played: &SeatedGame, seat: Seat, cases: &mut Tallies<Cell>) {
    let own_turns = played.game.turns().iter().filter(|turn| turn.seat == seat);
    let mut held = Objective::Win;
    let mut flows = Vec::new();
    for (turn, own_turn) in own_turns.zip(1..) {
        if let Some(next) = turn.switch {
            flows.push(Cell::Flow(held.kind(), next.kind()));
            held = next;
        }
        for kind in 0..KINDS.len() {
            cases.add(Cell::HoldsAfter(kind, own_turn), kind == held.kind());
        }
    }
    for kind in 0..KINDS.len() {
        cases.add(Cell::HoldsAtEnd(kind), kind == held.kind());
        for to in 0..KINDS.len() {
            let flow = Cell::Flow(kind, to);
            cases.add(flow, flows.contains(&flow));
        }
    }
}

fn note_crown(played: &SeatedGame, seat: Seat, cases: &mut Tallies<Cell>) {
    if let Objective::Help(favourite) = played.game.standing(seat).objective {
        for other in Seat::ALL {
            cases.add(Cell::Helped(other), other == favourite);
        }
    }
    if !played.duck_won() {
        cases.add(Cell::Won(seat), played.won(played.player_at(seat)));
    }
}

/// The objective steps of players who were still on `win`.
fn chances_to_leave_win(played: &SeatedGame) -> Vec<Moment> {
    let mut moments = played.game.moments();
    moments.retain(|moment| {
        let is_on_win = moment.view.standing().objective == Objective::Win;
        is_on_win && moment.view.step() == Some(Step::Objective)
    });
    moments
}

fn left_win(chance: &Moment) -> bool {
    chance.action != Some(Action::Hold(Objective::Win))
}

fn note_odds(chances: &[Moment], bot: &Player, cases: &mut Tallies<Cell>) {
    let views: Vec<View> = chances.iter().map(|chance| chance.view).collect();
    for (chance, odds) in chances.iter().zip(odds(bot, &views)) {
        let own_odds = odds[chance.view.seat().index()];
        let bin = ODDS_BINS.partition_point(|&(end, _)| end <= own_odds);
        let spiteful = chance.view.standing().temperament.spite() > 0.0;
        cases.add(Cell::LeavesWin(spiteful, bin), left_win(chance));
    }
}

fn note_first_switches(chances: &[Moment], cases: &mut Tallies<Cell>) {
    for seat in Seat::ALL {
        let first = chances
            .iter()
            .find(|chance| chance.view.seat() == seat && left_win(chance));
        let on_first_turn = first.is_some_and(|switch| switch.turn < Seat::COUNT);
        let could_win = first.is_some_and(|switch| switch.view.table().can_win(seat));
        for (when, did) in WHEN
            .into_iter()
            .zip([first.is_some(), on_first_turn, could_win])
        {
            cases.add(Cell::Switched(when), did);
        }
    }
}

/// It follows a turn for each of a hand's `cards`.
fn by_turn(tallies: &Tallies<Cell>, cards: usize) -> Figure {
    let mut figure = Figure {
        name: "objectives_by_turn",
        title: "Objectives over a game",
        method: "Four bots from the population, after each of their turns. Games with a Duck-sider end early, \
                 so the late turns hold few of them; `end` counts every game.",
        series_axis: "Objective",
        label_axis: "The player's own turn",
        value_axis: "Share of players",
        ..Figure::blank(Style::Lines, Unit::Share)
    };
    for (kind, name) in KINDS.into_iter().enumerate() {
        for own_turn in 1..=cards {
            figure.add(
                name,
                own_turn,
                tallies.rate(Cell::HoldsAfter(kind, own_turn)),
            );
        }
        figure.add(name, "end", tallies.rate(Cell::HoldsAtEnd(kind)));
    }
    figure
}

fn flows(tallies: &Tallies<Cell>) -> Figure {
    let mut figure = Figure {
        name: "objective_flows",
        title: "Flows between objectives",
        method: "The share of players who make each switch in a game. From help to help is a change of favourite.",
        series_axis: "From",
        label_axis: "To",
        value_axis: "Share of players",
        ..Figure::blank(Style::Map, Unit::Share)
    };
    for (from, from_name) in KINDS.into_iter().enumerate() {
        for (to, to_name) in KINDS.into_iter().enumerate() {
            figure.add(from_name, to_name, tallies.rate(Cell::Flow(from, to)));
        }
    }
    figure
}

fn switch_odds(tallies: &Tallies<Cell>) -> Figure {
    let mut figure = Figure {
        name: "switch_odds",
        title: "The odds at which players give up",
        method: "Of the turns begun on win by a player with another stake, the share on which it switched.",
        series_axis: "Temperament",
        label_axis: "Its own odds of winning",
        value_axis: "Leaves win",
        ..Figure::blank(Style::Lines, Unit::Share)
    };
    for (name, spiteful) in [("loyal", false), ("spiteful", true)] {
        for (bin, (_, label)) in ODDS_BINS.iter().enumerate() {
            figure.add(name, label, tallies.rate(Cell::LeavesWin(spiteful, bin)));
        }
    }
    figure
}

fn first_switch(tallies: &Tallies<Cell>) -> Figure {
    let mut figure = Figure {
        name: "first_switch",
        title: "How soon they give up",
        method: "Over all players, also those with no stake but winning. The card counts say who can still win.",
        series_axis: "Players",
        label_axis: "Switched",
        value_axis: "Share of players",
        ..Figure::blank(Style::Bars, Unit::Share)
    };
    for when in WHEN {
        figure.add("all", when, tallies.rate(Cell::Switched(when)));
    }
    figure
}

fn crowned(tallies: &Tallies<Cell>) -> Figure {
    let mut figure = Figure {
        name: "crowned",
        title: "Who gets crowned",
        method: "Each seat's share of the helpers at the end, beside its share of the games that a player won.",
        series_axis: "Share of",
        label_axis: "Seat (0 moves first)",
        value_axis: "Share",
        ..Figure::blank(Style::Bars, Unit::Share)
    };
    for seat in Seat::ALL {
        figure.add("helpers", seat, tallies.rate(Cell::Helped(seat)));
    }
    for seat in Seat::ALL {
        figure.add("wins", seat, tallies.rate(Cell::Won(seat)));
    }
    figure
}
