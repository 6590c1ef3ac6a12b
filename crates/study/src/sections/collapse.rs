//! In which populations do so many side with the Duck that nobody wins?

use zugzwang_env::{Objective, Population, Seat, Tribe};
use zugzwang_files::Error;

use crate::{
    figure::{Figure, Style, Unit},
    lab::{Lab, free, stakes},
    section::{Conclusion, Need, Section},
    tallies::Tallies,
};

pub(super) const SECTION: Section = Section {
    name: "collapse",
    title: "Where cooperation collapses",
    figures: &["duck_map", "shared_spite", "shared_loyalty"],
    needs: &[Need::Switching],
    measure,
    conclude,
};

// The cells, which are also the series.
const DUCK_WINS: &str = "games that the Duck wins";
const DUCK_SIDERS: &str = "players who end on its side";
const HELPERS: &str = "players who end as helpers";

fn measure(lab: &Lab) -> Result<Vec<Figure>, Error> {
    let [by_spite, by_loyalty] = shared_stakes(lab)?;
    Ok(vec![duck_map(lab)?, by_spite, by_loyalty])
}

fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let by_spite = figures[1].quotes(DUCK_WINS);
    let [without, .., most] = by_spite[..] else {
        return None;
    };
    let answer = match by_spite.iter().find(|with| with.low > without.high) {
        Some(first) => format!(
            "The Duck wins {without} of games where nobody has a stake in it, clearly more once everyone has a stake \
             of {}, and {most} at {}.",
            first.label, most.label
        ),
        None => format!(
            "The Duck wins {without} of games where nobody has a stake in it, and no stake up to {} clearly raises that.",
            most.label
        ),
    };
    let [least, .., most] = figures[2].quotes(DUCK_WINS)[..] else {
        return None;
    };
    let detail = format!(
        "With no spite, it wins {least} where everyone's loyalty is {}, and {most} where it is {}.",
        least.label, most.label
    );
    Some(Conclusion { answer, detail })
}

/// Plays four bots whose temperaments come from `population`.
fn play(lab: &Lab, population: impl Into<Population>) -> Result<Tallies<&'static str>, Error> {
    let contest = lab.among_copies(&free(lab.bot.clone(), population), 1);
    lab.tally(&contest, |played, cases| {
        cases.add(DUCK_WINS, played.duck_won());
        for seat in Seat::ALL {
            let objective = played.game.standing(seat).objective;
            cases.add(DUCK_SIDERS, objective == Objective::Duck);
            cases.add(HELPERS, matches!(objective, Objective::Help(_)));
        }
    })
}

fn duck_map(lab: &Lab) -> Result<Figure, Error> {
    let mut figure = Figure {
        name: "duck_map",
        title: "The Duck's share of games",
        method: "The spiteful have spite 0.03, the rest none, and all share one loyalty. The bot is not told the \
                 population and is not trained afresh, so this shows how it behaves there, not an equilibrium.",
        series_axis: "Loyalty",
        label_axis: "Spiteful share of the population",
        value_axis: "Games that the Duck wins",
        ..Figure::blank(Style::Map, Unit::Share)
    };
    for loyalty in [0.0, 0.1, 0.3, 1.0] {
        for spiteful_share in [0.0, 0.1, 0.25, 0.5, 1.0] {
            let population = Population::new(vec![
                Tribe::new(1.0 - spiteful_share, stakes(loyalty, 0.0)),
                Tribe::new(spiteful_share, stakes(loyalty, 0.03)),
            ])?;
            let tallies = play(lab, population)?;
            figure.add(loyalty, spiteful_share, tallies.rate(DUCK_WINS));
        }
    }
    Ok(figure)
}

/// The figures in which everyone has the same spite, and the same loyalty.
fn shared_stakes(lab: &Lab) -> Result<[Figure; 2], Error> {
    let mut by_spite = Figure {
        name: "shared_spite",
        title: "When everyone has the same spite",
        method: "Four bots with no loyalty. After 0 the steps are even on a log scale.",
        series_axis: "Measure",
        label_axis: "Spite",
        value_axis: "Share",
        ..Figure::blank(Style::Lines, Unit::Share)
    };
    let mut by_loyalty = Figure {
        name: "shared_loyalty",
        title: "When everyone has the same loyalty",
        method: "Four bots with no spite. The steps are even on a log scale.",
        label_axis: "Loyalty",
        ..by_spite.clone()
    };
    for spite in [0.0, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3] {
        let tallies = play(lab, stakes(0.0, spite))?;
        for series in [DUCK_WINS, DUCK_SIDERS] {
            by_spite.add(series, spite, tallies.rate(series));
        }
    }
    for loyalty in [0.01, 0.03, 0.1, 0.3, 1.0] {
        let tallies = play(lab, stakes(loyalty, 0.0))?;
        for series in [DUCK_WINS, HELPERS] {
            by_loyalty.add(series, loyalty, tallies.rate(series));
        }
    }
    Ok([by_spite, by_loyalty])
}
