//! The table of habits: what `lowest`, standing in for a person, meets beside three of an agent.

use zugzwang_arena::Match;

use crate::trial::{Outcome, Trial};

/// Prints the rows in Markdown.
pub fn measure(trial: Trial, agents: &[String]) -> Outcome<()> {
    println!(
        "| Name | `lowest` wins | It wins | Ends on win / help / duck | Speaks on | Lies in |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    let mut widest: f64 = 0.0;
    for agent in agents {
        let contest = Match::between(["lowest", agent, agent, agent])?;
        let report = trial.sized(contest).report()?;
        let person = &report.players[0];
        let player = &report.players[1];
        let ends = player.final_objective;
        let percent = |share: f64| if share.is_nan() { 0.0 } else { 100.0 * share };
        let habits = player.habits.as_ref();
        println!(
            "| `{agent}` | {:.2}% | {:.2}% | {:.0} / {:.0} / {:.0}% | {:.0}% of turns | {:.0}% of claims |",
            percent(person.win_rate),
            percent(player.win_rate),
            percent(ends.win),
            percent(ends.help),
            percent(ends.duck),
            habits.map_or(0.0, |habits| percent(habits.spoke.value)),
            habits.map_or(0.0, |habits| percent(habits.lied.value)),
        );
        for [low, high] in [person.ci95, player.ci95] {
            widest = widest.max(percent(high - low) / 2.0);
        }
    }
    println!("Each win rate's 95% interval is within ± {widest:.2} points.");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hard_is_harder_than_normal_and_says_nothing_unprompted() {
        let beside = |name| {
            Trial::small(20_000).sized(Match::between(["lowest", name, name, name]).unwrap())
        };
        let person_wins = |played: &zugzwang_arena::Played| f64::from(played.won(0));
        let gain = beside("hard")
            .gain_over(&beside("normal"), person_wins)
            .unwrap();
        assert!(gain.ci95[1] < 0.0, "{gain}");

        let mut contest = beside("hard");
        contest.games = 400;
        let hard = contest.report().unwrap().players.remove(1);
        assert_eq!(hard.habits.unwrap().spoke.value, 0.0);
    }
}
