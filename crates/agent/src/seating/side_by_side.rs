//! Many games played together, so that each agent is asked in batches.

use zugzwang_env::{Action, Seat, Seed, View};
use zugzwang_files::InputError;

use crate::{Agent, AgentError, SeatedGame};

/// The choices that one agent is asked to make at once.
#[derive(Clone, Copy)]
pub struct Questions<'a> {
    /// Every game in play.
    pub games: &'a [SeatedGame],
    /// The indices of the games that wait for the agent.
    pub asked: &'a [usize],
    /// For each of those, the view of the seat on turn.
    pub views: &'a [View],
    /// For each of those, the seed of this decision.
    pub seeds: &'a [Seed],
}

impl Questions<'_> {
    /// The answers of `agent`. Histories take time to build, so only one that wants them gets them.
    pub fn put_to(self, agent: &dyn Agent) -> Result<Vec<Action>, AgentError> {
        if !agent.wants_history() {
            return agent.act(self.views, self.seeds);
        }
        let mut histories = Vec::with_capacity(self.asked.len());
        for (&index, view) in self.asked.iter().zip(self.views) {
            histories.push(self.games[index].history(view.seat()));
        }
        agent.act_with_history(self.views, &histories, self.seeds)
    }
}

/// Why games were not played to their end.
#[derive(Debug)]
pub struct Stoppage {
    /// The number of the agent at fault.
    pub agent: usize,
    /// What it did.
    pub fault: Fault,
}

/// What an agent did wrong.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    /// It gave no answer.
    #[error(transparent)]
    Failed(AgentError),
    /// Its answer broke the rules.
    #[error(transparent)]
    Illegal(InputError),
}

/// Plays `games` on between agents that are numbered from 0 up to `agents`.
///
/// A step with one legal action is taken unasked. At a real choice, `agent_for` gets the game's
/// index, the game and the seat, and names the agent that must make it, or `None` to leave that
/// game where it is. `answer` gets an agent's number and all the choices that wait for it.
pub fn play_side_by_side(
    games: &mut [SeatedGame],
    agents: usize,
    agent_for: impl Fn(usize, &SeatedGame, Seat) -> Option<usize>,
    answer: impl FnMut(usize, Questions<'_>) -> Result<Vec<Action>, AgentError>,
) -> Result<(), Stoppage> {
    // A batch costs less for each question the larger it is.
    let longest = |queues: &[Vec<usize>]| {
        let waited_for = (0..queues.len()).filter(|&agent| !queues[agent].is_empty());
        waited_for.max_by_key(|&agent| queues[agent].len())
    };
    play(games, agents, longest, agent_for, answer)
}

/// Like [`play_side_by_side`], but agent 0 is asked only when every game waits for it.
///
/// In training that is the learner. The order of its questions is that of its samples, and so
/// shapes its weights.
#[doc(hidden)]
pub fn play_with_learner_last(
    games: &mut [SeatedGame],
    agents: usize,
    agent_for: impl Fn(usize, &SeatedGame, Seat) -> Option<usize>,
    answer: impl FnMut(usize, Questions<'_>) -> Result<Vec<Action>, AgentError>,
) -> Result<(), Stoppage> {
    let last = |queues: &[Vec<usize>]| queues.iter().rposition(|queue| !queue.is_empty());
    play(games, agents, last, agent_for, answer)
}

/// `next_agent` gets the games that wait for each agent, and picks the one to ask.
fn play(
    games: &mut [SeatedGame],
    agents: usize,
    next_agent: impl Fn(&[Vec<usize>]) -> Option<usize>,
    agent_for: impl Fn(usize, &SeatedGame, Seat) -> Option<usize>,
    mut answer: impl FnMut(usize, Questions<'_>) -> Result<Vec<Action>, AgentError>,
) -> Result<(), Stoppage> {
    let mut queues: Vec<Vec<usize>> = vec![Vec::new(); agents];
    let join_queue = |queues: &mut [Vec<usize>], index: usize, seated: &mut SeatedGame| {
        if let Some(seat) = seated.game.skip_forced()
            && let Some(agent) = agent_for(index, seated, seat)
        {
            queues[agent].push(index);
        }
    };
    for (index, seated) in games.iter_mut().enumerate() {
        join_queue(&mut queues, index, seated);
    }

    let mut asked = Vec::new();
    let mut views = Vec::new();
    let mut seeds = Vec::new();
    while let Some(agent) = next_agent(&queues) {
        asked.clear();
        asked.append(&mut queues[agent]);
        views.clear();
        seeds.clear();
        // Not by `push`, which would build each view elsewhere first and then copy it.
        views.extend(asked.iter().map(|&index| {
            let game = &games[index].game;
            game.view(game.to_move().expect("a game in a queue is not over"))
        }));
        let luck = |(&index, view): (&usize, &View)| view.luck(games[index].seed);
        seeds.extend(asked.iter().zip(&views).map(luck));

        let stopped = |fault| Stoppage { agent, fault };
        let questions = Questions {
            games,
            asked: &asked,
            views: &views,
            seeds: &seeds,
        };
        let actions = answer(agent, questions).map_err(|error| stopped(Fault::Failed(error)))?;
        if actions.len() != asked.len() {
            let message = format!(
                "it gave {} actions for {} views; give one for each",
                actions.len(),
                asked.len()
            );
            return Err(stopped(Fault::Illegal(InputError::new(message))));
        }
        for (&index, action) in asked.iter().zip(actions) {
            let seated = &mut games[index];
            seated
                .game
                .apply(action)
                .map_err(|error| stopped(Fault::Illegal(error)))?;
            join_queue(&mut queues, index, seated);
        }
    }
    Ok(())
}
