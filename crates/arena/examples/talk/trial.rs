//! The games that a measurement looks at, and the positions in them.

use rayon::prelude::*;
use zugzwang_agent::{Agent, AgentError, Chooser, Player, Speaker};
use zugzwang_arena::{Entrant, Match, MatchError, Part, Played};
use zugzwang_env::{Action, Objective, Population, Remark, Seat, Seed, View, Vocabulary};

pub use crate::decision::Decision;

pub type Outcome<T> = Result<T, AgentError>;

/// The size and the seed of one measurement.
#[derive(Clone, Copy)]
pub struct Trial {
    pub games: u64,
    pub seed: Seed,
}

impl Trial {
    /// The trial of a test.
    #[cfg(test)]
    pub fn small(games: u64) -> Self {
        Self {
            games,
            seed: Seed::new(7),
        }
    }

    /// `contest` at this size and seed, in vocabulary 2.
    pub fn sized(self, mut contest: Match) -> Match {
        contest.games = self.games;
        contest.seed = self.seed;
        contest.vocabulary = Vocabulary::V2;
        contest
    }

    /// What `measure` makes of each game of `contest`, on all threads. The four games of a deal are
    /// not independent, so they stay together: each inner list is one deal.
    pub fn each_deal<T: Send>(
        self,
        contest: Match,
        measure: impl Fn(&Played) -> Outcome<T> + Sync,
    ) -> Outcome<Vec<Vec<T>>> {
        let digest = |games: &[Played]| -> Outcome<Vec<Vec<T>>> {
            let deals = games.par_chunks(Seat::COUNT);
            deals
                .map(|deal| deal.iter().map(&measure).collect())
                .collect()
        };
        let mut digests = Vec::new();
        self.sized(contest).play(digest, |more| {
            digests.push(more);
            Ok::<_, MatchError>(())
        })?;
        let mut deals = Vec::new();
        for digest in digests {
            deals.extend(digest?);
        }
        Ok(deals)
    }
}

/// `player` without its search, free to switch and talk. It leads to positions quickly.
pub fn quick(player: &Player, objective: Objective) -> Outcome<Entrant> {
    let mut player = player.clone();
    player.set_search(None)?;
    let mut part = Part::free(Population::default());
    part.objective = objective;
    Ok(Entrant::of(player, Some(part)))
}

/// A [`quick`] copy of `player` that keeps `objective` and says nothing, so that words can be put
/// in its mouth.
pub fn mute(player: &Player, objective: Objective) -> Outcome<Entrant> {
    let mut player = player.clone();
    player.chooser = Chooser::Fixed;
    player.speaker = Speaker::Silent;
    quick(&player, objective)
}

impl Decision {
    /// The decisions of `seat` whose view is `wanted`. A slow `agent` gets one of them, drawn evenly.
    pub fn sample(
        played: &Played,
        seat: Seat,
        agent: &dyn Agent,
        wanted: impl Fn(&View) -> bool,
    ) -> Vec<Self> {
        let mut moments = played.game.moments();
        moments.retain(|moment| {
            moment.view.seat() == seat && moment.action.is_some() && wanted(&moment.view)
        });
        if agent.is_slow() {
            played.seed.named("sample").shuffle(&mut moments);
            moments.truncate(1);
        }
        moments
            .iter()
            .map(|moment| Self::at(played, moment))
            .collect()
    }

    /// The same decision, had `speaker` made these remarks on its last turns, one a turn.
    pub fn hearing(&self, speaker: Seat, remarks: &[Remark]) -> Outcome<Self> {
        let mut heard = self.clone();
        let mut turns: Vec<_> = heard.history.turns.iter_mut().collect();
        turns.retain(|turn| turn.seat == speaker);
        let Some(first) = turns.len().checked_sub(remarks.len()) else {
            return Err("the speaker has had too few turns to say that".into());
        };
        for (turn, &remark) in turns[first..].iter_mut().zip(remarks) {
            turn.remark = Some(remark);
            heard.view = heard.view.hearing(speaker, remark)?;
        }
        Ok(heard)
    }

    /// What `agent` does here. Its draws are the same whatever it has been made to hear.
    pub fn put_to(&self, agent: &dyn Agent) -> Outcome<Action> {
        let histories = std::slice::from_ref(&self.history);
        Ok(agent.act_with_history(&[self.view], histories, &[self.seed])?[0])
    }
}

/// The four players that a command line names.
pub fn table_of(agents: &[String]) -> Outcome<[&str; Seat::COUNT]> {
    let names: Vec<&str> = agents.iter().map(String::as_str).collect();
    names.try_into().map_err(|_| "name four agents".into())
}
