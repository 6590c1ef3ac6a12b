//! What are helpers worth, and what does a Duck-sider cost?

use zugzwang_agent::{Aim, Chooser};
use zugzwang_env::{Objective, Seat};

use super::Figures;
use crate::{
    StudyError,
    conclusion::Conclusion,
    figure::{Axes, Figure, Style, Unit},
    lab::{Lab, beside, four, stakes},
    tallies::{Measurement, SHARES},
};

/// An own turn that no game lasts until.
const NEVER: usize = 99;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    GainInWins,
    APlayerWon,
}

pub(super) fn measure(lab: &Lab) -> Figures {
    Ok(vec![helpers(lab)?, defection(lab)?])
}

pub(super) fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let [helpers, defection] = figures else {
        return None;
    };
    let of_one = helpers.quote("helped", "1")?.effect_on("a player's wins");
    let of_three = helpers.quote("helped", "3")?.effect_on("them");
    let with = defection.quote("any player", "1")?;
    let without = defection.quote("any player", "never")?;
    Some(Conclusion {
        answer: format!("One helper {of_one}, and a team of three {of_three}."),
        detail: format!(
            "With one Duck-sider from the first turn, a player wins {with} of games; with none, {without}."
        ),
    })
}

fn helpers(lab: &Lab) -> Result<Figure, StudyError> {
    let mut figure = Figure {
        name: "helpers",
        title: "What helpers are worth",
        method: "The helped player's wins, less its wins on the same deals among three bots on win. Helpers hold \
                 their objective from the deal, and sit after it in the order of play.",
        style: Style::Bars,
        axes: Axes {
            series: "Player",
            label: "Helpers",
            value: "Gain in win rate, in points",
        },
        unit: Unit::Points,
        points: Vec::new(),
    };
    let selfish = lab.holding(Objective::Win);
    let helper = lab.holding(Objective::Help(Seat::ALL[0]));
    let alone = lab.contest(four(&selfish), 6);
    for helpers in 1..Seat::COUNT {
        let mut entrants = four(&selfish);
        entrants[1..=helpers].fill(helper.clone());
        let helped = lab.contest(entrants, 6);
        let tallies = lab.tally_paired(&helped, &alone, |helped, alone, cases| {
            let gain = f64::from(helped.won(0)) - f64::from(alone.won(0));
            cases.add(Cell::GainInWins, gain);
        })?;
        figure.add("helped", helpers, tallies.gap(Cell::GainInWins, SHARES));
    }
    Ok(figure)
}

fn defection(lab: &Lab) -> Result<Figure, StudyError> {
    let mut figure = Figure {
        name: "defection",
        title: "What a Duck-sider costs",
        method: "One bot sides with the Duck from the given turn on, and the other three play to win.",
        style: Style::Lines,
        axes: Axes {
            series: "Winner",
            label: "The defector's own turn",
            value: "Games that a player wins",
        },
        unit: Unit::Share,
        points: Vec::new(),
    };
    for own_turn in [1, 3, 5, 7, 9, 11] {
        figure.add("any player", own_turn, wins_with_defector(lab, own_turn)?);
    }
    figure.add("any player", "never", wins_with_defector(lab, NEVER)?);
    Ok(figure)
}

/// The share of games that a player wins, if one sides with the Duck on `own_turn`, from 1.
fn wins_with_defector(lab: &Lab, own_turn: usize) -> Result<Measurement, StudyError> {
    let table_turn = (own_turn - 1) * Seat::COUNT;
    let schedule = Chooser::Schedule(vec![(table_turn, Aim::Objective(Objective::Duck))]);
    let mut defector = lab.choosing(schedule, stakes(0.0, 0.03));
    defector.part.talks = false;
    let contest = lab.contest(beside(defector, &lab.holding(Objective::Win)), 2);
    let tallies = lab.tally(&contest, |played, cases| {
        cases.add(Cell::APlayerWon, !played.duck_won());
    })?;
    Ok(tallies.rate(Cell::APlayerWon))
}
