//! Among four `bot`: do things happen as often as the search says, and as the network says?

use zugzwang_agent::Player;
use zugzwang_arena::Tally;
use zugzwang_env::Outcome;

use crate::trial::{self, Decision, Trial, card_steps, each};

type Odds = [f64; Outcome::COUNT];

const TENTHS: usize = 10;
/// The turns of a game share one outcome, so only some are used, and more games are played. The
/// first rounds are used least: they cost most, and their odds are all alike.
const EARLY_TURNS: usize = 16;
const EARLY_SHARE: f64 = 1.0 / 16.0;
const LATER_SHARE: f64 = 1.0 / 3.0;
/// What a forecast of exactly 0 counts as in the log loss.
const LEAST: f64 = 1e-6;

/// Both forecasts at some turns of one game.
struct Forecasts {
    search: Vec<Odds>,
    network: Vec<Odds>,
    outcome: usize,
}

pub fn measure(trial: Trial) -> trial::Outcome<()> {
    let thinker = Player::load("thinker")?;
    let bot = Player::load("bot")?;
    let games = each(&trial.play(["bot"; 4])?, |played| {
        let outcome = played.game.outcome().ok_or("a game is unfinished")?.index();
        let mut forecasts = Forecasts {
            search: Vec::new(),
            network: Vec::new(),
            outcome,
        };
        for Decision {
            view,
            history,
            seed,
        } in card_steps(played)
        {
            let share = if view.turn() < EARLY_TURNS {
                EARLY_SHARE
            } else {
                LATER_SHARE
            };
            if seed.named("used").unit() >= share {
                continue;
            }
            let analysis = thinker.analyse(&view, Some(&history), seed)?;
            forecasts
                .search
                .push(analysis.odds.map(|chance| chance.odds));
            forecasts
                .network
                .push(bot.network_odds(&[view]).ok_or("the bot has odds")?[0].map(f64::from));
        }
        Ok(forecasts)
    })?;

    println!(
        "hands of {}, {} games; what happened less what was forecast:",
        trial.hand_size, trial.games
    );
    let search = errors(&games, |game| &game.search);
    let network = errors(&games, |game| &game.network);
    for (tenth, (search, network)) in search.iter().zip(&network).enumerate() {
        let [search, network] = [search, network].map(Tally::mean);
        println!(
            "{:3}% up  search {search:#} in {} cases  network {network:#} in {}",
            10 * tenth,
            search.count,
            network.count
        );
    }

    let mut search = Tally::default();
    let mut network = Tally::default();
    let mut gain = Tally::default();
    for game in &games {
        let loss = |odds: &Odds| -odds[game.outcome].max(LEAST).ln();
        search.add_group(game.search.iter().map(loss));
        network.add_group(game.network.iter().map(loss));
        gain.add_group(
            game.network
                .iter()
                .zip(&game.search)
                .map(|(network, search)| loss(network) - loss(search)),
        );
    }
    println!(
        "log loss: search {}, network {}, gain {}",
        search.mean(),
        network.mean(),
        gain.mean()
    );
    Ok(())
}

/// For each tenth of the range of chances, with the outcomes pooled. A game's cases are one group.
fn errors(games: &[Forecasts], forecasts: fn(&Forecasts) -> &Vec<Odds>) -> [Tally; TENTHS] {
    let mut tallies = [Tally::default(); TENTHS];
    for game in games {
        let mut cases: [Vec<f64>; TENTHS] = Default::default();
        for odds in forecasts(game) {
            for (outcome, chance) in odds.iter().enumerate() {
                let tenth = ((chance * TENTHS as f64) as usize).min(TENTHS - 1);
                cases[tenth].push(f64::from(outcome == game.outcome) - chance);
            }
        }
        for (tally, cases) in tallies.iter_mut().zip(cases) {
            tally.add_group(cases);
        }
    }
    tallies
}
