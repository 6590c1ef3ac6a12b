use zugzwang_agent::{Aim, Chooser};
use zugzwang_env::{Objective, Population};

use super::Figures;
use crate::{
    figure::{Figure, Kind},
    lab::{Lab, beside, four},
};

pub(super) fn measure(lab: &Lab) -> Figures {
    let mut gains = Figure {
        name: "choosers",
        title: "What the bot's chooser earns over others",
        method: "Beside three copies, over the default population, on the same deals and temperaments. Help and duck \
                 are taken on the first turn by a player with a stake in them. A rule switches when stake × share × \
                 odds is that many times what it holds. Ruled out waits until the card counts leave no chance.",
        kind: Kind::Bars,
        axes: ["Chooser", "The chooser in its place", "Gain in payoff"],
        payoffs: true,
        ..Figure::default()
    };
    let at_once = |aim| Chooser::Schedule(vec![(0, aim)]);
    let bot = lab.free(Population::default());
    let own = lab.contest(four(bot.clone()), 2);
    for (name, chooser) in [
        ("win", Chooser::Fixed),
        ("help", at_once(Aim::HelpLeader)),
        ("duck", at_once(Aim::Objective(Objective::Duck))),
        ("ruled out", Chooser::RuledOut),
        ("rule 1", Chooser::Rule(1.0)),
        ("rule 1.5", Chooser::Rule(1.5)),
        ("rule 2", Chooser::Rule(2.0)),
        ("rule 4", Chooser::Rule(4.0)),
    ] {
        let other = lab.contest(
            beside(lab.choosing(chooser, Population::default()), &bot),
            2,
        );
        let gain = lab.tally_paired([&own, &other], 1, |ours, theirs, cases| {
            cases.add(0, ours.payoff(0) - theirs.payoff(0))
        })?;
        gains.add_mean("own", name, &gain, 0);
    }
    Ok(vec![gains])
}
