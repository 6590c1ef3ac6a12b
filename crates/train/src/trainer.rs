//! The method: collect, estimate, teach, update, evaluate, save.

use std::time::Instant;

use zugzwang_agent::Player;
use zugzwang_files::{Error, InputError};

use crate::{
    advantages::estimate,
    collect::{Rollout, collect},
    config::Config,
    context::Context,
    engine::Gradient,
    evaluate::evaluate,
    initialise::first_state,
    memory,
    state::{Iteration, State},
    stop::Stop,
    teacher::teach,
    update::update,
};

pub(crate) struct Trainer {
    /// What never changes: the config, the line-ups and the device.
    pub context: Context,
    /// What does: the networks, their optimisers, the pool and the counts.
    pub state: State,
    /// The latest games and samples.
    pub rollout: Rollout,
    /// The room for the gradients of the actor and the critic.
    gradients: [Gradient; 2],
}

impl Trainer {
    /// One iteration of PPO. A run is this, over and over, until it has its samples.
    pub(crate) fn iterate(
        &mut self,
        save: impl FnOnce(&Context, &State, Iteration) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (context, state, rollout) = (&self.context, &mut self.state, &mut self.rollout);
        let start = Instant::now();

        // 1. Play whole games, and note each of the learner's decisions as a sample.
        collect(context, state, rollout)?;

        // 2. Work back from each game's end to what each decision was worth.
        let normalisers = estimate(context, state, rollout);

        // 3. If there is a teacher, solve the endings of allies who told their hands, as lessons.
        teach(context, state, rollout)?;

        // 4. Train the actor and the critic on the samples, and the actor on the lessons too.
        let metrics = update(context, state, rollout, normalisers, &mut self.gradients)?;
        state.advance(&context.config, rollout.size(), metrics, start.elapsed());

        // 5. Now and then, measure the bot in matches (its trials), and keep the best so far.
        let iteration = evaluate(context, state)?;

        // 6. Log the metrics, and now and then write the checkpoints.
        save(context, state, iteration)
    }

    /// A trainer at the start of its run.
    pub(crate) fn start(config: Config, stop: Stop) -> Result<Self, InputError> {
        let mut context = Context::load(config, stop, &mut |name| Player::load(name))?;
        let state = first_state(&mut context)?;
        Self::new(context, state)
    }

    /// A trainer that goes on from `state`, if it fits in memory.
    pub(crate) fn new(context: Context, state: State) -> Result<Self, InputError> {
        memory::check(&context, &state)?;
        let networks = [&state.actor.network, &state.critic.network];
        Ok(Self {
            gradients: networks.map(Gradient::new),
            context,
            state,
            rollout: Rollout::default(),
        })
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.state.counts.samples >= self.context.config.samples && self.state.iteration.is_over()
    }
}
