//! The method: collect, estimate advantages, update, evaluate, save.

use std::time::{Duration, Instant};

use crate::{
    advantages,
    collect::{self, Rollout},
    context::Context,
    evaluate, fit_odds, metrics,
    plan::Plan,
    save::Saver,
    state::{Outstanding, State},
    stop::{Halt, Stop},
    threads::timed,
    update::{self, Buffers},
};

pub(crate) struct Trainer {
    /// What never changes: the config, the line-ups and the device.
    pub context: Context,
    /// What does: the networks, their optimisers, the pool and the counts.
    pub state: State,
    /// The latest games and samples.
    pub rollout: Rollout,
    buffers: Buffers,
    /// The time spent in work that is split between threads, for `bench`.
    pub parallel_time: Duration,
}

impl Trainer {
    pub(crate) fn new(context: Context, state: State) -> Self {
        Self {
            buffers: Buffers::new(&context, &state),
            context,
            state,
            rollout: Rollout::default(),
            parallel_time: Duration::ZERO,
        }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.state.counts.samples >= self.context.config.samples
            && self.state.outstanding.is_nothing()
    }

    /// One iteration of PPO. A run is this, over and over, until it [is finished](Self::is_finished).
    ///
    /// Returns whether it played the trials. Without a `saver` nothing is written.
    pub(crate) fn iterate(&mut self, saver: Option<&mut Saver>, stop: Stop) -> Result<bool, Halt> {
        let Self {
            context,
            state,
            rollout,
            buffers,
            parallel_time,
        } = self;
        let config = &context.config;

        // An iteration that was stopped after its update is taken up where it left off.
        if state.outstanding.is_nothing() {
            let start = Instant::now();
            let plan = Plan::new(config, &context.lineups, &state.counts);
            if context.lineups.uses_pool() {
                state.refresh_pool(&config.pool);
            }

            // 1. Play whole games, and note each of the learner's decisions as a sample.
            timed(parallel_time, || {
                collect::collect(context, &plan, state, rollout, stop)
            })?;

            // 2. Work back from each game's end to what each decision was worth.
            let normalisers = timed(parallel_time, || {
                advantages::estimate(rollout, plan.lambda, context.scale)
            });

            // 3. Train the actor and the critic on the samples.
            let stats = update::update(context, &plan, rollout, normalisers, state, buffers, stop)?;
            *parallel_time += stats.actor.parallel_time + stats.critic.parallel_time;

            // The update is now part of the state. Note beside it what is left of this iteration,
            // so that a stop from here on does not lose it.
            let samples_before = state.counts.samples;
            state.count_rollout(rollout.sample_count(), plan.games);
            let is_last = state.counts.samples >= config.samples;
            let training_seconds = start.elapsed().as_secs_f64();
            state.outstanding = Outstanding {
                fit_odds: is_last,
                fit_best_odds: is_last,
                evaluate: evaluate::due_between(config, samples_before, state.counts.samples) > 0,
                metrics: metrics::of_update(&plan, rollout, &stats, training_seconds),
                training_seconds,
            };
        }

        // After the last update only: fit the odds to the way that the finished bot plays.
        fit_odds::fit_outstanding(context, state, stop)?;

        // 4. Now and then, measure the bot in matches (its trials), and keep the best so far.
        let evaluates = state.outstanding.evaluate;
        if evaluates {
            let metrics = evaluate::evaluate(context, state, stop)?;
            state.outstanding.metrics.extend(metrics);
        }

        // 5. Log the metrics, and now and then write the checkpoints.
        let iteration = std::mem::take(&mut state.outstanding);
        if let Some(saver) = saver {
            saver.save(context, state, iteration)?;
        }
        Ok(evaluates)
    }
}
