//! Playing games with the learner in them, and noting its decisions.
//!
//! A rollout is whole games, from the deal to the end. So no return is ever cut off, and a
//! checkpoint needs no game in progress.

use std::{ops::Range, sync::Arc};

use rayon::prelude::*;
use zugzwang_agent::{Agent, Questions, SeatedGame, play_side_by_side};
use zugzwang_env::{Action, Outcome, Seat, Seed, Step, View, observation::Bits};

use zugzwang_net::{Heads, MAX_ACTIONS, softmax};

use crate::{
    TrainError,
    engine::Loaded,
    lineup::{Lineups, Occupant},
    sample::{PROSPECT_UNIT, Sample},
};

/// Some games of a rollout, played side by side on one thread. Its buffers are used again.
#[derive(Default)]
pub(crate) struct Shard {
    /// In the order of play within each game.
    pub samples: Vec<Sample>,
    pub games: Vec<SeatedGame>,
    pub occupants: Vec<[Occupant; Seat::COUNT]>,
}

/// Everyone who plays in a rollout.
pub(crate) struct Tables<'a> {
    pub lineups: &'a Lineups,
    pub weights: Vec<f64>,
    pub pool: &'a [Arc<dyn Agent>],
    pub learner: Learner<'a>,
}

/// How the learner's seats are played.
pub(crate) enum Learner<'a> {
    /// Drawing every action, and noting it as a sample.
    Exploring {
        actor: Loaded<'a>,
        critic: Loaded<'a>,
        heads: Heads,
    },
    /// As an agent like any other, without samples.
    Settled(Arc<dyn Agent>),
}

/// Plays `games` games into `shards`. Each game depends only on its number and `seed`.
pub(crate) fn collect(
    shards: &mut Vec<Shard>,
    tables: &Tables,
    games: usize,
    per_shard: usize,
    seed: Seed,
) -> Result<(), TrainError> {
    shards.resize_with(games.div_ceil(per_shard), Shard::default);
    shards
        .par_iter_mut()
        .with_max_len(1)
        .enumerate()
        .try_for_each(|(index, shard)| {
            shard.deal(
                tables,
                index * per_shard..games.min((index + 1) * per_shard),
                seed,
            );
            shard.play(tables)
        })
}

impl Shard {
    fn deal(&mut self, tables: &Tables, games: Range<usize>, seed: Seed) {
        self.samples.clear();
        self.games.clear();
        self.occupants.clear();
        for seed in games.map(|game| seed.child(game as u64)) {
            let (game, occupants) = tables.lineups.deal(&tables.weights, seed);
            self.games.push(game);
            self.occupants.push(occupants);
        }
    }

    fn play(&mut self, tables: &Tables) -> Result<(), TrainError> {
        // The learner is agent 0. The frozen agents follow it, and then the pool.
        let others: Vec<_> = tables.lineups.frozen.iter().chain(tables.pool).collect();
        let agent_for = |index: usize, seated: &SeatedGame, seat: Seat| {
            let speaking = seated.game.step() == Some(Step::Remark);
            Some(match self.occupants[index][seat.index()] {
                Occupant::Learner {
                    speaker: Some(script),
                } if speaking => 1 + script,
                Occupant::Learner { .. } => 0,
                Occupant::Frozen(agent) => 1 + agent,
                Occupant::Past => {
                    let draw = seated.seed.named("pool").child(seat.index() as u64);
                    1 + tables.lineups.frozen.len() + draw.below(tables.pool.len())
                }
            })
        };
        let mut inputs = Vec::new();
        let answer = |agent: usize, questions: Questions<'_>| match (
            agent.checked_sub(1),
            &tables.learner,
        ) {
            (Some(other), _) => questions.put_to(&**others[other]),
            (None, Learner::Settled(learner)) => questions.put_to(&**learner),
            (None, Learner::Exploring { actor, heads, .. }) => Ok(explore(
                &mut self.samples,
                actor,
                *heads,
                questions,
                &mut inputs,
            )?),
        };
        play_side_by_side(&mut self.games, 1 + others.len(), agent_for, answer)
            .map_err(|stoppage| TrainError::device(stoppage.fault))?;
        match &tables.learner {
            Learner::Exploring { critic, .. } => self.appraise(critic, &mut inputs),
            Learner::Settled(_) => Ok(()),
        }
    }

    /// Notes what the critic expects at each sample.
    fn appraise(&mut self, critic: &Loaded, inputs: &mut Vec<Bits>) -> Result<(), TrainError> {
        inputs.clear();
        inputs.extend(self.samples.iter().map(|sample| sample.state));
        critic.evaluate(inputs, |row, outputs| {
            let value = &mut self.samples[row].value;
            softmax(
                &outputs[..Outcome::COUNT],
                0..Outcome::COUNT,
                &mut value.odds,
            );
            value.prospects = outputs
                .get(Outcome::COUNT)
                .map_or(0.0, |output| output * PROSPECT_UNIT);
        })
    }
}

/// Draws the learner's answer to each question, and adds the decisions to `samples`.
fn explore(
    samples: &mut Vec<Sample>,
    actor: &Loaded,
    heads: Heads,
    questions: Questions<'_>,
    inputs: &mut Vec<Bits>,
) -> Result<Vec<Action>, TrainError> {
    let Questions {
        games,
        asked,
        views,
        seeds,
    } = questions;
    let first = samples.len();
    for (&index, view) in asked.iter().zip(views) {
        let state = heads.layout.state(&games[index].game, view.seat());
        samples.push(Sample::new(heads.layout, view, state, index));
    }
    let samples = &mut samples[first..];
    inputs.clear();
    inputs.extend(samples.iter().map(|sample| sample.observation));
    let mut actions = Vec::with_capacity(views.len());
    actor.evaluate(inputs, |row, outputs| {
        actions.push(draw(
            &mut samples[row],
            &views[row],
            outputs,
            heads,
            seeds[row],
        ));
    })?;
    Ok(actions)
}

#[inline]
fn draw(sample: &mut Sample, view: &View, outputs: &[f32], heads: Heads, luck: Seed) -> Action {
    let logits = &outputs[heads
        .logits(sample.step, sample.objective.into())
        .expect("the learner has the heads for its parts")];
    let mut probabilities = [0.0; MAX_ACTIONS];
    let normaliser = softmax(logits, sample.legal, &mut probabilities[..logits.len()]);
    let (mut left, mut index) = (luck.unit() as f32, 0);
    for legal in sample.legal {
        (left, index) = (left - probabilities[legal], legal);
        if left < 0.0 {
            break;
        }
    }
    (sample.action, sample.log_probability) = (index as u8, logits[index] - normaliser);
    let action = heads
        .layout
        .action(heads.layout.actions(sample.step).start + index, sample.seat)
        .expect("a legal action has an index");
    match action {
        Action::Hold(objective) => sample.prize[1] = view.prize(objective) as f32,
        Action::Say(Some(remark)) if view.is_lie(remark) => {
            sample.lie_cost = view.standing().temperament.honesty() as f32
        }
        _ => {}
    }
    action
}
