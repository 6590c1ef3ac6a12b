//! What are helpers worth, and what does a Duck-sider cost?

use zugzwang_agent::{Aim, Chooser};
use zugzwang_env::{Assignment, Objective, Seat, Vocabulary};
use zugzwang_files::Error;

use crate::{
    figure::{Figure, Style, Unit},
    lab::{Lab, silent, stakes, wins},
    section::{Conclusion, Section},
    story::Story,
};

pub(super) const SECTION: Section = Section {
    name: "kingmakers",
    title: "Kingmakers and Duck-siders",
    figures: &["helpers", "defection", "alliance", "alliance_duck"],
    needs: &[],
    measure,
    conclude,
};

const RIVALS: &str = "rivals";
const ALLIES: &str = "allies";
const OPEN_ALLIES: &str = "allies who tell their hands";
/// Where the Duck-sider sits, as players 1 to 3.
const PLACES: [&str; 3] = ["after", "opposite", "before"];

fn measure(lab: &Lab) -> Result<Vec<Figure>, Error> {
    let [of_leader, of_duck] = alliance(lab)?;
    Ok(vec![helpers(lab)?, defection(lab)?, of_leader, of_duck])
}

fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let of_one = figures[0]
        .quote("helped", "1")?
        .effect_on("a player's wins");
    let of_three = figures[0].quote("helped", "3")?.effect_on("them");
    let with = figures[1].quote("any player", "1")?;
    let without = figures[1].quote("any player", "never")?;
    let [rivals, allies] = [RIVALS, ALLIES].map(|team| figures[3].quote(team, PLACES[1]));
    let (rivals, allies) = rivals.zip(allies)?;
    Some(Conclusion {
        answer: format!("One helper {of_one}, and a team of three {of_three}."),
        detail: format!(
            "With one Duck-sider from the first turn, a player wins {with} of games; with none, {without}. Against one \
             who sits opposite their leader, three allies lose {allies} of games to the Duck, and three rivals {rivals}."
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
    let last = if lab.rules.switching {
        lab.rules.hand_size.get()
    } else {
        1
    };
    for own_turn in (1..=last).step_by(2).map(Some).chain([None]) {
        let switch = |turn: usize| ((turn - 1) * Seat::COUNT, Aim::Objective(Objective::Duck));
        let schedule = Chooser::Schedule(Vec::from_iter(own_turn.map(switch)));
        let mut defector = silent(lab.choosing(schedule), stakes(0.0, 0.03));
        if own_turn.is_some() && !lab.rules.switching {
            defector.assignment.objective = Objective::Duck;
        }
        let contest = lab.contest(&defector, &lab.holding(Objective::Win), 2);
        let a_player_won =
            lab.tally(&contest, |played, cases| cases.add((), !played.duck_won()))?;
        let label = own_turn.map_or("never".into(), |turn| turn.to_string());
        figure.add("any player", label, a_player_won.rate(()));
    }
    Ok(figure)
}

/// The wins of the leader of three, and of the Duck.
fn alliance(lab: &Lab) -> Result<[Figure; 2], Error> {
    let mut of_leader = Figure {
        name: "alliance",
        title: "Three against a Duck-sider",
        method: "One bot sides with the Duck from the deal. The other three each play to win, or two of them help the \
                 third, their leader.",
        series_axis: "The three are",
        label_axis: "Where the Duck-sider sits, by the leader",
        value_axis: "Games that the leader wins",
        ..Figure::blank(Style::Bars, Unit::Share)
    };
    let mut of_duck = Figure {
        name: "alliance_duck",
        title: "What the Duck makes of that",
        method: "The same games.",
        value_axis: "Games that the Duck wins",
        ..of_leader.clone()
    };
    let help = Objective::Help(Seat::ALL[0]);
    let telling = |objective| Story::Truth.told_by(lab.bot.clone(), Assignment::fixed(objective));
    let mut teams = vec![
        (RIVALS, [Objective::Win; 2].map(|each| lab.holding(each))),
        (ALLIES, [Objective::Win, help].map(|each| lab.holding(each))),
    ];
    if lab.rules.talk && lab.rules.vocabulary != Vocabulary::V1 {
        teams.push((OPEN_ALLIES, [Objective::Win, help].map(telling)));
    }
    for (team, [leader, other]) in teams {
        for (place, defector) in PLACES.into_iter().zip(1..) {
            let mut contest = lab.contest(&leader, &other, 2);
            contest.entrants[defector] = lab.holding(Objective::Duck);
            let won = lab.tally(&contest, |played, cases| {
                cases.add("leader", played.won(0));
                cases.add("Duck", played.duck_won());
            })?;
            of_leader.add(team, place, won.rate("leader"));
            of_duck.add(team, place, won.rate("Duck"));
        }
    }
    Ok([of_leader, of_duck])
}
