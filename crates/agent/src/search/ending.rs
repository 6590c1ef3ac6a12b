//! Endings that are small enough to work out over every world.
//!
//! The seat plays its best at each later turn, on what it will then have seen. The others keep their
//! objectives, and play the network's card from their own views.

use std::{
    cell::RefCell,
    collections::{BTreeMap, HashMap},
};

use zugzwang_env::{Action, Game, Hand, Outcome, Rank, Seat, View, World, observation::Bits};

use super::thinker::{Searcher, WeightedWorld, usual_card};
use crate::{
    belief::ObjectiveChances,
    solver::{ANY_DEPARTURES, Fork, Solver, Tree},
};

/// The most arrangements of the unseen cards that are worked through.
const MAX_WORLDS: usize = 600;

/// The chance of each outcome.
pub(super) type Chances = [f64; Outcome::COUNT];

/// One arrangement of the cards, part of the way through the ending.
#[derive(Clone)]
pub(super) struct Line {
    game: Game,
    /// The others' objectives that would have led here, each set with its chance. The game itself
    /// ignores them: a line splits only where they call for different cards.
    objectives: ObjectiveChances,
}

/// Every world of one ending.
pub(super) struct Ending<'a> {
    searcher: &'a Searcher<'a>,
    worlds: &'a [WeightedWorld],
    /// The card for each of the others' observations so far. Many lines show a seat the same thing.
    replies: RefCell<HashMap<Bits, Rank>>,
}

impl Searcher<'_> {
    /// The ending, if it is small enough, and the seat has no [plan](Self::plan) to go by.
    pub(super) fn ending(&self) -> Option<Ending<'_>> {
        // A solved ending tells only outcomes, and a formula may pay for more.
        if !self.view.payoff().is_one_prize() || self.plan().is_some() {
            return None;
        }
        let worlds = self.all_worlds.get_or_init(|| self.list_worlds());
        Some(Ending {
            searcher: self,
            worlds: worlds.as_ref()?,
            replies: RefCell::default(),
        })
    }

    fn list_worlds(&self) -> Option<Vec<WeightedWorld>> {
        let mut worlds = Vec::new();
        for deal in self.belief.possible_deals(MAX_WORLDS)? {
            let orders = orders(deal.duck, MAX_WORLDS - worlds.len())?;
            let mut objectives = merged(deal.chances);
            for (_, chance) in &mut objectives {
                *chance /= orders.len() as f64;
            }
            for duck in orders {
                worlds.push((World::new(deal.hands, duck), objectives.clone()));
            }
        }
        Some(worlds)
    }
}

/// A point of the ending, with the lines that the seat cannot tell apart there.
pub(super) enum Node {
    /// The seat has a choice of cards.
    OwnTurn(Vec<Line>),
    /// The others and the Duck play, up to its next choice.
    Waiting(Vec<Line>),
    Over(Outcome),
}

impl Line {
    fn chance(&self) -> f64 {
        self.objectives.iter().map(|(_, chance)| chance).sum()
    }
}

/// The node once the seat has played `card`, if any, in each of `lines`.
fn after(lines: &[Line], card: Option<Rank>) -> Node {
    let mut lines = lines.to_vec();
    for (line, card) in lines.iter_mut().zip(card.iter().cycle()) {
        let played = line.game.apply(Action::Play(*card));
        played.expect("the card is legal in every line");
    }
    Node::Waiting(lines)
}

impl Tree<{ Outcome::COUNT }> for Ending<'_> {
    type Node = Node;

    fn wanted(&self) -> usize {
        let view = &self.searcher.view;
        view.standing().objective.outcome(view.seat()).index()
    }

    fn fork(&self, node: &Node) -> Fork<{ Outcome::COUNT }> {
        match node {
            Node::OwnTurn(_) => Fork::Choice,
            Node::Waiting(_) => Fork::Chance { key: None },
            Node::Over(end) => Fork::Settled(std::array::from_fn(|at| (at == end.index()).into())),
        }
    }

    fn choices(&self, node: &Node) -> (Node, impl Iterator<Item = Node>) {
        let Node::OwnTurn(lines) = node else {
            unreachable!("only the seat's turn is a choice");
        };
        let view = lines[0].game.view(self.searcher.view.seat());
        let habit = self.searcher.usual_card(&view);
        let others = view.playable().filter(move |&card| Some(card) != habit);
        (
            after(lines, habit),
            others.map(|card| after(lines, Some(card))),
        )
    }

    fn draws(&self, node: &Node) -> impl Iterator<Item = (Node, f64)> {
        let Node::Waiting(lines) = node else {
            unreachable!("chance decides only while the seat waits");
        };
        let view = &self.searcher.view;
        let mut draws = Vec::new();
        // The lines that reach the seat's next choice, by what it has seen on the way there.
        let mut choices: BTreeMap<Vec<(Rank, bool)>, Vec<Line>> = BTreeMap::new();
        let mut pending = lines.clone();
        while let Some(mut line) = pending.pop() {
            match line.game.skip_forced() {
                Some(seat) if seat == view.seat() => {
                    let since = &line.game.turns()[view.table().turns()..];
                    let seen = since.iter().map(|turn| (turn.card, turn.by_duck)).collect();
                    choices.entry(seen).or_default().push(line);
                }
                Some(seat) => pending.extend(self.replies_of(seat, line)),
                None => {
                    let outcome = line.game.outcome().expect("nobody is to move");
                    draws.push((Node::Over(outcome), line.chance()));
                }
            }
        }
        for lines in choices.into_values() {
            let chance = lines.iter().map(Line::chance).sum();
            draws.push((Node::OwnTurn(lines), chance));
        }
        draws.into_iter().filter(|&(_, chance)| chance > 0.0)
    }
}

impl Ending<'_> {
    /// The chance of each outcome from `view`, once the seat has played `card`, if any.
    pub(super) fn solve(&self, view: &View, card: Option<Rank>) -> Chances {
        let start = |(world, objectives): &WeightedWorld| Line {
            game: Game::from_world(view, world),
            objectives: objectives.clone(),
        };
        let lines: Vec<Line> = self.worlds.iter().map(start).collect();
        let chances = Solver::new(self, u64::MAX).value(after(&lines, card), ANY_DEPARTURES);
        chances.expect("the nodes never run out")
    }

    /// A line for each card that another `seat` might now play.
    fn replies_of(&self, seat: Seat, line: Line) -> Vec<Line> {
        let view = line.game.view(seat);
        let other = seat.distance_from(self.searcher.view.seat()) - 1;
        let mut card_by_objective = [None; Outcome::COUNT];
        let mut by_card: BTreeMap<Rank, Vec<_>> = BTreeMap::new();
        for (objectives, chance) in line.objectives {
            let objective = objectives[other];
            let card = card_by_objective[objective.index_from(seat)]
                .get_or_insert_with(|| self.reply(&view.cards_only(objective)));
            by_card.entry(*card).or_default().push((objectives, chance));
        }
        let play = |(card, objectives)| {
            let mut game = line.game.clone();
            game.apply(Action::Play(card)).expect("the reply is legal");
            Line { game, objectives }
        };
        by_card.into_iter().map(play).collect()
    }

    fn reply(&self, view: &View) -> Rank {
        let Searcher { thinker, seed, .. } = self.searcher;
        let ask = || usual_card(&*thinker.others, view, *seed).expect("the seat has a choice");
        let mut replies = self.replies.borrow_mut();
        *replies.entry(view.observation()).or_insert_with(ask)
    }
}

/// Every different order of `cards`; `None` if there are over `limit`. All are equally likely.
fn orders(cards: Hand, limit: usize) -> Option<Vec<Vec<Rank>>> {
    let mut orders = vec![Vec::new()];
    for _ in 0..cards.len() {
        let mut longer = Vec::new();
        for order in &orders {
            let used = |rank: Rank| order.iter().filter(|&&card| card == rank).count();
            for rank in cards.ranks().filter(|&rank| used(rank) < cards.count(rank)) {
                longer.push([order.as_slice(), &[rank]].concat());
            }
        }
        orders = longer;
        if orders.len() > limit {
            return None;
        }
    }
    (orders.len() <= limit).then_some(orders)
}

/// `chances` with one entry for each set of objectives.
fn merged(chances: ObjectiveChances) -> ObjectiveChances {
    let mut by_set = BTreeMap::new();
    for (objectives, chance) in chances {
        let key =
            objectives.map(|objective| (objective.kind(), objective.outcome(Seat::ALL[0]).index()));
        by_set.entry(key).or_insert((objectives, 0.0)).1 += chance;
    }
    by_set.into_values().collect()
}
