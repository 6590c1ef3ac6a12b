//! The learner's turns in training: drawing each action, and keeping those with much to teach.
//!
//! A card's gradient is small where the actor was nearly sure of it, or where little hangs on it.
//! Most are like that, and cost as much as any other. So they are kept only by chance. A kept one's
//! weight in the policy's loss is the inverse of that chance, which leaves the expected gradient as
//! it was.
//!
//! The others are passed over like forced moves. The critic never sees them, so it learns the value
//! of a position given that it was kept. That is just what a return needs where it meets one.

use zugzwang_agent::{Decision, Questions};
use zugzwang_env::{Action, Outcome, Step, View, observation::Bits};
use zugzwang_files::Error;
use zugzwang_net::{Heads, Manners, draw};

use crate::{engine::Loaded, sample::Sample, update::diverged};

/// A card is always kept if its gradient is likely to be this large. Twice as much cost strength.
const TELLING_GRADIENT: f32 = 0.15;
/// The least chance of being kept, which bounds the weights.
const LEAST_CHANCE: f32 = 0.1;

/// Draws the learner's answer to each question. `keep` gets each sample, its view and its action.
pub(crate) fn explore(
    actor: &Loaded,
    heads: Heads,
    Questions {
        games,
        asked,
        decisions,
    }: Questions<'_>,
    mut keep: impl FnMut(Sample, &View, Action),
) -> Result<Vec<Action>, Error> {
    let observe = |decision: &Decision| decision.view.observation_for(heads.widths);
    let inputs: Vec<Bits> = decisions.iter().map(observe).collect();
    let head = |row: usize| heads.at(&decisions[row].view).expect("it has this head");
    let mut actions = Vec::with_capacity(inputs.len());
    let act = |row: usize, outputs: &[f32]| {
        let Decision { view, seed, .. } = &decisions[row];
        let Some(drawn) = Drawn::new(&outputs[head(row)], heads, &decisions[row]) else {
            return;
        };
        actions.push(drawn.action);

        let chance = chance_to_keep(view, drawn.probability, outputs);
        if (seed.named("keep").unit() as f32) < chance {
            let mut sample = Sample::new(heads, view, inputs[row], asked[row]);
            sample.state = games[asked[row]].game.state(view.seat(), heads.widths);
            sample.weight = chance.recip();
            drawn.note_in(&mut sample, view);
            keep(sample, view, drawn.action);
        }
    };
    actor.forward(&inputs, |row| head(row).end, act)?;
    let all_were_drawn = actions.len() == inputs.len();
    all_were_drawn.then_some(actions).ok_or_else(diverged)
}

/// An action that the actor drew.
struct Drawn {
    action: Action,
    /// Its place among the actions of its step.
    place: usize,
    probability: f32,
}

impl Drawn {
    /// `None` if the `logits` have overflowed.
    #[inline(always)]
    fn new(logits: &[f32], heads: Heads, Decision { view, seed, .. }: &Decision) -> Option<Self> {
        let (place, probability) = Manners::at(heads, view).with_chances(logits, |chances| {
            let (place, _) = draw(chances, seed.unit() as f32);
            (place, chances[place])
        });
        let action = view.action(view.step()?.actions().start + place)?;
        probability.is_finite().then_some(Self {
            action,
            place,
            probability,
        })
    }

    /// Notes what the update needs of it, and what it does to the seat's payoff.
    #[inline]
    fn note_in(&self, sample: &mut Sample, view: &View) {
        sample.action = self.place as u8;
        sample.log_probability = self.probability.ln();
        match self.action {
            Action::Hold(objective) => sample.prize_after = view.prize(objective) as f32,
            Action::Say(Some(remark)) if view.is_lie(remark) => {
                sample.lie_cost = view.payoff().lie_cost(view.standing()) as f32;
            }
            _ => {}
        }
    }
}

/// The chance of keeping a decision at which the actor had these `outputs`, and took an action of
/// this `probability`.
#[inline]
fn chance_to_keep(view: &View, probability: f32, outputs: &[f32]) -> f32 {
    let wanted = view.standing().objective.outcome(view.seat());
    // A switch is judged by the value at the next card. The Duck's cards are few, and are judged
    // only against each other. Under other formulas, more hangs on a card than these odds.
    let is_plain =
        !view.rules().switching && wanted != Outcome::Duck && view.payoff().is_one_prize();
    if view.step() != Some(Step::Card) || !is_plain {
        return 1.0;
    }
    let odds = Heads::odds(outputs).chances[wanted.index_from(view.seat())];
    let gradient = (1.0 - probability) * (odds * (1.0 - odds)).sqrt();
    // A NaN is kept too, so that the update meets it.
    match gradient / TELLING_GRADIENT {
        chance if chance < 1.0 => chance.max(LEAST_CHANCE),
        _ => 1.0,
    }
}

#[cfg(test)]
mod tests;
