//! The closing fit of the odds head.
//!
//! Training draws its cards, which plays far worse than the finished bot does. So the head is
//! fitted again, alone, to the outcomes of games played as the bot will play them.

use rayon::prelude::*;
use zugzwang_agent::{Entrant, Player};
use zugzwang_env::{HandSize, Seed, Step};
use zugzwang_files::Error;
use zugzwang_net::{Heads, Network};

use crate::{
    collect::{Learner, Rollout, Shard},
    context::Context,
    engine::Gradient,
    lineup::Occupant,
    loss::Loss,
    sample::{ByStep, Sample},
    state::{State, Trainable},
    update::Descent,
};

const GAMES_PER_ROUND: usize = 2048;
const MINIBATCH: usize = 2048;
/// The steps of a game share one outcome, so only some are used, and more games are played. It is
/// mostly the card steps, where the odds are shown.
const SHARE_OF_STEPS_USED: ByStep = [0.1, 0.6, 0.05];
/// Games of another hand size than the run's own give this share as many.
const SHARE_FOR_OTHER_SIZES: f32 = 0.35;
/// At the start. It falls to zero in a straight line.
const LEARNING_RATE: f64 = 3e-3;

/// Does the fits that are due in `state`: the actor's, and the best one's. No move changes.
pub(crate) fn fit_odds(context: &Context, state: &mut State) -> Result<(), Error> {
    if state.iteration.fit_odds {
        state.actor.network = fitted(context, state, &state.actor.network)?;
        state.iteration.fit_odds = false;
    }
    if state.iteration.fit_best_odds
        && let Some(mut best) = state.best.clone()
    {
        best.actor = fitted(context, state, &best.actor)?;
        state.best = Some(best);
    }
    state.iteration.fit_best_odds = false;
    Ok(())
}

/// A copy of `actor` with its odds head fitted.
fn fitted(context: &Context, state: &State, actor: &Network) -> Result<Network, Error> {
    let config = &context.config;
    let budget = (config.ppo.odds_fit * config.samples as f64) as usize;
    let player = Player::of_model("self".into(), state.model(actor));
    let bot = Learner::Finished(Entrant::of(player, None));
    let weights = context.lineups.closing_weights();

    let mut trainable = Trainable::new(actor.clone());
    let mut gradient = Gradient::new(actor);
    let mut rollout = Rollout::default();
    let mut used = 0;
    let mut round = 0;
    while used < budget {
        let seed = Seed::new(config.seed).named("odds").child(round);
        rollout.play(context, state, GAMES_PER_ROUND, seed, &weights, &bot)?;
        let shards = rollout.shards.par_iter_mut();
        shards.for_each(|shard| sample_outcomes(shard, state.heads, config.game.hand_size));

        let samples: Vec<&Sample> = rollout.samples().collect();
        let share_left = 1.0 - used as f64 / budget as f64;
        let descent = Descent {
            context,
            samples: &samples,
            epochs: 1,
            minibatch: MINIBATCH,
            learning_rate: (LEARNING_RATE * share_left) as f32,
            seed,
        };
        descent.run(&mut trainable, &Loss::OddsHead, &mut gradient)?;
        used += samples.len().max(1);
        round += 1;
    }
    Ok(trainable.network)
}

/// Makes samples of the learner's steps, forced and stuck ones too, with the outcome as target.
fn sample_outcomes(shard: &mut Shard, heads: Heads, own_size: HandSize) {
    let outcomes = shard.outcomes();
    for (game, seated) in shard.games.iter().enumerate() {
        let is_own_size = seated.game.table().hand_size() == own_size;
        let of_size = if is_own_size {
            1.0
        } else {
            SHARE_FOR_OTHER_SIZES
        };
        for moment in seated.game.moments() {
            let view = moment.view;
            let occupant = shard.occupants[game][view.seat().index()];
            if !matches!(occupant, Occupant::Learner { .. }) {
                continue;
            }
            let share = SHARE_OF_STEPS_USED[view.step().unwrap_or(Step::Card) as usize];
            if view.luck(seated.seed).named("used").unit() < f64::from(share * of_size) {
                let observation = view.observation_for(heads.widths);
                let mut sample = Sample::new(heads, &view, observation, game);
                sample.target.odds[outcomes[game].index_from(view.seat())] = 1.0;
                shard.samples.push(sample);
            }
        }
    }
}
