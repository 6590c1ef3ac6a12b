//! Every way in which a run does not do just what its config says.
//!
//! None of these stops a run. Each is a sentence that names the key, the cause and, where there is
//! one, the fix. A config cannot tell a default from the same value written out, so a key that
//! nothing uses is named only if it differs from its default.

use std::{fs, path::Path, sync::Arc};

use zugzwang_agent::{Agent, Chooser, Entrant, Listener, Part, Player, Speaker};
use zugzwang_env::{Objective, Payoff, Seat};

use crate::{
    config::{Config, NetworkSettings},
    context::Context,
    evaluate,
    lineup::{Lineup, Occupant},
    plan::MAX_GAMES,
    state::{Counts, State},
};

/// What can be said before the first rollout of any sitting.
pub(crate) fn of_config(context: &Context, state: &State) -> Vec<String> {
    let mut warnings = of_sizes(context);
    warnings.extend(of_unused_keys(context));
    warnings.extend(of_trials(context));
    warnings.extend(of_slow_agents(context));
    let past = Player::of_model("past".into(), Arc::new(state.model()));
    for (index, lineup) in context.lineups.all.iter().enumerate() {
        if lineup.weight.peak() > 0.0 {
            warnings.extend(of_lineup_keys(context, index));
            for warning in of_members(context, lineup, &past) {
                warnings.push(format!("lineup[{index}].players: {warning}"));
            }
        }
    }
    warnings
}

/// The warning for widths that were `asked` for, if the run has others.
pub(crate) fn of_network(asked: &NetworkSettings, config: &Config) -> Option<String> {
    let NetworkSettings { actor, critic } = &config.network;
    let default = NetworkSettings::default();
    let actor_is_lost = asked.actor != *actor && asked.actor != default.actor;
    let critic_is_lost = asked.critic != *critic && asked.critic != default.critic;
    if !actor_is_lost && !critic_is_lost {
        return None;
    }
    Some(format!(
        "network is not used, as start_from brings its own widths: actor {actor:?}, critic {critic:?}"
    ))
}

/// The warning for a config file with nothing in it, such as a failed copy leaves.
pub(crate) fn of_file(config: &Path) -> Option<String> {
    let metadata = fs::metadata(config).ok()?;
    // A pipe has no length, whatever came through it.
    if !metadata.is_file() || metadata.len() > 0 {
        return None;
    }
    Some(format!(
        "{}: it is empty, so every key has its default",
        config.display()
    ))
}

/// What a new run leaves behind of the agent that it starts from.
pub(crate) fn of_start(config: &Config) -> Vec<String> {
    let mut warnings = Vec::new();
    let Some(Ok(player)) = config.start_from.as_ref().map(Player::load) else {
        return warnings;
    };
    let name = &player.name;
    let is_only_a_network = player.chooser == Chooser::Learned
        && player.speaker == Speaker::Learned
        && player.listener == Listener::Attentive
        && player.objective == Objective::Win
        && player.population.is_none()
        && !player.is_slow();
    if !is_only_a_network {
        warnings.push(format!(
            "start_from takes only the networks of `{name}`, not its search, scripted parts, objective or temperament"
        ));
    }
    if let Some(checkpoint) = player.checkpoint() {
        let known = checkpoint.model.heads.layout.vocabulary();
        let used = config.game.vocabulary;
        if known > used {
            warnings.push(format!(
                "start_from: `{name}` knows vocabulary {known}, and loses the remarks that {used} lacks; \
                 set game.vocabulary = {known} to keep them"
            ));
        }
    }
    warnings
}

/// What shows only in a rollout. The run had `samples_before` it, and has `counts` now.
///
/// The sentences hold nothing that changes between rollouts, so that a repeat can be told.
pub(crate) fn of_rollout(context: &Context, samples_before: u64, counts: &Counts) -> Vec<String> {
    let config = &context.config;
    let mut warnings = Vec::new();
    if config.ppo.rollout as f64 / counts.samples_per_game > MAX_GAMES as f64 {
        warnings.push(format!(
            "ppo.rollout = {} is not reached: a rollout has at most {MAX_GAMES} games, and the learner makes too few decisions in each",
            config.ppo.rollout
        ));
    }
    if evaluate::due_between(config, samples_before, counts.samples) > 1 {
        warnings.push(format!(
            "evaluation.times = {} is not reached: there is at most one evaluation after each rollout; lower it, or ppo.rollout",
            config.evaluation.times
        ));
    }
    let progress = samples_before as f64 / config.samples as f64;
    if counts.samples > samples_before && !context.lineups.has_weight_at(progress) {
        warnings.push(
            "every line-up has a weight of 0 for part of the run; there each is dealt at its greatest weight".into(),
        );
    }
    warnings
}

/// Sizes that do not fit each other.
fn of_sizes(context: &Context) -> Vec<String> {
    let Config {
        samples, ppo, pool, ..
    } = &context.config;
    let rollout = ppo.rollout;
    let mut warnings = Vec::new();
    if *samples < rollout as u64 {
        warnings.push(format!(
            "samples = {samples} is less than ppo.rollout = {rollout}, and a run is whole rollouts, so it may train on more"
        ));
    }
    if ppo.minibatch > rollout {
        warnings.push(format!(
            "ppo.minibatch = {} is more than ppo.rollout = {rollout}, so a minibatch is the whole rollout",
            ppo.minibatch
        ));
    }
    if context.lineups.seats(Occupant::Past) {
        let every = pool.every;
        if every >= *samples {
            warnings.push(format!(
                "pool.every = {every} is not less than samples = {samples}, so `past` is only ever the first network"
            ));
        } else if every < rollout as u64 {
            warnings.push(format!(
                "pool.every = {every} is less than ppo.rollout = {rollout}, and at most one past self joins before each rollout"
            ));
        }
    }
    warnings
}

/// Keys that were changed, and that nothing in this run reads.
fn of_unused_keys(context: &Context) -> Vec<String> {
    const NO_SWITCHING: &str =
        "the learner never switches; that takes game.switching and `self@temperament` in a line-up";
    const NO_TALK: &str =
        "the learner never talks; that takes game.talk and `self@temperament` in a line-up";
    const NO_TRIALS: &str = "evaluation.times is 0";

    let Context {
        config, lineups, ..
    } = context;
    let Config { game, ppo, .. } = config;
    let default = Config::default();
    let heads = lineups.heads();
    let evaluates = config.evaluation.times > 0;
    let anyone_talks = lineups.members().any(|member| member.part.talks);
    let anyone_switches = lineups.members().any(|member| member.part.switches);

    let mut warnings = Vec::new();
    let mut unused = |key: &str, cause: &str| warnings.push(format!("{key} is not used: {cause}"));
    if config.pool != default.pool && !lineups.seats(Occupant::Past) {
        unused("pool", "no line-up seats `past`");
    }
    if game.talk && !anyone_talks {
        unused(
            "game.talk",
            "only players on @temperament talk, and no line-up has one",
        );
    }
    if game.vocabulary != default.game.vocabulary && !anyone_talks {
        unused("game.vocabulary", NO_TALK);
    }
    if game.payoff == Payoff::Flat && !anyone_switches {
        unused(
            "game.payoff",
            "the rules differ only after a switch, and nobody may switch",
        );
    }
    if ppo.chooser_entropy != default.ppo.chooser_entropy && !heads.objective {
        unused("ppo.chooser_entropy", NO_SWITCHING);
    }
    if ppo.speaker_entropy != default.ppo.speaker_entropy && !heads.remark {
        unused("ppo.speaker_entropy", NO_TALK);
    }
    if config.evaluation.games != default.evaluation.games && !evaluates {
        unused("evaluation.games", NO_TRIALS);
    }
    if config.rival.is_some() && !evaluates && !lineups.seats_rival() {
        unused("rival", "no line-up seats it, and evaluation.times is 0");
    }
    let in_trials = evaluates && heads.metagame() && config.rival.is_none();
    let mut lineups = lineups.all.iter().zip(&config.lineup);
    let in_a_lineup = lineups.any(|(lineup, settings)| {
        lineup.draws_temperaments && settings.population.is_none() && lineup.weight.peak() > 0.0
    });
    if config.population != default.population && !in_trials && !in_a_lineup {
        unused(
            "population",
            "no line-up draws from it for a player on @temperament",
        );
    }
    warnings
}

/// Trials that are not played as asked, or that measure something else than is trained.
fn of_trials(context: &Context) -> Vec<String> {
    let Context {
        config, lineups, ..
    } = context;
    let mut warnings = Vec::new();
    if config.evaluation.times == 0 {
        return warnings;
    }
    let games = config.evaluation.games;
    let whole_deals = games.next_multiple_of(Seat::COUNT as u64);
    if games != whole_deals {
        warnings.push(format!(
            "evaluation.games = {games} becomes {whole_deals}, as each deal is played in four rotations"
        ));
    }
    let helps = lineups.assigns(Objective::Help(Seat::ALL[0]));
    if (lineups.rival.is_some() || helps) && !lineups.assigns(Objective::Win) {
        warnings.push(
            "a trial has the learner play to win, which no line-up trains, so its score may pick a poor best checkpoint; \
             add a plain `self` to a line-up".into(),
        );
    }
    if let Some(rival) = &lineups.rival
        && !lineups.seats_rival()
    {
        let part = Entrant::of(rival.clone(), None).part;
        let game = &config.game;
        for warning in rival.game_warnings(&part, game.hand_size, game.payoff) {
            warnings.push(format!("rival: {warning}"));
        }
    }
    warnings
}

/// Agents that search, beside which the rest of a run takes no time at all.
fn of_slow_agents(context: &Context) -> Vec<String> {
    const SLOW: &str = "searches, which takes thousands of times as long as a network's move";
    let Context {
        config, lineups, ..
    } = context;
    let mut warnings = Vec::new();
    for (index, player) in lineups.frozen.iter().enumerate() {
        if player.is_slow() && lineups.seats(Occupant::Frozen(index)) {
            let name = &player.name;
            warnings.push(format!(
                "`{name}` {SLOW}, so the rollouts that seat it are slow"
            ));
        }
    }
    if let Some(rival) = &lineups.rival
        && rival.is_slow()
        && config.evaluation.times > 0
    {
        warnings.push(format!(
            "rival: `{}` {SLOW}, so trials of {} games are slow; set evaluation.games with that in mind",
            rival.name, config.evaluation.games
        ));
    }
    warnings
}

/// The keys of one line-up that none of its players reads.
fn of_lineup_keys(context: &Context, index: usize) -> Vec<String> {
    let lineup = &context.lineups.all[index];
    let settings = &context.config.lineup[index];
    let mut warnings = Vec::new();
    let mut learners = lineup.members.iter().filter(|member| member.learns());
    let learner_talks = learners.any(|member| member.part.talks);
    // A learner that may not talk is silent, as that setting asks.
    if settings
        .speaker
        .is_some_and(|speaker| speaker != Speaker::Silent)
        && !learner_talks
    {
        warnings.push(format!(
            "lineup[{index}].speaker is not used: it speaks for `self@temperament`, and the line-up has none; talk = true lets any `self` speak"
        ));
    }
    if settings.population.is_some() && !lineup.draws_temperaments {
        warnings.push(format!(
            "lineup[{index}].population is not used: it is for players on @temperament that have none of their own"
        ));
    }
    warnings
}

/// What the players of `lineup` that do not learn are asked to do, and cannot.
fn of_members(context: &Context, lineup: &Lineup, past: &Player) -> Vec<String> {
    let lineups = &context.lineups;
    let mut warnings = Vec::new();
    for (member, index) in lineup.members.iter().zip(Seat::ALL) {
        let player = match member.occupant {
            Occupant::Learner { .. } => continue,
            Occupant::Past => past,
            Occupant::Frozen(frozen) => &lineups.frozen[frozen],
        };
        let mut entrant = Entrant::of(player.clone(), None);
        entrant.part = member.part.clone();
        let mut own = entrant.warnings(index, lineup.dealer);
        if own.is_empty() && member.occupant == Occupant::Past {
            own.extend(of_past_objective(context, &member.part));
        }
        own.retain(|warning| !warnings.contains(warning));
        warnings.extend(own);
    }
    warnings
}

/// A past self has no config to say what it was trained for, but the run's line-ups do.
fn of_past_objective(context: &Context, part: &Part) -> Option<String> {
    let lineups = &context.lineups;
    let may_have_learned_any = lineups.heads().objective || context.config.start_from.is_some();
    if may_have_learned_any || lineups.assigns(part.objective) {
        return None;
    }
    let kind = Objective::KINDS[part.objective.kind()];
    Some(format!("`past` is not trained to play for `{kind}`"))
}
