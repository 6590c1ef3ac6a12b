//! Step 5 of the method: the trials that measure the bot, one for each objective that it trains.

use zugzwang_agent::{Entrant, Player, SeatedGame, Speaker};
use zugzwang_arena::{Match, Tally};
use zugzwang_env::{Assignment, Objective, Seat, Seed, Vocabulary};
use zugzwang_files::Error;
use zugzwang_net::{Heads, Network};

use crate::{
    context::Context,
    fit_odds::fit_odds,
    metrics,
    state::{Best, Iteration, Metrics, State},
    trial::{BOT, Trial, Yardsticks, is_payoff},
};

/// Habits are watched in one game for each so many of a trial's.
const TRIAL_GAMES_PER_HABITS_GAME: u64 = 5;
/// A short trial has a game for each so many of the run's samples. That keeps them to about a tenth of its time.
const SAMPLES_PER_SKETCHED_GAME: u64 = 3000;
/// Fewer would show little but luck.
const FEWEST_SKETCHED_GAMES: u64 = 500;
/// A shorter run has no time for so many.
const FEWEST_SKETCHED_SAMPLES: u64 = 1_000_000;
/// The sets of deals from which the most typical is picked.
const CANDIDATE_DEALS: u64 = 31;

/// Does what is due after the update of the iteration in `state`, and takes that iteration out.
pub(crate) fn evaluate(context: &Context, state: &mut State) -> Result<Iteration, Error> {
    fit_odds(context, state)?;
    if state.iteration.evaluate {
        play_trials(context, state)?;
    } else if state.iteration.sketch {
        sketch(context, state)?;
    }
    Ok(std::mem::take(&mut state.iteration))
}

/// Adds a point to the curves of strength, from short trials that decide nothing.
fn sketch(context: &Context, state: &mut State) -> Result<(), Error> {
    let config = &context.config;
    if config.evaluation.times == 0 || config.samples < FEWEST_SKETCHED_SAMPLES {
        return Ok(());
    }
    let games = (config.samples / SAMPLES_PER_SKETCHED_GAME).max(FEWEST_SKETCHED_GAMES);
    let games = games.min(config.evaluation.games);
    let bot = Bot {
        games,
        seed: typical_deals(context, games)?,
        ..Bot::new(context, state, &state.actor.network)
    };
    let (_, _, metrics) = bot.measure()?;
    state.iteration.metrics.extend(metrics);
    Ok(())
}

/// The seed of so many `games` that are neither lucky nor unlucky: the middle one of several, by how
/// often `lowest` beats the Duck. It is the same for every run, so that curves can be compared.
fn typical_deals(context: &Context, games: u64) -> Result<Seed, Error> {
    if let Some(&known) = context.typical_deals.get() {
        return Ok(known);
    }
    let mut contest = Match::between(["lowest"; Seat::COUNT])?;
    contest.rules.hand_size = context.config.game.hand_size;
    // Four equal players would only play each deal four times over.
    contest.fixed_seats = true;
    contest.games = games.div_ceil(Seat::COUNT as u64);
    let mut candidates = Vec::new();
    for number in 0..CANDIDATE_DEALS {
        contest.seed = Seed::new(0).named("curves").child(number);
        candidates.push((contest.report()?.duck.win_rate, contest.seed));
    }
    candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (_, middle) = candidates[candidates.len() / 2];
    Ok(*context.typical_deals.get_or_init(|| middle))
}

/// Plays the trials with the actor in `state`, and keeps it as the best if it is.
fn play_trials(context: &Context, state: &mut State) -> Result<(), Error> {
    let bot = Bot::new(context, state, &state.actor.network);
    let (trials, score, metrics) = bot.measure()?;

    // The later bot has learned more, so the earlier one stays only if its lead is more than luck.
    let earlier_stays = match &state.best {
        Some(best) if best.score.is_none() || best.score > score => {
            Bot::new(context, state, &best.actor).is_clearly_ahead_of(&bot)?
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
pub(crate) struct Bot<'a> {
    context: &'a Context,
    player: Player,
    heads: Heads,
    /// The games of each trial, and where their deals come from.
    games: u64,
    seed: Seed,
}

impl<'a> Bot<'a> {
    fn new(context: &'a Context, state: &State, actor: &Network) -> Self {
        let player = Player::of_model("self".into(), state.model(actor));
        Self::in_place_of(context, state, player)
    }

    /// `player`, in the trials of the actor in `state`.
    pub(crate) fn in_place_of(context: &'a Context, state: &State, player: Player) -> Self {
        Self {
            context,
            player,
            heads: state.heads,
            games: context.config.evaluation.games,
            seed: Seed::new(context.config.seed).named("trials"),
        }
    }

    /// Its trials and their score, and as metrics those and its habits.
    fn measure(&self) -> Result<(Vec<Trial>, Option<f64>, Metrics), Error> {
        let trials = self.trials()?;
        let values = trials.iter().map(|trial| (&*trial.name, trial.value));
        let score = self.yardsticks()?.score(values);
        let mut metrics = metrics::of_trials(&trials, score);
        if self.context.lineups.rival.is_none() && self.heads.metagame() {
            let mut copies = self.against(&self.free(), &self.free());
            copies.games = copies.games.div_ceil(TRIAL_GAMES_PER_HABITS_GAME);
            metrics.extend(metrics::of_habits(&copies.report()?));
        }
        Ok((trials, score, metrics))
    }

    fn yardsticks(&self) -> Result<Yardsticks, Error> {
        let context = self.context;
        let yardsticks = match context.yardsticks.get() {
            Some(known) => *known,
            None => Yardsticks::of(context.config.game, &context.stop)?,
        };
        Ok(*context.yardsticks.get_or_init(|| yardsticks))
    }

    pub(crate) fn trials(&self) -> Result<Vec<Trial>, Error> {
        let payoffs = self.context.config.game.payoff.usual_range();
        let mut trials = Vec::new();
        for (contest, names) in self.matches()? {
            let measure =
                |index: usize, games: &[&SeatedGame]| Trial::of_game(names[index], games[0]);
            let tallies = tally(std::slice::from_ref(&contest), names.len(), measure)?;
            for (&name, tally) in names.iter().zip(tallies) {
                let range = if is_payoff(name) {
                    payoffs
                } else {
                    Tally::SHARES
                };
                trials.push(Trial::new(name, tally.mean_within(range)));
                if name == "rival" {
                    let [_, rival, ..] = &contest.entrants;
                    let wins = |played: &SeatedGame| Trial::of_game(name, played);
                    let gain = contest.gain_over(&self.against(rival, rival), wins)?;
                    trials.push(Trial::new("gain", gain));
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
                let [crowned, helper] = [Objective::Win, help].map(|each| self.telling(each));
                add(&crowned, &helper, &["told"]);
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

    /// Whether its score is above that of `other` beyond the interval of their difference, deal by deal.
    fn is_clearly_ahead_of(&self, other: &Self) -> Result<bool, Error> {
        let yardsticks = self.yardsticks()?;
        let (mut contests, names): (Vec<_>, Vec<_>) = self.matches()?.into_iter().unzip();
        contests.extend(other.matches()?.into_iter().map(|(contest, _)| contest));
        let score = |games: &[&SeatedGame]| {
            let values = names.iter().zip(games).flat_map(|(names, played)| {
                names
                    .iter()
                    .map(|&name| (name, Trial::of_game(name, played)))
            });
            yardsticks.score(values).unwrap_or_default()
        };
        let lead = |_, games: &[&SeatedGame]| score(games) - score(&games[names.len()..]);
        Ok(tally(&contests, 1, lead)?[0].mean().ci95[0] > 0.0)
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
        Match {
            games: self.games,
            seed: self.seed,
            rules: self.context.config.game,
            stop: self.context.stop.0.clone(),
            ..Match::new([first, other, other, other].map(Entrant::clone))
        }
    }
}

/// Plays `contests` on the same deals, and tallies so many `measures` deal by deal. `measure` gets
/// the number of one, and the same game of each contest.
fn tally(
    contests: &[Match],
    measures: usize,
    measure: impl Fn(usize, &[&SeatedGame]) -> f64 + Sync,
) -> Result<Vec<Tally>, Error> {
    let digest = |games: &[Vec<SeatedGame>]| {
        let across = |game: usize| games.iter().map(|games| &games[game]).collect();
        let games: Vec<Vec<_>> = (0..games[0].len()).map(across).collect();
        let mut tallies = vec![Tally::default(); measures];
        for (index, tally) in tallies.iter_mut().enumerate() {
            for deal in games.chunks(Seat::COUNT) {
                tally.add_group(deal.iter().map(|games| measure(index, games)));
            }
        }
        tallies
    };
    let mut totals = vec![Tally::default(); measures];
    contests[0].play_beside(&contests[1..], digest, |tallies| {
        for (total, more) in totals.iter_mut().zip(tallies) {
            *total += more;
        }
        Ok(())
    })?;
    Ok(totals)
}
