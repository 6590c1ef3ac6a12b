//! Step 4 of the method: the trials that measure the bot, one for each objective that it trains.

use std::sync::Arc;

use zugzwang_agent::Player;
use zugzwang_arena::{Entrant, Match, Part, Played, Report};
use zugzwang_env::{Objective, Seat, Seed};
use zugzwang_net::Model;

use crate::{
    TrainError, Trial,
    config::Config,
    context::Context,
    metrics::{self, Metrics},
    score::Baselines,
    state::{Best, State},
};

/// A short run plays at most one trial game for this many samples, so that it stays short.
const SAMPLES_PER_GAME: u64 = 20;
/// Habits are watched in one game for each so many of a trial's.
const TRIAL_GAMES_PER_HABITS_GAME: u64 = 5;
/// The bot's place among the players of a trial.
const BOT: usize = 0;

/// How many of the run's evaluations are due by the time that it has `samples`.
pub(crate) fn due_by(config: &Config, samples: u64) -> u128 {
    let done = u128::from(samples.min(config.samples));
    done * u128::from(config.evaluation.times) / u128::from(config.samples)
}

/// Plays the trials with the actor in `state`, and keeps it as the best if it is.
/// Returns what they showed.
pub(crate) fn evaluate(context: &Context, state: &mut State) -> Result<Metrics, TrainError> {
    let evaluation = Evaluation::new(context, state.model());
    let trials = evaluation.trials()?;
    let score = Baselines::STANDARD.score(&trials);
    let mut metrics = metrics::of_trials(&trials, score);
    if context.lineups.rival.is_none() && state.heads.metagame() {
        metrics.extend(metrics::of_habits(&evaluation.among_copies()?));
    }

    state.counts.trials = trials;
    state.counts.score = score;
    if let Some(score) = score
        && state.best.as_ref().is_none_or(|best| score >= best.score)
    {
        state.best = Some(Best {
            networks: state.networks(),
            samples: state.counts.samples,
            score,
        });
    }
    Ok(metrics)
}

/// The matches of one bot. Every evaluation of a run plays the same deals.
struct Evaluation<'a> {
    context: &'a Context,
    bot: Player,
    switches_or_talks: bool,
}

impl<'a> Evaluation<'a> {
    fn new(context: &'a Context, model: Model) -> Self {
        Self {
            context,
            switches_or_talks: model.heads.metagame(),
            bot: Player::of_model("self".into(), Arc::new(model)),
        }
    }

    fn trials(&self) -> Result<Vec<Trial>, TrainError> {
        match &self.context.lineups.rival {
            Some(rival) => self.against_rival(rival),
            None => self.by_objective(),
        }
    }

    fn against_rival(&self, rival: &Player) -> Result<Vec<Trial>, TrainError> {
        let rival = Entrant::of(rival.clone(), None);
        let contest = self.contest(&self.holding(Objective::Win), &rival);
        let rivals_alone = self.contest(&rival, &rival);

        let wins = wins_trial("rival", &contest.report()?);
        let won = |played: &Played| f64::from(played.won(BOT));
        let gain = contest.gain_over(&rivals_alone, won)?;
        let gain = trial("gain", gain.value, gain.ci95, gain.count);
        Ok(vec![wins, gain])
    }

    fn by_objective(&self) -> Result<Vec<Trial>, TrainError> {
        let lineups = &self.context.lineups;
        let lowest = Entrant::of(Player::load("lowest")?, None);
        let winner = self.holding(Objective::Win);
        let help = Objective::Help(Seat::ALL[BOT]);

        let mut trials = Vec::new();
        if lineups.assigns(Objective::Win) {
            let report = self.contest(&winner, &lowest).report()?;
            trials.push(wins_trial("win", &report));
        }
        if lineups.assigns(help) {
            let report = self.contest(&winner, &self.holding(help)).report()?;
            trials.push(wins_trial("help", &report));
        }
        if lineups.assigns(Objective::Duck) {
            let sider = self.holding(Objective::Duck);
            let Report { duck, games, .. } = self.contest(&sider, &lowest).report()?;
            trials.push(trial("duck", duck.win_rate, duck.ci95, games));
        }
        if self.switches_or_talks {
            let Report { players, games, .. } = self.contest(&self.free(), &lowest).report()?;
            let bot = &players[BOT];
            trials.push(trial("temperament", bot.payoff, bot.payoff_ci95, games));
        }
        Ok(trials)
    }

    /// Four copies of the bot, each with a temperament of its own.
    fn among_copies(&self) -> Result<Report, TrainError> {
        let mut contest = self.contest(&self.free(), &self.free());
        contest.games = contest.games.div_ceil(TRIAL_GAMES_PER_HABITS_GAME);
        Ok(contest.report()?)
    }

    fn holding(&self, objective: Objective) -> Entrant {
        Entrant::of(self.bot.clone(), Some(Part::assigned(objective)))
    }

    /// The bot with a temperament from the run's population.
    fn free(&self) -> Entrant {
        let config = &self.context.config;
        let mut part = Part::free(config.population.clone());
        part.switches = config.game.switching;
        part.talks = config.game.talk;
        Entrant::of(self.bot.clone(), Some(part))
    }

    /// `first` against three of `other`, in the run's game.
    fn contest(&self, first: &Entrant, other: &Entrant) -> Match {
        let config = &self.context.config;
        let mut contest = Match::new([first, other, other, other].map(Entrant::clone));
        let most_games = (config.samples / SAMPLES_PER_GAME).max(1000);
        contest.games = config.evaluation.games.min(most_games);
        contest.seed = Seed::new(config.seed).named("trials");
        contest.hand_size = config.game.hand_size;
        contest.payoff = config.game.payoff;
        contest.vocabulary = config.game.vocabulary;
        contest
    }
}

/// The trial of how often the bot won.
fn wins_trial(name: &str, report: &Report) -> Trial {
    let bot = &report.players[BOT];
    trial(name, bot.win_rate, bot.ci95, report.games)
}

fn trial(name: &str, value: f64, ci95: [f64; 2], games: u64) -> Trial {
    Trial {
        name: name.into(),
        value,
        ci95,
        games,
    }
}
