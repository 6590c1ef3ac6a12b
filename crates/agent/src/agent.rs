use zugzwang_env::{Action, History, Seed, View};
use zugzwang_net::Odds;

/// Why an agent could not answer. The built-in players always can.
pub type AgentError = Box<dyn std::error::Error + Send + Sync>;

/// Whatever takes turns, many games at a time.
///
/// ```
/// use zugzwang_agent::{Agent, AgentError};
/// use zugzwang_env::{Action, Seed, View};
///
/// /// Takes the first legal action: the lowest card, `win`, silence.
/// struct First;
///
/// impl Agent for First {
///     fn act(&self, views: &[View], _seeds: &[Seed]) -> Result<Vec<Action>, AgentError> {
///         views.iter().map(|view| view.legal().next().ok_or("not on turn".into())).collect()
///     }
/// }
/// ```
pub trait Agent: Send + Sync {
    /// One legal action for each view, at whichever step it is.
    ///
    /// `seeds` has a seed for each view. An agent that draws from nothing else plays
    /// the same however its games are batched.
    ///
    /// # Errors
    /// If a view has no legal action, or the agent fails in its own way.
    fn act(&self, views: &[View], seeds: &[Seed]) -> Result<Vec<Action>, AgentError>;

    /// Whether the agent reads the public history. Tables then ask it through
    /// [`act_with_history`](Self::act_with_history).
    fn wants_history(&self) -> bool {
        false
    }

    /// Like [`act`](Self::act), with what each view's seat has seen and heard, turn by turn.
    ///
    /// # Errors
    /// As for [`act`](Self::act).
    fn act_with_history(
        &self,
        views: &[View],
        histories: &[History],
        seeds: &[Seed],
    ) -> Result<Vec<Action>, AgentError> {
        let _ = histories;
        self.act(views, seeds)
    }

    /// Whether one decision takes milliseconds rather than microseconds. A match then hands it only a
    /// few games at a time, so that it can be stopped soon.
    fn is_slow(&self) -> bool {
        false
    }

    /// The agent's own estimate of how each game will end, if it makes one.
    fn odds(&self, views: &[View]) -> Option<Vec<Odds>> {
        let _ = views;
        None
    }
}
