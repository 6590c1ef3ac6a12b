//! Playing games with the learner in them, and noting its decisions.
//!
//! A rollout is whole games, from the deal to the end. So no return is ever cut off, and a
//! checkpoint needs no game in progress.

use std::{ops::Range, sync::Arc};

use rayon::prelude::*;
use zugzwang_agent::Agent;
use zugzwang_env::{Action, Game, Outcome, Seat, Seed, Step, View, observation::Bits};
use zugzwang_files::InputError;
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
    pub games: Vec<Game>,
    pub occupants: Vec<[Occupant; Seat::COUNT]>,
    pub seeds: Vec<Seed>,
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

/// The games that wait for each agent: the learner, the frozen agents, then the pool.
type Waiting = Vec<Vec<usize>>;

impl Shard {
    fn deal(&mut self, tables: &Tables, games: Range<usize>, seed: Seed) {
        self.samples.clear();
        self.games.clear();
        self.occupants.clear();
        self.seeds.clear();
        for seed in games.map(|game| seed.child(game as u64)) {
            let (game, occupants) = tables.lineups.deal(&tables.weights, seed);
            self.games.push(game);
            self.occupants.push(occupants);
            self.seeds.push(seed);
        }
    }

    fn play(&mut self, tables: &Tables) -> Result<(), TrainError> {
        let others: Vec<_> = tables.lineups.frozen.iter().chain(tables.pool).collect();
        let mut waiting: Waiting = vec![Vec::new(); 1 + others.len()];
        (0..self.games.len()).for_each(|game| self.wait(game, tables, &mut waiting));

        let (mut asked, mut views, mut luck) = (Vec::new(), Vec::new(), Vec::new());
        let mut inputs = Vec::new();
        // The learner goes last, when the most games wait for it.
        while let Some(agent) = waiting.iter().rposition(|games| !games.is_empty()) {
            asked.clear();
            asked.append(&mut waiting[agent]);
            views.clear();
            views.extend(
                asked
                    .iter()
                    .filter_map(|&game| self.games[game].view_to_move()),
            );
            luck.clear();
            luck.extend(
                asked
                    .iter()
                    .zip(&views)
                    .map(|(&game, view)| view.luck(self.seeds[game])),
            );
            let actions = match (agent.checked_sub(1), &tables.learner) {
                (None, Learner::Exploring { actor, heads, .. }) => {
                    self.explore(actor, *heads, &asked, &views, &luck, &mut inputs)?
                }
                (None, Learner::Settled(agent)) => {
                    agent.act(&views, &luck).map_err(InputError::new)?
                }
                (Some(other), _) => others[other].act(&views, &luck).map_err(InputError::new)?,
            };
            for (&game, action) in asked.iter().zip(actions) {
                self.games[game].apply(action)?;
                self.wait(game, tables, &mut waiting);
            }
        }
        match &tables.learner {
            Learner::Exploring { critic, .. } => self.appraise(critic, &mut inputs),
            Learner::Settled(_) => Ok(()),
        }
    }

    /// Plays `game` on to its next choice, and puts it in line for the agent that must make it.
    #[inline]
    fn wait(&mut self, game: usize, tables: &Tables, waiting: &mut Waiting) {
        let Some(seat) = self.games[game].skip_forced() else {
            return;
        };
        let agent = match self.occupants[game][seat.index()] {
            Occupant::Learner {
                speaker: Some(script),
            } if self.games[game].step() == Some(Step::Remark) => 1 + script,
            Occupant::Learner { .. } => 0,
            Occupant::Frozen(agent) => 1 + agent,
            Occupant::Past => {
                let member = self.seeds[game]
                    .named("pool")
                    .child(seat.index() as u64)
                    .below(tables.pool.len());
                1 + tables.lineups.frozen.len() + member
            }
        };
        waiting[agent].push(game);
    }

    /// Draws the learner's action in each of the games `asked`, and notes the samples.
    fn explore(
        &mut self,
        actor: &Loaded,
        heads: Heads,
        asked: &[usize],
        views: &[View],
        luck: &[Seed],
        inputs: &mut Vec<Bits>,
    ) -> Result<Vec<Action>, TrainError> {
        let first = self.samples.len();
        let sample = |(&game, view): (&usize, &View)| {
            Sample::new(
                heads.layout,
                view,
                heads.layout.state(&self.games[game], view.seat()),
                game,
            )
        };
        self.samples.extend(asked.iter().zip(views).map(sample));
        let samples = &mut self.samples[first..];
        inputs.clear();
        inputs.extend(samples.iter().map(|sample| sample.observation));
        let mut actions = Vec::with_capacity(views.len());
        actor.evaluate(inputs, |row, outputs| {
            actions.push(draw(
                &mut samples[row],
                &views[row],
                outputs,
                heads,
                luck[row],
            ))
        })?;
        Ok(actions)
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
