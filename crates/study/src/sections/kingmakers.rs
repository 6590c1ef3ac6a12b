use zugzwang_agent::{Aim, Chooser};
use zugzwang_arena::Part;
use zugzwang_env::{Objective, Seat};

use super::Figures;
use crate::{
    figure::{Figure, Kind},
    lab::{Lab, beside, four, stakes},
};

pub(super) fn measure(lab: &Lab) -> Figures {
    let mut helpers = Figure {
        name: "helpers",
        title: "What helpers are worth",
        method: "The helped player's wins, less its wins on the same deals among three bots on win. Helpers hold \
                 their objective from the deal, and sit after it in the order of play.",
        kind: Kind::Bars,
        axes: ["Player", "Helpers", "Gain in win rate"],
        ..Figure::default()
    };
    let (selfish, helper) = (
        lab.holding(Objective::Win),
        lab.holding(Objective::Help(Seat::ALL[0])),
    );
    let alone = lab.contest(four(selfish.clone()), 6);
    for count in 1..Seat::COUNT {
        let entrants = std::array::from_fn(|player| {
            if (1..=count).contains(&player) {
                &helper
            } else {
                &selfish
            }
            .clone()
        });
        let gain = lab.tally_paired(
            [&lab.contest(entrants, 6), &alone],
            1,
            |helped, alone, cases| {
                cases.add(0, f64::from(helped.won(0)) - f64::from(alone.won(0)));
            },
        )?;
        helpers.add_mean("helped", count, &gain, 0);
    }

    let mut defection = Figure {
        name: "defection",
        title: "What a Duck-sider costs",
        method: "One bot sides with the Duck from the given turn on, and the other three play to win.",
        axes: [
            "Winner",
            "The defector's own turn",
            "Games that a player wins",
        ],
        ..Figure::default()
    };
    for turn in [1, 3, 5, 7, 9, 11, 99] {
        let mut part = Part::free(stakes(0.0, 0.03).into());
        part.talks = false;
        let schedule = Chooser::Schedule(vec![(
            (turn - 1) * Seat::COUNT,
            Aim::Objective(Objective::Duck),
        )]);
        let contest = lab.contest(
            beside(lab.bot(part, |player| player.chooser = schedule), &selfish),
            2,
        );
        let wins = lab.tally(&contest, 1, |played, cases| {
            cases.add(0, !played.duck_won())
        })?;
        defection.add_rate(
            "any player",
            if turn < 99 {
                turn.to_string()
            } else {
                "never".into()
            },
            &wins,
            0,
        );
    }
    Ok(vec![helpers, defection])
}
