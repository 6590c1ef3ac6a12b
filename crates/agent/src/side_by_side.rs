//! Many games played together, so that each agent is asked in batches.

use zugzwang_env::{Action, Seat};
use zugzwang_files::{Error, InputError};

use crate::{AgentError, Decision, SeatedGame};

/// The choices that one agent is asked to make at once.
#[derive(Clone, Copy)]
pub struct Questions<'a> {
    /// Every game in play.
    pub games: &'a [SeatedGame],
    /// The indices of the games that wait for the agent.
    pub asked: &'a [usize],
    /// The decision in each of those.
    pub decisions: &'a [Decision<'a>],
}

/// Plays `games` on between agents that have these `names`, and are numbered in their order.
///
/// A step with one legal action is taken unasked. At a real choice, `agent_for` gets the game's
/// index, the game and the seat, and names the agent that must make it, or `None` to leave that
/// game where it is. `answer` gets an agent's number and all the choices that wait for it.
///
/// # Errors
/// If an answer fails or breaks the rules. An [`Error`] from `answer` is passed on as it is.
pub fn play_side_by_side(
    games: &mut [SeatedGame],
    names: &[&str],
    agent_for: impl Fn(usize, &SeatedGame, Seat) -> Option<usize>,
    answer: impl FnMut(usize, Questions<'_>) -> Result<Vec<Action>, AgentError>,
) -> Result<(), Error> {
    // A batch costs less for each question the larger it is.
    let longest = |queues: &[Vec<usize>]| {
        let waited_for = (0..queues.len()).filter(|&agent| !queues[agent].is_empty());
        waited_for.max_by_key(|&agent| queues[agent].len())
    };
    play(games, names, longest, agent_for, answer)
}

/// Like [`play_side_by_side`], but agent 0 is asked only when every game waits for it.
///
/// In training that is the learner. The order of its questions is that of its samples, and so
/// shapes its weights.
pub fn play_with_learner_last(
    games: &mut [SeatedGame],
    names: &[&str],
    agent_for: impl Fn(usize, &SeatedGame, Seat) -> Option<usize>,
    answer: impl FnMut(usize, Questions<'_>) -> Result<Vec<Action>, AgentError>,
) -> Result<(), Error> {
    let last = |queues: &[Vec<usize>]| queues.iter().rposition(|queue| !queue.is_empty());
    play(games, names, last, agent_for, answer)
}

/// `next_agent` gets the games that wait for each agent, and picks the one to ask.
fn play(
    games: &mut [SeatedGame],
    names: &[&str],
    next_agent: impl Fn(&[Vec<usize>]) -> Option<usize>,
    agent_for: impl Fn(usize, &SeatedGame, Seat) -> Option<usize>,
    mut answer: impl FnMut(usize, Questions<'_>) -> Result<Vec<Action>, AgentError>,
) -> Result<(), Error> {
    let mut queues: Vec<Vec<usize>> = vec![Vec::new(); names.len()];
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
    while let Some(agent) = next_agent(&queues) {
        asked.clear();
        asked.append(&mut queues[agent]);
        let decision_in = |&index: &usize| games[index].decision().expect("it is not over");
        let decisions: Vec<Decision> = asked.iter().map(decision_in).collect();
        let questions = Questions {
            games,
            asked: &asked,
            decisions: &decisions,
        };

        let name = names[agent];
        let actions = answer(agent, questions).map_err(|source| match source.downcast() {
            Ok(error) => *error,
            Err(source) => Error::Agent {
                name: name.into(),
                source,
            },
        })?;
        if actions.len() != asked.len() {
            let (given, wanted) = (actions.len(), asked.len());
            let message = format!("it gave {given} actions for {wanted} views; give one for each");
            return Err(InputError::new(message).at(name).into());
        }
        for (&index, action) in asked.iter().zip(actions) {
            let seated = &mut games[index];
            seated.game.apply(action).map_err(|error| error.at(name))?;
            join_queue(&mut queues, index, seated);
        }
    }
    Ok(())
}
