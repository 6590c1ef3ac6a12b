//! Solving the game in place of sampling it, where the seat can count on the others' hands and help.

use zugzwang_env::{Outcome, Rank, View};

use super::{cards::Chance, thinker::Searcher};
use crate::{OpenHands, Solution};

/// The solver's budget, for each world of the search's.
const NODES_PER_WORLD: u64 = 30_000;
/// With fewer departures after its card, the solver plays worse than the network does.
const LEAST_DEPARTURES: u8 = 2;
/// How sure the seat must be that all three hands are as told.
const HANDS_ARE_TRUE: f64 = 0.9;
/// How sure it must be of each seat that it wants the same winner. Helping looks much like playing
/// to win, so this is seldom near certain, but a few of a defector's cards rule it out.
const IS_AN_ALLY: f64 = 0.5;

impl Searcher<'_> {
    /// The solved position, if the seat trusts the table, and that leaves its winner a chance.
    pub(super) fn plan(&self) -> Option<&Solution> {
        let is_deep = |it: &&Solution| it.is_optimal || it.departures >= LEAST_DEPARTURES;
        self.solution().filter(is_deep).filter(|it| it.best > 0.0)
    }

    /// Whether the seat trusts the table, and the solver found no way to crown its winner. What
    /// chance is left is then too small for sampled worlds to tell one card from another.
    pub(super) fn seems_lost(&self) -> bool {
        self.solution().is_some_and(|it| it.best == 0.0)
    }

    fn solution(&self) -> Option<&Solution> {
        let solve = || {
            let open = OpenHands::as_told(&self.view).filter(|_| self.trusts_the_table())?;
            open.solve(self.thinker.worlds as u64 * NODES_PER_WORLD)
        };
        self.solution.get_or_init(solve).as_ref()
    }

    fn trusts_the_table(&self) -> bool {
        let view = &self.view;
        let wanted = view.standing().objective.outcome(view.seat());
        let told = view.seat().others().map(|seat| view.told(seat).cards());
        let allies = self.belief.chances_to_want(wanted);
        // The solver tells only the winner's chance, and a formula may pay for more.
        view.payoff().is_one_prize()
            && self.belief.chance_of(told) >= HANDS_ARE_TRUE
            && allies.into_iter().all(|chance| chance >= IS_AN_ALLY)
    }

    /// The sampled `odds` after `card` at `view`, with the plan's chance for the winner if it is for
    /// that objective. The other outcomes share the rest as they did.
    pub(super) fn with_plan(
        &self,
        odds: [Chance; Outcome::COUNT],
        view: &View,
        card: Option<Rank>,
    ) -> [Chance; Outcome::COUNT] {
        let objective = self.view.standing().objective;
        let wanted = objective.outcome(view.seat()).index();
        let applies = view.standing().objective == objective && odds[wanted].odds < 1.0;
        let Some(plan) = self.plan().filter(|_| applies) else {
            return odds;
        };
        let solved = card.map_or(plan.best, |card| plan.chances[card.index()]);
        let scale = |chance: f64| chance * (1.0 - solved) / (1.0 - odds[wanted].odds);
        let mut planned = odds.map(|chance| Chance {
            odds: scale(chance.odds),
            ci95: chance.ci95.map(|end| scale(end).min(1.0 - solved)),
        });
        planned[wanted] = Chance::exactly(solved);
        planned
    }
}
