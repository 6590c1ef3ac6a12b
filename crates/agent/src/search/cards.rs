//! What each card is worth to the objective that the seat holds.

use serde::Serialize;
use zugzwang_env::{Action, Outcome, Rank, Seed, View, conventions};

use super::{
    bounds::open_outcomes,
    comparison::{Comparison, Scores},
    ending::Chances,
    rollouts::{Branch, Until, came_true},
    thinker::Searcher,
};
use crate::{SeatedGame, interval::wilson_interval};

/// The network's own odds count for so many worlds. An outcome that happens to come up in none of
/// them is then unlikely, not impossible.
const PRIOR_WORLDS: f64 = 4.0;
/// The share of that prior which is spread evenly, as the network can be far too sure.
const PRIOR_DOUBT: f64 = 0.05;

/// A chance, with its 95% interval.
///
/// The interval allows for the luck of the worlds drawn, not for opponents who play otherwise than
/// the search expects. It has no width where the card counts settle the matter, or it was solved.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct Chance {
    /// The chance.
    pub odds: f64,
    /// The interval's low and high end.
    pub ci95: [f64; 2],
}

impl Chance {
    /// Whether it is certain not to happen.
    pub(super) fn is_out_of_reach(self) -> bool {
        self.ci95[1] == 0.0
    }

    pub(super) fn exactly(odds: f64) -> Self {
        Self {
            odds,
            ci95: [odds; 2],
        }
    }
}

/// The legal cards, side by side.
pub(super) struct Weighing {
    /// In ascending order, as in the comparison.
    pub cards: Vec<Rank>,
    pub comparison: Comparison,
    /// The card to play.
    pub best: Rank,
}

impl Weighing {
    pub(super) fn index_of(&self, card: Rank) -> usize {
        self.cards.binary_search(&card).expect("the card is legal")
    }
}

impl Searcher<'_> {
    /// The card for a seat whose parts, with all that they have heard, would play `habit`.
    ///
    /// The search first finds what it would play unasked. It leaves that card for one that an ally
    /// asked for if its parts would, and no card is clearly better. So a request never moves its
    /// card the wrong way.
    pub(super) fn choose_card(&self, habit: Rank) -> Weighing {
        let unasked_view = self.view.without_card_requests();
        if unasked_view == self.view {
            return self.weigh_cards(habit);
        }
        let unasked = self.usual_card(&unasked_view);
        let mut weighing = self.weigh_cards(unasked.unwrap_or(habit));

        let requested = conventions::requested_cards(&self.view);
        let is_tempted = requested.contains(habit) && !requested.contains(weighing.best);
        let place = weighing.index_of(habit);
        if is_tempted && weighing.comparison.best_from(place) == place {
            weighing.best = habit;
        }
        weighing
    }

    /// Compares every legal card. `habit` stays the best unless another clearly beats it.
    pub(super) fn weigh_cards(&self, habit: Rank) -> Weighing {
        let cards: Vec<Rank> = self.view.playable().collect();
        let comparison = self.compare(&cards, self.seed);
        let mut weighing = Weighing {
            cards,
            comparison,
            best: habit,
        };
        weighing.best = weighing.cards[weighing.comparison.best_from(weighing.index_of(habit))];
        weighing
    }

    /// The chance of the seat's objective after each of `cards`, in the worlds that `seed` draws.
    /// Under a formula that is more than one prize, it is the payoff.
    pub(super) fn compare(&self, cards: &[Rank], seed: Seed) -> Comparison {
        if let Some(plan) = self.plan() {
            let values = cards.iter().map(|card| plan.chances[card.index()]);
            return Comparison::Exact(values.collect());
        }
        let view = self.card_view();
        let seat = view.seat();
        if let Some(ending) = self.ending() {
            let wanted = view.standing().objective.outcome(seat).index();
            let values = cards
                .iter()
                .map(|&card| ending.solve(&view, Some(card))[wanted]);
            return Comparison::Exact(values.collect());
        }

        let branch = |&card| Branch {
            view,
            first: Some(Action::Play(card)),
        };
        let branches: Vec<Branch> = cards.iter().map(branch).collect();
        let mut scores = Scores::new(cards.len());
        let is_one_prize = view.payoff().is_one_prize();
        let score = |seated: &SeatedGame| {
            if is_one_prize {
                came_true(&seated.game, seat).into()
            } else {
                seated.payoff(seat.index())
            }
        };
        self.play_out(&branches, Until::Decided, seed, |games| {
            scores.add(&games.iter().map(score).collect::<Vec<_>>());
        });
        Comparison::Sampled(scores)
    }

    /// The chance of each outcome from `view`, once the seat has played `card`, if any.
    pub(super) fn odds_after(&self, view: &View, card: Option<Rank>) -> [Chance; Outcome::COUNT] {
        if let Some(odds) = forced_odds(view, card) {
            return odds;
        }
        if let Some(ending) = self.ending() {
            return ending.solve(view, card).map(Chance::exactly);
        }
        let mut shares = Chances::default();
        let branch = Branch {
            view: *view,
            first: card.map(Action::Play),
        };
        self.play_out(&[branch], Until::Over, self.seed, |games| {
            let outcome = games[0].game.outcome().expect("the game was played out");
            shares[outcome.index()] += 1.0;
        });
        let odds = std::array::from_fn(|outcome| {
            let share = shares[outcome] / self.thinker.worlds as f64;
            self.estimate(view, card, outcome, share)
        });
        self.with_plan(odds, view, card)
    }

    /// The chance of the `outcome` with this index after `card`, where it came up in this `share`
    /// of the worlds.
    pub(super) fn estimate(
        &self,
        view: &View,
        card: Option<Rank>,
        outcome: usize,
        share: f64,
    ) -> Chance {
        let open = open_outcomes(&after(view, card));
        if !open[outcome] {
            return Chance::exactly(0.0);
        }
        if open.iter().filter(|&&open| open).count() == 1 {
            return Chance::exactly(1.0);
        }

        let network = self.thinker.network_odds(view);
        let weight =
            |index: usize| f64::from(open[index]) * (f64::from(network[index]) + PRIOR_DOUBT);
        let prior = weight(outcome) / (0..Outcome::COUNT).map(weight).sum::<f64>();
        let worlds = self.thinker.worlds as f64;
        let odds = (share * worlds + prior * PRIOR_WORLDS) / (worlds + PRIOR_WORLDS);
        Chance {
            odds,
            ci95: wilson_interval(odds, worlds),
        }
    }
}

/// The chance of each outcome after `card`, if the seat can prove that only one is left.
pub(super) fn forced_odds(view: &View, card: Option<Rank>) -> Option<[Chance; Outcome::COUNT]> {
    let forced = after(view, card).forced_outcome()?;
    let mut odds = [Chance::exactly(0.0); Outcome::COUNT];
    odds[forced.index()] = Chance::exactly(1.0);
    Some(odds)
}

/// `view` once the seat has played `card`, if any.
fn after(view: &View, card: Option<Rank>) -> View {
    let played = card.map(|card| view.after(Action::Play(card)).expect("the card is legal"));
    played.unwrap_or(*view)
}
