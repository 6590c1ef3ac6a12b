//! What is hearing worth to four players who crown one of them?
//!
//! The same deals are played twice: by the players as they are, and with all of them deaf.

use zugzwang_agent::{Chooser, Listener, Player, Speaker};
use zugzwang_arena::{Entrant, Match, MatchError, Part, Played, Tally};
use zugzwang_env::{Objective, Population, Seat, Temperament};

use crate::trial::{Outcome, Trial};

/// The player that is crowned.
pub const CROWNED: usize = 0;

/// Measures a table of `agents`, which take the four places in turn, with this `speaker` for all.
pub fn measure(trial: Trial, agents: &[String], speaker: Speaker) -> Outcome<()> {
    let players = load(agents)?;
    let hearing = trial.sized(table(&players, speaker, Listener::Attentive));
    let deaf = trial.sized(table(&players, speaker, Listener::Deaf));

    let mut wins_hearing = Tally::default();
    let mut wins_deaf = Tally::default();
    let mut gain = Tally::default();
    let wins = |games: &[Played]| -> Vec<f64> {
        let won = |played: &Played| f64::from(played.won(CROWNED));
        games.iter().map(won).collect()
    };
    hearing.play_paired(
        &deaf,
        |heard, unheard| (wins(heard), wins(unheard)),
        |(heard, unheard)| {
            let deals = heard.chunks(Seat::COUNT).zip(unheard.chunks(Seat::COUNT));
            for (heard, unheard) in deals {
                wins_hearing.add_group(heard.iter().copied());
                wins_deaf.add_group(unheard.iter().copied());
                gain.add_group(
                    heard
                        .iter()
                        .zip(unheard)
                        .map(|(with, without)| with - without),
                );
            }
            Ok::<_, MatchError>(())
        },
    )?;
    println!(
        "{}, {speaker} speakers, {} games: the crowned wins {:#}, and {:#} if all are deaf; hearing gains {:#}",
        agents.join(" "),
        trial.games,
        wins_hearing.rate(),
        wins_deaf.rate(),
        gain.mean()
    );
    Ok(())
}

pub fn load(agents: &[String]) -> Outcome<Vec<Player>> {
    Ok(agents.iter().map(Player::load).collect::<Result<_, _>>()?)
}

/// The players are seated as their player files would seat them. So for all that each knows, the
/// others play for anything, and may switch.
pub fn table(players: &[Player], speaker: Speaker, listener: Listener) -> Match {
    let mut entrants = Vec::new();
    for (place, player) in players.iter().cycle().take(Seat::COUNT).enumerate() {
        let mut player = player.clone();
        player.chooser = Chooser::Fixed;
        player.speaker = speaker;
        player.listener = listener;
        let mut part = Part::free(Population::from(Temperament::default()));
        if place != CROWNED {
            part.objective = Objective::Help(Seat::ALL[CROWNED]);
        }
        entrants.push(Entrant::of(player, Some(part)));
    }
    Match::new(entrants.try_into().expect("there are four"))
}
