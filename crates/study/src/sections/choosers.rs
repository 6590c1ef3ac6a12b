//! Does the bot's own chooser of objectives earn more than a simple one in its place?

use zugzwang_agent::{Aim, Chooser, SeatedGame};
use zugzwang_env::Objective;
use zugzwang_files::Error;

use crate::{
    figure::{Figure, Style, Unit},
    lab::{Lab, free},
    quote::{Quote, listed},
    section::{Conclusion, Need, Section},
};

pub(super) const SECTION: Section = Section {
    name: "choosers",
    title: "Does switching pay?",
    figures: &["choosers"],
    needs: &[Need::Switching],
    measure,
    conclude,
};

fn measure(lab: &Lab) -> Result<Vec<Figure>, Error> {
    let mut figure = Figure {
        name: "choosers",
        title: "What the bot's chooser earns over others",
        method: "Beside three copies, over the population, on the same deals and temperaments. Above 0, the \
                 bot's own chooser earns more. `win` never switches. `help` and `duck` are taken on the first turn by \
                 a player with a stake in them. `ruled out` waits until the card counts leave no chance. `rule 2` \
                 switches when another objective's stake × share × odds is twice that of its own.",
        series_axis: "Chooser",
        label_axis: "The chooser in its place",
        value_axis: "Gain in payoff",
        ..Figure::blank(Style::Bars, Unit::Plain)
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
    let bot = lab.stranger();
    let with_own = lab.contest(&bot, &bot, 2);
    let with_stand_ins = stand_ins.map(|(name, chooser)| {
        let stand_in = free(lab.choosing(chooser), lab.population.clone());
        (name, lab.contest(&stand_in, &bot, 2))
    });
    // What the bot's own chooser gains is what a stand-in loses.
    let loss = |played: &SeatedGame| Some(-played.payoff(0));
    lab.compare(&mut figure, "own", &with_own, with_stand_ins, loss)?;
    Ok(vec![figure])
}

fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let over_never = figures[0].quote("own", "win")?.effect_on("its payoff");
    let gains = figures[0].quotes("own");
    let beaten = gains.iter().filter(|gain| gain.is_clearly_positive());
    let better = listed(&gains, Quote::is_clearly_negative).unwrap_or("none".into());
    Some(Conclusion {
        answer: format!("Beside always playing to win, the bot's way of switching {over_never}."),
        detail: format!(
            "It clearly earns more than {} of the {} simple choosers, and clearly less than {better}.",
            beaten.count(),
            gains.len()
        ),
    })
}
