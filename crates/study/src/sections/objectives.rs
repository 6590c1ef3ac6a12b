use zugzwang_agent::Agent;
use zugzwang_arena::Played;
use zugzwang_env::{Action, Objective, Population, Seat, Step};

use super::Figures;
use crate::{
    figure::{Figure, Kind},
    lab::{Cases, Lab},
};

const KINDS: [&str; 3] = Objective::KINDS;
/// A player's turns, and then the end of the game.
const TIMES: usize = 12;
/// The odds of winning that each bin reaches up to.
const ODDS: [(f32, &str); 7] = [
    (0.002, "0-0.2%"),
    (0.005, "0.2-0.5%"),
    (0.01, "0.5-1%"),
    (0.02, "1-2%"),
    (0.04, "2-4%"),
    (0.08, "4-8%"),
    (2.0, "over 8%"),
];
const TEMPERAMENTS: [&str; 2] = ["loyal", "spiteful"];
const FIRST_SWITCHES: [&str; 3] = ["at all", "on the first turn", "while it could still win"];

// Where each figure's cells start.
const FLOWS: usize = TIMES * KINDS.len();
const LEAVING: usize = FLOWS + KINDS.len() * KINDS.len();
const SWITCHED: usize = LEAVING + TEMPERAMENTS.len() * ODDS.len();
const CROWNED: usize = SWITCHED + FIRST_SWITCHES.len();
const CELLS: usize = CROWNED + 2 * Seat::COUNT;

pub(super) fn measure(lab: &Lab) -> Figures {
    let (contest, bot) = (
        lab.among_copies(lab.free(Population::default()), 5),
        &lab.study.player,
    );
    let tallies = lab.tally(&contest, CELLS, |played, cases| {
        Seat::ALL
            .into_iter()
            .for_each(|seat| note_objectives(played, seat, cases));
        note_switches(played, bot, cases);
    })?;

    let mut by_turn = Figure {
        name: "objectives_by_turn",
        title: "Objectives over a game",
        method: "Four bots from the default population, after each of their turns. Games with a Duck-sider end early, \
                 so the late turns hold few of them; `end` counts every game.",
        axes: ["Objective", "The player's own turn", "Share of players"],
        ..Figure::default()
    };
    let mut flows = Figure {
        name: "objective_flows",
        title: "Flows between objectives",
        method: "The share of players who make each switch in a game. From help to help is a change of favourite.",
        kind: Kind::Map,
        axes: ["From", "To", "Share of players"],
        ..Figure::default()
    };
    for (kind, name) in KINDS.into_iter().enumerate() {
        for time in 0..TIMES {
            let label = if time + 1 < TIMES {
                (time + 1).to_string()
            } else {
                "end".into()
            };
            by_turn.add_rate(name, label, &tallies, time * KINDS.len() + kind);
        }
        (0..KINDS.len()).for_each(|to| {
            flows.add_rate(name, KINDS[to], &tallies, FLOWS + kind * KINDS.len() + to)
        });
    }
    let mut leaving = Figure {
        name: "switch_odds",
        title: "The odds at which players give up",
        method: "Of the turns begun on win by a player with another stake, the share on which it switched.",
        axes: ["Temperament", "Its own odds of winning", "Leaves win"],
        ..Figure::default()
    };
    for (kind, name) in TEMPERAMENTS.into_iter().enumerate() {
        (0..ODDS.len()).for_each(|bin| {
            leaving.add_rate(
                name,
                ODDS[bin].1,
                &tallies,
                LEAVING + kind * ODDS.len() + bin,
            )
        });
    }
    let mut switched = Figure {
        name: "first_switch",
        title: "How soon they give up",
        method: "Over all players, also those with no stake but winning. The card counts say who can still win.",
        kind: Kind::Bars,
        axes: ["Players", "Switched", "Share of players"],
        ..Figure::default()
    };
    FIRST_SWITCHES
        .iter()
        .zip(SWITCHED..)
        .for_each(|(name, cell)| switched.add_rate("all", name, &tallies, cell));
    let mut crowned = Figure {
        name: "crowned",
        title: "Who gets crowned",
        method: "Each seat's share of the helpers at the end, beside its share of the games that a player won.",
        kind: Kind::Bars,
        axes: ["Share of", "Seat (0 moves first)", "Share"],
        ..Figure::default()
    };
    for (name, first) in [("helpers", CROWNED), ("wins", CROWNED + Seat::COUNT)] {
        (0..Seat::COUNT).for_each(|seat| crowned.add_rate(name, seat, &tallies, first + seat));
    }
    Ok(vec![by_turn, flows, leaving, switched, crowned])
}

fn note_objectives(played: &Played, seat: Seat, cases: &mut Cases) {
    let (mut held, mut flows) = (Objective::Win, [false; KINDS.len() * KINDS.len()]);
    let mut note = |time: usize, held: Objective| {
        (0..KINDS.len()).for_each(|kind| cases.add(time * KINDS.len() + kind, kind == held.kind()));
    };
    for (time, turn) in played
        .game
        .turns()
        .iter()
        .filter(|turn| turn.seat == seat)
        .enumerate()
    {
        if let Some(next) = turn.switch {
            (flows[held.kind() * KINDS.len() + next.kind()], held) = (true, next);
        }
        if time + 1 < TIMES {
            note(time, held);
        }
    }
    note(TIMES - 1, held);
    flows
        .into_iter()
        .zip(FLOWS..)
        .for_each(|(made, cell)| cases.add(cell, made));
    if let Objective::Help(target) = held {
        Seat::ALL
            .into_iter()
            .for_each(|other| cases.add(CROWNED + other.index(), other == target));
    }
    if !played.duck_won() {
        cases.add(
            CROWNED + Seat::COUNT + seat.index(),
            played.won(played.player_at(seat)),
        );
    }
}

fn note_switches(played: &Played, bot: &impl Agent, cases: &mut Cases) {
    let mut moments = played.game.moments();
    moments.retain(|moment| {
        moment.view.step() == Some(Step::Objective)
            && moment.view.standing().objective == Objective::Win
    });
    let leaves =
        |moment: &&zugzwang_env::Moment| moment.action != Some(Action::Hold(Objective::Win));
    let odds = bot.odds(&moments.iter().map(|moment| moment.view).collect::<Vec<_>>());
    for (moment, odds) in moments.iter().zip(odds.into_iter().flatten()) {
        let bin = ODDS.partition_point(|(limit, _)| *limit <= odds[moment.view.seat().index()]);
        let spiteful = moment.view.standing().temperament.spite() > 0.0;
        cases.add(
            LEAVING + usize::from(spiteful) * ODDS.len() + bin,
            leaves(&moment),
        );
    }
    for seat in Seat::ALL {
        let first = moments
            .iter()
            .filter(|moment| moment.view.seat() == seat)
            .find(leaves);
        cases.add(SWITCHED, first.is_some());
        cases.add(
            SWITCHED + 1,
            first.is_some_and(|moment| moment.turn < Seat::COUNT),
        );
        cases.add(
            SWITCHED + 2,
            first.is_some_and(|moment| moment.view.table().can_win(seat)),
        );
    }
}
