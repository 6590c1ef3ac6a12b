//! Ranking any number of agents on the same deals.

use std::{
    path::Path,
    sync::{Arc, atomic::AtomicBool},
};

use zugzwang_agent::{Agent, AgentError, Decision, Entrant, Player, SeatedGame};
use zugzwang_env::{Action, Rules, Seat, Seed};
use zugzwang_files::{Error, InputError, input, refuse};

use crate::{CrossPlay, Difference, Leaderboard, Match, RankedAgent, Tally, estimate::add_each};

/// The place of the measured agent among the players of each match.
const MEASURED: usize = 0;
/// The checkpoints that a run folder stands for.
const CHECKPOINTS: [&str; 2] = ["best.safetensors", "latest.safetensors"];
const MAX_AGENTS: usize = 200;
/// The most games in a cell of cross-play, unless they are given. The cells grow as the square.
const USUAL_CROSS_GAMES: u64 = 100_000;

/// Agents that each play three of one opponent, on the same deals, and three of each other.
///
/// ```
/// use zugzwang_arena::Tournament;
///
/// let mut tournament = Tournament::between(&["random", "lowest"])?;
/// tournament.games = 1000;
/// let leaderboard = tournament.play(|_games| {})?;
/// assert_eq!(leaderboard.agents[0].name, "lowest");
/// # Ok::<(), zugzwang_files::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tournament {
    /// The agents to rank. Each is player 0 of its matches.
    pub agents: Vec<Entrant>,
    /// The opponent by which they are ranked.
    pub against: Entrant,
    /// The games of each agent against that opponent.
    pub games: u64,
    /// The games in each cell of cross-play, or 0 for none. By default `games`, up to 100,000.
    pub cross_games: Option<u64>,
    /// Where all chance comes from.
    pub seed: Seed,
    /// The game that they play.
    pub rules: Rules,
    /// As for a [`Match`].
    pub stop: Arc<AtomicBool>,
}

impl Tournament {
    /// A million standard games for each of `agents`, on seed 0, against three `lowest`.
    pub fn new(agents: Vec<Entrant>) -> Self {
        let lowest = Player::load("lowest").expect("it is built in");
        Self {
            agents,
            against: Entrant::of(lowest, None),
            games: 1_000_000,
            cross_games: None,
            seed: Seed::new(0),
            rules: Rules::default(),
            stop: Arc::default(),
        }
    }

    /// The tournament between agents that are named as for [`load`](Self::load).
    ///
    /// # Errors
    /// If one cannot be loaded.
    pub fn between(agents: &[impl AsRef<str>]) -> Result<Self, InputError> {
        let mut entrants = Vec::new();
        for agent in agents {
            entrants.extend(Self::load(agent.as_ref())?);
        }
        Ok(Self::new(entrants))
    }

    /// Like [`Entrant::load`], but a run folder stands for both its best and its latest checkpoint.
    ///
    /// # Errors
    /// If the agent cannot be loaded.
    pub fn load(player: &str) -> Result<Vec<Entrant>, InputError> {
        let place = Seat::ALL[MEASURED];
        let (agent, _) =
            Entrant::split(player, place).map_err(|error| error.at(input::quoted(player)))?;
        let (agent, _) = Player::split_opponent(agent);
        let is_built_in =
            Player::built_in_names().any(|name| agent.trim().eq_ignore_ascii_case(name));
        let files = CHECKPOINTS.map(|name| Path::new(agent).join(name));
        if is_built_in || agent.is_empty() || !files.iter().all(|file| file.is_file()) {
            return Ok(vec![Entrant::load(player, place)?]);
        }
        let part = &player[agent.len()..];
        let load = |file: &Path| Entrant::load(&format!("{}{part}", file.display()), place);
        files.iter().map(|file| load(file)).collect()
    }

    /// A sentence for each thing that the matches will not do as they were asked.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for agent in &self.agents {
            for warning in self.contest(agent, &self.against, self.games).warnings() {
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
        warnings
    }

    /// The games that [`play`](Self::play) plays in all.
    pub fn total_games(&self) -> u64 {
        let agents = self.agents.len() as u64;
        let of_cross_play = self.games_per_cell().saturating_mul(agents);
        self.games
            .saturating_add(of_cross_play)
            .saturating_mul(agents)
    }

    /// Plays every match, on all threads. `progress` hears of each run of games, on this thread.
    ///
    /// # Errors
    /// If a setting is out of range, an agent fails or acts illegally, or it is stopped.
    pub fn play(&self, mut progress: impl FnMut(u64)) -> Result<Leaderboard, Error> {
        self.check()?;
        let agents = told_apart(&self.agents);
        let totals = self.measure(&agents, &self.against, self.games, &mut progress)?;

        // The sort is stable, so agents that tie keep the order that they were given in.
        let usual = self.rules.payoff.usual_range();
        let payoff = |agent: usize| totals.payoffs[agent].mean_within(usual);
        let mut order: Vec<usize> = (0..agents.len()).collect();
        order.sort_by(|&a, &b| payoff(b).value.total_cmp(&payoff(a).value));

        let mut leaderboard = Leaderboard {
            against: self.against.name.clone(),
            payoff_rule: self.rules.payoff,
            games: payoff(0).count,
            agents: Vec::new(),
            differences: Vec::new(),
            cross_play: Vec::new(),
        };
        for (place, &agent) in order.iter().enumerate() {
            let wins = totals.wins[agent].rate();
            leaderboard.agents.push(RankedAgent {
                name: agents[agent].name.clone(),
                payoff: payoff(agent).value,
                ci95: payoff(agent).ci95,
                win_rate: wins.value,
                win_ci95: wins.ci95,
            });
            for &other in &order[place + 1..] {
                let difference = totals.differences[agent * agents.len() + other].gap_within(usual);
                leaderboard.differences.push(Difference {
                    first: agents[agent].name.clone(),
                    second: agents[other].name.clone(),
                    value: difference.value,
                    ci95: difference.ci95,
                });
            }
        }
        if self.games_per_cell() > 0 {
            let ranked: Vec<Entrant> = order.iter().map(|&agent| agents[agent].clone()).collect();
            leaderboard.cross_play = self.cross_play(&ranked, &mut progress)?;
        }
        Ok(leaderboard)
    }

    fn check(&self) -> Result<(), InputError> {
        if !(1..=MAX_AGENTS).contains(&self.agents.len()) {
            refuse!(
                "there are {} agents to rank; give 1 to {MAX_AGENTS}",
                self.agents.len()
            );
        }
        if self.games_per_cell() > Match::MAX_GAMES {
            refuse!(
                "cross_games is {}; ask for 0 to 1e12",
                self.games_per_cell()
            );
        }
        Ok(())
    }

    fn games_per_cell(&self) -> u64 {
        self.cross_games
            .unwrap_or(self.games.min(USUAL_CROSS_GAMES))
    }

    /// Each of `agents` against three of each, row by row.
    fn cross_play(
        &self,
        agents: &[Entrant],
        progress: &mut impl FnMut(u64),
    ) -> Result<Vec<CrossPlay>, Error> {
        let mut columns = Vec::new();
        for column in agents {
            columns.push(
                self.measure(agents, column, self.games_per_cell(), progress)?
                    .payoffs,
            );
        }
        let mut cells = Vec::new();
        for (index, row) in agents.iter().enumerate() {
            for (column, payoffs) in agents.iter().zip(&columns) {
                let payoff = payoffs[index].mean_within(self.rules.payoff.usual_range());
                cells.push(CrossPlay {
                    row: row.name.clone(),
                    column: column.name.clone(),
                    payoff: payoff.value,
                    ci95: payoff.ci95,
                    games: payoff.count,
                });
            }
        }
        Ok(cells)
    }

    /// Plays each of `agents` against three of `opponent`, deal by deal.
    fn measure(
        &self,
        agents: &[Entrant],
        opponent: &Entrant,
        games: u64,
        progress: &mut impl FnMut(u64),
    ) -> Result<Totals, Error> {
        let contests: Vec<Match> = agents
            .iter()
            .map(|agent| self.contest(agent, opponent, games))
            .collect();
        let mut totals = Totals::new(agents.len());
        contests[0].play_beside(&contests[1..], Totals::of_games, |more| {
            totals.add(&more);
            progress(more.games);
            Ok(())
        })?;
        Ok(totals)
    }

    fn contest(&self, agent: &Entrant, opponent: &Entrant, games: u64) -> Match {
        Match {
            games,
            seed: self.seed,
            rules: self.rules,
            stop: self.stop.clone(),
            ..Match::new([agent, opponent, opponent, opponent].map(Entrant::clone))
        }
    }
}

/// Running means for each agent, and for each pair.
struct Totals {
    /// Over all of the agents.
    games: u64,
    payoffs: Vec<Tally>,
    wins: Vec<Tally>,
    /// The first agent's payoff less the second's in the same game, at `first × agents + second`.
    differences: Vec<Tally>,
}

impl Totals {
    fn new(agents: usize) -> Self {
        Self {
            games: 0,
            payoffs: vec![Tally::default(); agents],
            wins: vec![Tally::default(); agents],
            differences: vec![Tally::default(); agents * agents],
        }
    }

    /// The totals of the same whole deals, as each agent played them.
    fn of_games(by_agent: &[Vec<SeatedGame>]) -> Self {
        let agents = by_agent.len();
        let mut totals = Self::new(agents);
        let mut paid = Vec::new();
        for games in by_agent {
            totals.games += games.len() as u64;
            paid.push(
                games
                    .iter()
                    .map(|played| played.payoff(MEASURED))
                    .collect::<Vec<f64>>(),
            );
        }
        for start in (0..by_agent[0].len()).step_by(Seat::COUNT) {
            let deal = start..start + Seat::COUNT;
            for first in 0..agents {
                totals.payoffs[first].add_group(deal.clone().map(|game| paid[first][game]));
                totals.wins[first]
                    .add_group(deal.clone().map(|game| by_agent[first][game].won(MEASURED)));
                for second in 0..agents {
                    let gaps = deal
                        .clone()
                        .map(|game| paid[first][game] - paid[second][game]);
                    totals.differences[first * agents + second].add_group(gaps);
                }
            }
        }
        totals
    }

    fn add(&mut self, more: &Self) {
        self.games += more.games;
        add_each(&mut self.payoffs, &more.payoffs);
        add_each(&mut self.wins, &more.wins);
        add_each(&mut self.differences, &more.differences);
    }
}

/// `agents`, each with a name of its own. A copy of an earlier one gets draws of its own too: with
/// the same draws the two would play the same games, and their difference would hide their luck.
fn told_apart(agents: &[Entrant]) -> Vec<Entrant> {
    let mut apart: Vec<Entrant> = Vec::new();
    let mut fingerprints = Vec::new();
    for agent in agents {
        let mut entrant = agent.clone();
        let mut number = 1;
        while apart.iter().any(|earlier| earlier.name == entrant.name) {
            number += 1;
            entrant.name = format!("{} ({number})", agent.name);
        }
        if let Some(fingerprint) = agent.player().map(Player::fingerprint) {
            let copies = fingerprints
                .iter()
                .filter(|&earlier| *earlier == fingerprint)
                .count();
            if copies > 0 {
                entrant.agent = Arc::new(WithOwnDraws {
                    agent: agent.agent.clone(),
                    copy: copies as u64,
                });
            }
            fingerprints.push(fingerprint);
        }
        apart.push(entrant);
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
