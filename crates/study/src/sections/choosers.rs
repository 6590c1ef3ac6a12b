//! Does the bot's own chooser of objectives earn more than a simple one in its place?

use zugzwang_agent::{Aim, Chooser};
use zugzwang_env::{Objective, Population};

use super::Figures;
use crate::{
    conclusion::{Conclusion, Quote, listed},
    figure::{Axes, Figure, Style, Unit},
    lab::{Lab, beside, four},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Gain;

pub(super) fn measure(lab: &Lab) -> Figures {
    let mut figure = Figure {
        name: "choosers",
        title: "What the bot's chooser earns over others",
        method: "Beside three copies, over the default population, on the same deals and temperaments. Above 0, the \
                 bot's own chooser earns more. `win` never switches. `help` and `duck` are taken on the first turn by \
                 a player with a stake in them. `ruled out` waits until the card counts leave no chance. `rule 2` \
                 switches when another objective's stake × share × odds is twice that of its own.",
        style: Style::Bars,
        axes: Axes {
            series: "Chooser",
            label: "The chooser in its place",
            value: "Gain in payoff",
        },
        unit: Unit::Plain,
        points: Vec::new(),
    };
    let at_once = |aim| Chooser::Schedule(vec![(0, aim)]);
    let stand_ins = [
        ("win", Chooser::Fixed),
        ("help", at_once(Aim::HelpLeader)),
        ("duck", at_once(Aim::Objective(Objective::Duck))),
        ("ruled out", Chooser::RuledOut),
        ("rule 1", Chooser::Rule(1.0)),
        ("rule 1.5", Chooser::Rule(1.5)),
        ("rule 2", Chooser::Rule(2.0)),
        ("rule 4", Chooser::Rule(4.0)),
    ];
    let bot = lab.free(Population::default());
    let with_own = lab.contest(four(&bot), 2);
    for (name, chooser) in stand_ins {
        let stand_in = lab.choosing(chooser, Population::default());
        let with_stand_in = lab.contest(beside(stand_in, &bot), 2);
        let tallies = lab.tally_paired(&with_own, &with_stand_in, |own, stand_in, cases| {
            cases.add(Gain, own.payoff(0) - stand_in.payoff(0));
        })?;
        figure.add(
            "own",
            name,
            tallies.gap(Gain, lab.study.payoff.usual_range()),
        );
    }
    Ok(vec![figure])
}

pub(super) fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let gains = figures.first()?.quotes("own");
    let over_never = gains.iter().find(|gain| gain.label() == "win")?;
    let beaten = gains
        .iter()
        .filter(|gain| gain.is_clearly_positive())
        .count();
    let mut detail = format!(
        "It clearly earns more than {beaten} of the {} simple choosers",
        gains.len()
    );
    detail += &match listed(&gains, Quote::is_clearly_negative) {
        Some(better) => format!(", and clearly less than {better}."),
        None => ", and clearly less than none.".into(),
    };
    Some(Conclusion {
        answer: format!(
            "Beside always playing to win, the bot's way of switching {}.",
            over_never.effect_on("its payoff")
        ),
        detail,
    })
}
