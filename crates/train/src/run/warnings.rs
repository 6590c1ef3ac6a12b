//! The ways in which a run would spend its time on something else than was meant.
//!
//! None of these stops a run. Each is a sentence that names the key, the cause and, where there is
//! one, the fix.

use std::{collections::HashSet, fs, path::Path};

use zugzwang_env::{Seat, Vocabulary};

use crate::{
    config::{Config, NetworkSettings, TeacherSettings},
    context::Context,
    lineup::{Lineup, Occupant},
};

/// What can be said of a new run alone, whose config came from `file` and `asked` for these widths.
pub(super) fn of_start(
    file: Option<&Path>,
    asked: &NetworkSettings,
    context: &Context,
) -> Vec<String> {
    let (config, lineups) = (&context.config, &context.lineups);
    let mut warnings = Vec::new();
    // A pipe has no length, whatever came through it.
    if let Some(file) = file
        && fs::metadata(file).is_ok_and(|found| found.is_file() && found.len() == 0)
    {
        let file = file.display();
        warnings.push(format!("{file}: it is empty, so every key has its default"));
    }
    // Nobody asked for the default run's talk and teacher, which the cells of a sweep also inherit.
    let is_inherited = Config::load(None, &[]).is_ok_and(|it| it.teacher == config.teacher);
    let asks_for_talk = config.game.talk && file.is_some() && !is_inherited;
    if asks_for_talk && !lineups.members().any(|member| member.assignment.talks) {
        warnings.push(
            "game.talk is not used: no line-up has a player on @temperament, or talk = true".into(),
        );
    }
    let is_heard = |teacher: &TeacherSettings| teacher.weight.peak() > 0.0;
    let can_teach = config.game.payoff.is_one_prize()
        && config.game.vocabulary != Vocabulary::V1
        && lineups.all.iter().any(Lineup::has_talking_allies);
    if !is_inherited && config.teacher.as_ref().is_some_and(is_heard) && !can_teach {
        warnings.push(
            "teacher is not used: it needs a line-up in which three help the fourth and all tell their hands, \
             in vocabulary 2 and for one prize"
                .into(),
        );
    }
    if *asked != config.network && *asked != NetworkSettings::default() {
        let NetworkSettings { actor, critic } = &config.network;
        warnings.push(format!(
            "network is not used, as start_from brings its own widths: actor {actor:?}, critic {critic:?}"
        ));
    }
    warnings
}

/// What can be said of any run before its next rollout.
pub(super) fn of_config(context: &Context) -> Vec<String> {
    let (config, lineups) = (&context.config, &context.lineups);
    let mut warnings = Vec::new();
    let seats_past = lineups
        .members()
        .any(|member| member.occupant == Occupant::Past);
    if seats_past && config.pool.every >= config.samples {
        warnings.push(format!(
            "pool.every = {} is not less than samples, so `past` is only ever the first network",
            config.pool.every
        ));
    }
    for slow in lineups.frozen.iter().filter(|other| other.is_slow()) {
        let name = &slow.name;
        warnings.push(format!(
            "`{name}` searches, which takes thousands of times as long as a network's move, so its games are slow"
        ));
    }

    // What the players that do not learn are asked to do, and cannot.
    for (index, lineup) in lineups.all.iter().enumerate() {
        for (member, place) in lineup.members.iter().zip(Seat::ALL) {
            if let Occupant::Frozen(frozen) = member.occupant {
                let mut entrant = lineups.frozen[frozen].clone();
                entrant.assignment = member.assignment.clone();
                let own = lineup
                    .rules
                    .iter()
                    .flat_map(|&rules| entrant.warnings(place, rules));
                warnings.extend(own.map(|warning| format!("lineup[{index}].players: {warning}")));
            }
        }
    }
    let mut said = HashSet::new();
    warnings.retain(|warning| said.insert(warning.clone()));
    warnings
}
