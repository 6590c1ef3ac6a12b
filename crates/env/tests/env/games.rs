//! Seeded games for the other tests.

use zugzwang_env::{Action, Game, HandSize, Payoff, Population, Rules, Seed, Step};

/// Every mix of switching, talk and payoff, with a small, the standard and the largest hand.
pub fn all_rules() -> Vec<Rules> {
    let mut all = Vec::new();
    for index in 0..24 {
        let mut rules = Rules::default();
        rules.switching = index & 1 == 1;
        rules.talk = index & 2 == 2;
        rules.payoff = if index & 4 == 4 {
            Payoff::Flat
        } else {
            Payoff::Commitment
        };
        rules.hand_size = HandSize::new([3, 11, 12][index / 8]).unwrap();
        if rules.switching && index & 4 == 0 {
            rules.populations = std::array::from_fn(|_| Some(Population::default()));
        }
        all.push(rules);
    }
    all
}

/// A random legal action. Cards lean low, or no player would ever win.
pub fn some_action(game: &Game, seed: Seed) -> Action {
    let mut legal = game.legal();
    let luck = game.view_to_move().unwrap().luck(seed);
    let plain = luck.named("plain").unit()
        < if game.step() == Some(Step::Card) {
            0.9
        } else {
            0.5
        };
    legal
        .nth(if plain { 0 } else { luck.below(legal.len()) })
        .unwrap()
}

/// The game that `seed` deals, after each of its steps.
pub fn history(rules: &Rules, seed: u64) -> Vec<Game> {
    let mut history = vec![rules.deal(Seed::new(seed))];
    while let Some(game) = history.last().filter(|game| game.step().is_some()) {
        let mut next = game.clone();
        next.apply(some_action(game, Seed::new(seed))).unwrap();
        history.push(next);
    }
    history
}
