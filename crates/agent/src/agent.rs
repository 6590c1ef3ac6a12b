use zugzwang_env::{Action, Seed, View};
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
///     fn act(&self, views: &[View], _luck: &[Seed]) -> Result<Vec<Action>, AgentError> {
///         views.iter().map(|view| view.legal().next().ok_or("not on turn".into())).collect()
///     }
/// }
/// ```
pub trait Agent: Send + Sync {
    /// One legal action for each view, at whichever step it is.
    ///
    /// `luck` has a seed for each view. An agent that draws from nothing else plays
    /// the same however its games are batched.
    ///
    /// # Errors
    /// If a view has no legal action, or the agent fails in its own way.
    fn act(&self, views: &[View], luck: &[Seed]) -> Result<Vec<Action>, AgentError>;

    /// The agent's own estimate of how each game will end, if it makes one.
    fn odds(&self, views: &[View]) -> Option<Vec<Odds>> {
        let _ = views;
        None
    }
}
