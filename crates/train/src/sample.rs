use zugzwang_env::{Layout, Mask, Outcome, Seat, Step, View, observation::Bits};

/// A chance for each outcome.
pub(crate) type Chances = [f32; Outcome::COUNT];

/// The critic's sixth output is in these units of payoff, which makes it about as large as the rest.
pub(crate) const PROSPECT_UNIT: f32 = 0.05;

/// One decision of the learner. Outcomes and objectives are relative to its seat.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    pub observation: Bits,
    /// Every card, for the critic.
    pub state: Bits,
    /// The index of the game in its shard.
    pub game: u32,
    pub seat: Seat,
    pub turn: u8,
    pub step: Step,
    /// The objective held before the action.
    pub objective: u8,
    /// The legal actions, among the step's.
    pub legal: Mask,
    /// The action taken, among the step's.
    pub action: u8,
    pub log_probability: f32,
    /// Stake × share, before and after the action.
    pub prize: [f32; 2],
    /// What the action cost as a lie.
    pub lie_cost: f32,
    /// What the critic expected.
    pub value: Value,
    /// What it should have, in hindsight.
    pub target: Value,
    pub advantage: f32,
}

/// A position as the critic sees it. The payoff expected is prize × odds + prospects.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Value {
    pub odds: Chances,
    /// What the seat's later switches and lies will add to its payoff.
    pub prospects: f32,
}

impl Sample {
    /// The groups whose advantages are normalised apart, as their sizes differ a hundredfold:
    /// cards for `win`, `help` and `duck`, then objectives, then remarks.
    pub(crate) const GROUPS: usize = 5;

    /// The sample for a decision at `view`, before the action is drawn.
    #[inline]
    pub(crate) fn new(layout: Layout, view: &View, state: Bits, game: usize) -> Self {
        let (step, objective) = (view.step().unwrap_or(Step::Card), view.standing().objective);
        Self {
            observation: layout.observe(view),
            state,
            game: game as u32,
            seat: view.seat(),
            turn: view.turn() as u8,
            step,
            objective: objective.index_from(view.seat()) as u8,
            legal: layout.mask(view).counted_from(layout.actions(step).start),
            action: 0,
            log_probability: 0.0,
            prize: [view.prize(objective) as f32; 2],
            lie_cost: 0.0,
            value: Value::default(),
            target: Value::default(),
            advantage: 0.0,
        }
    }

    #[inline]
    pub(crate) fn for_duck(&self) -> bool {
        usize::from(self.objective) == Seat::COUNT
    }

    #[inline]
    pub(crate) fn group(&self) -> usize {
        match self.step {
            Step::Card => usize::from(self.objective > 0) + usize::from(self.for_duck()),
            Step::Objective => 3,
            Step::Remark => 4,
        }
    }
}
