//! How soon do its cards give a Duck-sider away?
//!
//! The judge is a naive Bayes watcher, who sees only each card and what it was played on.

use zugzwang_agent::SeatedGame;
use zugzwang_env::{Objective, Rank, Ranks};
use zugzwang_files::Error;

use crate::{
    figure::{Figure, Style, Unit},
    lab::Lab,
    section::{Conclusion, Section},
    tallies::Tallies,
};

pub(super) const SECTION: Section = Section {
    name: "detection",
    title: "Spotting a Duck-sider",
    figures: &["detection"],
    needs: &[],
    measure,
    conclude,
};

/// The most cards that the watcher waits for.
const MAX_CARDS_SEEN: usize = 6;
/// The share of Duck-siders that must be named, for their cards to count as giving them away.
const NEARLY_ALWAYS: f64 = 0.9;

// What the watched player really plays for.
const DUCK_SIDER: &str = "Duck-sider";
const INNOCENT: &str = "playing to win";

/// A card, and the card that it covered.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Play {
    top: Rank,
    card: Rank,
}

fn measure(lab: &Lab) -> Result<Vec<Figure>, Error> {
    let mut figure = Figure {
        name: "detection",
        title: "How soon its cards give it away",
        method: "A watcher learns, on other deals, how each kind of player answers each top card. It then accuses a \
                 player whose cards so far are likelier from a Duck-sider.",
        series_axis: "Player",
        label_axis: "Its cards seen",
        value_axis: "Accused",
        ..Figure::blank(Style::Lines, Unit::Share)
    };
    let selfish = lab.holding(Objective::Win);
    let mut with_duck_sider = lab.contest(&lab.holding(Objective::Duck), &selfish, 1);
    let without = [lab.contest(&selfish, &selfish, 1)];
    let both = |duck: &SeatedGame, win: &[&SeatedGame]| {
        [(DUCK_SIDER, plays(duck)), (INNOCENT, plays(win[0]))]
    };

    // The watcher learns on other deals than it is tested on.
    with_duck_sider.seed = lab.seed.named("watcher");
    let seen = lab.tally_beside(&with_duck_sider, &without, |duck, win, cases| {
        for (side, plays) in both(duck, win) {
            plays
                .into_iter()
                .for_each(|play| cases.add((side, play), 1));
        }
        Ok(())
    })?;

    with_duck_sider.seed = lab.seed;
    let accused = lab.tally_beside(&with_duck_sider, &without, |duck, win, cases| {
        for (side, plays) in both(duck, win) {
            let mut suspicion = 0.0;
            for card in 0..MAX_CARDS_SEEN {
                suspicion += plays.get(card).map_or(0.0, |&play| evidence(&seen, play));
                cases.add((side, card), suspicion > 0.0);
            }
        }
        Ok(())
    })?;
    for side in [DUCK_SIDER, INNOCENT] {
        for card in 0..MAX_CARDS_SEEN {
            figure.add(side, card + 1, accused.rate((side, card)));
        }
    }
    Ok(vec![figure])
}

fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let named = figures[0].quotes(DUCK_SIDER);
    let nearly_always = named.iter().find(|accused| accused.low > NEARLY_ALWAYS);
    let accused = nearly_always.or(named.last())?;
    let cards = accused.label;
    let wrongly = figures[0].quote(INNOCENT, cards)?;
    Some(Conclusion {
        answer: format!(
            "After {cards} of its cards, a watcher names a Duck-sider in {accused} of games."
        ),
        detail: format!("By then it also accuses {wrongly} of players who are playing to win."),
    })
}

/// The logarithm of how much likelier `play` is from a Duck-sider, by the plays `seen` from each side.
fn evidence(seen: &Tallies<(&'static str, Play)>, play: Play) -> f64 {
    let chance_given_top = |side| {
        // One made-up case of each play keeps every chance above zero.
        let count = |card| seen.estimate((side, Play { card, ..play })).count as f64 + 1.0;
        count(play.card) / Ranks::ALL.map(count).sum::<f64>()
    };
    (chance_given_top(DUCK_SIDER) / chance_given_top(INNOCENT)).ln()
}

/// The cards that the first player chose, in order.
fn plays(played: &SeatedGame) -> Vec<Play> {
    let watched = played.seats[0];
    let mut plays = Vec::new();
    for turn in played.history(watched).turns {
        if turn.seat == watched && !turn.by_duck {
            plays.push(Play {
                top: turn.top,
                card: turn.card,
            });
        }
    }
    plays
}
