//! What are helpers worth, and what does a Duck-sider cost?

use zugzwang_agent::{Aim, Chooser};
use zugzwang_env::{Objective, Seat};
use zugzwang_files::Error;

use crate::{
    figure::{Figure, Style, Unit},
    lab::{Lab, silent, stakes, wins},
    section::{Conclusion, Section},
};

pub(super) const SECTION: Section = Section {
    name: "kingmakers",
    title: "Kingmakers and Duck-siders",
    figures: &["helpers", "defection"],
    measure,
    conclude,
};

fn measure(lab: &Lab) -> Result<Vec<Figure>, Error> {
    Ok(vec![helpers(lab)?, defection(lab)?])
}

fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let of_one = figures[0]
        .quote("helped", "1")?
        .effect_on("a player's wins");
    let of_three = figures[0].quote("helped", "3")?.effect_on("them");
    let with = figures[1].quote("any player", "1")?;
    let without = figures[1].quote("any player", "never")?;
    Some(Conclusion {
        answer: format!("One helper {of_one}, and a team of three {of_three}."),
        detail: format!(
            "With one Duck-sider from the first turn, a player wins {with} of games; with none, {without}."
        ),
    })
}

fn helpers(lab: &Lab) -> Result<Figure, Error> {
    let mut figure = Figure {
        name: "helpers",
        title: "What helpers are worth",
        method: "The helped player's wins, less its wins on the same deals among three bots on win. Helpers hold \
                 their objective from the deal, and sit after it in the order of play.",
        series_axis: "Player",
        label_axis: "Helpers",
        value_axis: "Gain in win rate, in points",
        ..Figure::blank(Style::Bars, Unit::Points)
    };
    let selfish = lab.holding(Objective::Win);
    let helper = lab.holding(Objective::Help(Seat::ALL[0]));
    let alone = lab.contest(&selfish, &selfish, 6);
    let helped = (1..Seat::COUNT).map(|helpers| {
        let mut contest = alone.clone();
        contest.entrants[1..=helpers].fill(helper.clone());
        (helpers, contest)
    });
    lab.compare(&mut figure, "helped", &alone, helped, wins)?;
    Ok(figure)
}

fn defection(lab: &Lab) -> Result<Figure, Error> {
    let mut figure = Figure {
        name: "defection",
        title: "What a Duck-sider costs",
        method: "One bot sides with the Duck from the given turn on, and the other three play to win.",
        series_axis: "Winner",
        label_axis: "The defector's own turn",
        value_axis: "Games that a player wins",
        ..Figure::blank(Style::Lines, Unit::Share)
    };
    for own_turn in [1, 3, 5, 7, 9, 11].map(Some).into_iter().chain([None]) {
        let switch = |turn: usize| ((turn - 1) * Seat::COUNT, Aim::Objective(Objective::Duck));
        let schedule = Chooser::Schedule(Vec::from_iter(own_turn.map(switch)));
        let defector = silent(lab.choosing(schedule), stakes(0.0, 0.03));
        let contest = lab.contest(&defector, &lab.holding(Objective::Win), 2);
        let a_player_won =
            lab.tally(&contest, |played, cases| cases.add((), !played.duck_won()))?;
        let label = own_turn.map_or("never".into(), |turn| turn.to_string());
        figure.add("any player", label, a_player_won.rate(()));
    }
    Ok(figure)
}
