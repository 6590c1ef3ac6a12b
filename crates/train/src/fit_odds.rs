//! The closing fit of the odds head.
//!
//! Training draws its cards, which plays far worse than the finished bot does. So the head is
//! fitted again, alone, to the outcomes of games played as the bot will play them.

use std::sync::Arc;

use rayon::prelude::*;
use zugzwang_agent::{Player, SeatedGame};
use zugzwang_env::{Layout, Seed, observation::Bits};
use zugzwang_net::Model;

use crate::{
    TrainError,
    collect::{Learner, Shard, Tables, collect},
    config::PpoSettings,
    engine::Gradient,
    lineup::Occupant,
    loss::Loss,
    sample::Sample,
    trainer::Trainer,
    update::{Lesson, Student},
};

const GAMES_PER_ROUND: usize = 2048;
/// The steps of a game share one outcome, so only some are used, and more games are played.
const STEPS_USED: f64 = 0.5;
const LEARNING_RATE: f64 = 3e-3;

impl Trainer {
    /// `model` with its odds head fitted. Its moves are unchanged.
    pub(crate) fn fit_odds(&self, model: Model) -> Result<Model, TrainError> {
        let budget = (self.config.ppo.odds_fit * self.config.samples as f64) as usize;
        let player = Arc::new(Player::of_model("self".into(), Arc::new(model.clone())));
        let pool = self.past_selves();
        let tables = Tables {
            lineups: &self.lineups,
            weights: self.lineups.closing_weights(),
            pool: &pool,
            learner: Learner::Settled(player),
        };
        let settings = PpoSettings {
            epochs: 1,
            minibatch: 2048,
            ..self.config.ppo.clone()
        };
        let mut gradient = Gradient::new(&self.engine, &model.network);
        let (mut student, mut shards, mut used) = (Student::new(model.network), Vec::new(), 0);
        for round in 0.. {
            if used >= budget {
                break;
            }
            let seed = Seed::new(self.config.seed).named("odds").child(round);
            collect(
                &mut shards,
                &tables,
                GAMES_PER_ROUND,
                self.engine.games_per_shard(),
                seed,
            )?;
            shards
                .par_iter_mut()
                .for_each(|shard| shard.sample_outcomes(model.heads.layout));
            let samples: Vec<&Sample> = shards.iter().flat_map(|shard| &shard.samples).collect();
            let learning_rate = (LEARNING_RATE * (1.0 - used as f64 / budget as f64)) as f32;
            student.update(
                &mut gradient,
                &Loss::Odds,
                Lesson {
                    samples: &samples,
                    settings: &settings,
                    learning_rate,
                    seed,
                },
            )?;
            used += samples.len().max(1);
        }
        Ok(Model {
            network: student.network,
            heads: model.heads,
        })
    }
}

impl Shard {
    /// Makes samples of the learner's steps, forced and stuck ones too, with the outcome as target.
    fn sample_outcomes(&mut self, layout: Layout) {
        for (index, SeatedGame { game, seed, .. }) in self.games.iter().enumerate() {
            let outcome = game.outcome().expect("the game was played out");
            for view in game.moments().into_iter().map(|moment| moment.view) {
                let learner = matches!(
                    self.occupants[index][view.seat().index()],
                    Occupant::Learner { .. }
                );
                if learner && view.luck(*seed).named("used").unit() < STEPS_USED {
                    let mut sample = Sample::new(layout, &view, Bits::default(), index);
                    sample.target.odds[outcome.index_from(view.seat())] = 1.0;
                    self.samples.push(sample);
                }
            }
        }
    }
}
