//! The method: collect, estimate advantages, update, evaluate, save.

use std::time::{Duration, Instant};

use crate::{
    TrainError, advantages,
    collect::{self, Rollout},
    context::Context,
    evaluate, fit_odds, metrics,
    plan::Plan,
    save::{Iteration, Saver},
    state::State,
    threads::timed,
    update::{self, Gradients},
};

pub(crate) struct Trainer {
    /// What never changes: the config, the line-ups and the device.
    pub context: Context,
    /// What does: the networks, their optimisers, the pool and the counts.
    pub state: State,
    /// The latest games and samples.
    pub rollout: Rollout,
    gradients: Gradients,
    /// The time spent in work that is split between threads, for `bench`.
    pub parallel_time: Duration,
}

impl Trainer {
    pub(crate) fn new(context: Context, state: State) -> Self {
        Self {
            gradients: Gradients::new(&context, &state),
            context,
            state,
            rollout: Rollout::default(),
            parallel_time: Duration::ZERO,
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.state.counts.samples >= self.context.config.samples
    }

    /// One iteration of PPO. A run is this, over and over, until it [is finished](Self::is_finished).
    ///
    /// Returns whether it played the trials. Without a `saver` nothing is written.
    pub(crate) fn iterate(&mut self, saver: Option<&mut Saver>) -> Result<bool, TrainError> {
        let Self {
            context,
            state,
            rollout,
            gradients,
            parallel_time,
        } = self;
        let config = &context.config;
        let start = Instant::now();
        let samples_before = state.counts.samples;
        let plan = Plan::new(config, &context.lineups, &state.counts);
        if context.lineups.uses_pool() {
            state.refresh_pool(&config.pool);
        }

        // 1. Play whole games, and note each of the learner's decisions as a sample.
        timed(parallel_time, || {
            collect::collect(context, &plan, state, rollout)
        })?;

        // 2. Work back from each game's end to what each decision was worth.
        let normalisers = timed(parallel_time, || advantages::estimate(rollout, plan.lambda));

        // 3. Train the actor and the critic on the samples.
        let update = update::update(context, &plan, rollout, normalisers, state, gradients)?;
        *parallel_time += update.actor.parallel_time + update.critic.parallel_time;
        state.count_rollout(rollout.sample_count(), plan.games);
        let training_seconds = start.elapsed().as_secs_f64();
        let mut metrics = metrics::of_update(&plan, rollout, &update, training_seconds);
        if state.counts.samples >= config.samples {
            fit_odds::fit_odds(context, state)?;
        }

        // 4. Now and then, measure the bot, and keep it if it is the best so far.
        let evaluated = evaluate::due_by(config, state.counts.samples)
            > evaluate::due_by(config, samples_before);
        if evaluated {
            metrics.extend(evaluate::evaluate(context, state)?);
        }

        // 5. Log the metrics, and now and then write the checkpoints.
        if let Some(saver) = saver {
            let iteration = Iteration {
                metrics,
                training_seconds,
                evaluated,
            };
            saver.save(config, state, iteration)?;
        }
        Ok(evaluated)
    }
}
