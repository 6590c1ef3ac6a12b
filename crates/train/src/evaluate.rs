//! Step 4 of the method: the trials that measure the bot, one for each objective that it trains.

use zugzwang_agent::{Entrant, Player, SeatedGame, Speaker};
use zugzwang_arena::{Match, Tally};
use zugzwang_env::{Assignment, Objective, Seat, Seed, Vocabulary};
use zugzwang_files::Error;
use zugzwang_net::{Heads, Network};

use crate::{
    context::Context,
    fit_odds::fit_odds,
    metrics,
    state::{Best, Iteration, State},
    trial::{BOT, Baselines, Trial},
};

/// Habits are watched in one game for each so many of a trial's.
const TRIAL_GAMES_PER_HABITS_GAME: u64 = 5;

/// Does what is due after the update of the iteration in `state`, and takes that iteration out.
pub(crate) fn evaluate(context: &Context, state: &mut State) -> Result<Iteration, Error> {
    fit_odds(context, state)?;
    if state.iteration.evaluate {
        play_trials(context, state)?;
    }
    Ok(std::mem::take(&mut state.iteration))
}

/// Plays the trials with the actor in `state`, and keeps it as the best if it is.
fn play_trials(context: &Context, state: &mut State) -> Result<(), Error> {
    let baselines = match context.baselines.get() {
        Some(known) => *known,
        None => Baselines::of(context.config.game, &context.stop)?,
    };
    context.baselines.get_or_init(|| baselines);

    let bot = Bot::new(context, state, &state.actor.network);
    let trials = bot.trials()?;
    let score = baselines.score(trials.iter().map(|trial| (&*trial.name, trial.value)));
    let mut metrics = metrics::of_trials(&trials, score);
    if context.lineups.rival.is_none() && state.heads.metagame() {
        let mut copies = bot.against(&bot.free(), &bot.free());
        copies.games = copies.games.div_ceil(TRIAL_GAMES_PER_HABITS_GAME);
        metrics.extend(metrics::of_habits(&copies.report()?));
    }

    // The later bot has learned more, so the earlier one stays only if its lead is more than luck.
    let earlier_stays = match &state.best {
        Some(best) if best.score.is_none() || best.score > score => {
            Bot::new(context, state, &best.actor).is_clearly_ahead_of(&bot, baselines)?
        }
        _ => false,
    };
    if score.is_some() && !earlier_stays {
        state.best = Some(Best {
            actor: state.actor.network.clone(),
            critic: state.critic.network.clone(),
            samples: state.counts.samples,
            score,
        });
    }
    state.counts.trials = trials;
    state.counts.score = score;
    state.iteration.metrics.extend(metrics);
    Ok(())
}

/// One of the run's actors on trial. Every evaluation of a run plays the same deals.
struct Bot<'a> {
    context: &'a Context,
    player: Player,
    heads: Heads,
}

impl<'a> Bot<'a> {
    fn new(context: &'a Context, state: &State, actor: &Network) -> Self {
        let player = Player::of_model("self".into(), state.model(actor));
        Self {
            context,
            player,
            heads: state.heads,
        }
    }

    fn trials(&self) -> Result<Vec<Trial>, Error> {
        let mut trials = Vec::new();
        for (contest, names) in self.matches()? {
            let report = contest.report()?;
            for &name in names {
                trials.push(Trial::of_match(name, &report));
                if name == "rival" {
                    trials.push(self.gain_over_a_fourth_rival(&contest)?);
                }
            }
        }
        Ok(trials)
    }

    /// Its matches, each with the names of the trials that it gives.
    fn matches(&self) -> Result<Vec<(Match, &'static [&'static str])>, Error> {
        let (game, lineups) = (self.context.config.game, &self.context.lineups);
        let mut matches = Vec::new();
        let mut add = |bot: &Entrant, others: &Entrant, names: &'static [&'static str]| {
            // Under one prize, how often an objective came true tells what it paid.
            let names = if game.payoff.is_one_prize() {
                &names[..1]
            } else {
                names
            };
            matches.push((self.against(bot, others), names));
        };
        let winner = self.holding(Objective::Win);
        if let Some(rival) = lineups.rival {
            add(&winner, &lineups.frozen[rival], &["rival", "payoff_rival"]);
            return Ok(matches);
        }

        let lowest = Entrant::of(Player::load("lowest")?, None);
        let help = Objective::Help(Seat::ALL[BOT]);
        if lineups.assigns(Objective::Win) {
            add(&winner, &lowest, &["win", "payoff"]);
        }
        if lineups.assigns(help) {
            add(&winner, &self.holding(help), &["help", "payoff_help"]);
            if self.heads.remark && game.vocabulary == Vocabulary::V2 {
                add(
                    &self.telling(Objective::Win),
                    &self.telling(help),
                    &["told"],
                );
            }
        }
        if lineups.assigns(Objective::Duck) {
            let duck = self.holding(Objective::Duck);
            add(&duck, &lowest, &["duck", "payoff_duck"]);
        }
        if self.heads.metagame() {
            add(&self.free(), &lowest, &["temperament"]);
        }
        Ok(matches)
    }

    fn gain_over_a_fourth_rival(&self, against_rivals: &Match) -> Result<Trial, Error> {
        let [_, rival, ..] = &against_rivals.entrants;
        let rivals_alone = self.against(rival, rival);
        let gain = against_rivals.gain_over(&rivals_alone, |played| played.won(BOT).into())?;
        Ok(Trial {
            name: "gain".into(),
            value: gain.value,
            ci95: gain.ci95,
            games: gain.count,
        })
    }

    /// Whether its score is above that of `other` beyond the interval of their difference, deal by deal.
    fn is_clearly_ahead_of(&self, other: &Self, baselines: Baselines) -> Result<bool, Error> {
        let (mut contests, names): (Vec<_>, Vec<_>) = self.matches()?.into_iter().unzip();
        contests.extend(other.matches()?.into_iter().map(|(contest, _)| contest));
        // `games` has a run of games for each match.
        let score = |games: &[Vec<SeatedGame>], index: usize| {
            let values = names.iter().zip(games).flat_map(|(names, games)| {
                let played = &games[index];
                names
                    .iter()
                    .map(move |&name| (name, Trial::of_game(name, played)))
            });
            baselines.score(values).unwrap_or_default()
        };
        let digest = |games: &[Vec<SeatedGame>]| {
            let (own, others) = games.split_at(names.len());
            let mut lead = Tally::default();
            for first in (0..own[0].len()).step_by(Seat::COUNT) {
                let deal = first..first + Seat::COUNT;
                lead.add_group(deal.map(|index| score(own, index) - score(others, index)));
            }
            lead
        };
        let mut lead = Tally::default();
        contests[0].play_beside(&contests[1..], digest, |more| {
            lead += more;
            Ok(())
        })?;
        Ok(lead.mean().ci95[0] > 0.0)
    }

    fn holding(&self, objective: Objective) -> Entrant {
        Entrant::of(self.player.clone(), Some(Assignment::fixed(objective)))
    }

    /// The same, and it tells its hand on its first turn.
    fn telling(&self, objective: Objective) -> Entrant {
        let mut player = self.player.clone();
        player.speaker = Speaker::Open;
        Entrant::of(player, Some(Assignment::fixed(objective)))
    }

    /// The bot with a temperament from the run's population.
    fn free(&self) -> Entrant {
        let population = self.context.config.population.clone();
        Entrant::of(self.player.clone(), Some(Assignment::free(population)))
    }

    /// `first` against three of `other`, in the run's game.
    fn against(&self, first: &Entrant, other: &Entrant) -> Match {
        let config = &self.context.config;
        Match {
            games: config.evaluation.games,
            seed: Seed::new(config.seed).named("trials"),
            rules: config.game,
            stop: self.context.stop.0.clone(),
            ..Match::new([first, other, other, other].map(Entrant::clone))
        }
    }
}
