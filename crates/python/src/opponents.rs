//! The bots that play some seats of a batch by themselves.

use pyo3::prelude::*;
use zugzwang_agent::{Agent, Player};
use zugzwang_env::{Game, Seat, Seed, View};

use crate::errors::{Raised, Result};

/// A player for each seat, or `None` where the caller plays.
pub(crate) type Opponents<'a> = [Option<&'a Player>; Seat::COUNT];

/// Plays each game on until it is over, or the caller is on turn. The caller is asked even for a
/// forced action, as in a batch without opponents.
pub(crate) fn play_on(opponents: Opponents<'_>, games: &mut [Game], seeds: &[Seed]) -> Result<()> {
    opponents.into_iter().flatten().for_each(Player::try_again);
    loop {
        let mut any_moved = false;
        for (seat, player) in Seat::ALL.into_iter().zip(opponents) {
            let Some(player) = player else { continue };
            let is_on_turn = |&row: &usize| games[row].to_move() == Some(seat);
            let rows: Vec<usize> = (0..games.len()).filter(is_on_turn).collect();
            any_moved |= !rows.is_empty();
            if !player.is_slow() {
                take_steps(player, seat, &rows, games, seeds)?;
                continue;
            }
            // A search of every game takes seconds, and Ctrl-C must not wait for that.
            for row in rows {
                Python::attach(|py| py.check_signals())?;
                take_steps(player, seat, &[row], games, seeds)?;
            }
        }
        if !any_moved {
            return Ok(());
        }
    }
}

/// Has `player` take one step for `seat` in the games of these `rows`.
fn take_steps(
    player: &Player,
    seat: Seat,
    rows: &[usize],
    games: &mut [Game],
    seeds: &[Seed],
) -> Result<()> {
    let views: Vec<View> = rows.iter().map(|&row| games[row].view(seat)).collect();
    let draws: Vec<Seed> = rows
        .iter()
        .zip(&views)
        .map(|(&row, view)| view.luck(seeds[row]))
        .collect();
    let answers = if player.wants_history() {
        let histories: Vec<_> = rows.iter().map(|&row| games[row].history(seat)).collect();
        player.act_with_history(&views, &histories, &draws)
    } else {
        player.act(&views, &draws)
    };
    let blame = |error| Raised::from(zugzwang_files::InputError::new(error).at(&player.name));
    for (&row, action) in rows.iter().zip(answers.map_err(blame)?) {
        games[row].apply(action)?;
    }
    Ok(())
}
