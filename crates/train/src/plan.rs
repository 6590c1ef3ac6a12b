//! The settings of one iteration: the config's schedules, read at the point that the run has reached.

use zugzwang_env::Seed;

use crate::{config::Config, lineup::Lineups, sample::ByStep, state::Counts};

/// The most games in a rollout, however few decisions the learner has in each.
pub(crate) const MAX_GAMES: usize = 200_000;

pub(crate) struct Plan {
    /// Where the rollout's deals and draws come from, and the order of its minibatches.
    pub seed: Seed,
    /// The games to play, so as to get about `ppo.rollout` samples.
    pub games: usize,
    /// How often each line-up is dealt.
    pub lineup_weights: Vec<f64>,
    pub lambda: f32,
    pub learning_rate: f32,
    /// The weight of the KL from the prior.
    pub prior_weight: ByStep,
}

impl Plan {
    pub(crate) fn new(config: &Config, lineups: &Lineups, counts: &Counts) -> Self {
        let ppo = &config.ppo;
        let progress = counts.samples as f64 / config.samples as f64;
        let games_wanted = (ppo.rollout as f64 / counts.samples_per_game).ceil() as usize;
        let rollout_seeds = Seed::new(config.seed).named("rollouts");
        Self {
            seed: rollout_seeds.child(counts.rollouts),
            games: games_wanted.clamp(1, MAX_GAMES),
            lineup_weights: lineups.weights(progress),
            lambda: ppo.lambda.at(progress) as f32,
            learning_rate: ppo.learning_rate.at(progress) as f32,
            prior_weight: ByStep {
                objective: ppo.chooser_entropy.at(progress) as f32,
                card: ppo.entropy.at(progress) as f32,
                remark: ppo.speaker_entropy.at(progress) as f32,
            },
        }
    }
}
