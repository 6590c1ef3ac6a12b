//! Step 4 of the method: the trials that measure the bot, one for each objective that it trains.

use std::{ops::Range, sync::Arc};

use zugzwang_agent::{Player, Speaker};
use zugzwang_arena::{Entrant, Match, Part, Played, PlayerReport, Report};
use zugzwang_env::{Objective, Seat, Seed, Vocabulary};
use zugzwang_net::Model;

use crate::{
    Trial,
    config::Config,
    context::Context,
    logs::Metrics,
    metrics,
    score::{self, Baselines},
    state::{Best, State},
    stop::{Halt, Stop},
};

/// Habits are watched in one game for each so many of a trial's.
const TRIAL_GAMES_PER_HABITS_GAME: u64 = 5;
/// The bot's place among the players of a trial.
const BOT: usize = 0;
/// The places of the copies that help it.
const HELPERS: Range<usize> = 1..Seat::COUNT;

/// How many of the run's evaluations fall due as it goes from `before` samples to `after`.
pub(crate) fn due_between(config: &Config, before: u64, after: u64) -> u128 {
    let due_by = |samples: u64| {
        let done = u128::from(samples.min(config.samples));
        done * u128::from(config.evaluation.times) / u128::from(config.samples)
    };
    due_by(after) - due_by(before)
}

/// Plays the trials with the actor in `state`, and keeps it as the best if it is.
/// Returns what they showed.
pub(crate) fn evaluate(context: &Context, state: &mut State, stop: Stop) -> Result<Metrics, Halt> {
    let baselines = context.baselines(stop)?;
    let own_baselines = Baselines::are_measured_for(&context.config.game);
    if own_baselines {
        score_old_best_again(context, state, stop)?;
    }

    let evaluation = Evaluation::new(context, state.model(), stop);
    let trials = evaluation.trials()?;
    let score = if context.config.game.payoff.is_one_prize() {
        baselines.score(&trials)
    } else {
        score::mean_payoff(&trials)
    };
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
            own_baselines,
        });
    }
    Ok(metrics)
}

/// Replaces a best score that has another game's baselines, with which no new one would compare.
fn score_old_best_again(context: &Context, state: &mut State, stop: Stop) -> Result<(), Halt> {
    let Some(old) = state.best.as_ref().filter(|best| !best.own_baselines) else {
        return Ok(());
    };
    let model = state.model_of(&old.networks.actor);
    let trials = Evaluation::new(context, model, stop).trials()?;
    let score = context.baselines(stop)?.score(&trials);
    state.best = Some(Best {
        score: score.expect("it had trials before"),
        own_baselines: true,
        ..old.clone()
    });
    Ok(())
}

/// The matches of one bot. Every evaluation of a run plays the same deals.
struct Evaluation<'a> {
    context: &'a Context,
    bot: Player,
    switches_or_talks: bool,
    stop: Stop<'a>,
}

impl<'a> Evaluation<'a> {
    fn new(context: &'a Context, model: Model, stop: Stop<'a>) -> Self {
        Self {
            stop,
            context,
            switches_or_talks: model.heads.metagame(),
            bot: Player::of_model("self".into(), Arc::new(model)),
        }
    }

    fn trials(&self) -> Result<Vec<Trial>, Halt> {
        match &self.context.lineups.rival {
            Some(rival) => self.against_rival(rival),
            None => self.by_objective(),
        }
    }

    fn against_rival(&self, rival: &Player) -> Result<Vec<Trial>, Halt> {
        let game = &self.context.config.game;
        let mut rival = Entrant::of(rival.clone(), None);
        // It may do no more here than in training.
        rival.part.switches &= game.switching;
        rival.part.talks &= game.talk;
        rival.part.answers &= game.talk;
        let contest = self.contest(&self.holding(Objective::Win), &rival);
        let rivals_alone = self.contest(&rival, &rival);

        let report = self.report(&contest)?;
        let won = |played: &Played| f64::from(played.won(BOT));
        let gain = self
            .stop
            .play(&contest, |contest| contest.gain_over(&rivals_alone, won))?;
        let gain = trial("gain", gain.value, gain.ci95, gain.count);
        let mut trials = vec![wins_trial("rival", &report), gain];
        trials.extend(self.payoff_trial("payoff_rival", &report, BOT..BOT + 1));
        Ok(trials)
    }

    fn by_objective(&self) -> Result<Vec<Trial>, Halt> {
        let lineups = &self.context.lineups;
        let lowest = Entrant::of(Player::load("lowest")?, None);
        let winner = self.holding(Objective::Win);
        let help = Objective::Help(Seat::ALL[BOT]);

        let mut trials = Vec::new();
        if lineups.assigns(Objective::Win) {
            let report = self.report(&self.contest(&winner, &lowest))?;
            trials.push(wins_trial("win", &report));
            trials.extend(self.payoff_trial("payoff", &report, BOT..BOT + 1));
        }
        if lineups.assigns(help) {
            let report = self.report(&self.contest(&winner, &self.holding(help)))?;
            trials.push(wins_trial("help", &report));
            trials.extend(self.payoff_trial("payoff_help", &report, HELPERS));
        }
        if lineups.assigns(help) && self.hears_hands() {
            let contest = self.contest(&self.telling(Objective::Win), &self.telling(help));
            trials.push(wins_trial("told", &self.report(&contest)?));
        }
        if lineups.assigns(Objective::Duck) {
            let sider = self.holding(Objective::Duck);
            let report = self.report(&self.contest(&sider, &lowest))?;
            let Report { duck, games, .. } = report;
            trials.push(trial("duck", duck.win_rate, duck.ci95, games));
            trials.extend(self.payoff_trial("payoff_duck", &report, BOT..BOT + 1));
        }
        if self.switches_or_talks {
            let Report { players, games, .. } =
                self.report(&self.contest(&self.free(), &lowest))?;
            let bot = &players[BOT];
            trials.push(trial("temperament", bot.payoff, bot.payoff_ci95, games));
        }
        Ok(trials)
    }

    /// The trial of what these players were paid, if how often an objective came true does not tell.
    fn payoff_trial(&self, name: &str, report: &Report, players: Range<usize>) -> Option<Trial> {
        if self.context.config.game.payoff.is_one_prize() {
            return None;
        }
        let players = &report.players[players];
        let mean = |of: fn(&PlayerReport) -> f64| {
            players.iter().map(of).sum::<f64>() / players.len() as f64
        };
        // The mean of several intervals is never narrower than the interval of their mean.
        let low = mean(|player| player.payoff_ci95[0]);
        let high = mean(|player| player.payoff_ci95[1]);
        Some(trial(
            name,
            mean(|player| player.payoff),
            [low, high],
            report.games,
        ))
    }

    /// Four copies of the bot, each with a temperament of its own.
    fn among_copies(&self) -> Result<Report, Halt> {
        let mut contest = self.contest(&self.free(), &self.free());
        contest.games = contest.games.div_ceil(TRIAL_GAMES_PER_HABITS_GAME);
        self.report(&contest)
    }

    fn report(&self, contest: &Match) -> Result<Report, Halt> {
        self.stop.play(contest, Match::report)
    }

    fn holding(&self, objective: Objective) -> Entrant {
        Entrant::of(self.bot.clone(), Some(Part::assigned(objective)))
    }

    /// The same, and it tells its hand on its first turn.
    fn telling(&self, objective: Objective) -> Entrant {
        let mut bot = self.bot.clone();
        bot.speaker = Speaker::Open;
        Entrant::of(bot, Some(Part::assigned(objective)))
    }

    fn hears_hands(&self) -> bool {
        let has_the_words = self.context.config.game.vocabulary >= Vocabulary::V2;
        has_the_words && self.context.lineups.heads().remark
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
        contest.games = config.evaluation.games;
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
