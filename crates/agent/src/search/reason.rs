//! A hint's reason in words. Each clause reports something that the search measured.

use zugzwang_env::{Objective, Rank, Seat};

use super::{CardValue, Chance, Hint, Searcher, hint::SLIM};

/// One card must leave the next player stuck this much more often than another, to be worth saying.
const NOTABLE: f64 = 0.1;

type Name<'a> = &'a dyn Fn(Seat) -> String;

pub(super) fn of(hint: &Hint, searcher: &Searcher, name: Name<'_>) -> String {
    let view = &searcher.view;
    let held = view.standing().objective;
    let chance = hint.analysis.odds[held.outcome(view.seat()).index()];
    let instead = hint.alternatives.first().map(|best| {
        format!(
            "you could {} instead ({})",
            deed(best.objective, name),
            percent(best.chance)
        )
    });
    if hint.out_of_reach {
        let instead = instead.unwrap_or_else(|| "nothing else would pay you either".into());
        return format!(
            "{} is out of reach, whatever you play; {instead}.",
            capitalised(&goal(held, name))
        );
    }
    let advice = advice(hint, searcher, chance, name);
    match instead.filter(|_| chance.odds < SLIM) {
        Some(instead) => format!("{advice} That is slim; {instead}."),
        None => advice,
    }
}

/// Which card to play and why, for an objective that still has this `chance`.
fn advice(hint: &Hint, searcher: &Searcher, chance: Chance, name: Name<'_>) -> String {
    let goal = goal(searcher.view.standing().objective, name);
    let odds = percent(chance);
    let Some(card) = hint.analysis.card else {
        return format!("You have no card to play; the odds of {goal} are {odds}.");
    };
    let others = || {
        hint.analysis
            .values
            .iter()
            .filter(|value| value.card != card)
    };
    let by_odds = |a: &&CardValue, b: &&CardValue| a.chance.odds.total_cmp(&b.chance.odds);
    let tied: Vec<String> = others()
        .filter(|value| value.tied)
        .map(|value| value.card.to_string())
        .collect();
    if !tied.is_empty() {
        let verb = if tied.len() == 1 { "is" } else { "are" };
        return format!(
            "Play {card}, for {odds} odds of {goal}; {} {verb} too close to it to tell apart.",
            listed(&tied)
        );
    }
    let Some(runner_up) = others().max_by(by_odds) else {
        return format!(
            "{card} is the only card that you can play; the odds of {goal} are {odds}."
        );
    };
    let because = contrast(searcher, card, runner_up.card, name)
        .map(|why| format!("{why}, and "))
        .unwrap_or_default();
    format!(
        "Play {card}: {because}the odds of {goal} are {odds}, against {} after {}.",
        percent(runner_up.chance),
        runner_up.card
    )
}

/// The plainest difference between `card` and the next best, if there is one in its favour.
fn contrast(searcher: &Searcher, card: Rank, runner_up: Rank, name: Name<'_>) -> Option<String> {
    let next = name(searcher.view.seat().after(1));
    let strands = |card| searcher.chance_to_strand(card);
    let gap = strands(card) - strands(runner_up);
    if searcher.view.standing().objective == Objective::Duck {
        let often = 100.0 * strands(card);
        return (gap > NOTABLE)
            .then(|| format!("it leaves {next} stuck about {often:.0}% of the time"));
    }
    if gap < -NOTABLE {
        let often = 100.0 * strands(runner_up);
        Some(format!(
            "{runner_up} would leave {next} stuck about {often:.0}% of the time"
        ))
    } else if runner_up == Rank::ACE {
        Some("it keeps your Ace for later".into())
    } else if card < runner_up {
        Some("it sheds a lower card, which is harder to play later".into())
    } else {
        None
    }
}

impl Searcher {
    /// How often the next seat has nothing to play on `card`.
    fn chance_to_strand(&self, card: Rank) -> f64 {
        let worlds =
            (0..self.worlds as u64).map(|number| self.belief.draw(self.seed.child(number)));
        let stuck = worlds.filter(|world| world.hands[0].playable_on(card).is_empty());
        stuck.count() as f64 / self.worlds as f64
    }
}

/// An objective as a noun: "the odds of ...".
fn goal(objective: Objective, name: Name<'_>) -> String {
    match objective {
        Objective::Win => "winning".into(),
        Objective::Help(seat) => format!("getting {} out", name(seat)),
        _ => "the Duck running out".into(),
    }
}

/// An objective as a verb: "you could ...".
fn deed(objective: Objective, name: Name<'_>) -> String {
    match objective {
        Objective::Win => "play to win".into(),
        Objective::Help(seat) => format!("help {}", name(seat)),
        _ => "side with the Duck".into(),
    }
}

/// Only a certainty reads as 0% or 100%.
fn percent(chance: Chance) -> String {
    match 100.0 * chance.odds {
        certain @ (0.0 | 100.0) => format!("{certain}%"),
        ..0.1 => "under 0.1%".into(),
        small @ ..10.0 => format!("{small:.1}%"),
        99.0.. => "over 99%".into(),
        other => format!("{other:.0}%"),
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

/// "5", "5 and 6", "5, 6 and 9".
fn listed(items: &[String]) -> String {
    match items {
        [rest @ .., last] if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
