//! The time of a decision and of a hint, in `bot`'s single moves. It runs on one thread.

use std::{hint::black_box, slice::from_ref, time::Instant};

use zugzwang_agent::{Agent, Player, Search};
use zugzwang_env::Step;

use crate::trial::{Decision, Outcome, Trial};

/// The bot's moves that are timed before each piece of work. The machine's speed drifts, so the
/// two are measured in turn.
const MOVES: usize = 1000;

pub fn measure(trial: Trial) -> Outcome<()> {
    let bot = Player::load("bot")?;
    let thinker = Player::load("thinker")?;
    let decide = |player: &Player,
                  Decision {
                      view,
                      history,
                      seed,
                  }: &Decision| {
        black_box(player.act_with_history(&[*view], from_ref(history), &[*seed])?);
        Ok(())
    };
    let hint = |Decision {
                    view,
                    history,
                    seed,
                }: &Decision| {
        black_box(bot.hint(view, history, *seed, |seat| seat.to_string())?);
        Ok(())
    };

    let plain = decisions(trial, "bot")?;
    // The first search also counts the bot's habits, once for the process.
    decide(&thinker, plain.first().ok_or("nobody had a choice")?)?;
    for (table, decisions) in [
        ("plain game", &plain),
        ("metagame", &decisions(trial, "bot@temperament")?),
    ] {
        report(
            &format!("a decision, {table}"),
            &in_moves(&bot, &plain, decisions, |each| decide(&thinker, each))?,
        );
        report(
            &format!("a hint, {table}"),
            &in_moves(&bot, &plain, decisions, hint)?,
        );
    }

    let some = &plain[..plain.len().div_ceil(4)];
    for worlds in [256, 2560, 25_600] {
        let mut player = thinker.clone();
        player.set_search(Some(Search::new(worlds)?))?;
        report(
            &format!("a decision in {worlds} worlds"),
            &in_moves(&bot, &plain, some, |each| decide(&player, each))?,
        );
        println!("  the process's peak memory so far: {}", peak_memory());
    }
    Ok(())
}

/// The choices of a card or an objective in games between four of `player`.
fn decisions(trial: Trial, player: &str) -> Outcome<Vec<Decision>> {
    let mut decisions = Vec::new();
    for played in trial.play([player; 4])? {
        for moment in played.game.moments() {
            if moment.view.step() != Some(Step::Remark) && moment.view.legal().is_choice() {
                decisions.push(Decision::at(&played, &moment));
            }
        }
    }
    Ok(decisions)
}

/// The time of `work` on each of `decisions`, over that of one of the bot's moves at `positions`.
fn in_moves(
    bot: &Player,
    positions: &[Decision],
    decisions: &[Decision],
    work: impl Fn(&Decision) -> Outcome<()>,
) -> Outcome<Vec<f64>> {
    let mut moving = 0.0;
    let mut working = Vec::new();
    for decision in decisions {
        let start = Instant::now();
        for Decision { view, seed, .. } in positions.iter().cycle().take(MOVES) {
            black_box(bot.act(&[*view], &[*seed])?);
        }
        moving += start.elapsed().as_secs_f64();

        let start = Instant::now();
        work(decision)?;
        working.push(start.elapsed().as_secs_f64());
    }
    let one_move = moving / (MOVES * decisions.len()) as f64;
    Ok(working.iter().map(|seconds| seconds / one_move).collect())
}

fn report(name: &str, costs: &[f64]) {
    let mut sorted = costs.to_vec();
    sorted.sort_by(f64::total_cmp);
    let mean = costs.iter().sum::<f64>() / costs.len() as f64;
    let median = sorted[sorted.len() / 2];
    let slow = sorted[sorted.len() * 95 / 100];
    println!(
        "{name}: mean {mean:.0} moves, median {median:.0}, 95th percentile {slow:.0}, over {}",
        costs.len()
    );
}

/// Linux's own figure. Other systems have none here.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    peak.unwrap_or("unknown").trim().into()
}
