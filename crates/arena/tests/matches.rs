//! Matches and their intervals.

use std::sync::atomic::Ordering;

use zugzwang_agent::{Chooser, Entrant, Listener, Player, SeatedGame, Speaker};
use zugzwang_arena::{Match, PlayerReport, Report, Tally};
use zugzwang_env::{Assignment, Population, Seed, Temperament, Vocabulary};
use zugzwang_files::Error;

fn report(players: [&str; 4], games: u64, fixed_seats: bool) -> Report {
    let mut contest = Match::between(players).unwrap();
    contest.games = games;
    contest.fixed_seats = fixed_seats;
    contest.seed = Seed::new(7);
    contest.report().unwrap()
}

#[test]
fn the_reference_figures_of_a_separate_implementation_are_reproduced() {
    let lowest = report(["lowest"; 4], 1_000_000, true);
    let rates = lowest
        .players
        .iter()
        .map(|player| player.win_rate)
        .chain([lowest.duck.win_rate]);
    for (rate, reference) in rates.zip([0.07859, 0.05314, 0.03301, 0.01966, 0.81560]) {
        assert!(
            (rate - reference).abs() < 3.5 * (reference * (1.0 - reference) / 1e6f64).sqrt(),
            "{lowest}"
        );
    }
    for (name, duck, turns) in [
        ("lowest", 0.8156, 39.07),
        ("random", 0.99998, 28.29),
        ("highest", 1.0, 22.32),
    ] {
        let report = report([name; 4], 300_000, true);
        assert!(
            (report.mean_turns - turns).abs() < 0.04 && (report.duck.win_rate - duck).abs() < 0.003,
            "{report}"
        );
    }
}

#[test]
fn intervals_cover_the_truth_although_rotations_share_their_deals() {
    let mut contest = Match::between(["lowest"; 4]).unwrap();
    let covers = |seed: &u64| {
        contest.games = 1000;
        contest.seed = Seed::new(*seed);
        let report = contest.report().unwrap();
        (report.duck.ci95[0]..report.duck.ci95[1]).contains(&0.8156)
    };
    // Treating the games as independent would cover about 68%.
    assert!((920..=980).contains(&(0..1000).filter(covers).count()));
}

#[test]
fn a_rate_of_zero_still_has_an_interval() {
    let mut tally = Tally::default();
    (0..100).for_each(|_| tally.add_group([false]));
    assert!(tally.rate().ci95[0] == 0.0 && (tally.rate().ci95[1] - 0.037).abs() < 0.001);
}

#[test]
fn results_do_not_depend_on_the_threads() {
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        pool.install(|| {
            report(
                ["bot@temperament", "random", "liar", "bot@help:0"],
                3000,
                false,
            )
            .to_string()
        })
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn a_helper_follows_its_player_around_the_table() {
    let report = report(
        ["lowest", "lowest", "lowest@help:1", "lowest@duck"],
        20_000,
        false,
    );
    assert_eq!(report.players[2].payoff, report.players[1].win_rate);
    assert_eq!(report.players[3].payoff, report.duck.win_rate);
}

#[test]
fn honest_talk_moves_a_listener_and_not_a_deaf_one() {
    let table = |cards, speaker, listener| {
        let mut player = Player::load(cards).unwrap();
        player.speaker = speaker;
        player.listener = listener;
        let entrant = Entrant::of(player, Some(Assignment::free(Population::default())));
        let mut contest = Match::new([(); 4].map(|()| entrant.clone()));
        contest.games = 40_000;
        contest
    };
    let effect = |cards, listener| {
        let turns = |played: &SeatedGame| played.game.turns().len() as f64;
        let silent = table(cards, Speaker::Silent, listener);
        table(cards, Speaker::Open, listener)
            .gain_over(&silent, turns)
            .unwrap()
            .ci95
    };
    let [low, high] = effect("lowest", Listener::Trusting);
    assert!(low * high > 0.0);

    // The bot hears its own words too, so the control changes only what the others say.
    let beside = |speaker, listener| {
        let mut contest = table("lowest", speaker, Listener::Deaf);
        contest.entrants[0] = table("bot", Speaker::Silent, listener).entrants[0].clone();
        contest.games = 4000;
        contest
    };
    let moved = |listener| {
        let cards = |played: &SeatedGame| played.game.hand(played.seats[0]).len();
        let differ =
            |games: &[Vec<SeatedGame>]| games[0].iter().map(cards).ne(games[1].iter().map(cards));
        let mut any_differs = false;
        let note = |differs| {
            any_differs |= differs;
            Ok(())
        };
        let silent = beside(Speaker::Silent, listener);
        beside(Speaker::Honest, listener)
            .play_beside(&[silent], differ, note)
            .unwrap();
        any_differs
    };
    assert!(moved(Listener::Attentive) && !moved(Listener::Deaf));

    let lied = |speaker| {
        let mut report = table("lowest", speaker, Listener::Deaf).report().unwrap();
        report.players.remove(0).habits.unwrap().lied.value
    };
    assert_eq!(lied(Speaker::Honest), 0.0);
    // The liar picks its lies: it also says true things.
    assert!((0.25..0.9).contains(&lied(Speaker::Liar)));
}

#[test]
fn the_built_in_bot_plays_each_objective() {
    let wins = |players| report(players, 200_000, false).players[0].ci95;
    assert!(wins(["bot", "lowest", "lowest", "lowest"])[0] > 0.053);
    assert!(wins(["bot", "bot@help:0", "bot@help:0", "bot@help:0"])[0] > 0.059);
    assert!(
        report(["bot@duck", "lowest", "lowest", "lowest"], 50_000, false)
            .duck
            .ci95[0]
            > 0.993
    );
}

#[test]
fn switching_pays_the_built_in_bot_and_every_objective_is_held() {
    let mut free = Match::between(["bot@temperament"; 4]).unwrap();
    free.games = 20_000;
    let mut fixed = free.clone();
    fixed.entrants[0].assignment.switches = false;
    assert!(
        free.gain_over(&fixed, |played| played.payoff(0))
            .unwrap()
            .ci95[0]
            > 0.005
    );
    let report = free.report().unwrap();
    let ends = report.players[0].final_objective;
    assert!(
        ends.win.min(ends.help).min(ends.duck) > 0.05 && report.duck.ci95[1] < 0.9,
        "{report}"
    );
}

#[test]
fn the_difficulties_are_apart() {
    let [easy, normal, hard] = ["easy", "normal", "hard"]
        .map(|name| report(["lowest", name, name, name], 200_000, false).players[0].ci95);
    assert!(
        easy[0] > normal[1] && normal[0] > hard[1],
        "{easy:?} {normal:?} {hard:?}"
    );
}

#[test]
fn a_schedule_helps_the_player_that_it_names_wherever_that_one_sits() {
    let mut helper = Player::load("lowest").unwrap();
    helper.chooser = Chooser::Schedule(vec![(0, "help:0".parse().unwrap())]);
    helper.population = Some("loyalty=0.5".parse::<Temperament>().unwrap().into());
    let mut contest = Match::between(["lowest"; 4]).unwrap();
    contest.entrants[1] = Entrant::of(helper, None);
    contest.games = 400;
    let habits = contest.report().unwrap().players[1].habits.clone().unwrap();
    assert_eq!(habits.helped, [1.0, 0.0, 0.0, 0.0]);
}

/// One of four copies of `agent`, whose lies cost `honesty`.
fn with_honesty(agent: &str, honesty: f64) -> PlayerReport {
    let mut contest = Match::between([&format!("{agent}@temperament"); 4]).unwrap();
    contest.games = 2000;
    contest.set_temperament(Temperament::new(0.3, 0.0, honesty).unwrap());
    contest.report().unwrap().players.remove(0)
}

#[test]
fn the_bot_lies_less_the_more_it_costs_and_still_talks() {
    let lied = |honesty| with_honesty("bot", honesty).habits.unwrap().lied;
    let rates = [0.0, 0.0003, 0.001, 0.01].map(lied);
    assert!(
        rates.is_sorted_by(|cheap, dear| cheap.value > dear.value),
        "{rates:?}"
    );
    assert!(rates[0].value > 0.05 && rates[3].value < 0.002 && rates[3].count > 2000);
    // It has met no such cost, and no rule stands in.
    assert!(with_honesty("bot", 1.0).payoff_ci95[0] > 0.0);
}

#[test]
fn a_network_of_release_1_tells_no_lie_that_costs_more_than_it_could_win() {
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/1/run");
    assert!(with_honesty(stored, 0.001).habits.unwrap().lied.value > 0.05);
    let lied = with_honesty(stored, 1.0).habits.unwrap().lied;
    assert!(lied.count > 100 && lied.value == 0.0, "{lied}");
}

#[test]
fn a_character_ends_alike_in_either_vocabulary() {
    let [narrow, whole] = [Vocabulary::V1, Vocabulary::V2].map(|vocabulary| {
        let mut contest = Match::between(["lowest", "spiteful", "spiteful", "spiteful"]).unwrap();
        contest.games = 4000;
        contest.rules.vocabulary = vocabulary;
        contest.report().unwrap().players[1].final_objective.duck
    });
    assert!(
        (0.65..0.8).contains(&whole) && (narrow - whole).abs() < 0.05,
        "{narrow} {whole}"
    );
}

#[test]
fn a_match_that_is_told_to_stop_says_so() {
    let contest = Match::between(["thinker"; 4]).unwrap();
    contest.stop.store(true, Ordering::Relaxed);
    assert!(matches!(contest.report(), Err(Error::Stopped)));
}
