use std::hint::select_unpredictable;

use zugzwang_env::{Action, Outcome, Rank, View, observation::Bits};

use crate::{
    forward::Forward, heads::Heads, manners::Manners, network::Network, shortcut::Shortcut,
    softmax::draw,
};

/// The chance of each outcome: seats 0 to 3, then the Duck.
pub type Odds = [f32; Outcome::COUNT];

/// A bot's network, and what its inputs and outputs mean.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// The network.
    pub network: Network,
    /// Its heads.
    pub heads: Heads,
    shortcut: Shortcut,
}

impl Model {
    /// The model of a finished network. A later change to its weights would miss the shortcut.
    pub fn new(network: Network, heads: Heads) -> Self {
        Self {
            shortcut: Shortcut::new(&network),
            network,
            heads,
        }
    }

    /// The network's inputs for `view`.
    #[inline]
    pub fn observe(&self, view: &View) -> Bits {
        view.observation_for(self.heads.widths)
    }

    /// Calls `each` with the index of every view, and what the network makes of its observation.
    pub fn predict(
        &self,
        views: &[&View],
        observations: &[Bits],
        each: impl FnMut(usize, Prediction<'_>),
    ) {
        self.run(Forward::exact(&self.network), views, observations, each);
    }

    /// What `choose` makes of each prediction. It also says whether its choice is clear, so that
    /// rounding cannot have changed it. Only the close calls are put to it again, from the exact pass.
    pub fn decide<T>(
        &self,
        views: &[&View],
        observations: &[Bits],
        choose: impl Fn(usize, Prediction<'_>) -> (T, bool),
    ) -> Vec<T> {
        let rounded = Forward {
            rounded: Some(&self.shortcut.rounded),
            ..Forward::exact(&self.network)
        };
        let mut choices = Vec::with_capacity(views.len());
        let mut close_calls = Vec::new();
        self.run(rounded, views, observations, |row, prediction| {
            let (choice, is_clear) = choose(row, prediction);
            choices.push(choice);
            if !is_clear {
                close_calls.push(row);
            }
        });
        let views: Vec<&View> = close_calls.iter().map(|&row| views[row]).collect();
        let observations: Vec<Bits> = close_calls.iter().map(|&row| observations[row]).collect();
        self.predict(&views, &observations, |row, prediction| {
            (choices[close_calls[row]], _) = choose(close_calls[row], prediction);
        });
        choices
    }

    /// It works out only as many outputs as the odds and the step of each view need.
    #[inline]
    fn run(
        &self,
        forward: Forward<'_>,
        views: &[&View],
        observations: &[Bits],
        mut each: impl FnMut(usize, Prediction<'_>),
    ) {
        if views.is_empty() {
            return;
        }
        let wanted = |row: usize| self.heads.at(views[row]).unwrap_or(Heads::ODDS).end;
        forward.evaluate(observations, wanted, |row, outputs| {
            let prediction = Prediction {
                view: views[row],
                outputs,
                heads: self.heads,
                shortcut: &self.shortcut,
            };
            each(row, prediction);
        });
    }
}

/// The network's outputs for one view.
#[derive(Clone, Copy)]
pub struct Prediction<'a> {
    /// The view.
    pub view: &'a View,
    outputs: &'a [f32],
    /// The network's heads.
    pub heads: Heads,
    shortcut: &'a Shortcut,
}

impl Prediction<'_> {
    /// The chance of each action index; `None` if the network has no head for the view's step.
    pub fn probabilities(self) -> Option<[f32; Action::COUNT]> {
        let (step, logits) = (self.view.step()?, &self.outputs[self.heads.at(self.view)?]);
        let manners = Manners::at(self.heads, self.view);
        let mut probabilities = [0.0; Action::COUNT];
        let of_step = &mut probabilities[self.heads.actions(step)];
        manners.with_chances(logits, |chances| of_step.copy_from_slice(chances));
        Some(probabilities)
    }

    /// The index on which `unit` falls among `chances` that follow from its
    /// [`probabilities`](Self::probabilities), and whether that is clear.
    pub fn draw(self, chances: &[f32], unit: f32) -> (usize, bool) {
        let (index, before) = draw(chances, unit);
        // An error in the logits moves a sum of chances by at most this much, beside its own rounding.
        let doubt = |sum: f32| self.shortcut.margin * sum * (1.0 - sum) + 1e-5;
        let is_clear = |edge: f32| (unit - edge).abs() > doubt(edge);
        (index, is_clear(before) && is_clear(before + chances[index]))
    }

    /// At the card step: the likeliest card, the lowest of equals, and whether that is clear. It is
    /// if it still leads with each logit off by half of its output's spread, to the leader's loss.
    #[inline]
    pub fn best_card(self) -> (Rank, bool) {
        let head = self.heads.at(self.view).expect("it is the card step");
        let (logits, spreads) = (&self.outputs[head.clone()], &self.shortcut.spreads[head]);
        let manners = Manners::at(self.heads, self.view);
        let score = |card: Rank| logits[card.index()] + manners.bias(card.index());
        let doubt = |card: Rank| spreads[card.index()] / 2.0;

        let mut cards = self.view.playable();
        let mut best = cards.next().expect("the seat has a card to play");
        let mut highest = score(best);
        let mut runner_up = f32::MIN;
        for card in cards {
            // Which is higher cannot be guessed, so a branch would cost more than all the rest.
            let score = score(card);
            let is_higher = score > highest;
            let lower = if is_higher { highest } else { score };
            let lower = lower + doubt(select_unpredictable(is_higher, best, card));
            runner_up = if lower > runner_up { lower } else { runner_up };
            highest = if is_higher { score } else { highest };
            best = select_unpredictable(is_higher, card, best);
        }
        (best, highest - doubt(best) > runner_up)
    }

    /// The chance of each outcome, by absolute seat.
    pub fn odds(self) -> Odds {
        let mut odds = Odds::default();
        if let Some(outcome) = self.view.outcome() {
            odds[outcome.index()] = 1.0;
            return odds;
        }
        // The network counts seats from its own.
        let relative = Heads::odds(self.outputs).chances;
        for (outcome, chance) in Outcome::all_from(self.view.seat())
            .into_iter()
            .zip(relative)
        {
            odds[outcome.index()] = chance;
        }
        odds
    }
}

#[cfg(test)]
mod tests;
