//! How soon do its cards give a Duck-sider away?
//!
//! The judge is a naive Bayes watcher, who sees only each card and what it was played on.

use std::collections::HashMap;

use zugzwang_arena::{Match, Played};
use zugzwang_env::{Objective, Rank, Ranks};

use super::Figures;
use crate::{
    StudyError,
    conclusion::Conclusion,
    figure::{Axes, Figure, Style, Unit},
    lab::{Lab, beside},
};

/// The most cards that the watcher waits for.
const MAX_CARDS_SEEN: usize = 6;
/// The share of Duck-siders that must be named, for their cards to count as giving them away.
const NEARLY_ALWAYS: f64 = 0.9;

/// What the watched player really plays for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    Duck,
    Win,
}

/// A card, and the card that it covered.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Play {
    top: Rank,
    card: Rank,
}

/// Counts the times that a player on `side` made `play`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Seen {
    side: Side,
    play: Play,
}

/// Whether a player on `side` stood accused after that many of its cards.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Accused {
    side: Side,
    cards_seen: usize,
}

pub(super) fn measure(lab: &Lab) -> Figures {
    let selfish = lab.holding(Objective::Win);
    let with_duck_sider = lab.contest(beside(lab.holding(Objective::Duck), &selfish), 1);
    let without = lab.contest(beside(selfish.clone(), &selfish), 1);

    let watcher = Watcher::fit(lab, &with_duck_sider, &without)?;
    let tallies = lab.tally_paired(&with_duck_sider, &without, |duck, win, cases| {
        for (side, played) in [(Side::Duck, duck), (Side::Win, win)] {
            let plays = plays(played);
            for cards_seen in 1..=MAX_CARDS_SEEN {
                let seen = &plays[..cards_seen.min(plays.len())];
                cases.add(Accused { side, cards_seen }, watcher.accuses(seen));
            }
        }
    })?;

    let mut figure = Figure {
        name: "detection",
        title: "How soon its cards give it away",
        method: "A watcher learns, on other deals, how each kind of player answers each top card. It then accuses a \
                 player whose cards so far are likelier from a Duck-sider.",
        style: Style::Lines,
        axes: Axes {
            series: "Player",
            label: "Its cards seen",
            value: "Accused",
        },
        unit: Unit::Share,
        points: Vec::new(),
    };
    for (name, side) in [("Duck-sider", Side::Duck), ("playing to win", Side::Win)] {
        for cards_seen in 1..=MAX_CARDS_SEEN {
            figure.add(name, cards_seen, tallies.rate(Accused { side, cards_seen }));
        }
    }
    Ok(vec![figure])
}

pub(super) fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let figure = figures.first()?;
    let of_duck_sider = figure.quotes("Duck-sider");
    let found = of_duck_sider
        .iter()
        .find(|accused| accused.low > NEARLY_ALWAYS);
    let accused = found.or(of_duck_sider.last())?;
    let cards = accused.label();
    let wrongly = figure.quote("playing to win", cards)?;
    let even = if found.is_some() {
        "After"
    } else {
        "Even after"
    };
    let only = if found.is_some() { "" } else { "only " };
    Some(Conclusion {
        answer: format!(
            "{even} {cards} of its cards, a watcher names a Duck-sider in {only}{accused} of games."
        ),
        detail: format!("By then it also accuses {wrongly} of players who are playing to win."),
    })
}

struct Watcher {
    /// For each play, the logarithm of how much likelier it is from a Duck-sider.
    evidence: HashMap<Play, f64>,
}

impl Watcher {
    /// Learns from the players of the two matches, on other deals than it will be tested on.
    fn fit(lab: &Lab, with_duck_sider: &Match, without: &Match) -> Result<Self, StudyError> {
        let mut with_duck_sider = with_duck_sider.clone();
        with_duck_sider.seed = lab.study.seed.named("watcher");
        let seen = lab.tally_paired(&with_duck_sider, without, |duck, win, cases| {
            for (side, played) in [(Side::Duck, duck), (Side::Win, win)] {
                for play in plays(played) {
                    cases.add(Seen { side, play }, 1);
                }
            }
        })?;

        // One made-up case of each play keeps every chance above zero.
        let count = |side, play| seen.count(Seen { side, play }) as f64 + 1.0;
        let chance_given_top = |side, play: Play| {
            let on_this_top = Ranks::ALL.map(|card| count(side, Play { card, ..play }));
            count(side, play) / on_this_top.sum::<f64>()
        };
        let mut evidence = HashMap::new();
        for top in Ranks::ALL {
            for card in Ranks::ALL {
                let play = Play { top, card };
                let ratio = chance_given_top(Side::Duck, play) / chance_given_top(Side::Win, play);
                evidence.insert(play, ratio.ln());
            }
        }
        Ok(Self { evidence })
    }

    fn accuses(&self, plays: &[Play]) -> bool {
        let evidence: f64 = plays.iter().map(|play| self.evidence[play]).sum();
        evidence > 0.0
    }
}

/// The cards that the first player chose, in order.
fn plays(played: &Played) -> Vec<Play> {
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
