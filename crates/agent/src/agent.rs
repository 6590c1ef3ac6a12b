use std::borrow::Cow;

use zugzwang_env::{Action, Game, History, Seat, Seed, Step, View};

use crate::Listener;

/// Why an agent could not answer. The built-in players always can.
pub type AgentError = Box<dyn std::error::Error + Send + Sync>;

/// Whatever takes turns, many games at a time.
///
/// ```
/// use zugzwang_agent::{Agent, AgentError, Decision};
/// use zugzwang_env::Action;
///
/// /// Takes the first legal action: the lowest card, `win`, silence.
/// struct First;
///
/// impl Agent for First {
///     fn act(&self, decisions: &[Decision]) -> Result<Vec<Action>, AgentError> {
///         let first = |decision: &Decision| decision.view.legal().next().ok_or("not on turn".into());
///         decisions.iter().map(first).collect()
///     }
/// }
/// ```
pub trait Agent: Send + Sync {
    /// One legal action for each decision, at whichever step it is.
    ///
    /// An agent that draws only from each decision's seed plays the same however its games are batched.
    ///
    /// # Errors
    /// If a decision has no legal action, or the agent fails in its own way.
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError>;
}

/// One step that a seat is asked for, with all that it may know.
#[derive(Clone, Copy)]
pub struct Decision<'a> {
    /// What the seat knows now.
    pub view: View,
    /// The source of any chance in this decision.
    pub seed: Seed,
    past: Past<'a>,
    /// Who has taken in the view, and so is to take in the history.
    listener: Listener,
}

/// Where a decision's history comes from. Few agents read it, so it is built only when one does.
#[derive(Clone, Copy)]
enum Past<'a> {
    Unknown,
    Given(&'a History),
    /// The game, and where each player sits.
    OfGame(&'a Game, [Seat; Seat::COUNT]),
}

impl<'a> Decision<'a> {
    /// The decision at `view`. Without a history, an agent has only what the view sums up.
    pub fn new(view: View, history: Option<&'a History>, seed: Seed) -> Self {
        Self {
            view,
            seed,
            past: history.map_or(Past::Unknown, Past::Given),
            listener: Listener::Attentive,
        }
    }

    /// The decision of `seat` in `game`, whose draws come from `game_seed`, and where player N sits
    /// at `seats[N]`.
    #[inline]
    pub fn in_game(
        game: &'a Game,
        seat: Seat,
        seats: [Seat; Seat::COUNT],
        game_seed: Seed,
    ) -> Self {
        let view = game.view(seat);
        Self {
            view,
            seed: view.luck(game_seed),
            past: Past::OfGame(game, seats),
            listener: Listener::Attentive,
        }
    }

    /// What the seat has seen and heard, turn by turn, if that is known.
    pub fn history(&self) -> Option<Cow<'a, History>> {
        let history = self.spoken_history()?;
        Some(self.listener.recall(history, self.view.seat(), self.seed))
    }

    /// Where each player sits. Without a history, player N is at seat N.
    pub(crate) fn seats(&self) -> [Seat; Seat::COUNT] {
        match self.past {
            Past::Unknown => Seat::ALL,
            Past::Given(history) => history.seats,
            Past::OfGame(_, seats) => seats,
        }
    }

    /// What `agent` does here.
    ///
    /// # Errors
    /// If it fails, or gives no action.
    pub fn put_to(self, agent: &dyn Agent) -> Result<Action, AgentError> {
        Ok(*agent.act(&[self])?.first().ok_or("it gave no action")?)
    }

    /// The same decision, as `listener` takes it in.
    pub(crate) fn heard_by(mut self, listener: Listener) -> Self {
        self.view = listener.hear(self.view, self.seed);
        self.listener = listener;
        self
    }

    /// The history with the remarks that were really made, whoever listens.
    pub(crate) fn spoken_history(&self) -> Option<Cow<'a, History>> {
        match self.past {
            Past::Unknown => None,
            Past::Given(history) => Some(Cow::Borrowed(history)),
            Past::OfGame(game, seats) => {
                let mut history = game.history(self.view.seat());
                history.seats = seats;
                Some(Cow::Owned(history))
            }
        }
    }

    /// The action that changes least: keeping the objective, the lowest card, or silence.
    #[inline]
    pub fn pass(&self) -> Option<Action> {
        match self.view.step()? {
            Step::Objective => Some(Action::Hold(self.view.standing().objective)),
            Step::Card | Step::Remark => self.view.legal().next(),
        }
    }
}

/// The answer of an agent that has found these `actions`, with `None` where nothing is legal.
#[inline]
pub(crate) fn answer(
    actions: impl ExactSizeIterator<Item = Option<Action>>,
) -> Result<Vec<Action>, AgentError> {
    let mut answer = Vec::with_capacity(actions.len());
    for action in actions {
        answer.push(action.ok_or("a view has no legal action; ask only the seat on turn")?);
    }
    Ok(answer)
}
