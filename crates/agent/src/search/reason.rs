//! A hint's reason in words. Each clause reports something that the search measured.

use zugzwang_env::{Objective, Rank, Seat};
use zugzwang_files::input::listed;

use super::{
    analysis::{Analysis, CardValue},
    cards::Chance,
    thinker::Searcher,
};

/// One card must leave the next player stuck this much more often than another, to be worth saying.
const NOTABLE: f64 = 0.1;

/// What a seat is called.
pub(super) type Name<'a> = &'a dyn Fn(Seat) -> String;

/// `instead` is the best other thing to play for, if the seat's odds are slim.
pub(super) fn of(
    analysis: &Analysis,
    instead: Option<(Objective, Chance)>,
    searcher: &Searcher,
    name: Name<'_>,
) -> String {
    let view = &searcher.view;
    let is_advised = |value: &&CardValue| Some(value.card) == analysis.card;
    if let Some(value) = analysis.values.iter().find(is_advised)
        && let Some(payoff) = value.payoff
    {
        return format!(
            "Play {}: it pays about {payoff:.3}, and no card clearly pays more.",
            value.card
        );
    }
    let held = view.standing().objective;
    let chance = analysis.odds[held.outcome(view.seat()).index()];
    let instead = instead.map(|(objective, chance)| {
        format!(
            "you could {} instead ({})",
            objective.in_words(name),
            percent(chance)
        )
    });
    if chance.is_out_of_reach() {
        let instead = instead.unwrap_or_else(|| "nothing else would pay you either".into());
        return format!(
            "{} is out of reach, whatever you play; {instead}.",
            capitalised(&goal(held, name))
        );
    }
    let mut advice = advice(analysis, searcher, chance, name);
    if searcher.plan().is_some() {
        advice += " That counts on the hands as told, and on everyone's best help.";
    }
    match instead {
        Some(instead) => format!("{advice} That is slim; {instead}."),
        None => advice,
    }
}

/// Which card to play and why, for an objective that still has this `chance`.
fn advice(analysis: &Analysis, searcher: &Searcher, chance: Chance, name: Name<'_>) -> String {
    let goal = goal(searcher.view.standing().objective, name);
    let odds = percent(chance);
    let Some(card) = analysis.card else {
        return format!("You have no card to play; the odds of {goal} are {odds}.");
    };
    let values = &analysis.values;
    if values.len() == 1 {
        return format!(
            "{card} is the only card that you can play; the odds of {goal} are {odds}."
        );
    }

    let worse = values.iter().filter(|value| !value.tied);
    let main_clause = match worse.max_by(|a, b| a.chance.odds.total_cmp(&b.chance.odds)) {
        Some(CardValue {
            card: beaten,
            chance: lesser,
            ..
        }) => {
            let why = contrast(searcher, card, *beaten, name).map(|why| format!("{why}, and "));
            let why = why.unwrap_or_default();
            let theirs = percent(*lesser);
            if theirs == odds || lesser.odds >= chance.odds {
                format!("{why}the odds of {goal} are {odds}, a little more than after {beaten}")
            } else {
                format!("{why}the odds of {goal} are {odds}, against {theirs} after {beaten}")
            }
        }
        None => format!("the odds of {goal} are {odds}"),
    };

    let ties = values
        .iter()
        .filter(|value| value.tied && value.card != card);
    let ties: Vec<String> = ties.map(|value| value.card.to_string()).collect();
    if ties.is_empty() {
        return format!("Play {card}: {main_clause}.");
    }
    format!(
        "Play {card}: {main_clause}; {} would do about as well.",
        listed(&ties, "or")
    )
}

/// The plainest difference between `card` and the best that it clearly beats, if there is one in its favour.
fn contrast(searcher: &Searcher, card: Rank, beaten: Rank, name: Name<'_>) -> Option<String> {
    let next = name(searcher.view.seat().after(1));
    let strands = |card| searcher.chance_to_strand(card);
    let gap = strands(card) - strands(beaten);
    if searcher.view.standing().objective == Objective::Duck {
        let often = 100.0 * strands(card);
        return (gap > NOTABLE)
            .then(|| format!("it leaves {next} stuck about {often:.0}% of the time"));
    }
    if gap < -NOTABLE {
        let often = 100.0 * strands(beaten);
        Some(format!(
            "{beaten} would leave {next} stuck about {often:.0}% of the time"
        ))
    } else if beaten == Rank::ACE {
        Some("it keeps your Ace for later".into())
    } else if card < beaten {
        Some("it sheds a lower card, which is harder to play later".into())
    } else {
        None
    }
}

impl Searcher<'_> {
    /// How often the next seat has nothing to play on `card`.
    fn chance_to_strand(&self, card: Rank) -> f64 {
        let worlds =
            (0..self.thinker.worlds as u64).map(|number| self.belief.draw(self.seed.child(number)));
        let stuck = worlds.filter(|world| world.hands[0].playable_on(card).is_empty());
        stuck.count() as f64 / self.thinker.worlds as f64
    }
}

/// An objective as a noun: "the odds of ...".
fn goal(objective: Objective, name: Name<'_>) -> String {
    match objective {
        Objective::Win => "winning".into(),
        Objective::Help(seat) => format!("getting {} out", name(seat)),
        Objective::Duck => "the Duck running out".into(),
    }
}

/// Only a certainty reads as 0% or 100%.
fn percent(chance: Chance) -> String {
    match 100.0 * chance.odds {
        certain @ (0.0 | 100.0) => format!("{certain}%"),
        ..0.1 => "under 0.1%".into(),
        99.9.. => "over 99.9%".into(),
        other => format!("{other:.1}%"),
    }
}

fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}
