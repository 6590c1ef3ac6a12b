//! Seeded games for the other tests, and what a seat knew in them.

use zugzwang_agent::{Agent, Player};
use zugzwang_env::{Game, Hand, HandSize, History, Population, Position, Rules, Seed, View};

pub fn rules(hand_size: usize, metagame: bool) -> Rules {
    let mut rules = Rules::default();
    rules.hand_size = HandSize::new(hand_size).unwrap();
    rules.switching = metagame;
    rules.talk = metagame;
    rules.populations = std::array::from_fn(|_| metagame.then(Population::default));
    rules
}

/// The game that four of `player` play, before each step and at its end.
pub fn steps(player: &Player, rules: &Rules, seed: Seed) -> Vec<Game> {
    let mut game = rules.deal(seed);
    let mut steps = vec![game.clone()];
    while let Some(view) = game.view_to_move() {
        game.apply(player.act(&[view], &[view.luck(seed)]).unwrap()[0])
            .unwrap();
        steps.push(game.clone());
    }
    steps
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
