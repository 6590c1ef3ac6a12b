//! What does the search gain over `bot`, in the first player's place?
//!
//! Wins are rare, so paired games alone would need very many. The gain is also the sum, over the
//! searcher's turns, of what its card is worth beyond the bot's. Each such difference is scored here
//! in fresh worlds, which did not choose the card, and with the real opponents playing them out.

use zugzwang_agent::{Agent, Belief, Player};
use zugzwang_arena::{Match, MatchError, Played, Tally};
use zugzwang_env::{Action, Seat};

use crate::trial::{Decision, Outcome, Trial, card_steps};

/// The worlds that score one difference.
const WORLDS: u64 = 512;

pub fn measure(trial: Trial) -> Outcome<()> {
    for beside in ["lowest", "bot"] {
        let helper = format!("{beside}@help:0");
        for (role, part, other) in [
            ("alone", "win", beside),
            ("crowned", "win", &helper),
            ("for the Duck", "duck", beside),
        ] {
            let searching = trial.contest([&format!("thinker@{part}"), other, other, other])?;
            let plain = trial.contest([&format!("bot@{part}"), other, other, other])?;
            let mut estimated = Tally::default();
            let mut paired = Tally::default();
            let score = |ours: &[Played], theirs: &[Played]| {
                let advantages: Outcome<Vec<f64>> = ours
                    .iter()
                    .map(|played| advantage(played, &plain))
                    .collect();
                let gains: Vec<f64> = ours
                    .iter()
                    .zip(theirs)
                    .map(|(ours, theirs)| ours.payoff(0) - theirs.payoff(0))
                    .collect();
                (advantages, gains)
            };
            searching.play_paired(&plain, score, |(advantages, gains)| {
                let advantages = advantages.map_err(|source| MatchError::Agent {
                    name: "bot".into(),
                    source,
                })?;
                for (advantages, gains) in advantages
                    .chunks(Seat::COUNT)
                    .zip(gains.chunks(Seat::COUNT))
                {
                    estimated.add_group(advantages.iter().copied());
                    paired.add_group(gains.iter().copied());
                }
                Ok::<_, MatchError>(())
            })?;
            println!(
                "{role}, beside {beside}: by fresh worlds {:#}; by the {} paired games {:#}",
                estimated.mean(),
                trial.games,
                paired.mean()
            );
        }
    }
    Ok(())
}

/// The sum of what the first player's cards were worth beyond those of the first player of `plain`.
fn advantage(played: &Played, plain: &Match) -> Outcome<f64> {
    let bot = Player::load("bot")?;
    let mut total = 0.0;
    for decision in card_steps(played) {
        let view = decision.view;
        if view.seat() != played.seats[0] || !view.legal().is_choice() {
            continue;
        }
        let searched = Action::Play(played.game.turns()[view.turn()].card);
        let usual = bot.act(&[view], &[decision.seed])?[0];
        if searched != usual {
            total += worth(searched, &decision, played, plain)?
                - worth(usual, &decision, played, plain)?;
        }
    }
    Ok(total)
}

/// The first player's mean payoff after `action`, if the players of `plain` play on.
fn worth(action: Action, decision: &Decision, played: &Played, plain: &Match) -> Outcome<f64> {
    let belief = Belief::new(&decision.view, Some(&decision.history))?;
    let games = decision.play_on(action, played, plain, WORLDS, |seed| belief.draw(seed))?;
    Ok(games.iter().map(|game| game.payoff(0)).sum::<f64>() / WORLDS as f64)
}
