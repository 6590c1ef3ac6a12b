//! Ranking any number of agents on the same deals.

use std::sync::{Arc, atomic::AtomicBool};

use zugzwang_agent::{Entrant, SeatedGame};
use zugzwang_env::{Rules, Seat, Seed};
use zugzwang_files::{Error, InputError, refuse};

use crate::{
    Contender, CrossPlay, Difference, Leaderboard, Match, RankedAgent,
    contender::told_apart,
    totals::{MEASURED, Totals},
};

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
    pub agents: Vec<Contender>,
    /// The opponent by which they are ranked.
    pub against: Contender,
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
    pub fn new(agents: Vec<Contender>) -> Self {
        let lowest = Contender::load("lowest", Seat::ALL[1]).expect("it is built in");
        Self {
            agents,
            against: lowest,
            games: 1_000_000,
            cross_games: None,
            seed: Seed::new(0),
            rules: Rules::default(),
            stop: Arc::default(),
        }
    }

    /// The tournament between agents that are named as for [`Contender::load_each`].
    ///
    /// # Errors
    /// If one cannot be loaded.
    pub fn between(agents: &[impl AsRef<str>]) -> Result<Self, InputError> {
        let mut contenders = Vec::new();
        for agent in agents {
            contenders.extend(Contender::load_each(agent.as_ref(), Seat::ALL[MEASURED])?);
        }
        Ok(Self::new(contenders))
    }

    /// A sentence for each thing that the matches will not do as they were asked.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for agent in &self.agents {
            let contests = self.contests(agent, &self.against, self.games);
            for warning in contests.iter().flat_map(Match::warnings) {
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
        }
        warnings
    }

    /// The games that [`play`](Self::play) plays in all.
    pub fn total_games(&self) -> u64 {
        let against = |opponent: &Contender, games: u64| {
            let matches = self.agents.iter().map(|agent| matches(agent, opponent));
            games.saturating_mul(matches.sum::<usize>() as u64)
        };
        let columns = self
            .agents
            .iter()
            .map(|column| against(column, self.games_per_cell()));
        columns.fold(against(&self.against, self.games), u64::saturating_add)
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
        let payoff = |agent: usize| totals.payoffs[agent].mean.mean_within(usual);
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
            let wins = totals.wins[agent].mean.rate();
            leaderboard.agents.push(RankedAgent {
                name: agents[agent].name.clone(),
                payoff: payoff(agent).value,
                ci95: payoff(agent).ci95,
                win_rate: wins.value,
                win_ci95: wins.ci95,
                seeds: totals.payoffs[agent].by_seed(),
                win_seeds: totals.wins[agent].by_seed(),
            });
            for &other in &order[place + 1..] {
                let difference = totals.differences[agent * agents.len() + other].gap_within(usual);
                let seeds = [agent, other].map(|each| totals.payoffs[each].by_seed());
                let mut seeds_ci95 = None;
                for seeds in seeds.iter().flatten() {
                    let so_far = seeds_ci95.unwrap_or(difference.ci95);
                    seeds_ci95 = Some(seeds.widen(difference.value, so_far));
                }
                leaderboard.differences.push(Difference {
                    first: agents[agent].name.clone(),
                    second: agents[other].name.clone(),
                    value: difference.value,
                    ci95: difference.ci95,
                    seeds_ci95,
                });
            }
        }
        if self.games_per_cell() > 0 {
            let ranked: Vec<Contender> = order.iter().map(|&agent| agents[agent].clone()).collect();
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
        agents: &[Contender],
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
                let payoff = payoffs[index]
                    .mean
                    .mean_within(self.rules.payoff.usual_range());
                cells.push(CrossPlay {
                    row: row.name.clone(),
                    column: column.name.clone(),
                    payoff: payoff.value,
                    ci95: payoff.ci95,
                    games: payoff.count,
                    seeds: payoffs[index].by_seed(),
                });
            }
        }
        Ok(cells)
    }

    /// Plays each of `agents` against three of `opponent`, deal by deal.
    fn measure(
        &self,
        agents: &[Contender],
        opponent: &Contender,
        games: u64,
        progress: &mut impl FnMut(u64),
    ) -> Result<Totals, Error> {
        let of_each = agents
            .iter()
            .map(|agent| self.contests(agent, opponent, games));
        let contests: Vec<Match> = of_each.flatten().collect();
        let matches: Vec<usize> = agents
            .iter()
            .map(|agent| matches(agent, opponent))
            .collect();
        let digest = |games: &[Vec<SeatedGame>]| Totals::of_games(games, &matches);
        let mut totals = digest(&vec![Vec::new(); contests.len()]);
        contests[0].play_beside(&contests[1..], digest, |more| {
            progress(more.games);
            totals += more;
            Ok(())
        })?;
        Ok(totals)
    }

    /// The matches of `agent` against three of `opponent`. Two folders of seeds meet seed by seed.
    fn contests(&self, agent: &Contender, opponent: &Contender, games: u64) -> Vec<Match> {
        let contest = |(one, other): (&Entrant, &Entrant)| Match {
            games,
            seed: self.seed,
            rules: self.rules,
            stop: self.stop.clone(),
            ..Match::new([one, other, other, other].map(Entrant::clone))
        };
        let [ones, others] = [agent, opponent].map(|side| side.entrants.iter().cycle());
        let pairs = ones.zip(others).take(matches(agent, opponent));
        pairs.map(contest).collect()
    }
}

/// How many matches two agents play: one for each seed of the side that has more.
fn matches(agent: &Contender, opponent: &Contender) -> usize {
    agent.entrants.len().max(opponent.entrants.len())
}
