//! The closing fit of the odds head.
//!
//! Training draws its cards, which plays far worse than the finished bot does. So the head is
//! fitted again, alone, to the outcomes of games played as the bot will play them.

use std::sync::Arc;

use rayon::prelude::*;
use zugzwang_agent::Player;
use zugzwang_env::{Layout, Seed, observation::Bits};
use zugzwang_net::Network;

use crate::{
    collect::{Learner, Request, Rollout, Shard},
    context::Context,
    engine::Gradient,
    lineup::Occupant,
    loss::Loss,
    sample::Sample,
    state::{State, Trainable},
    stop::{Halt, Stop},
    update::Descent,
};

const GAMES_PER_ROUND: usize = 2048;
const MINIBATCH: usize = 2048;
/// The steps of a game share one outcome, so only some are used, and more games are played.
const SHARE_OF_STEPS_USED: f64 = 0.5;
/// At the start. It falls to zero in a straight line.
const LEARNING_RATE: f64 = 3e-3;

/// Does the fits that `state` has outstanding: the actor's, and the best one's. No move changes.
pub(crate) fn fit_outstanding(
    context: &Context,
    state: &mut State,
    stop: Stop,
) -> Result<(), Halt> {
    if state.outstanding.fit_odds {
        state.actor.network = fitted(context, state, &state.actor.network, stop)?;
        state.outstanding.fit_odds = false;
    }
    if state.outstanding.fit_best_odds {
        if let Some(mut best) = state.best.clone() {
            best.networks.actor = fitted(context, state, &best.networks.actor, stop)?;
            state.best = Some(best);
        }
        state.outstanding.fit_best_odds = false;
    }
    Ok(())
}

/// A copy of `actor` with its odds head fitted.
fn fitted(context: &Context, state: &State, actor: &Network, stop: Stop) -> Result<Network, Halt> {
    let config = &context.config;
    let budget = (config.ppo.odds_fit * config.samples as f64) as usize;
    let player = Player::of_model("self".into(), Arc::new(state.model_of(actor)));
    let lineup_weights = context.lineups.closing_weights();

    let mut trainable = Trainable::new(actor.clone());
    let mut gradient = Gradient::new(&context.engine, actor);
    let mut rollout = Rollout::default();
    let mut used = 0;
    let mut round = 0;
    while used < budget {
        let seed = Seed::new(config.seed).named("odds").child(round);
        let request = Request {
            games: GAMES_PER_ROUND,
            seed,
            lineup_weights: &lineup_weights,
            learner: Learner::Finished(&player),
            pool: &state.pool,
        };
        rollout.play(context, &request, stop)?;
        let shards = rollout.shards.par_iter_mut();
        shards.for_each(|shard| sample_outcomes(shard, state.heads.layout));

        let samples: Vec<&Sample> = rollout.samples().collect();
        let share_left = 1.0 - used as f64 / budget as f64;
        let descent = Descent {
            samples: &samples,
            epochs: 1,
            minibatch: MINIBATCH,
            learning_rate: (LEARNING_RATE * share_left) as f32,
            max_gradient_norm: config.ppo.max_gradient_norm as f32,
            seed,
            stop,
        };
        descent.run(&mut trainable, &Loss::OddsHead, &mut gradient)?;
        used += samples.len().max(1);
        round += 1;
    }
    Ok(trainable.network)
}

/// Makes samples of the learner's steps, forced and stuck ones too, with the outcome as target.
fn sample_outcomes(shard: &mut Shard, layout: Layout) {
    let outcomes = shard.outcomes();
    for (game, seated) in shard.games.iter().enumerate() {
        for moment in seated.game.moments() {
            let view = moment.view;
            let occupant = shard.occupants[game][view.seat().index()];
            if !matches!(occupant, Occupant::Learner { .. }) {
                continue;
            }
            if view.luck(seated.seed).named("used").unit() < SHARE_OF_STEPS_USED {
                let mut sample = Sample::new(layout, &view, Bits::default(), game);
                sample.target.odds[outcomes[game].index_from(view.seat())] = 1.0;
                shard.samples.push(sample);
            }
        }
    }
}
