//! Seeded games for the other tests.

use zugzwang_env::{
    Action, Game, HandSize, Layout, Payoff, Population, Rank, Remark, Rules, Seed, Step, View,
    Vocabulary,
};

/// Every mix of switching, talk and payoff, with a small, the standard and the largest hand.
/// Those with talk come again in vocabulary 2, and so does one without.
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
        all.push(rules.clone());
        if rules.talk || index == 9 {
            rules.vocabulary = Vocabulary::V2;
            all.push(rules);
        }
    }
    all
}

/// Talk in vocabulary 2 with hands of this size, and no switching.
pub fn talk_in_vocabulary_2(hand_size: usize) -> Rules {
    let mut rules = Rules::default();
    rules.talk = true;
    rules.vocabulary = Vocabulary::V2;
    rules.hand_size = HandSize::new(hand_size).unwrap();
    rules
}

/// A random remark of vocabulary 2. Many are true, or no told hand would last.
pub fn some_remark(view: &View, seed: Seed) -> Option<Remark> {
    let hand = view.hand();
    let draw = seed.named("remark");
    let any_index = || {
        let mut mask = Layout::V2.mask(view);
        let index = mask.nth(draw.below(mask.count())).unwrap();
        match Layout::V2.action(index, view) {
            Some(Action::Say(remark)) => remark,
            other => panic!("{other:?} is no remark"),
        }
    };
    match seed.named("kind").below(8) {
        0 => Remark::telling(hand),
        1 => {
            let not_on_pile = view.table().played().rest_of_deck();
            Remark::telling(not_on_pile.sample(hand.len(), draw))
        }
        2 | 3 => {
            let rank = Rank::from_index(draw.below(Rank::COUNT)).unwrap();
            Some(Remark::Count(rank, hand.count(rank) as u8))
        }
        4 => Remark::vocabulary(view.seat()).nth(draw.below(21)),
        _ => any_index(),
    }
}

/// A random legal action. Cards lean low, or no player would ever win.
pub fn some_action(game: &Game, seed: Seed) -> Action {
    let mut legal = game.legal();
    let view = game.view_to_move().unwrap();
    let luck = view.luck(seed);
    let plain = luck.named("plain").unit()
        < if game.step() == Some(Step::Card) {
            0.9
        } else {
            0.5
        };
    if !plain && view.step() == Some(Step::Remark) && view.vocabulary() == Vocabulary::V2 {
        return Action::Say(some_remark(&view, luck));
    }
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
