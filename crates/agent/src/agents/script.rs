use zugzwang_env::{Action, Step};

use crate::{Agent, AgentError, Decision, agent::answer};

zugzwang_files::keywords! {
    /// A rule for the cards. As an agent it keeps its objective, in silence.
    pub(crate) enum Script ("script") {
        /// Evenly among the legal ranks.
        Random = "random",
        /// The lowest legal card, and an Ace only when forced.
        #[default]
        Lowest = "lowest",
        /// The highest legal card, and an Ace only when forced.
        Highest = "highest",
    }
}

impl Agent for Script {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        answer(decisions.iter().map(|decision| {
            if decision.view.step() != Some(Step::Card) {
                return decision.pass();
            }
            let mut playable = decision.view.playable();
            let card = match self {
                Self::Random => playable.nth(decision.seed.below(playable.len())),
                Self::Lowest => playable.next(),
                Self::Highest => playable.highest().or(playable.next()),
            };
            card.map(Action::Play)
        }))
    }
}
