//! Ranking agents.

use zugzwang_agent::SeatedGame;
use zugzwang_arena::{Contender, Leaderboard, Match, Tournament};
use zugzwang_env::{HandSize, Seat, Seed};

fn play(tournament: &Tournament) -> Leaderboard {
    let mut played = 0;
    let leaderboard = tournament.play(|games| played += games);
    assert_eq!(played, tournament.total_games());
    leaderboard.unwrap()
}

fn against_three(agent: &str, opponent: &str, games: u64) -> Match {
    let mut contest = Match::between([agent, opponent, opponent, opponent]).unwrap();
    contest.games = games;
    contest
}

#[test]
fn bot_lowest_and_random_come_in_order_with_the_figures_of_their_own_matches() {
    let mut tournament = Tournament::between(&["random", "bot", "lowest"]).unwrap();
    tournament.games = 40_000;
    tournament.cross_games = Some(2000);
    let leaderboard = play(&tournament);

    let names: Vec<&str> = leaderboard
        .agents
        .iter()
        .map(|agent| agent.name.as_str())
        .collect();
    assert_eq!(names, ["bot", "lowest", "random"]);
    assert_eq!(leaderboard.differences.len(), 3);
    assert!(
        leaderboard
            .differences
            .iter()
            .all(|difference| difference.is_clear())
    );

    let of_bot = against_three("bot", "lowest", 40_000);
    let of_lowest = against_three("lowest", "lowest", 40_000);
    assert_eq!(
        leaderboard.agents[0].ci95,
        of_bot.report().unwrap().players[0].payoff_ci95
    );
    let gain = of_bot.gain_over(&of_lowest, |played: &SeatedGame| played.payoff(0));
    assert_eq!(leaderboard.differences[0].ci95, gain.unwrap().ci95);

    assert_eq!(leaderboard.cross_play.len(), 9);
    for cell in &leaderboard.cross_play {
        let report = against_three(&cell.row, &cell.column, 2000)
            .report()
            .unwrap();
        assert_eq!(cell.payoff, report.players[0].payoff, "{cell:?}");
    }
}

#[test]
fn the_intervals_between_two_copies_of_random_hold_zero_and_have_a_width() {
    // `random` hardly ever wins the standard game, and with small hands it often does.
    for (hand_size, games) in [(11, 8000), (5, 1000)] {
        let mut tournament = Tournament::between(&["random", "random"]).unwrap();
        tournament.rules.hand_size = HandSize::new(hand_size).unwrap();
        tournament.games = games;
        tournament.cross_games = Some(0);
        let mut hold_zero = 0;
        let mut have_a_width = 0;
        for seed in 0..100 {
            tournament.seed = Seed::new(seed);
            let [low, high] = play(&tournament).differences[0].ci95;
            hold_zero += usize::from(low <= 0.0 && 0.0 <= high);
            have_a_width += usize::from(low < high);
        }
        println!("hands of {hand_size}: {hold_zero} hold zero, and {have_a_width} have a width");
        assert!((90..100).contains(&hold_zero), "{hold_zero}");
        assert!(have_a_width >= 90, "{have_a_width}");
    }
}

#[test]
fn the_payoff_and_the_opponent_decide_the_order() {
    let mut tournament = Tournament::between(&["lowest", "highest", "lowest"]).unwrap();
    tournament.games = 2000;
    tournament.rules.payoff = "formula: duck_won".parse().unwrap();
    let leaderboard = play(&tournament);
    let names: Vec<&str> = leaderboard
        .agents
        .iter()
        .map(|agent| agent.name.as_str())
        .collect();
    assert_eq!(names, ["highest", "lowest", "lowest (2)"]);
    assert!(leaderboard.to_string().contains("too close to call"));

    tournament.against = Contender::load("highest", Seat::ALL[1]).unwrap();
    assert!(play(&tournament).agents[2].payoff > leaderboard.agents[2].payoff + 0.1);
}
