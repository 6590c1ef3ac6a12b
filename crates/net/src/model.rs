use zugzwang_env::{Action, Outcome, Seed, Step, View, observation::Bits};

use crate::{
    heads::{Heads, softmax},
    kernel::Isa,
    network::{Activations, Network},
};

/// The chance of each outcome: seats 0 to 3, then the Duck.
pub type Odds = [f32; Outcome::COUNT];

/// A bot's network, and what its outputs mean.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// The network.
    pub network: Network,
    /// Its heads.
    pub heads: Heads,
}

impl Model {
    /// Calls `each` with the index of every observation and the network's answer to it.
    pub fn judge(&self, observations: &[Bits], mut each: impl FnMut(usize, Judgement<'_>)) {
        let mut activations = Activations::new(&self.network, observations.len());
        self.network.evaluate(
            Isa::best(),
            observations,
            &mut activations,
            |index, outputs| {
                each(
                    index,
                    Judgement {
                        outputs,
                        heads: self.heads,
                    },
                );
            },
        );
    }
}

/// The network's outputs for one view.
#[derive(Clone, Copy)]
pub struct Judgement<'a> {
    outputs: &'a [f32],
    heads: Heads,
}

impl<'a> Judgement<'a> {
    /// The step's logits and the mask of the legal ones, if the network has that head.
    fn logits(self, view: &View) -> Option<(Step, &'a [f32], u64)> {
        let step = view.step()?;
        let head = self
            .heads
            .logits(step, view.standing().objective.index_from(view.seat()))?;
        Some((
            step,
            &self.outputs[head],
            view.legal().mask() >> step.actions().start,
        ))
    }

    /// The chance of each action index.
    pub fn probabilities(self, view: &View) -> Option<[f32; Action::COUNT]> {
        let (step, logits, legal) = self.logits(view)?;
        let mut probabilities = [0.0; Action::COUNT];
        softmax(logits, legal, &mut probabilities[step.actions()]);
        Some(probabilities)
    }

    /// The most likely action; the lowest of equals.
    pub fn best(self, view: &View) -> Option<Action> {
        let (step, logits, _) = self.logits(view)?;
        let logit = |action: Action| {
            action
                .index(view.seat())
                .map(|index| logits[index - step.actions().start])
        };
        view.legal().reduce(|best, action| {
            if logit(action) > logit(best) {
                action
            } else {
                best
            }
        })
    }

    /// An action drawn by its chance.
    pub fn draw(self, view: &View, luck: Seed) -> Option<Action> {
        let index = luck.pick(self.probabilities(view)?.into_iter().map(f64::from))?;
        Action::from_index(index, view.seat())
    }

    /// The chance of each outcome, by absolute seat.
    pub fn odds(self, view: &View) -> Odds {
        let (mut relative, mut odds) = (Odds::default(), Odds::default());
        match view.outcome() {
            Some(outcome) => relative[outcome.index_from(view.seat())] = 1.0,
            None => {
                _ = softmax(
                    &self.outputs[Heads::ODDS],
                    (1 << Outcome::COUNT) - 1,
                    &mut relative,
                )
            }
        }
        for (outcome, chance) in Outcome::all_from(view.seat()).into_iter().zip(relative) {
            odds[outcome.index()] = chance;
        }
        odds
    }
}
