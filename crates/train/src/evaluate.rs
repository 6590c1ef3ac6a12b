//! Step 4 of the method: the trials that measure the bot, one for each objective that it trains.

use std::sync::Arc;

use zugzwang_agent::{Player, Speaker};
use zugzwang_arena::{Entrant, Match, Part, Played, Report, Tally};
use zugzwang_env::{Objective, Seat, Seed, Vocabulary};
use zugzwang_net::Model;

use crate::{
    Trial,
    config::Config,
    context::Context,
    logs::Metrics,
    measure::{BOT, Measure, TrialMatch},
    metrics,
    score::Baselines,
    state::{Best, State},
    stop::{Halt, Stop},
};

/// Habits are watched in one game for each so many of a trial's.
const TRIAL_GAMES_PER_HABITS_GAME: u64 = 5;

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
    let score = baselines.score(&trials, context.config.game.payoff);
    let mut metrics = metrics::of_trials(&trials, score);
    if context.lineups.rival.is_none() && state.heads.metagame() {
        metrics.extend(metrics::of_habits(&evaluation.among_copies()?));
    }

    // The later bot has learned more, so the earlier one stays only if its lead is more than luck.
    let mut earlier_stays = false;
    if let Some(best) = state.best.as_ref().filter(|best| Some(best.score) > score) {
        let earlier = Evaluation::new(context, state.model_of(&best.networks.actor), stop);
        earlier_stays = earlier.is_clearly_ahead_of(&evaluation)?;
    }

    state.counts.trials = trials;
    state.counts.score = score;
    if let Some(score) = score.filter(|_| !earlier_stays) {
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
    let score = context
        .baselines(stop)?
        .score(&trials, context.config.game.payoff);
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
        let mut trials = Vec::new();
        for TrialMatch { contest, measures } in self.matches()? {
            let report = self.report(&contest)?;
            for (name, measure) in measures {
                trials.push(measure.trial(name, &report));
                if name == "rival" {
                    trials.push(self.gain_over_a_fourth_rival(&contest)?);
                }
            }
        }
        Ok(trials)
    }

    /// Whether its score is above that of `other` beyond the interval of their difference, deal by deal.
    fn is_clearly_ahead_of(&self, other: &Self) -> Result<bool, Halt> {
        let baselines = self.context.baselines(self.stop)?;
        let payoff = self.context.config.game.payoff;
        let ours = self.matches()?;
        // A sum, which has the sign of the mean. `games` has a run of games for each match.
        let score = |games: &[Vec<Played>], index: usize| {
            let mut score = 0.0;
            for (trial_match, games) in ours.iter().zip(games) {
                for (name, measure) in &trial_match.measures {
                    if let Some(baseline) = baselines.of_trial(name, payoff) {
                        score += measure.of_game(&games[index]) / baseline;
                    }
                }
            }
            score
        };
        let digest = |games: &[Vec<Played>]| {
            let (own, others) = games.split_at(ours.len());
            let mut lead = Tally::default();
            for first in (0..own[0].len()).step_by(Seat::COUNT) {
                let deal = first..first + Seat::COUNT;
                lead.add_group(deal.map(|index| score(own, index) - score(others, index)));
            }
            lead
        };

        let both = [ours.clone(), other.matches()?].concat();
        let contests: Vec<Match> = both.into_iter().map(|each| each.contest).collect();
        let mut lead = Tally::default();
        self.stop.play(&contests[0], |first| {
            first.play_beside(&contests[1..], digest, |more| {
                lead += more;
                Ok(())
            })
        })?;
        Ok(lead.mean().ci95[0] > 0.0)
    }

    fn matches(&self) -> Result<Vec<TrialMatch>, Halt> {
        let mut matches = match &self.context.lineups.rival {
            Some(rival) => vec![self.against_rival(rival)],
            None => self.by_objective()?,
        };
        // Under one prize, how often an objective came true tells what it paid.
        if self.context.config.game.payoff.is_one_prize() {
            for TrialMatch { measures, .. } in &mut matches {
                measures.retain(|(name, _)| !name.starts_with("payoff"));
            }
        }
        Ok(matches)
    }

    fn against_rival(&self, rival: &Player) -> TrialMatch {
        let game = &self.context.config.game;
        let mut rival = Entrant::of(rival.clone(), None);
        // It may do no more here than in training.
        rival.part.switches &= game.switching;
        rival.part.talks &= game.talk;
        rival.part.answers &= game.talk;
        TrialMatch {
            contest: self.contest(&self.holding(Objective::Win), &rival),
            measures: vec![("rival", Measure::Wins), ("payoff_rival", Measure::Payoff)],
        }
    }

    fn gain_over_a_fourth_rival(&self, against_rivals: &Match) -> Result<Trial, Halt> {
        let [_, rival, ..] = &against_rivals.entrants;
        let rivals_alone = self.contest(rival, rival);
        let gain = self.stop.play(against_rivals, |contest| {
            contest.gain_over(&rivals_alone, |played| Measure::Wins.of_game(played))
        })?;
        Ok(Trial {
            name: "gain".into(),
            value: gain.value,
            ci95: gain.ci95,
            games: gain.count,
        })
    }

    fn by_objective(&self) -> Result<Vec<TrialMatch>, Halt> {
        use Measure::{DuckWins, HelpersPayoff, Payoff, Wins};

        let lineups = &self.context.lineups;
        let lowest = Entrant::of(Player::load("lowest")?, None);
        let winner = self.holding(Objective::Win);
        let help = Objective::Help(Seat::ALL[BOT]);

        let mut matches = Vec::new();
        let mut add = |bot: &Entrant, others: &Entrant, measures| {
            let contest = self.contest(bot, others);
            matches.push(TrialMatch { contest, measures });
        };
        if lineups.assigns(Objective::Win) {
            add(&winner, &lowest, vec![("win", Wins), ("payoff", Payoff)]);
        }
        if lineups.assigns(help) {
            let measures = vec![("help", Wins), ("payoff_help", HelpersPayoff)];
            add(&winner, &self.holding(help), measures);
        }
        if lineups.assigns(help) && self.hears_hands() {
            let teller = self.telling(Objective::Win);
            add(&teller, &self.telling(help), vec![("told", Wins)]);
        }
        if lineups.assigns(Objective::Duck) {
            let measures = vec![("duck", DuckWins), ("payoff_duck", Payoff)];
            add(&self.holding(Objective::Duck), &lowest, measures);
        }
        if self.switches_or_talks {
            add(&self.free(), &lowest, vec![("temperament", Payoff)]);
        }
        Ok(matches)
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
