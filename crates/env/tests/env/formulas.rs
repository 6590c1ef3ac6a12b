use zugzwang_env::{Batch, Game, Outcome, Payoff, Record, Rules, Seat, Seed};

use crate::{
    games::{all_rules, history},
    records::small_record,
};

fn payoff(formula: &str) -> Payoff {
    format!("formula: {formula}").parse().unwrap()
}

/// Hands of two. Seat 1 helps seat 0 from its first turn, seat 2 sides with the Duck and lies, and
/// seat 0 goes out on turn 4.
fn worked_game(formula: &str) -> Result<Game, String> {
    let moves = r#"3, {"card": 4, "objective": "help:0"}, {"card": 5, "objective": "duck", "say": "has_ace"}, 6, 7"#;
    let stakes = r#"{"loyalty": 0.3, "spite": 0.02, "honesty": 0.01}"#;
    let more = format!(
        r#""temperaments": [{stakes}, {stakes}, {stakes}, {stakes}], "payoff": "formula: {formula}""#
    );
    let record: Record = small_record(moves, &more).parse().unwrap();
    record.replay().map_err(|error| error.to_string())
}

#[test]
fn each_name_has_its_worked_value() {
    for (name, values) in [
        ("came_true", [1.0, 1.0, 0.0, 0.0]),
        ("stake", [1.0, 0.3, 0.02, 1.0]),
        ("share", [1.0; 4]),
        ("lies", [0.0, 0.0, 1.0, 0.0]),
        ("honesty", [0.01; 4]),
        ("loyalty", [0.3; 4]),
        ("spite", [0.02; 4]),
        ("switched", [0.0, 1.0, 1.0, 0.0]),
        ("won", [1.0, 0.0, 0.0, 0.0]),
        ("duck_won", [0.0; 4]),
        ("helped_winner", [0.0, 1.0, 0.0, 0.0]),
        ("helpers", [1.0; 4]),
        ("cards_left", [0.0, 1.0, 1.0, 1.0]),
        ("hand_size", [2.0; 4]),
        ("turns", [5.0; 4]),
    ] {
        assert_eq!(worked_game(name).unwrap().payoffs(), Some(values), "{name}");
    }
}

#[test]
fn arithmetic_has_the_usual_precedence() {
    for (formula, value) in [
        ("1 + 2 * 3", 7.0),
        ("(1 + 2) * 3", 9.0),
        ("8 - 2 - 1", 5.0),
        ("8 / 2 / 2", 2.0),
        ("1 / 2", 0.5),
        ("2 ^ 3 ** 2", 512.0),
        ("-2 ^ 2", -4.0),
        ("2 ^ -1 * 3", 1.5),
        ("2 × −3 − 1", -7.0),
        (".5 + 1e-1 * 5 + 2.", 3.0),
        ("1 + 1 < 3 and 2 >= 2 and 1 != 2", 1.0),
        ("1 or 0 and 0", 1.0),
        ("not 1 == 2", 1.0),
        ("not 0 and 0", 0.0),
        ("!0 + 1", 2.0),
        ("(1 < 2) == TRUE && (0 || 2 <= 1) == false", 1.0),
        (
            "min(3, 1, 2) + MAX (1, 4) + abs(-2) + sqrt(9) + ln(exp(0))",
            10.0,
        ),
        ("if(1 > 2, 0 / 0, 5)", 5.0),
        ("0 and 0 / 0", 0.0),
    ] {
        let payoffs = worked_game(formula).unwrap().payoffs();
        assert_eq!(payoffs, Some([value; 4]), "{formula}");
    }
}

#[test]
fn the_named_rules_as_formulas_pay_the_same_in_every_game() {
    for (number, named) in all_rules().into_iter().enumerate() {
        let mut spelled = named;
        spelled.payoff = match named.payoff {
            Payoff::Flat => payoff("came_true*stake - honesty*lies"),
            _ => payoff("came_true * stake * share - honesty * lies"),
        };
        assert_eq!(spelled.payoff.by_name(), named.payoff);
        for seed in (0..100).map(|game| 100 * number as u64 + game) {
            let ours = history(&spelled, seed).pop().unwrap();
            let theirs = history(&named, seed).pop().unwrap();
            assert_eq!(ours.payoffs(), theirs.payoffs());
            for seat in Seat::ALL {
                let standing = ours.standing(seat);
                assert_eq!(spelled.payoff.prize(standing), named.payoff.prize(standing));
                assert_eq!(
                    spelled.payoff.lie_cost(standing),
                    named.payoff.lie_cost(standing)
                );
            }
            let again: Record = Record::from(&ours).to_string().parse().unwrap();
            assert_eq!(again.replay().unwrap().rules().payoff, spelled.payoff);
        }
    }
}

#[test]
fn only_a_prize_that_the_seat_knows_counts_as_one_prize() {
    for (formula, is_one_prize) in [
        ("came_true", true),
        ("stake * share ^ 2 * came_true / 2 - lies * honesty", true),
        ("came_true * if(switched, stake / 2, stake)", true),
        ("-came_true", false),
        ("came_true * (share - 0.5)", false),
        ("came_true * ln(share)", false),
        ("came_true / (1 + helpers)", false),
        ("came_true - 2 * lies", false),
        ("came_true + 1", false),
        ("1 / came_true", false),
        ("duck_won", false),
    ] {
        assert_eq!(payoff(formula).is_one_prize(), is_one_prize, "{formula}");
    }
}

#[test]
fn without_the_game_a_formula_assumes_the_plainest_ending() {
    let game = worked_game("1").unwrap();
    let helper = game.standing(Seat::ALL[1]);
    let pot = payoff("(won + helped_winner) / (1 + helpers) - cards_left / 10 - lies");
    assert_eq!(pot.pay(helper, Outcome::Seat(Seat::ALL[0])), 0.4);
    assert_eq!(pot.pay(helper, Outcome::Duck), -0.1);
    assert_eq!(pot.prize(helper), 0.4);
    assert_eq!(payoff("1 / (cards_left - 1)").prize(helper), 0.0);
}

#[test]
fn a_bad_formula_is_refused_with_the_place_and_the_names() {
    for (formula, place, cause) in [
        (
            "won * stak",
            "character 7",
            "unknown name `stak`; did you mean `stake`?",
        ),
        ("won +", "the end", "expected a number, a name or `(`"),
        ("", "the end", "expected a number"),
        ("(won + 1", "the end", "expected an operator or `)`"),
        ("won)", "character 4", "expected an operator"),
        ("2 won", "character 3", "expected an operator"),
        ("0,5 * won", "character 2", "expected an operator"),
        ("won = 1", "character 5", "expected an operator"),
        ("won × é", "character 7", "unknown name `é`"),
        ("nan", "character 1", "unknown name `nan`"),
        ("1 + sqr(2)", "character 5", "did you mean `sqrt`?"),
        ("min(won)", "character 1", "`min(a, b)`"),
        (
            "if(won, 1)",
            "character 1",
            "`if(condition, then, otherwise)`",
        ),
        ("won and 1 < 2 < 3", "character 15", "a < b and b < c"),
    ] {
        let error = format!("formula: {formula}").parse::<Payoff>().unwrap_err();
        let message = error.to_string();
        for part in [place, cause, "came_true, stake", "cards_left"] {
            assert!(message.contains(part), "{formula}: {message}");
        }
    }
    let unlabelled = "won + 1".parse::<Payoff>().unwrap_err().to_string();
    assert!(unlabelled.contains("did you mean `formula: won + 1`?"));
}

#[test]
fn the_deepest_formula_fits_on_the_stack_and_a_longer_one_is_refused() {
    assert!(
        format!("formula: {}", "(".repeat(500))
            .parse::<Payoff>()
            .is_err()
    );
    assert!(worked_game(&format!("{}1", "-".repeat(499))).is_ok());
    let too_long = format!("formula: {}1", "-".repeat(500)).parse::<Payoff>();
    assert!(too_long.unwrap_err().to_string().contains("501 characters"));
}

#[test]
fn a_payoff_that_is_no_number_stops_with_its_game() {
    for hidden in [
        "0 / 0 > 1",
        "max(0 / 0, 1)",
        "if(0 / 0, 1, 1)",
        "not 0 / 0",
        "1e31",
        "1 / 0",
    ] {
        assert!(worked_game(hidden).is_err(), "{hidden}");
    }

    let rules = Rules {
        payoff: payoff("won / (1 - duck_won)"),
        ..Rules::default()
    };
    let mut batch = Batch::<u8>::new(rules, Default::default(), 4, Seed::new(0)).unwrap();
    let lowest = |game: &Game| game.legal().mask().next().unwrap();
    let message = loop {
        let actions: Vec<usize> = batch.games().iter().map(lowest).collect();
        if let Err(error) = batch.step(&actions) {
            break error.to_string();
        }
    };
    assert!(
        message.contains("seat 0 NaN, where won = 0, duck_won = 1"),
        "{message}"
    );
    let (_, record) = message.split_once("The game: ").unwrap();
    let game = record.parse::<Record>().unwrap().replay().unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Duck));
}

#[test]
fn a_formula_is_as_cheap_to_copy_as_a_name() {
    assert_eq!(size_of::<Payoff>(), 4);
    assert_eq!(payoff("Won  +\n1"), payoff("won + 1"));
}
