//! One decision of the learner, with all that the update needs to know of it.

use zugzwang_env::{Outcome, Seat, Step, View, observation::Bits};
use zugzwang_net::{Heads, Manners};

use crate::{conventions::Pull, lesson::Lesson};

/// A chance for each outcome: four seats, then the Duck.
pub(crate) type Chances = [f32; Outcome::COUNT];

/// A number for each step of a turn, in their order: objective, card, remark.
pub(crate) type ByStep = [f32; 3];

/// The critic's output for the prospects, which follows those for the odds.
pub(crate) const PROSPECTS_OUTPUT: usize = Outcome::COUNT;
/// That output is in these units of payoff, which makes it about as large as the rest.
pub(crate) const PROSPECTS_UNIT: f32 = 0.05;

/// One decision of the learner.
///
/// Its outcomes and objectives are counted from its own seat: 0 is its own win, 1 to 3 are the
/// seats after it, and 4 is the Duck. So an objective is the index of the outcome that it wants.
#[derive(Clone, Copy, Debug)]
// In this order, what each network's update reads shares a few cache lines.
#[repr(C)]
pub(crate) struct Sample {
    /// What the seat sees, for the actor.
    pub observation: Bits,
    /// The actions that the learner may take, among the step's, and the biases on them.
    pub manners: Manners,
    /// What the conventions ask of it.
    pub pull: Pull,
    pub step: Step,
    /// The objective held before the action.
    pub objective: u8,
    /// The action taken, among the step's.
    pub action: u8,
    /// Of that action, under the policy that collected it.
    pub log_probability: f32,
    /// How many decisions it stands for in the policy's loss.
    pub weight: f32,
    /// Before it is normalised.
    pub advantage: f32,
    /// What the critic should have expected, in hindsight.
    pub target: Value,
    /// Present if it is no decision of the learner's, but a position that the teacher has solved.
    /// The actor learns only this from it, and the critic nothing.
    pub lesson: Option<Lesson>,
    /// Every card, for the critic.
    pub state: Bits,
    /// What the critic expected.
    pub value: Value,
    /// The index of the game in its shard.
    pub game: u32,
    pub seat: Seat,
    pub turn: u8,
    /// What the seat would be paid if the objective that it held before the action came true.
    pub prize_before: f32,
    /// The same after the action. Only a switch changes it.
    pub prize_after: f32,
    /// What the action cost as a lie.
    pub lie_cost: f32,
}

/// A position as the critic sees it. The payoff expected is prize × odds + prospects.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Value {
    /// The chance of each outcome.
    pub odds: Chances,
    /// What the seat's later switches and lies will add to its payoff.
    pub prospects: f32,
}

/// A kind of decision. Each has its advantages normalised apart: their sizes differ a hundredfold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Group {
    CardToWin,
    CardToHelp,
    CardForDuck,
    Objective,
    Remark,
}

impl Group {
    pub(crate) const COUNT: usize = 5;
}

impl Sample {
    /// The sample for a decision at `view`, before the action is drawn.
    #[inline(always)]
    pub(crate) fn new(heads: Heads, view: &View, observation: Bits, game: usize) -> Self {
        let step = view.step().unwrap_or(Step::Card);
        let objective = view.standing().objective;
        let prize = view.prize(objective) as f32;
        let manners = Manners::at(heads, view);
        Self {
            observation,
            state: Bits::default(),
            game: game as u32,
            seat: view.seat(),
            turn: view.turn() as u8,
            step,
            objective: objective.index_from(view.seat()) as u8,
            manners,
            pull: Pull::at(view, manners.allowed),
            action: 0,
            log_probability: 0.0,
            weight: 1.0,
            prize_before: prize,
            prize_after: prize,
            lie_cost: 0.0,
            value: Value::default(),
            target: Value::default(),
            advantage: 0.0,
            lesson: None,
        }
    }

    /// Whether the seat sides with the Duck.
    #[inline]
    pub(crate) fn for_duck(&self) -> bool {
        usize::from(self.objective) == Outcome::Duck.index()
    }

    #[inline]
    pub(crate) fn group(&self) -> Group {
        match self.step {
            Step::Card if self.objective == 0 => Group::CardToWin,
            Step::Card if self.for_duck() => Group::CardForDuck,
            Step::Card => Group::CardToHelp,
            Step::Objective => Group::Objective,
            Step::Remark => Group::Remark,
        }
    }
}
