//! Step 1 of the method: playing games with the learner in them, and noting its decisions.
//!
//! A rollout is whole games, from the deal to the end. So no return is ever cut off, and a
//! checkpoint needs no game in progress.

use std::sync::Arc;

use rayon::prelude::*;
use zugzwang_agent::{
    AgentError, Decision, Entrant, Player, Questions, SeatedGame, play_with_learner_last,
};
use zugzwang_env::{Action, Outcome, Seat, Seed, Step, View, observation::Bits};
use zugzwang_files::Error;
use zugzwang_net::Heads;

use crate::{
    context::Context,
    engine::Loaded,
    explore::explore,
    lineup::Occupant,
    payouts::Payouts,
    sample::{PROSPECTS_OUTPUT, PROSPECTS_UNIT, Sample},
    state::State,
    stop::Stop,
};

/// The most games in a rollout, however few decisions the learner has in each.
pub(crate) const MAX_GAMES: usize = 200_000;
/// The learner's number among the agents of a rollout. The frozen agents follow it, and then
/// the pool.
const LEARNER: usize = 0;
const FIRST_OTHER: usize = 1;

/// The games of one iteration, and the learner's decisions in them. Its buffers are used again.
#[derive(Default)]
pub(crate) struct Rollout {
    pub shards: Vec<Shard>,
}

/// Some games of a rollout, played side by side on one thread.
#[derive(Default)]
pub(crate) struct Shard {
    /// How many choices the learner made. A run counts these as its samples.
    decisions: usize,
    /// Those that were [kept](crate::explore), in the order of play within each game.
    pub samples: Vec<Sample>,
    /// One for each sample, if the payoff is a formula that is more than one prize.
    pub payouts: Vec<Payouts>,
    /// The teacher's, from these games.
    pub lessons: Vec<Sample>,
    pub games: Vec<SeatedGame>,
    /// For each game, who takes each seat's turns.
    pub occupants: Vec<[Occupant; Seat::COUNT]>,
}

/// How the learner's seats are played.
pub(crate) enum Learner<'a> {
    /// Drawing every action from the policy, and noting it as a sample.
    Exploring {
        actor: Loaded<'a>,
        critic: Loaded<'a>,
        heads: Heads,
    },
    /// As the finished bot plays, without samples.
    Finished(Entrant),
}

/// Fills `rollout` with about `ppo.rollout` samples of the networks in `state`.
pub(crate) fn collect(
    context: &Context,
    state: &mut State,
    rollout: &mut Rollout,
) -> Result<(), Error> {
    let Context { config, engine, .. } = context;
    if context.lineups.uses_pool() {
        state.refresh_pool(&config.pool);
    }
    let games = (config.ppo.rollout as f64 / state.counts.samples_per_game).ceil() as usize;
    let weights = context.lineups.weights(state.progress(config));
    let learner = Learner::Exploring {
        actor: engine.load(&state.actor.network, &context.stop)?,
        critic: engine.load(&state.critic.network, &context.stop)?,
        heads: state.heads,
    };
    let (games, seed) = (games.clamp(1, MAX_GAMES), state.seed(config));
    rollout.play(context, state, games, seed, &weights, &learner)
}

impl Rollout {
    /// Replaces what it holds with so many `games`, of line-ups that are drawn by their `weights`.
    /// Each game depends only on `seed` and on its number. Past selves come from `state`.
    pub(crate) fn play(
        &mut self,
        context: &Context,
        state: &State,
        games: usize,
        seed: Seed,
        weights: &[f64],
        learner: &Learner,
    ) -> Result<(), Error> {
        let past = |model| Entrant::of(Player::of_model("past".into(), Arc::clone(model)), None);
        let mut others = context.lineups.frozen.clone();
        others.extend(state.pool.iter().map(past));
        let per_shard = context.engine.games_per_shard();
        let shards = games.div_ceil(per_shard);
        self.shards.resize_with(shards, Shard::default);

        let tasks = self.shards.par_iter_mut().with_max_len(1).enumerate();
        tasks.try_for_each(|(index, shard)| {
            shard.clear();
            for number in (index * per_shard..games).take(per_shard) {
                let seed = seed.child(number as u64);
                let (game, occupants) = context.lineups.deal(weights, seed);
                shard.games.push(game);
                shard.occupants.push(occupants);
            }
            shard.play(context, learner, &others)
        })
    }

    pub(crate) fn samples(&self) -> impl Iterator<Item = &Sample> {
        self.shards.iter().flat_map(|shard| &shard.samples)
    }

    pub(crate) fn lessons(&self) -> impl Iterator<Item = &Sample> {
        self.shards.iter().flat_map(|shard| &shard.lessons)
    }

    /// How many decisions the learner made in it, and in how many games.
    pub(crate) fn size(&self) -> (usize, usize) {
        let samples = self.shards.iter().map(|shard| shard.decisions).sum();
        (samples, self.games().count())
    }

    pub(crate) fn games(&self) -> impl Iterator<Item = &SeatedGame> {
        self.shards.iter().flat_map(|shard| &shard.games)
    }
}

impl Shard {
    /// How each game ended.
    pub(crate) fn outcomes(&self) -> Vec<Outcome> {
        let outcome = |seated: &SeatedGame| seated.game.outcome().expect("it was played out");
        self.games.iter().map(outcome).collect()
    }

    fn clear(&mut self) {
        self.decisions = 0;
        self.samples.clear();
        self.payouts.clear();
        self.lessons.clear();
        self.games.clear();
        self.occupants.clear();
    }

    fn play(
        &mut self,
        context: &Context,
        learner: &Learner,
        others: &[Entrant],
    ) -> Result<(), Error> {
        let frozen = context.lineups.frozen.len();
        let agent_for = |game: usize, seated: &SeatedGame, seat: Seat| {
            Some(match self.occupants[game][seat.index()] {
                Occupant::Learner {
                    speaker: Some(script),
                } if seated.game.step() == Some(Step::Remark) => FIRST_OTHER + script,
                Occupant::Learner { .. } => LEARNER,
                Occupant::Frozen(index) => FIRST_OTHER + index,
                Occupant::Past => {
                    // The same draw at every turn, so that one past self plays the whole game.
                    let seed = seated.seed.named("pool").child(seat.index() as u64);
                    FIRST_OTHER + frozen + seed.below(others.len() - frozen)
                }
            })
        };
        let answer = |agent: usize, questions: Questions<'_>| {
            let decisions = questions.decisions;
            context.stop.check()?;
            match learner {
                _ if agent != LEARNER => {
                    ask(&others[agent - FIRST_OTHER], decisions, &context.stop)
                }
                Learner::Finished(bot) => bot.agent.act(decisions),
                Learner::Exploring { actor, heads, .. } => {
                    self.decisions += decisions.len();
                    let keep = |sample, view: &View, action| {
                        self.samples.push(sample);
                        let payouts = context.scale.map(|scale| scale.payouts(view, action));
                        self.payouts.extend(payouts);
                    };
                    Ok(explore(actor, *heads, questions, keep)?)
                }
            }
        };
        let mut names = vec!["self"];
        names.extend(others.iter().map(|other| other.name.as_str()));
        play_with_learner_last(&mut self.games, &names, agent_for, answer)?;
        for seated in &self.games {
            seated.game.check_payoffs()?;
        }

        if let Learner::Exploring { critic, .. } = learner {
            self.fill_in_values(critic)?;
        }
        Ok(())
    }

    /// Notes what the critic expects at each sample. Play does not need it, so it is one batch.
    fn fill_in_values(&mut self, critic: &Loaded) -> Result<(), Error> {
        let inputs: Vec<Bits> = self.samples.iter().map(|sample| sample.state).collect();
        critic.forward(
            &inputs,
            |_| usize::MAX,
            |row, outputs| {
                let value = &mut self.samples[row].value;
                value
                    .odds
                    .copy_from_slice(&Heads::odds(outputs).chances[Heads::ODDS]);
                if let Some(prospects) = outputs.get(PROSPECTS_OUTPUT) {
                    value.prospects = prospects * PROSPECTS_UNIT;
                }
            },
        )
    }
}

/// The answers of `entrant`. A slow one is asked one at a time, so that it can be stopped.
fn ask(entrant: &Entrant, decisions: &[Decision], stop: &Stop) -> Result<Vec<Action>, AgentError> {
    if !entrant.is_slow() {
        return entrant.agent.act(decisions);
    }
    let one = |decision: &Decision| {
        stop.check()?;
        decision.put_to(&*entrant.agent)
    };
    decisions.iter().map(one).collect()
}
