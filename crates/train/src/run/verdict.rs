//! What a finished run is shown beside: other agents' trials, and some of its own talk.

use zugzwang_agent::{Entrant, Player, SeatedGame};
use zugzwang_arena::Match;
use zugzwang_env::{Action, Assignment, Seed};
use zugzwang_files::Error;

use crate::{context::Context, evaluate::Bot, state::State, trial::Trial};

/// The games that are looked through for one with talk.
const GAMES: u64 = 64;
/// The remarks that are quoted of it.
const LINES: usize = 5;

/// The trials in `state`, each with what `lowest` and `bot` get on the same deals.
pub(super) fn with_baselines(context: &Context, state: &State) -> Result<Vec<Trial>, Error> {
    let mut trials = state.counts.trials.clone();
    if trials.is_empty() {
        return Ok(trials);
    }
    for name in Trial::BASELINES {
        let stand_in = Bot::in_place_of(context, state, Player::load(name)?);
        for theirs in stand_in.trials()? {
            for trial in trials.iter_mut().filter(|trial| trial.name == theirs.name) {
                trial.baselines.insert(name.into(), theirs.value);
            }
        }
    }
    Ok(trials)
}

/// The first remarks of a game among four copies of the bot; none if it does not talk.
pub(super) fn some_talk(context: &Context, state: &State) -> Result<Vec<String>, Error> {
    let config = &context.config;
    let player = Player::of_model("self".into(), state.model(&state.actor.network));
    let bot = Entrant::of(player, Some(Assignment::free(config.population.clone())));
    let contest = Match {
        games: GAMES,
        seed: Seed::new(config.seed).named("talk"),
        fixed_seats: true,
        rules: config.game,
        ..Match::new([&bot; 4].map(Entrant::clone))
    };
    let mut quoted = Vec::new();
    let talk_of_each = |games: &[Vec<SeatedGame>]| games[0].iter().map(talk_in).collect::<Vec<_>>();
    contest.play_beside(&[], talk_of_each, |games| {
        for talk in games {
            if talk.len() > quoted.len() {
                quoted = talk;
            }
        }
        Ok(())
    })?;
    Ok(quoted)
}

fn talk_in(played: &SeatedGame) -> Vec<String> {
    let moments = played.game.moments().into_iter();
    let lines = moments.filter_map(|moment| {
        let Action::Say(Some(remark)) = moment.action? else {
            return None;
        };
        let (turn, seat) = (moment.turn, moment.view.seat());
        let words = remark.sentence(|other| format!("Seat {other}"));
        let aside = if moment.view.is_lie(remark) {
            " (a lie)"
        } else {
            ""
        };
        Some(format!("Turn {turn:2}, Seat {seat}: \"{words}\"{aside}"))
    });
    lines.take(LINES).collect()
}
