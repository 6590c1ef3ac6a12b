//! Does showing its hand pay a player who only wants to win?

use super::Figures;
use crate::{
    company::{Company, Hearing},
    conclusion::{Conclusion, Quote, listed},
    figure::{Axes, Figure, Style, Unit},
    lab::Lab,
    story::Story,
    tallies::SHARES,
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct GainInWins;

pub(super) fn measure(lab: &Lab) -> Figures {
    let mut figure = Figure {
        name: "showing",
        title: "What showing your hand is worth",
        method: "A bot that plays to win tells its whole hand, truly, on its first turn. Each bar is its wins, less its \
                 wins on the same deals in silence. Rivals play to win, and open ones show their hands too. Strangers \
                 are from the default population, and switch and talk. Helpers help it from the deal, and show their \
                 hands. Among the deaf, only its own play can change.",
        style: Style::Bars,
        axes: Axes {
            series: "Listeners",
            label: "The other three",
            value: "Gain in win rate, in points",
        },
        unit: Unit::Points,
        points: Vec::new(),
    };
    for company in [
        Company::SilentRivals,
        Company::OpenRivals,
        Company::Strangers,
        Company::Helpers,
    ] {
        for hearing in [Hearing::Checks, Hearing::Deaf] {
            let telling =
                |story| lab.contest(company.around(lab, story, hearing), hearing.multiple());
            let open = telling(Story::Truth);
            let silent = telling(Story::Silence);
            let tallies = lab.tally_paired(&open, &silent, |open, silent, cases| {
                cases.add(
                    GainInWins,
                    f64::from(open.won(0)) - f64::from(silent.won(0)),
                );
            })?;
            figure.add(
                hearing.name(),
                company.name(),
                tallies.gap(GainInWins, SHARES),
            );
        }
    }
    Ok(vec![figure])
}

pub(super) fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let gains = figures.first()?.quotes(Hearing::Checks.name());
    if gains.is_empty() {
        return None;
    }
    let answer = match listed(&gains, Quote::is_clearly_positive) {
        Some(company) => {
            format!("Showing its hand clearly raises a player's wins among {company}.")
        }
        None => {
            "There is no table at which showing its hand clearly raises a player's wins.".into()
        }
    };
    let detail = match listed(&gains, Quote::is_clearly_negative) {
        Some(company) => format!("It clearly lowers them among {company}."),
        None => "At no table does it clearly lower them.".into(),
    };
    Some(Conclusion { answer, detail })
}
