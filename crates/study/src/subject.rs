//! What a study makes of the player that it is given: its game, its pace, and what it cannot show.

use zugzwang_agent::{Chooser, Player, Speaker};
use zugzwang_env::{Assignment, HandSize, Objective, Rules, Seat};

use crate::Study;

/// The games behind each cell, for a player that does not search.
const DEFAULT_GAMES: u64 = 10_000;
/// For one that does, the default games times its worlds, so that every budget takes as long.
const DEFAULT_GAME_WORLDS: u64 = 4096;
/// For another program, which is asked through a pipe, a turn at a time.
const DEFAULT_PROGRAM_GAMES: u64 = 400;

/// The game that the network of `player` was trained in, and whatever its other parts can do besides.
pub(crate) fn own_rules(player: &Player) -> Rules {
    let Some(trained) = player.trained_on() else {
        return Rules::default();
    };
    let mut rules = trained.rules;
    let needs_no_training = player.runs_a_program() || player.assignment().is_free();
    rules.switching |= needs_no_training || player.chooser != Chooser::Learned;
    rules.talk |= needs_no_training || player.speaker != Speaker::Learned;
    // Every line-up may have put another size in the place of the game's.
    if !player.knows_the_odds(rules.hand_size) {
        let largest = trained
            .hand_sizes
            .last()
            .and_then(|&size| HandSize::new(size).ok());
        rules.hand_size = largest.unwrap_or(rules.hand_size);
    }
    rules
}

pub(crate) fn is_script(player: &Player) -> bool {
    player.checkpoint().is_none() && !player.runs_a_program()
}

pub(crate) fn default_games(player: &Player) -> u64 {
    if player.runs_a_program() {
        return DEFAULT_PROGRAM_GAMES;
    }
    let Some(search) = player.search() else {
        return DEFAULT_GAMES;
    };
    let games = DEFAULT_GAME_WORLDS.div_ceil(search.worlds() as u64);
    // Whole deals, each in its four rotations.
    games.next_multiple_of(Seat::COUNT as u64)
}

pub(crate) fn warnings(player: &Player, study: &Study) -> Vec<String> {
    let name = &player.name;
    let mut warnings = player.warnings(&Assignment::free(study.population.clone()), study.rules);
    for objective in [Objective::Help(Seat::ALL[0]), Objective::Duck] {
        let mut more = player.warnings(&Assignment::fixed(objective), study.rules);
        more.retain(|warning| !warnings.contains(warning));
        warnings.extend(more);
    }
    let goes_by_network = player.search().is_none() && !is_script(player);
    if goes_by_network && !player.knows_the_odds(study.rules.hand_size) {
        warnings.push(format!(
                "the odds in this study are those that the chooser of `{name}` goes by, however wrong they are"
            ));
    }
    let mut slowness = "searches";
    if player.runs_a_program() {
        slowness = "is a program";
        let network = player
            .checkpoint()
            .map_or("`bot`", |_| "its file's `network`");
        warnings.push(format!(
                "`{name}` is a program, so the odds in this study are those of {network}, from the program's seat"
            ));
    }
    if study.games == default_games(player) && study.games < DEFAULT_GAMES {
        warnings.push(format!(
                "`{name}` {slowness}, which is slow, so each cell has {} games and not {DEFAULT_GAMES}, and \
                 the intervals are wide; for more, set the games and choose fewer sections",
                study.games
            ));
    }
    if player.population.is_some() {
        warnings.push(format!(
            "the study gives out temperaments itself, so it does not use the one that `{name}` has"
        ));
    }
    if player.objective != Objective::Win {
        warnings.push(format!(
            "the study gives out objectives itself, so `{name}` does not start on {}",
            player.objective
        ));
    }
    warnings
}
