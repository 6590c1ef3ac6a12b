//! How hard each hand size is.

/// The share of games that the Duck wins against four `lowest`, for 1 to 12 cards. Each is from
/// `zugzwang eval lowest lowest lowest lowest --games 1e7 --hand-size N`.
pub(super) const DUCK_WINS: [f64; 12] = [
    0.0, 0.0, 0.0, 0.00002, 0.0002, 0.00127, 0.00635, 0.02588, 0.09202, 0.30555, 0.81556, 0.99927,
];

#[cfg(test)]
mod tests {
    use zugzwang_env::{HandSize, Outcome, Rules, Seed};

    const GAMES: u32 = 20_000;

    #[test]
    fn the_odds_on_offer_are_those_of_the_game() {
        for (cards, odds) in (1..).zip(super::DUCK_WINS) {
            let hand_size = HandSize::new(cards).unwrap();
            let mut duck_wins = 0;
            for seed in 0..GAMES {
                let mut game = Rules {
                    hand_size,
                    ..Rules::default()
                }
                .deal(Seed::new(seed.into()));
                while let Some(lowest) = game.legal().next() {
                    game.apply(lowest).unwrap();
                }
                duck_wins += u32::from(game.outcome() == Some(Outcome::Duck));
            }
            // Four standard deviations, and a little more for counts near zero.
            let expected = odds * f64::from(GAMES);
            let allowed = 4.0 * (expected * (1.0 - odds)).sqrt() + 2.0;
            assert!(
                (f64::from(duck_wins) - expected).abs() < allowed,
                "{cards} cards"
            );
        }
    }
}
