//! A faster way to a network's best card.
//!
//! Most of a pass goes to the first layer, and in 16 bits that takes less than half as long. The
//! logits are then a little off, which matters only where two cards are nearly level. So the
//! shortcut names a card only if it leads by a margin, and leaves the rest to the exact pass.

use std::hint::select_unpredictable;

use zugzwang_env::{Rank, Ranks, Step, View, observation::Bits};

use crate::{
    forward::Forward,
    heads::Heads,
    kernel::{Isa, Rounded},
    manners::Manners,
    model::Model,
    network::Network,
};

/// About the most ones that an observation has.
const ONES: f32 = 100.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shortcut {
    rounded: Rounded,
    /// The largest [`spread`] of a card's logit. In 1.5 million choices of each built-in network,
    /// rounding never put a wrong card ahead by half of it.
    margin: f32,
}

impl Shortcut {
    pub(crate) fn new(network: &Network, heads: Heads) -> Self {
        let mut rounded = Rounded::default();
        network.round_first_layer(Isa::best(), &mut rounded);
        let spreads = spread(network, &rounded);
        let of_cards = &spreads[Heads::ODDS.end..heads.end_of_cards()];
        let margin = of_cards.iter().copied().fold(0.0, f32::max);
        Self { rounded, margin }
    }
}

/// For each output, the standard deviation that rounding would give it if every hidden unit were
/// active and their errors independent. Few are active, so the true one is several times less.
fn spread(network: &Network, rounded: &Rounded) -> Vec<f32> {
    // An error that is spread evenly over one step has this variance.
    let of_one_weight = |step: &f32| step * step / 12.0;
    let steps = rounded.steps().iter();
    let mut variances: Vec<f32> = steps.map(|step| ONES * of_one_weight(step)).collect();
    for layer in &network.layers()[1..] {
        let mut above = vec![0.0; layer.stride];
        let rows = network.parameters[layer.weights()].chunks_exact(layer.stride);
        for (weights, variance) in rows.zip(variances) {
            for (above, weight) in above.iter_mut().zip(weights) {
                *above += weight * weight * variance;
            }
        }
        variances = above;
    }
    variances.into_iter().map(f32::sqrt).collect()
}

impl Model {
    /// Calls `each` with the index and the [best](crate::Judgement::best) card of each view where
    /// that is clear, which is nearly all. The views are at the card step, with these `observations`.
    pub fn clear_cards(
        &self,
        views: &[&View],
        observations: &[Bits],
        mut each: impl FnMut(usize, Rank),
    ) {
        let Shortcut { rounded, margin } = &self.shortcut;
        let forward = Forward {
            network: &self.network,
            isa: Isa::best(),
            rounded: Some(rounded),
        };
        let first_logit = |view: &View| {
            let objective = view.standing().objective.index_from(view.seat());
            let logits = self.heads.logits(Step::Card, objective);
            logits.expect("every network plays cards").start
        };
        let last_head = views.iter().map(|view| first_logit(view)).max();
        let wanted = last_head.unwrap_or(0) + Rank::COUNT;

        forward.evaluate(observations, wanted, |index, outputs| {
            let view = views[index];
            let logits = &outputs[first_logit(view)..];
            let manners = Manners::at(self.heads.layout, view);
            let score = |card: Rank| logits[card.index()] + manners.bias(card.index());
            if let Some(card) = clear_best(view.playable(), score, *margin) {
                each(index, card);
            }
        });
    }
}

/// The card with the highest score, if every other's is lower by more than `margin`.
#[inline]
fn clear_best(mut cards: Ranks, score: impl Fn(Rank) -> f32, margin: f32) -> Option<Rank> {
    let mut best = cards.next()?;
    let mut highest = score(best);
    let mut runner_up = f32::MIN;
    for card in cards {
        // Which is higher cannot be guessed, so a branch would cost more than all the rest.
        let score = score(card);
        let is_higher = score > highest;
        let lower = if is_higher { highest } else { score };
        runner_up = if lower > runner_up { lower } else { runner_up };
        highest = if is_higher { score } else { highest };
        best = select_unpredictable(is_higher, card, best);
    }
    (highest - runner_up > margin).then_some(best)
}

#[cfg(test)]
mod tests {
    use zugzwang_env::{Action, Rules, Seed};

    use super::*;
    use crate::Checkpoint;

    /// The choices of card in games that `model` plays.
    fn choices(model: &Model, games: u64) -> Vec<View> {
        let mut views = Vec::new();
        for seed in (0..games).map(Seed::new) {
            let mut game = Rules::default().deal(seed);
            while let Some(seat) = game.skip_forced() {
                let view = game.view(seat);
                let mut best = None;
                model.judge(&[model.observe(&view)], |_, judgement| {
                    best = judgement.best(&view)
                });
                game.apply(best.unwrap()).unwrap();
                views.push(view);
            }
        }
        views
    }

    #[test]
    fn nearly_every_card_is_clear_and_each_is_the_best() {
        for checkpoint in [&Checkpoint::built_in(), Checkpoint::talker()] {
            let model = &checkpoint.model;
            let views = choices(model, 3000);
            let observations: Vec<Bits> = views.iter().map(|view| model.observe(view)).collect();
            let mut best = Vec::new();
            model.judge(&observations, |index, judgement| {
                best.push(judgement.best(&views[index]))
            });

            // How many cards the shortcut names, and how many of those are wrong.
            let asked: Vec<&View> = views.iter().collect();
            let count = |model: &Model| {
                let (mut named, mut wrong) = (0, 0);
                model.clear_cards(&asked, &observations, |index, card| {
                    named += 1;
                    wrong += usize::from(best[index] != Some(Action::Play(card)));
                });
                (named, wrong)
            };
            let (named, wrong) = count(model);
            assert_eq!(wrong, 0);
            assert!(named > views.len() * 9 / 10, "{named} of {}", views.len());

            // These games have close calls, so the margin is what keeps it right.
            let mut reckless = Model::clone(model);
            reckless.shortcut.margin = 0.0;
            assert!(count(&reckless).1 > 0);
        }
    }
}
