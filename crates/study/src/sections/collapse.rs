//! In which populations do so many side with the Duck that nobody wins?

use zugzwang_env::{Objective, Population, Seat, Tribe};

use super::Figures;
use crate::{
    StudyError,
    conclusion::Conclusion,
    figure::{Axes, Figure, Style, Unit},
    lab::{Lab, stakes},
    tallies::Tallies,
};

const DUCK_WINS: &str = "games that the Duck wins";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    /// A case for each game.
    DuckWon,
    /// A case for each player, as are the rest.
    EndedWithDuck,
    EndedAsHelper,
}

pub(super) fn measure(lab: &Lab) -> Figures {
    Ok(vec![
        duck_map(lab)?,
        shared_spite(lab)?,
        shared_loyalty(lab)?,
    ])
}

pub(super) fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let [_, shared_spite, shared_loyalty] = figures else {
        return None;
    };
    let by_spite = shared_spite.quotes(DUCK_WINS);
    let [without, .., most] = by_spite[..] else {
        return None;
    };
    let answer = match by_spite.iter().find(|with| with.low > without.high) {
        Some(first) => format!(
            "The Duck wins {without} of games where nobody has a stake in it, clearly more once everyone has a stake \
             of {}, and {most} at {}.",
            first.label(),
            most.label()
        ),
        None => format!(
            "The Duck wins {without} of games where nobody has a stake in it, and no stake up to {} clearly raises that.",
            most.label()
        ),
    };
    let [least, .., most] = shared_loyalty.quotes(DUCK_WINS)[..] else {
        return None;
    };
    let detail = format!(
        "With no spite, it wins {least} where everyone's loyalty is {}, and {most} where it is {}.",
        least.label(),
        most.label()
    );
    Some(Conclusion { answer, detail })
}

/// Plays four bots whose temperaments come from `population`.
fn play(lab: &Lab, population: impl Into<Population>) -> Result<Tallies<Cell>, StudyError> {
    let contest = lab.among_copies(lab.free(population), 1);
    lab.tally(&contest, |played, cases| {
        cases.add(Cell::DuckWon, played.duck_won());
        for seat in Seat::ALL {
            let objective = played.game.standing(seat).objective;
            cases.add(Cell::EndedWithDuck, objective == Objective::Duck);
            cases.add(Cell::EndedAsHelper, matches!(objective, Objective::Help(_)));
        }
    })
}

fn duck_map(lab: &Lab) -> Result<Figure, StudyError> {
    let mut figure = Figure {
        name: "duck_map",
        title: "The Duck's share of games",
        method: "The spiteful have spite 0.03, the rest none, and all share one loyalty. The bot is not told the \
                 population and is not trained afresh, so this shows how it behaves there, not an equilibrium.",
        style: Style::Map,
        axes: Axes {
            series: "Loyalty",
            label: "Spiteful share of the population",
            value: "Games that the Duck wins",
        },
        unit: Unit::Share,
        points: Vec::new(),
    };
    for loyalty in [0.0, 0.1, 0.3, 1.0] {
        for spiteful_share in [0.0, 0.1, 0.25, 0.5, 1.0] {
            let population = Population::new(vec![
                Tribe::new(1.0 - spiteful_share, stakes(loyalty, 0.0)),
                Tribe::new(spiteful_share, stakes(loyalty, 0.03)),
            ])?;
            let tallies = play(lab, population)?;
            figure.add(loyalty, spiteful_share, tallies.rate(Cell::DuckWon));
        }
    }
    Ok(figure)
}

fn shared_spite(lab: &Lab) -> Result<Figure, StudyError> {
    let mut figure = Figure {
        name: "shared_spite",
        title: "When everyone has the same spite",
        method: "Four bots with no loyalty. After 0 the steps are even on a log scale.",
        style: Style::Lines,
        axes: Axes {
            series: "Measure",
            label: "Spite",
            value: "Share",
        },
        unit: Unit::Share,
        points: Vec::new(),
    };
    for spite in [0.0, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3] {
        let tallies = play(lab, stakes(0.0, spite))?;
        let duck_wins = tallies.rate(Cell::DuckWon);
        let duck_siders = tallies.rate(Cell::EndedWithDuck);
        figure.add(DUCK_WINS, spite, duck_wins);
        figure.add("players who end on its side", spite, duck_siders);
    }
    Ok(figure)
}

fn shared_loyalty(lab: &Lab) -> Result<Figure, StudyError> {
    let mut figure = Figure {
        name: "shared_loyalty",
        title: "When everyone has the same loyalty",
        method: "Four bots with no spite. The steps are even on a log scale.",
        style: Style::Lines,
        axes: Axes {
            series: "Measure",
            label: "Loyalty",
            value: "Share",
        },
        unit: Unit::Share,
        points: Vec::new(),
    };
    for loyalty in [0.01, 0.03, 0.1, 0.3, 1.0] {
        let tallies = play(lab, stakes(loyalty, 0.0))?;
        let duck_wins = tallies.rate(Cell::DuckWon);
        let helpers = tallies.rate(Cell::EndedAsHelper);
        figure.add(DUCK_WINS, loyalty, duck_wins);
        figure.add("players who end as helpers", loyalty, helpers);
    }
    Ok(figure)
}
