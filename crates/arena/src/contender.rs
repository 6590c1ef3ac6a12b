//! What gets one row of a ranking: an agent, or all the runs in a folder of seeds.

use std::{path::Path, sync::Arc};

use zugzwang_agent::{Agent, AgentError, BEST, Decision, Entrant, LATEST, Player};
use zugzwang_env::{Action, Seat};
use zugzwang_files::{InputError, input};

/// An agent of a [`Tournament`](crate::Tournament).
#[derive(Clone, Debug)]
pub struct Contender {
    /// What it is called in the results.
    pub name: String,
    /// The run of each seed, or else the one agent.
    pub(crate) entrants: Vec<Entrant>,
}

impl Contender {
    /// Like [`Entrant::load`], but a folder of seeds stands for all its runs together.
    ///
    /// # Errors
    /// If one cannot be loaded.
    pub fn load(player: &str, place: Seat) -> Result<Self, InputError> {
        let agent = agent_in(player, place)?;
        let assignment = &player[agent.len()..];
        let load = |run: &String| Entrant::load(&format!("{run}{assignment}"), place);
        let runs = Player::finished_seeds_of(agent)?;
        if runs.is_empty() {
            return Ok(Entrant::load(player, place)?.into());
        }
        Ok(Self {
            name: player.into(),
            entrants: runs.iter().map(load).collect::<Result<_, _>>()?,
        })
    }

    /// The same, but one run's folder stands for two: its best and its latest checkpoint.
    ///
    /// # Errors
    /// If one cannot be loaded.
    pub fn load_each(player: &str, place: Seat) -> Result<Vec<Self>, InputError> {
        let (agent, _) = Player::split_opponent(agent_in(player, place)?);
        let files = [BEST, LATEST].map(|name| Path::new(agent).join(name));
        let is_a_path = !Player::is_built_in(agent) && !agent.is_empty();
        if !is_a_path || !files.iter().all(|file| file.is_file()) {
            return Ok(vec![Self::load(player, place)?]);
        }
        let rest = &player[agent.len()..];
        let load = |file: &Path| Self::load(&format!("{}{rest}", file.display()), place);
        files.iter().map(|file| load(file)).collect()
    }
}

impl From<Entrant> for Contender {
    fn from(entrant: Entrant) -> Self {
        Self {
            name: entrant.name.clone(),
            entrants: vec![entrant],
        }
    }
}

/// `player` without its assignment.
fn agent_in(player: &str, place: Seat) -> Result<&str, InputError> {
    let split = Entrant::split(player, place);
    Ok(split.map_err(|error| error.at(input::quoted(player)))?.0)
}

/// `agents`, each with a name of its own. A copy of an earlier one gets draws of its own too: with
/// the same draws the two would play the same games, and their difference would hide their luck.
pub(crate) fn told_apart(agents: &[Contender]) -> Vec<Contender> {
    let mut apart: Vec<Contender> = Vec::new();
    let mut fingerprints = Vec::new();
    for agent in agents {
        let mut contender = agent.clone();
        let mut number = 1;
        while apart.iter().any(|earlier| earlier.name == contender.name) {
            number += 1;
            contender.name = format!("{} ({number})", agent.name);
        }
        for entrant in &mut contender.entrants {
            let Some(fingerprint) = entrant.player().map(Player::fingerprint) else {
                continue;
            };
            let copies = fingerprints
                .iter()
                .filter(|&earlier| *earlier == fingerprint);
            if let copy @ 1.. = copies.count() as u64 {
                let agent = entrant.agent.clone();
                entrant.agent = Arc::new(WithOwnDraws { agent, copy });
            }
            fingerprints.push(fingerprint);
        }
        apart.push(contender);
    }
    apart
}

struct WithOwnDraws {
    agent: Arc<dyn Agent>,
    copy: u64,
}

impl Agent for WithOwnDraws {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let mut decisions = decisions.to_vec();
        for decision in &mut decisions {
            decision.seed = decision.seed.named("copy").child(self.copy);
        }
        self.agent.act(&decisions)
    }
}
