use std::sync::Arc;

use zugzwang_env::{Action, Objective, Seed, Step, View, observation::Bits};
use zugzwang_net::{Model, Odds, Prediction};

use crate::{Agent, AgentError, Decision, agent::answer};

/// A network's odds are good to about a point, so the cost of a lie within that is left to it.
const DOUBT: f64 = 0.01;

/// A network as an agent. It plays its likeliest card, since drawing one plays far worse, and draws
/// its objectives and remarks. At a step that it has no head for, it passes.
#[derive(Clone)]
pub(crate) struct Policy {
    pub model: Arc<Model>,
    /// Whether the network is shown no stakes, as if the seat could not switch.
    pub hides_stakes: bool,
}

impl Agent for Policy {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let mut actions: Vec<Option<Action>> = decisions.iter().map(Decision::pass).collect();
        let has_choice = |&index: &usize| {
            let view = &decisions[index].view;
            view.legal().is_choice() && self.model.heads.at(view).is_some()
        };
        let asked: Vec<usize> = (0..decisions.len()).filter(has_choice).collect();
        let views: Vec<&View> = asked.iter().map(|&index| &decisions[index].view).collect();
        let choose =
            |row: usize, prediction: Prediction| choose(prediction, decisions[asked[row]].seed);
        let chosen = self.model.decide(&views, &self.observe_all(&views), choose);
        for (&index, action) in asked.iter().zip(chosen) {
            actions[index] = action;
        }
        answer(actions.into_iter())
    }
}

impl Policy {
    /// The network's inputs for `view`.
    #[inline]
    pub(crate) fn observe(&self, view: &View) -> Bits {
        if self.hides_stakes {
            self.model.observe(&view.without_switching())
        } else {
            self.model.observe(view)
        }
    }

    /// The network's estimate of each outcome, at each of `views`.
    pub(crate) fn odds<'a>(&self, views: impl IntoIterator<Item = &'a View>) -> Vec<Odds> {
        let views: Vec<&View> = views.into_iter().collect();
        let mut odds = Vec::with_capacity(views.len());
        self.predict(&views, |_, prediction| odds.push(prediction.odds()));
        odds
    }

    /// The chance that it gives each action index; `None` if it has no head for the step of `view`.
    pub(crate) fn probabilities(&self, view: &View) -> Option<[f32; Action::COUNT]> {
        let mut probabilities = None;
        self.predict(&[view], |_, prediction| probabilities = chances(prediction));
        probabilities
    }

    fn observe_all(&self, views: &[&View]) -> Vec<Bits> {
        views.iter().map(|view| self.observe(view)).collect()
    }

    fn predict(&self, views: &[&View], each: impl FnMut(usize, Prediction<'_>)) {
        self.model.predict(views, &self.observe_all(views), each);
    }
}

/// The network's action, and whether it is clear of any rounding.
#[inline]
fn choose(prediction: Prediction<'_>, seed: Seed) -> (Option<Action>, bool) {
    if prediction.view.step() == Some(Step::Card) {
        let (card, is_clear) = prediction.best_card();
        return (Some(Action::Play(card)), is_clear);
    }
    let chances = chances(prediction).expect("it has this head");
    let (index, is_clear) = prediction.draw(&chances, seed.unit() as f32);
    (
        prediction.view.action(index),
        is_clear && !weighs_lies(prediction),
    )
}

/// The network's chance of each action index. One of release 1 or 2 loses the lies that cannot pay.
fn chances(prediction: Prediction<'_>) -> Option<[f32; Action::COUNT]> {
    let view = prediction.view;
    let mut chances = prediction.probabilities()?;
    if !weighs_lies(prediction) || can_afford_a_lie(prediction) {
        return Some(chances);
    }
    for (index, chance) in chances.iter_mut().enumerate() {
        if *chance > 0.0
            && let Some(Action::Say(Some(remark))) = view.action(index)
            && view.is_lie(remark)
        {
            *chance = 0.0;
        }
    }
    // Silence keeps some chance, even where the network gave all of it to lies.
    let silence = Step::Remark.actions().start;
    chances[silence] = chances[silence].max(f32::MIN_POSITIVE);
    let total: f32 = chances.iter().sum();
    Some(chances.map(|chance| chance / total))
}

/// Whether its odds decide if it may lie here. A network of release 1 or 2 has met only the costs
/// of its training, and lies as freely at far higher ones.
fn weighs_lies(Prediction { view, heads, .. }: Prediction<'_>) -> bool {
    let is_limited = heads.limits_lies && view.step() == Some(Step::Remark);
    // What the game is worth is known here only where it is a prize.
    is_limited && view.payoff().is_one_prize() && view.payoff().lie_cost(view.standing()) > DOUBT
}

/// Whether a lie costs no more than the whole game is worth to the seat.
fn can_afford_a_lie(prediction: Prediction<'_>) -> bool {
    let view = prediction.view;
    let cost = view.payoff().lie_cost(view.standing());
    let odds = prediction.odds();
    Objective::all_at(view.seat()).into_iter().any(|objective| {
        let prize = view.prize(objective);
        let worth = prize * f64::from(odds[objective.outcome(view.seat()).index()]);
        cost < prize.min(worth + DOUBT)
    })
}
