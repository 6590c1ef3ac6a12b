//! Does showing its hand pay a player who only wants to win?

use zugzwang_files::Error;

use crate::{
    company::{Company, Hearing},
    figure::{Figure, Style, Unit},
    lab::{Lab, wins},
    quote::{Quote, listed},
    section::{Conclusion, Need, Section},
    story::Story,
};

pub(super) const SECTION: Section = Section {
    name: "showing",
    title: "Does showing your hand pay?",
    figures: &["showing"],
    needs: &[Need::Talk, Need::Vocabulary2],
    measure,
    conclude,
};

fn measure(lab: &Lab) -> Result<Vec<Figure>, Error> {
    let mut figure = Figure {
        name: "showing",
        title: "What showing your hand is worth",
        method: "A bot that plays to win tells its whole hand, truly, on its first turn. Each bar is its wins, less its \
                 wins on the same deals in silence. Rivals play to win, and open ones show their hands too. Strangers \
                 are from the population, and switch and talk. Helpers help it from the deal, and show their \
                 hands. Among the deaf, only its own play can change.",
        series_axis: "Listeners",
        label_axis: "The other three",
        value_axis: "Gain in win rate, in points",
        ..Figure::blank(Style::Bars, Unit::Points)
    };
    for company in [
        Company::SilentRivals,
        Company::OpenRivals,
        Company::Strangers,
        Company::Helpers,
    ] {
        for hearing in [Hearing::Checks, Hearing::Deaf] {
            let telling = |story| company.around(lab, story, hearing, hearing.multiple());
            let open = [(company.name(), telling(Story::Truth))];
            let silent = telling(Story::Silence);
            lab.compare(&mut figure, hearing.name(), &silent, open, wins)?;
        }
    }
    Ok(vec![figure])
}

fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let gains = figures[0].quotes(Hearing::Checks.name());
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
