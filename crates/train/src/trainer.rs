//! The method: collect, estimate advantages, update, evaluate, save.

use std::{
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use rayon::{ThreadPool, prelude::*};
use zugzwang_agent::{Agent, Player};
use zugzwang_env::{Seed, Step};
use zugzwang_net::{LATEST, Model};

use crate::{
    Progress, Summary, TrainError,
    advantages::{self, Spreads},
    collect::{Learner, Shard, Tables, collect},
    config::Config,
    engine::{Engine, Gradient},
    evaluate::score,
    folder::Folder,
    lineup::Lineups,
    logs::{Logs, Metrics},
    loss::{Loss, Policy},
    sample::Sample,
    save::{Best, State},
    update::{Lesson, Update, timed},
};

/// The most games in a rollout, however few decisions the learner has in each.
const MAX_GAMES: f64 = 200_000.0;

pub(crate) struct Trainer {
    pub config: Config,
    pub lineups: Lineups,
    pub engine: Engine,
    pub state: State,
    pub shards: Vec<Shard>,
    /// The actor's, then the critic's.
    gradients: [Gradient; 2],
    /// The time spent in work that is split between threads.
    pub parallel: Duration,
}

impl Trainer {
    pub(crate) fn new(config: Config, lineups: Lineups, engine: Engine, state: State) -> Self {
        let gradients =
            [&state.actor, &state.critic].map(|student| Gradient::new(&engine, &student.network));
        Self {
            config,
            lineups,
            engine,
            state,
            shards: Vec::new(),
            gradients,
            parallel: Duration::ZERO,
        }
    }

    /// Trains until the run has its samples, or `stop` is set, and saves either way.
    pub(crate) fn run(
        &mut self,
        folder: &Folder,
        threads: &ThreadPool,
        stop: &AtomicBool,
        mut report: impl FnMut(&Progress),
    ) -> Result<Summary, TrainError> {
        let (mut logs, mut clock) = Logs::open(&folder.path, self.state.counts.samples)?;
        let (start, earlier_seconds, mut saved) = (Instant::now(), clock.seconds, Instant::now());
        if self.state.counts.samples == 0 {
            self.state.save(&folder.path, &self.config)?;
        }
        while !self.is_finished() && !stop.load(Ordering::Relaxed) {
            let (before, mut training) = (self.state.counts.samples, Duration::ZERO);
            let mut metrics = timed(&mut training, || threads.install(|| self.learn()))?;
            let samples = self.state.counts.samples;
            metrics.insert(
                "train/samples_per_second".into(),
                (samples - before) as f64 / training.as_secs_f64(),
            );

            if self.is_finished() {
                threads.install(|| self.fit_odds_of_all())?;
            }
            let evaluated = self.evaluations_due(samples) > self.evaluations_due(before);
            if evaluated {
                threads.install(|| self.evaluate_and_keep_best(&mut metrics))?;
            }

            clock.training_seconds += training.as_secs_f64();
            clock.seconds = earlier_seconds + start.elapsed().as_secs_f64();
            logs.write(samples, clock, metrics)?;
            if evaluated || saved.elapsed().as_secs_f64() >= self.config.save_seconds {
                self.state.save(&folder.path, &self.config)?;
                saved = Instant::now();
            }
            let (total, trials) = (self.config.samples, self.state.counts.trials.clone());
            let samples_per_second = samples as f64 / clock.training_seconds;
            report(&Progress {
                samples,
                total,
                seconds: clock.seconds,
                samples_per_second,
                trials,
                evaluated,
            });
        }
        self.state.save(&folder.path, &self.config)?;

        let State {
            actor,
            critic,
            best,
            counts,
            ..
        } = &self.state;
        Ok(Summary {
            samples: counts.samples,
            seconds: clock.seconds,
            samples_per_second: if clock.training_seconds > 0.0 {
                counts.samples as f64 / clock.training_seconds
            } else {
                0.0
            },
            folder: folder.path.clone(),
            checkpoint: folder.path.join(LATEST),
            best_samples: best.as_ref().map(|best| best.samples),
            networks: vec![actor.network.widths(), critic.network.widths()],
            trials: counts.trials.clone(),
            finished: self.is_finished(),
        })
    }

    /// One rollout and its update.
    pub(crate) fn learn(&mut self) -> Result<Metrics, TrainError> {
        self.refresh_pool();
        let pool = self.past_selves();
        let State {
            heads,
            actor,
            critic,
            counts,
            ..
        } = &mut self.state;
        let (ppo, progress) = (
            &self.config.ppo,
            counts.samples as f64 / self.config.samples as f64,
        );
        let seed = Seed::new(self.config.seed)
            .named("rollouts")
            .child(counts.rollouts);

        // Collect.
        let learner = Learner::Exploring {
            actor: self.engine.load(&actor.network)?,
            critic: self.engine.load(&critic.network)?,
            heads: *heads,
        };
        let tables = Tables {
            lineups: &self.lineups,
            weights: self.lineups.weights(progress),
            pool: &pool,
            learner,
        };
        let games = (ppo.rollout as f64 / counts.samples_per_game)
            .ceil()
            .clamp(1.0, MAX_GAMES) as usize;
        timed(&mut self.parallel, || {
            collect(
                &mut self.shards,
                &tables,
                games,
                self.engine.games_per_shard(),
                seed,
            )
        })?;

        // Estimate advantages.
        let lambda = ppo.lambda.at(progress) as f32;
        let estimate = |shard: &mut Shard| {
            advantages::estimate(
                &mut shard.samples,
                shard
                    .games
                    .iter()
                    .filter_map(|seated| seated.game.outcome()),
                lambda,
            )
        };
        let mut spreads = Spreads::default();
        timed(&mut self.parallel, || {
            self.shards.par_iter_mut().map(estimate).collect::<Vec<_>>()
        })
        .into_iter()
        .for_each(|more| spreads += more);

        // Update. The two networks share nothing, so they learn side by side.
        let samples: Vec<&Sample> = self
            .shards
            .iter()
            .flat_map(|shard| &shard.samples)
            .collect();
        let lesson = Lesson {
            samples: &samples,
            settings: ppo,
            learning_rate: ppo.learning_rate.at(progress) as f32,
            seed: seed.named("order"),
        };
        let policy = Loss::Policy(Policy {
            heads: *heads,
            clip: ppo.clip as f32,
            entropy: [&ppo.chooser_entropy, &ppo.entropy, &ppo.speaker_entropy]
                .map(|weight| weight.at(progress) as f32),
            odds_weight: ppo.odds_weight as f32,
            active_units: ppo.active_units as f32,
            normalisers: spreads.normalisers(),
        });
        let value = Loss::Value {
            active_units: ppo.active_units as f32,
        };
        let [for_actor, for_critic] = &mut self.gradients;
        let updates = rayon::join(
            || actor.update(for_actor, &policy, lesson),
            || critic.update(for_critic, &value, lesson),
        );
        let updates = [updates.0?, updates.1?];

        self.parallel += updates[0].parallel + updates[1].parallel;
        counts.samples += samples.len() as u64;
        counts.rollouts += 1;
        counts.samples_per_game = samples.len().max(1) as f64 / games as f64;
        counts.score = None;
        Ok(metrics(&self.shards, lesson.learning_rate, updates))
    }

    fn is_finished(&self) -> bool {
        self.state.counts.samples >= self.config.samples
    }

    fn evaluations_due(&self, samples: u64) -> u128 {
        let total = self.config.samples;
        u128::from(samples.min(total)) * u128::from(self.config.evaluation.times)
            / u128::from(total)
    }

    fn evaluate_and_keep_best(&mut self, metrics: &mut Metrics) -> Result<(), TrainError> {
        let trials = self.evaluate(self.state.model(), metrics)?;
        let State {
            actor,
            critic,
            best,
            counts,
            ..
        } = &mut self.state;
        counts.score = score(&trials);
        counts.trials = trials;
        if let Some(score) = counts
            .score
            .filter(|&score| best.as_ref().is_none_or(|best| score >= best.score))
        {
            *best = Some(Best {
                actor: actor.network.clone(),
                critic: critic.network.clone(),
                samples: counts.samples,
                score,
            });
        }
        Ok(())
    }

    fn fit_odds_of_all(&mut self) -> Result<(), TrainError> {
        self.state.actor.network = self.fit_odds(self.state.model())?.network;
        if let Some(best) = self.state.best.take() {
            let actor = self
                .fit_odds(Model {
                    network: best.actor,
                    heads: self.state.heads,
                })?
                .network;
            self.state.best = Some(Best { actor, ..best });
        }
        Ok(())
    }

    /// Lets the learner join the pool when it is due, in place of the oldest.
    fn refresh_pool(&mut self) {
        let due = 1 + self.state.counts.samples / self.config.pool.every;
        if self.lineups.uses_pool()
            && (self.state.pool.is_empty() || self.state.counts.pool_joins < due)
        {
            self.state.counts.pool_joins = due;
            self.state.pool.push(Arc::new(self.state.model()));
            let surplus = self.state.pool.len().saturating_sub(self.config.pool.size);
            self.state.pool.drain(..surplus);
        }
    }

    pub(crate) fn past_selves(&self) -> Vec<Arc<dyn Agent>> {
        self.state
            .pool
            .iter()
            .map(|model| Arc::new(Player::of_model("past".into(), model.clone())) as _)
            .collect()
    }
}

fn metrics(shards: &[Shard], learning_rate: f32, [actor, critic]: [Update; 2]) -> Metrics {
    let games = || shards.iter().flat_map(|shard| &shard.games);
    let ducks = games().filter(|game| game.duck_won()).count();
    let entropy =
        |step: Step| actor.sums.entropy[step as usize] / actor.sums.decisions[step as usize];
    let figures = [
        ("train/learning_rate", learning_rate),
        ("train/duck_wins", ducks as f32 / games().count() as f32),
        ("actor/card_entropy", entropy(Step::Card)),
        ("actor/objective_entropy", entropy(Step::Objective)),
        ("actor/remark_entropy", entropy(Step::Remark)),
        ("actor/clipped", actor.sums.clipped / actor.sums.samples),
        (
            "actor/divergence",
            actor.sums.divergence / actor.sums.samples,
        ),
        ("actor/odds_loss", actor.sums.odds_loss / actor.sums.samples),
        ("actor/gradient_norm", actor.gradient_norm),
        (
            "actor/active_units",
            actor.sums.active_units / actor.sums.units,
        ),
        (
            "critic/active_units",
            critic.sums.active_units / critic.sums.units,
        ),
        (
            "critic/odds_loss",
            critic.sums.odds_loss / critic.sums.samples,
        ),
        (
            "critic/prospects_loss",
            critic.sums.prospects_loss / critic.sums.samples,
        ),
        ("critic/gradient_norm", critic.gradient_norm),
    ];
    figures
        .into_iter()
        .map(|(tag, value)| (tag.into(), value.into()))
        .collect()
}
