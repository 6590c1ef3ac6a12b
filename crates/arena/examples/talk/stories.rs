//! Games written out as a player would follow them, with what was hidden in brackets.

use zugzwang_arena::{Match, Played};
use zugzwang_env::{Objective, Outcome as Ending, Seat};

use crate::trial::{Outcome, Trial, table_of};

/// Tells one game from each deal between four `agents`.
pub fn measure(trial: Trial, agents: &[String]) -> Outcome<()> {
    let contest = Match::between(table_of(agents)?)?;
    let deals = Trial {
        games: trial.games * Seat::COUNT as u64,
        ..trial
    };
    let stories = deals.each_deal(contest, |played| Ok(story(played, agents)))?;
    for (deal, rotations) in stories.iter().enumerate() {
        println!("Game {deal}\n{}", rotations[deal % Seat::COUNT]);
    }
    Ok(())
}

fn story(played: &Played, agents: &[String]) -> String {
    let game = &played.game;
    let name = |seat: Seat| format!("{}{seat}", agents[played.player_at(seat)]);
    let mut lines = Vec::new();
    for seat in Seat::ALL {
        lines.push(format!("  [{}: {}]", name(seat), game.deal().hand(seat)));
    }
    let mut line = format!("  {} ", game.deal().duck()[0]);
    for turn in game.turns() {
        let stuck = if turn.by_duck { "*" } else { "" };
        line += &format!("{}{stuck} ", turn.card);
        if turn.switch.is_none() && turn.remark.is_none() {
            continue;
        }
        line = format!("{line:24} {}:", name(turn.seat));
        match turn.switch {
            Some(Objective::Help(target)) => line += &format!(" [turns to {}]", name(target)),
            Some(objective) => line += &format!(" [turns to {objective}]"),
            None => {}
        }
        if let Some(remark) = turn.remark {
            let lie = if turn.lie { " [lie]" } else { "" };
            line += &format!(" {}{lie}", remark.sentence(name));
        }
        lines.push(std::mem::replace(&mut line, "  ".into()));
    }
    let winner = match game.outcome() {
        Some(Ending::Seat(seat)) => name(seat),
        _ => "The Duck".into(),
    };
    lines.push(format!("{line:24} {winner} wins.\n"));
    lines.join("\n")
}
