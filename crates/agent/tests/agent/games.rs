//! Seeded games for the other tests, and what a seat knew in them.

use zugzwang_agent::{Analysis, Belief, Decision, Player, Search, SeatedGame, Thinker};
use zugzwang_env::{
    Action, Assignment, Game, Hand, HandSize, History, Population, Position, Rules, Seat, Seed,
    View,
};

pub fn rules(hand_size: usize, metagame: bool) -> Rules {
    Rules {
        hand_size: HandSize::new(hand_size).unwrap(),
        switching: metagame,
        talk: metagame,
        ..Rules::default()
    }
}

/// A game between four seats from `population`, who do all that `rules` allow.
pub fn deal_among(population: Option<Population>, rules: &Rules, seed: Seed) -> Game {
    let seat = Assignment {
        population,
        ..Assignment::free(Population::default())
    };
    rules.deal_to([&seat; 4], seed)
}

/// The same for the default population, if they may do more than play cards.
pub fn deal(rules: &Rules, seed: Seed) -> Game {
    deal_among(
        (rules.switching || rules.talk).then(Population::default),
        rules,
        seed,
    )
}

/// What `player` does for the seat on turn, in a game whose draws come from `seed`.
pub fn ask(player: &Player, game: &Game, seed: Seed) -> Action {
    let seated = SeatedGame::in_order(game.clone(), seed);
    seated.decision().unwrap().put_to(&*player.agent()).unwrap()
}

/// The game that four of `player` play, before each step and at its end.
pub fn steps(player: &Player, rules: &Rules, seed: Seed) -> Vec<Game> {
    let mut game = deal(rules, seed);
    let mut steps = vec![game.clone()];
    while game.step().is_some() {
        game.apply(ask(player, &game, seed)).unwrap();
        steps.push(game.clone());
    }
    steps
}

pub fn search_of(player: &Player) -> Thinker {
    player.thinker(Search::THOROUGH).unwrap()
}

pub fn analyse_at(player: &Player, view: &View, history: &History) -> Analysis {
    let decision = Decision::new(*view, Some(history), Seed::new(0));
    search_of(player).analyse(&decision).unwrap()
}

/// What the seat on turn knows, if there is one.
pub fn known(game: &Game) -> Option<(View, History)> {
    let view = game.view_to_move()?;
    Some((view, game.history(view.seat())))
}

pub fn known_at(position: &str) -> (View, History) {
    let position: Position = position.parse().unwrap();
    (position.view().unwrap(), position.history().unwrap())
}

/// The hands that are hidden from the seat with `view`.
pub fn hidden_hands(game: &Game, view: &View) -> [Hand; 3] {
    view.seat().others().map(|seat| game.hand(seat))
}

pub fn from_file(text: impl AsRef<[u8]>) -> Result<Player, String> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("me.toml"), text).unwrap();
    Player::load(folder.path().join("me.toml")).map_err(|error| error.to_string())
}

pub fn thinker(worlds: usize) -> Player {
    let search = Search::new(worlds).unwrap();
    Player::load("thinker")
        .unwrap()
        .with_search(Some(search))
        .unwrap()
}

/// Checks that at each position of `game`, `player` advises the turn that was taken.
pub fn assert_advice_is_each_turn(player: &Player, game: &Game, seed: Seed) {
    for (position, turn) in Position::all_in(game).iter().zip(game.turns()) {
        let advice = player.advise(position, seed).unwrap();
        let held = position.view().unwrap().standing().objective;
        assert_eq!(advice.objective, turn.switch.unwrap_or(held));
        assert_eq!(advice.card, (!turn.by_duck).then_some(turn.card));
        assert_eq!(advice.say, turn.remark);
    }
}

/// Checks that `belief`, which is that of the seat on turn in `game`, allows the truth and adds up.
pub fn assert_sound(belief: &Belief, game: &Game, seed: Seed) {
    let view = game.view_to_move().unwrap();
    assert!(belief.chance_of(hidden_hands(game, &view)) > 0.0);
    let (world, table) = (belief.draw(seed), view.table());
    for (seat, hand) in view.seat().others().into_iter().zip(world.hands) {
        assert!(hand.len() == table.cards_left(seat) && table.possible_cards(seat).includes(hand));
    }
    let hands = world.hands.into_iter().chain([view.hand(), table.played()]);
    let deck = Hand::from_cards(hands.flat_map(Hand::cards).chain(world.duck));
    assert_eq!(deck.unwrap().len(), 52);
    for (seat, of_seat) in Seat::ALL.into_iter().zip(belief.of_seats()) {
        let objective = of_seat.objective;
        assert!((objective.win + objective.help + objective.duck - 1.0).abs() < 1e-9);
        assert!(
            (of_seat.cards.iter().sum::<f64>() - view.table().cards_left(seat) as f64).abs() < 1e-6
        );
        assert!((0.0..=1.0).contains(&of_seat.trust));
    }
}
