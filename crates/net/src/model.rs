use std::{hint::select_unpredictable, ops::Range};

use zugzwang_env::{Action, Outcome, Rank, View, observation::Bits};

use crate::{
    forward::Forward,
    heads::{Heads, softmax},
    kernel::Isa,
    manners::Manners,
    network::Network,
    shortcut::Shortcut,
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

    /// The best card at each of `views`, which are at the card step with a card to play.
    pub fn best_cards(&self, views: &[&View], observations: &[Bits]) -> Vec<Rank> {
        let rounded = Forward {
            network: &self.network,
            isa: Isa::best(),
            rounded: Some(&self.shortcut.rounded),
        };
        let spreads = &self.shortcut.spreads;
        let mut cards = Vec::with_capacity(views.len());
        let mut close_calls = Vec::new();
        self.run(rounded, views, observations, |row, prediction| {
            let (card, lead) = prediction.best_card(spreads);
            cards.push(card);
            if lead <= 0.0 {
                close_calls.push(row);
            }
        });
        let views: Vec<&View> = close_calls.iter().map(|&row| views[row]).collect();
        let observations: Vec<Bits> = close_calls.iter().map(|&row| observations[row]).collect();
        self.predict(&views, &observations, |row, prediction| {
            (cards[close_calls[row]], _) = prediction.best_card(spreads);
        });
        cards
    }

    /// It works out only as many outputs as the odds and the steps of `views` need.
    #[inline]
    fn run(
        &self,
        forward: Forward<'_>,
        views: &[&View],
        observations: &[Bits],
        mut each: impl FnMut(usize, Prediction<'_>),
    ) {
        let heads = self.heads;
        let needed = |view: &&View| head_at(heads, view).unwrap_or(Heads::ODDS).end;
        let Some(wanted) = views.iter().map(needed).max() else {
            return;
        };
        forward.evaluate(observations, wanted, |row, outputs| {
            let view = views[row];
            each(
                row,
                Prediction {
                    view,
                    outputs,
                    heads,
                },
            );
        });
    }
}

/// The outputs that score the actions at `view`; `None` off turn, or if there is no head for its step.
#[inline]
fn head_at(heads: Heads, view: &View) -> Option<Range<usize>> {
    let objective = view.standing().objective.index_from(view.seat());
    heads.logits(view.step()?, objective)
}

/// The network's outputs for one view.
#[derive(Clone, Copy)]
pub struct Prediction<'a> {
    /// The view.
    pub view: &'a View,
    outputs: &'a [f32],
    /// The network's heads.
    pub heads: Heads,
}

impl Prediction<'_> {
    /// The chance of each action index; `None` if the network has no head for the view's step.
    pub fn probabilities(self) -> Option<[f32; Action::COUNT]> {
        let logits = &self.outputs[head_at(self.heads, self.view)?];
        let manners = Manners::at(self.heads, self.view);
        let mut room = [0.0; Action::COUNT];
        let logits = manners.applied(logits, &mut room);
        let mut probabilities = [0.0; Action::COUNT];
        let of_step = &mut probabilities[self.heads.actions(self.view.step()?)];
        softmax(logits, manners.allowed, of_step);
        Some(probabilities)
    }

    /// The likeliest card, the lowest of equals, and how far it leads the rest if each logit is off
    /// by half of its output's spread, to the leader's loss.
    #[inline]
    fn best_card(self, spreads: &[f32]) -> (Rank, f32) {
        let head = head_at(self.heads, self.view).expect("it is the card step");
        let (logits, spreads) = (&self.outputs[head.clone()], &spreads[head]);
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
        (best, highest - doubt(best) - runner_up)
    }

    /// The chance of each outcome, by absolute seat.
    pub fn odds(self) -> Odds {
        let mut odds = Odds::default();
        if let Some(outcome) = self.view.outcome() {
            odds[outcome.index()] = 1.0;
            return odds;
        }
        // The network counts seats from its own.
        let mut relative = Odds::default();
        softmax(&self.outputs[Heads::ODDS], 0..Outcome::COUNT, &mut relative);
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
