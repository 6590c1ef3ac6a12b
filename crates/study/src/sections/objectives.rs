//! Who gives up on winning, when, at what odds, and for whom?

use zugzwang_agent::{Agent, Player};
use zugzwang_arena::Played;
use zugzwang_env::{Action, Moment, Objective, Population, Seat, Step, View};

use super::Figures;
use crate::{
    conclusion::{Conclusion, highest},
    figure::{Axes, Figure, Style, Unit},
    lab::Lab,
    tallies::{Cases, Tallies},
};

/// A cell's `kind`, `from` and `to` are indices into these.
const KINDS: [&str; 3] = Objective::KINDS;
/// The own turns that the chart follows: one for each card of a hand.
const OWN_TURNS: usize = 11;

/// A range of a player's own odds of winning, from the end of the one before.
struct OddsBin {
    end: f32,
    label: &'static str,
}

#[rustfmt::skip]
const ODDS_BINS: [OddsBin; 7] = [
    OddsBin { end: 0.002, label: "0-0.2%" },
    OddsBin { end: 0.005, label: "0.2-0.5%" },
    OddsBin { end: 0.01, label: "0.5-1%" },
    OddsBin { end: 0.02, label: "1-2%" },
    OddsBin { end: 0.04, label: "2-4%" },
    OddsBin { end: 0.08, label: "4-8%" },
    OddsBin { end: f32::INFINITY, label: "over 8%" },
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    /// Whether a player holds this kind of objective after an own turn, from 1.
    HoldsAfter {
        kind: usize,
        own_turn: usize,
    },
    HoldsAtEnd {
        kind: usize,
    },
    /// Whether a player made this switch at any time in a game.
    Flow {
        from: usize,
        to: usize,
    },
    /// Whether a player who began a turn on `win`, with odds in this bin, left it.
    LeavesWin {
        spiteful: bool,
        bin: usize,
    },
    SwitchedAtAll,
    SwitchedOnFirstTurn,
    SwitchedWhileItCouldWin,
    /// Whether a player who ended as a helper was helping this seat.
    Helped(Seat),
    /// Whether a game that a player won went to this seat.
    Won(Seat),
}

pub(super) fn measure(lab: &Lab) -> Figures {
    let contest = lab.among_copies(lab.free(Population::default()), 5);
    let bot = &lab.study.player;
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
        by_turn(&tallies),
        flows(&tallies),
        switch_odds(&tallies),
        first_switch(&tallies),
        crowned(&tallies),
    ])
}

pub(super) fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let [_, _, switch_odds, first_switch, crowned] = figures else {
        return None;
    };
    let at_all = first_switch.quote("all", "at all")?;
    let at_once = first_switch.quote("all", "on the first turn")?;
    if at_all.value == 0.0 {
        return Some(Conclusion {
            answer: "No player gave up on winning.".into(),
            detail: String::new(),
        });
    }
    let mut detail = String::new();
    if let [worst, .., best] = switch_odds.quotes("loyal")[..] {
        detail += &format!(
            "A loyal player gives up on {worst} of the turns on which its odds of winning are {}, and on {best} when \
             they are {}. ",
            worst.label(),
            best.label()
        );
    }
    if let Some(favourite) = highest(crowned.quotes("helpers")) {
        detail += &format!(
            "Seat {} gets the most helpers: {favourite} of them.",
            favourite.label()
        );
    }
    Some(Conclusion {
        answer: format!(
            "{at_all} of players give up on winning, and {at_once} do so on their first turn."
        ),
        detail,
    })
}

fn note_objectives(played: &Played, seat: Seat, cases: &mut Cases<Cell>) {
    let own_turns = played.game.turns().iter().filter(|turn| turn.seat == seat);
    let mut held = Objective::Win;
    let mut flows = Vec::new();
    for (turn, own_turn) in own_turns.zip(1..) {
        if let Some(next) = turn.switch {
            flows.push(Cell::Flow {
                from: held.kind(),
                to: next.kind(),
            });
            held = next;
        }
        for kind in 0..KINDS.len() {
            cases.add(Cell::HoldsAfter { kind, own_turn }, kind == held.kind());
        }
    }
    for kind in 0..KINDS.len() {
        cases.add(Cell::HoldsAtEnd { kind }, kind == held.kind());
        for to in 0..KINDS.len() {
            let flow = Cell::Flow { from: kind, to };
            cases.add(flow, flows.contains(&flow));
        }
    }
}

fn note_crown(played: &Played, seat: Seat, cases: &mut Cases<Cell>) {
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
fn chances_to_leave_win(played: &Played) -> Vec<Moment> {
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

fn note_odds(chances: &[Moment], bot: &Player, cases: &mut Cases<Cell>) {
    let views: Vec<View> = chances.iter().map(|chance| chance.view).collect();
    let all_odds = bot.odds(&views).unwrap_or_default();
    for (chance, odds) in chances.iter().zip(all_odds) {
        let own_odds = odds[chance.view.seat().index()];
        let bin = ODDS_BINS.partition_point(|bin| bin.end <= own_odds);
        let spiteful = chance.view.standing().temperament.spite() > 0.0;
        cases.add(Cell::LeavesWin { spiteful, bin }, left_win(chance));
    }
}

fn note_first_switches(chances: &[Moment], cases: &mut Cases<Cell>) {
    for seat in Seat::ALL {
        let first = chances
            .iter()
            .find(|chance| chance.view.seat() == seat && left_win(chance));
        let on_first_turn = first.is_some_and(|switch| switch.turn < Seat::COUNT);
        let could_win = first.is_some_and(|switch| switch.view.table().can_win(seat));
        cases.add(Cell::SwitchedAtAll, first.is_some());
        cases.add(Cell::SwitchedOnFirstTurn, on_first_turn);
        cases.add(Cell::SwitchedWhileItCouldWin, could_win);
    }
}

fn by_turn(tallies: &Tallies<Cell>) -> Figure {
    let mut figure = Figure {
        name: "objectives_by_turn",
        title: "Objectives over a game",
        method: "Four bots from the default population, after each of their turns. Games with a Duck-sider end early, \
                 so the late turns hold few of them; `end` counts every game.",
        style: Style::Lines,
        axes: Axes {
            series: "Objective",
            label: "The player's own turn",
            value: "Share of players",
        },
        unit: Unit::Share,
        points: Vec::new(),
    };
    for (kind, name) in KINDS.into_iter().enumerate() {
        for own_turn in 1..=OWN_TURNS {
            figure.add(
                name,
                own_turn,
                tallies.rate(Cell::HoldsAfter { kind, own_turn }),
            );
        }
        figure.add(name, "end", tallies.rate(Cell::HoldsAtEnd { kind }));
    }
    figure
}

fn flows(tallies: &Tallies<Cell>) -> Figure {
    let mut figure = Figure {
        name: "objective_flows",
        title: "Flows between objectives",
        method: "The share of players who make each switch in a game. From help to help is a change of favourite.",
        style: Style::Map,
        axes: Axes {
            series: "From",
            label: "To",
            value: "Share of players",
        },
        unit: Unit::Share,
        points: Vec::new(),
    };
    for (from, from_name) in KINDS.into_iter().enumerate() {
        for (to, to_name) in KINDS.into_iter().enumerate() {
            figure.add(from_name, to_name, tallies.rate(Cell::Flow { from, to }));
        }
    }
    figure
}

fn switch_odds(tallies: &Tallies<Cell>) -> Figure {
    let mut figure = Figure {
        name: "switch_odds",
        title: "The odds at which players give up",
        method: "Of the turns begun on win by a player with another stake, the share on which it switched.",
        style: Style::Lines,
        axes: Axes {
            series: "Temperament",
            label: "Its own odds of winning",
            value: "Leaves win",
        },
        unit: Unit::Share,
        points: Vec::new(),
    };
    for (name, spiteful) in [("loyal", false), ("spiteful", true)] {
        for (bin, OddsBin { label, .. }) in ODDS_BINS.iter().enumerate() {
            figure.add(name, label, tallies.rate(Cell::LeavesWin { spiteful, bin }));
        }
    }
    figure
}

fn first_switch(tallies: &Tallies<Cell>) -> Figure {
    let mut figure = Figure {
        name: "first_switch",
        title: "How soon they give up",
        method: "Over all players, also those with no stake but winning. The card counts say who can still win.",
        style: Style::Bars,
        axes: Axes {
            series: "Players",
            label: "Switched",
            value: "Share of players",
        },
        unit: Unit::Share,
        points: Vec::new(),
    };
    for (label, cell) in [
        ("at all", Cell::SwitchedAtAll),
        ("on the first turn", Cell::SwitchedOnFirstTurn),
        ("while it could still win", Cell::SwitchedWhileItCouldWin),
    ] {
        figure.add("all", label, tallies.rate(cell));
    }
    figure
}

fn crowned(tallies: &Tallies<Cell>) -> Figure {
    let mut figure = Figure {
        name: "crowned",
        title: "Who gets crowned",
        method: "Each seat's share of the helpers at the end, beside its share of the games that a player won.",
        style: Style::Bars,
        axes: Axes {
            series: "Share of",
            label: "Seat (0 moves first)",
            value: "Share",
        },
        unit: Unit::Share,
        points: Vec::new(),
    };
    for seat in Seat::ALL {
        figure.add("helpers", seat, tallies.rate(Cell::Helped(seat)));
    }
    for seat in Seat::ALL {
        figure.add("wins", seat, tallies.rate(Cell::Won(seat)));
    }
    figure
}
