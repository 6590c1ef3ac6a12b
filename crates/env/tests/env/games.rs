//! Seeded games for the other tests.

use zugzwang_env::{
    Action, Assignment, Game, HandSize, Payoff, Population, Rank, Remark, Rules, Seat, Seed, Step,
    View, Vocabulary,
};

/// Every mix of switching, talk and payoff, with a small, the standard and the largest hand.
/// Those with talk come in both vocabularies, and so does one without.
pub fn all_rules() -> Vec<Rules> {
    let mut all = Vec::new();
    for index in 0..24 {
        let mut rules = Rules {
            hand_size: HandSize::new([3, 11, 12][index / 8]).unwrap(),
            payoff: [Payoff::Commitment, Payoff::Flat][index / 4 % 2],
            switching: index & 1 == 1,
            talk: index & 2 == 2,
            vocabulary: Vocabulary::V1,
        };
        all.push(rules);
        if rules.talk || index == 9 {
            rules.vocabulary = Vocabulary::V2;
            all.push(rules);
        }
    }
    all
}

/// The cards alone.
pub fn plain() -> Rules {
    Rules {
        talk: false,
        ..talk_alone(11)
    }
}

/// Talk with hands of this size, and no switching.
pub fn talk_alone(hand_size: usize) -> Rules {
    Rules {
        hand_size: HandSize::new(hand_size).unwrap(),
        switching: false,
        ..Rules::default()
    }
}

/// Four seats that do all that `rules` allow. Some rules get temperaments, and others every stake at 1.
pub fn seats(rules: &Rules) -> [Assignment; Seat::COUNT] {
    let has_temperaments = rules.switching && rules.payoff.by_name() == Payoff::Commitment;
    std::array::from_fn(|_| Assignment {
        population: has_temperaments.then(Population::default),
        ..Assignment::free(Population::default())
    })
}

/// The game that `seed` deals to those seats.
pub fn deal(rules: &Rules, seed: Seed) -> Game {
    rules.deal_to(seats(rules).each_ref(), seed)
}

/// A random remark of vocabulary 2. Many are true, or no told hand would last.
pub fn some_remark(view: &View, seed: Seed) -> Option<Remark> {
    let hand = view.hand();
    let draw = seed.named("remark");
    let any = || match view.legal().nth(draw.below(view.legal().len())) {
        Some(Action::Say(remark)) => remark,
        other => panic!("{other:?} is no remark"),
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
        4 => Vocabulary::V1.remarks(view.seat()).nth(draw.below(21)),
        _ => any(),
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
    if !plain && view.step() == Some(Step::Remark) && view.rules().vocabulary == Vocabulary::V2 {
        return Action::Say(some_remark(&view, luck));
    }
    legal
        .nth(if plain { 0 } else { luck.below(legal.len()) })
        .unwrap()
}

/// The game that `seed` deals, after each of its steps.
pub fn history(rules: &Rules, seed: u64) -> Vec<Game> {
    let mut history = vec![deal(rules, Seed::new(seed))];
    while let Some(game) = history.last().filter(|game| game.step().is_some()) {
        let mut next = game.clone();
        next.apply(some_action(game, Seed::new(seed))).unwrap();
        history.push(next);
    }
    history
}
