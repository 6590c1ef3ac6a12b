use std::hint::select_unpredictable;

use zugzwang_env::{Action, Layout, Outcome, Seed, View, observation::Bits};

use crate::{
    forward::Forward,
    heads::{Heads, softmax},
    manners::Manners,
    network::Network,
    shortcut::Shortcut,
};

/// The chance of each outcome: seats 0 to 3, then the Duck.
pub type Odds = [f32; Outcome::COUNT];

/// Room for the action indices of any layout.
pub const MAX_ACTIONS: usize = Layout::LATEST.action_count();

/// A bot's network, and what its inputs and outputs mean.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// The network.
    pub network: Network,
    /// Its layout and its heads.
    pub heads: Heads,
    pub(crate) shortcut: Shortcut,
}

impl Model {
    /// The model of a finished network. A later change to its weights would miss the shortcut.
    pub fn new(network: Network, heads: Heads) -> Self {
        Self {
            shortcut: Shortcut::new(&network, heads),
            network,
            heads,
        }
    }

    /// The network's inputs for `view`.
    #[inline]
    pub fn observe(&self, view: &View) -> Bits {
        self.heads.layout.observe(view)
    }

    /// Calls `each` with the index of every observation and the network's answer to it.
    pub fn judge(&self, observations: &[Bits], each: impl FnMut(usize, Judgement<'_>)) {
        self.judge_up_to(self.heads.width(), observations, each);
    }

    /// How many of the outputs it takes to give the odds at `view`, and the decision there.
    #[inline]
    pub fn outputs_for(&self, view: &View) -> usize {
        let objective = view.standing().objective.index_from(view.seat());
        let head = view
            .step()
            .and_then(|step| self.heads.logits(step, objective));
        head.unwrap_or(Heads::ODDS).end
    }

    /// Like [`judge`](Self::judge), but it works out only the first `outputs`. An answer then
    /// serves a view that needs no more, by [`outputs_for`](Self::outputs_for).
    pub fn judge_up_to(
        &self,
        outputs: usize,
        observations: &[Bits],
        mut each: impl FnMut(usize, Judgement<'_>),
    ) {
        let heads = self.heads;
        let answer = |index: usize, outputs: &[f32]| each(index, Judgement { outputs, heads });
        Forward::exact(&self.network).evaluate(observations, outputs, answer);
    }
}

/// The network's outputs for one view.
#[derive(Clone, Copy)]
pub struct Judgement<'a> {
    outputs: &'a [f32],
    heads: Heads,
}

/// The head for the step that a view is at.
struct Head<'a> {
    logits: &'a [f32],
    /// The action index of the first logit.
    first: usize,
    manners: Manners,
}

impl<'a> Judgement<'a> {
    /// The layout of the network's action indices.
    pub fn layout(self) -> Layout {
        self.heads.layout
    }

    /// `None` if the seat is not on turn, or the network has no head for its step.
    #[inline]
    fn head(self, view: &View) -> Option<Head<'a>> {
        let step = view.step()?;
        let objective = view.standing().objective.index_from(view.seat());
        let first = self.heads.layout.actions(step).start;
        Some(Head {
            logits: &self.outputs[self.heads.logits(step, objective)?],
            first,
            manners: Manners::at(self.heads.layout, view),
        })
    }

    /// The chance of each action index.
    pub fn probabilities(self, view: &View) -> Option<[f32; MAX_ACTIONS]> {
        let Head {
            logits,
            first,
            manners,
        } = self.head(view)?;
        let mut room = [0.0; MAX_ACTIONS];
        let logits = manners.applied(logits, &mut room);
        let mut probabilities = [0.0; MAX_ACTIONS];
        softmax(
            logits,
            manners.allowed,
            &mut probabilities[first..][..logits.len()],
        );
        Some(probabilities)
    }

    /// The most likely action; the lowest of equals.
    #[inline]
    pub fn best(self, view: &View) -> Option<Action> {
        let Head {
            logits,
            first,
            manners,
        } = self.head(view)?;
        let score = |place: usize| logits[place] + manners.bias(place);
        let mut places = manners.allowed;
        let mut best = places.next()?;
        let mut best_score = score(best);
        for place in places {
            // Which is higher cannot be guessed, so a branch would cost more than all the rest.
            let is_higher = score(place) > best_score;
            best = select_unpredictable(is_higher, place, best);
            best_score = select_unpredictable(is_higher, score(place), best_score);
        }
        self.heads.layout.action(first + best, view)
    }

    /// An action drawn by its chance.
    pub fn draw(self, view: &View, seed: Seed) -> Option<Action> {
        let probabilities = self.probabilities(view)?;
        let index = seed.pick(probabilities.into_iter().map(f64::from))?;
        self.heads.layout.action(index, view)
    }

    /// The chance of each outcome, by absolute seat.
    pub fn odds(self, view: &View) -> Odds {
        let mut odds = Odds::default();
        if let Some(outcome) = view.outcome() {
            odds[outcome.index()] = 1.0;
            return odds;
        }
        // The network counts seats from its own.
        let mut relative = Odds::default();
        softmax(&self.outputs[Heads::ODDS], 0..Outcome::COUNT, &mut relative);
        for (outcome, chance) in Outcome::all_from(view.seat()).into_iter().zip(relative) {
            odds[outcome.index()] = chance;
        }
        odds
    }
}
