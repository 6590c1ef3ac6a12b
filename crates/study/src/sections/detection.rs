//! A naive Bayes watcher, who sees only each card and what it was played on.

use zugzwang_arena::Played;
use zugzwang_env::{Objective, Rank};

use super::Figures;
use crate::{
    figure::Figure,
    lab::{Lab, beside},
};

const PAIRS: usize = Rank::COUNT * Rank::COUNT;
const CARDS: usize = 6;

pub(super) fn measure(lab: &Lab) -> Figures {
    let selfish = lab.holding(Objective::Win);
    let contests = [Objective::Duck, Objective::Win]
        .map(|held| lab.contest(beside(lab.holding(held), &selfish), 1));

    let mut lessons = contests.clone();
    lessons[0].seed = lab.study.seed.named("watcher");
    let seen = lab.tally_paired(lessons.each_ref(), 2 * PAIRS, |duck, win, cases| {
        plays(duck).for_each(|pair| cases.add(pair, 1));
        plays(win).for_each(|pair| cases.add(PAIRS + pair, 1));
    })?;
    // The chance of a card given the top of the pile, with one made-up case of each.
    let count = |cell: usize| seen.cells[cell].mean().count as f64 + 1.0;
    let chance = |cell: usize| {
        count(cell)
            / (0..Rank::COUNT)
                .map(|card| count(cell - cell % Rank::COUNT + card))
                .sum::<f64>()
    };
    let evidence: Vec<f64> = (0..PAIRS)
        .map(|pair| (chance(pair) / chance(PAIRS + pair)).ln())
        .collect();

    let accused = lab.tally_paired(contests.each_ref(), 2 * CARDS, |duck, win, cases| {
        for (first, played) in [(0, duck), (CARDS, win)] {
            let weight = |cards| {
                plays(played)
                    .take(cards)
                    .map(|pair| evidence[pair])
                    .sum::<f64>()
            };
            (0..CARDS).for_each(|cards| cases.add(first + cards, weight(cards + 1) > 0.0));
        }
    })?;
    let mut figure = Figure {
        name: "detection",
        title: "How soon its cards give it away",
        method: "A watcher learns, on other deals, how each kind of player answers each top card. It then accuses a \
                 player whose cards so far are likelier from a Duck-sider.",
        axes: ["Player", "Its cards seen", "Accused"],
        ..Figure::default()
    };
    for (name, first) in [("Duck-sider", 0), ("playing to win", CARDS)] {
        (0..CARDS).for_each(|cards| figure.add_rate(name, cards + 1, &accused, first + cards));
    }
    Ok(vec![figure])
}

/// The first player's cards, each with the card that it covered, as one index.
fn plays(played: &Played) -> impl Iterator<Item = usize> {
    let turns = played.game.turns();
    let tops =
        std::iter::once(played.game.deal().duck()[0]).chain(turns.iter().map(|turn| turn.card));
    let own = tops
        .zip(turns)
        .filter(|(_, turn)| turn.seat == played.seats[0] && !turn.by_duck);
    own.map(|(top, turn)| top.index() * Rank::COUNT + turn.card.index())
}
