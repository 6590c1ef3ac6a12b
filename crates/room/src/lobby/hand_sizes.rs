//! How hard each hand size is.

use serde::Serialize;

/// The share of games that the Duck wins against four `lowest`, for 1 to 12 cards. Each is from
/// `zugzwang eval lowest lowest lowest lowest --games 1e7 --hand-size N`.
const DUCK_WINS: [f64; 12] = [
    0.0, 0.0, 0.0, 0.00002, 0.0002, 0.00127, 0.00635, 0.02588, 0.09202, 0.30555, 0.81556, 0.99927,
];

/// What to expect of a hand size, when all four play their lowest card to win and take turns to start.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub(super) struct HandSizeOdds {
    pub hand_size: usize,
    /// The chance that one given player wins.
    pub win: f64,
    /// The chance that the Duck wins.
    pub duck: f64,
    /// Both, in words.
    pub text: String,
}

pub(super) fn odds() -> Vec<HandSizeOdds> {
    let mut odds = Vec::new();
    for (index, duck) in DUCK_WINS.into_iter().enumerate() {
        let win = (1.0 - duck) / 4.0;
        odds.push(HandSizeOdds {
            hand_size: index + 1,
            win,
            duck,
            text: in_words(win, duck),
        });
    }
    odds
}

fn in_words(win: f64, duck: f64) -> String {
    let games = match 1.0 / win {
        many if many > 1000.0 => (many / 100.0).round() * 100.0,
        few => few.round(),
    };
    let duck_share = match 100.0 * duck {
        percent if percent < 0.5 => "almost none".into(),
        percent if percent > 99.5 => "almost all".into(),
        percent => format!("{percent:.0}%"),
    };
    format!("You win about 1 game in {games}, and the Duck {duck_share}.")
}

#[cfg(test)]
mod tests {
    use zugzwang_env::{HandSize, Outcome, Rules, Seed};

    const GAMES: u32 = 20_000;

    #[test]
    fn the_odds_on_offer_are_those_of_the_game() {
        for odds in super::odds() {
            let hand_size = HandSize::new(odds.hand_size).unwrap();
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
            let expected = odds.duck * f64::from(GAMES);
            let allowed = 4.0 * (expected * (1.0 - odds.duck)).sqrt() + 2.0;
            assert!(
                (f64::from(duck_wins) - expected).abs() < allowed,
                "{odds:?}"
            );
        }
    }
}
