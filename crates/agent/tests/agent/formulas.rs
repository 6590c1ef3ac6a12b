use zugzwang_agent::Player;
use zugzwang_env::{Action, Objective, Payoff, Rules, Seat, Seed, Temperament};

use crate::games::{analyse_at, ask, deal, deal_among, known, rules, steps, thinker};

fn paid_by(formula: &str, mut rules: Rules) -> Rules {
    rules.payoff = Payoff::Formula(formula.parse().unwrap());
    rules
}

/// The mean payoff of `player` at seat 0, beside three `lowest`.
fn mean_payoff(player: &Player, rules: &Rules, games: u64) -> f64 {
    let lowest = Player::load("lowest").unwrap();
    let mut total = 0.0;
    for seed in (0..games).map(Seed::new) {
        let mut game = deal(rules, seed);
        while let Some(seat) = game.to_move() {
            let on_turn = if seat.index() == 0 { player } else { &lowest };
            game.apply(ask(on_turn, &game, seed)).unwrap();
        }
        total += game.payoff(Seat::ALL[0]).unwrap();
    }
    total / games as f64
}

#[test]
fn a_search_plays_for_the_formula_and_not_for_its_objective() {
    // Its network sheds cards, and this pays for keeping them, long after winning is out of reach.
    let rules = paid_by("cards_left", rules(11, false));
    let by_habit = mean_payoff(&Player::load("bot").unwrap(), &rules, 20);
    let by_search = mean_payoff(&thinker(48), &rules, 20);
    assert!(by_search > by_habit + 1.0, "{by_search} beside {by_habit}");
}

#[test]
fn a_search_switches_when_only_the_formula_makes_it_pay() {
    let first_objective = |formula: &str| {
        let rules = paid_by(formula, rules(11, true));
        let barely_spiteful = Temperament::new(0.0, 1e-6, 0.0).unwrap();
        let game = deal_among(Some(barely_spiteful.into()), &rules, Seed::new(1));
        ask(&thinker(32), &game, Seed::new(0))
    };
    assert_eq!(
        first_objective("won + switched"),
        Action::Hold(Objective::Duck)
    );
    assert_eq!(
        first_objective("won - switched"),
        Action::Hold(Objective::Win)
    );
}

#[test]
fn commitment_as_a_formula_is_searched_as_the_rule_is() {
    let named = rules(11, true);
    let spelled = paid_by("came_true * stake * share - honesty * lies", named);
    let turns = |rules| {
        let game = steps(&thinker(8), rules, Seed::new(3)).pop().unwrap();
        game.turns().to_vec()
    };
    assert_eq!(turns(&spelled), turns(&named));
}

#[test]
fn the_values_under_a_formula_give_both_the_odds_and_the_payoff() {
    let game = paid_by("10 + won", rules(8, false)).deal(Seed::new(1));
    let (view, history) = known(&game).unwrap();
    let analysis = analyse_at(&thinker(200), &view, &history);
    assert!(analysis.values.len() > 1);
    for value in analysis.values {
        // The odds also lean a little on the network's.
        let odds_by_payoff = value.payoff.unwrap() - 10.0;
        assert!(
            (odds_by_payoff - value.chance.odds).abs() < 0.02,
            "{value:?}"
        );
    }
}
