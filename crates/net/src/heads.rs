use std::ops::Range;

use serde::{Deserialize, Serialize};
use zugzwang_env::{Action, Outcome, Rank, Step, View, Widths};

use crate::softmax::{LANES, Softmax};

/// Which heads a bot's network has. Its outputs are theirs, side by side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heads {
    // A checkpoint stores these four beside the heads.
    /// How much of the observation it reads, and its critic of the state, and the actions it knows.
    #[serde(skip)]
    pub widths: Widths,
    /// Whether it keeps to the conventions by rule, as release 2's do: see [`Manners`](crate::Manners).
    #[serde(skip)]
    pub manners: bool,
    /// Whether a rule keeps it from lies that cost more than the game is worth, as in releases 1 and 2.
    #[serde(skip)]
    pub limits_lies: bool,
    /// Whether it is shown its stakes only where it is the one that chooses objectives. They would
    /// distract a network that has met them nowhere else.
    #[serde(skip)]
    pub hides_stakes: bool,
    /// Whether each objective has a card head of its own.
    pub cards_by_objective: bool,
    /// Whether there is a head that chooses objectives.
    pub objective: bool,
    /// Whether there is a head that chooses remarks.
    pub remark: bool,
    /// Whether the critic also estimates a part of the payoff in the plain game, as it must under
    /// most formulas. In the metagame it always does.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub prospects: bool,
}

impl Heads {
    /// The outputs that give the odds: the mover, the seats after it, the Duck.
    pub const ODDS: Range<usize> = 0..Outcome::COUNT;

    /// Room for a [`Softmax`](crate::Softmax) of the cards or the objectives, in whole vectors.
    pub const FEW: usize = Rank::COUNT.next_multiple_of(LANES);
    /// The same for the remarks.
    pub const MANY: usize = (Action::COUNT - Step::Remark.actions().start).next_multiple_of(LANES);

    /// The chance of each outcome that a network's `outputs` give, in the order of [`ODDS`](Self::ODDS).
    #[inline]
    pub fn odds(outputs: &[f32]) -> Softmax<LANES> {
        Softmax::of(&outputs[Self::ODDS], |_| {})
    }

    /// The outputs that score the actions at `view`; `None` off turn, or if there is no head for its step.
    #[inline]
    pub fn at(self, view: &View) -> Option<Range<usize>> {
        let objective = view.standing().objective.index_from(view.seat());
        self.logits(view.step()?, objective)
    }

    /// The outputs that score the actions of `step`, for a player whose objective has
    /// this relative index. `None` if the network has no such head.
    #[inline]
    pub fn logits(self, step: Step, objective: usize) -> Option<Range<usize>> {
        let first = match step {
            Step::Card if self.cards_by_objective => Self::ODDS.end + Rank::COUNT * objective,
            Step::Card => Self::ODDS.end,
            Step::Objective if self.objective => self.end_of_cards(),
            Step::Remark if self.remark => self.end_of_objectives(),
            Step::Objective | Step::Remark => return None,
        };
        Some(first..first + self.actions(step).len())
    }

    /// The indices of the actions of `step` that it knows.
    #[inline]
    pub fn actions(self, step: Step) -> Range<usize> {
        let all = step.actions();
        all.start..all.end.min(self.widths.actions)
    }

    /// The number of outputs.
    pub fn width(self) -> usize {
        match self.logits(Step::Remark, 0) {
            Some(remarks) => remarks.end,
            None => self.end_of_objectives(),
        }
    }

    #[inline]
    fn end_of_cards(self) -> usize {
        let card_heads = if self.cards_by_objective {
            Outcome::COUNT
        } else {
            1
        };
        Self::ODDS.end + Rank::COUNT * card_heads
    }

    #[inline]
    fn end_of_objectives(self) -> usize {
        self.end_of_cards() + if self.objective { Outcome::COUNT } else { 0 }
    }

    /// Whether the network reads the metagame's observation, and not only the plain game's.
    pub fn metagame(self) -> bool {
        self.objective || self.remark
    }

    /// The `observation_version` that its checkpoint and its export state.
    pub(crate) fn version(self) -> u32 {
        1 + u32::from(self.manners || self.widths.inputs > Widths::NARROW.inputs)
    }
}
