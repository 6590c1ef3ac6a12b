//! Measures solved play, and recorded games beside it. Three players help the fourth, with open hands.
//!
//! Each command prints a mean and the reach of its 95% interval, as a JSON list.
//!
//! - `solved gain DEPARTURES HAND_SIZE DEALS SEED`: the fourth's wins with so many departures, less
//!   those with one fewer on the same deals. With none, it is the wins themselves.
//! - `solved lead DEPARTURES RECORDS`: the fourth's wins in the games of `eval --record`, less the
//!   solver's on the same deals.

use std::{env, error::Error, fs};

use rayon::prelude::*;
use zugzwang_agent::OpenHands;
use zugzwang_arena::Tally;
use zugzwang_env::{Action, Game, HandSize, Record, Rules, Seat, Seed};

/// What the last of so many `departures` adds to the chance of `winner` in a fresh `game`.
fn gain(game: &Game, winner: Seat, departures: u8) -> f64 {
    let Some(open) = OpenHands::of(game, winner) else {
        return 0.0;
    };
    let fewer = departures.checked_sub(1);
    open.value(departures) - fewer.map_or(0.0, |fewer| open.value(fewer))
}

/// What the cards of a `finished` game added to the solver's value.
///
/// From the deal to the end that value moves only by cards and by the Duck's draws, and the draws
/// add nothing on average. So the mean of this is the lead in wins, for any players, without that luck.
fn lead(finished: &Game, departures: u8) -> f64 {
    let wanted = finished.roles()[0].objective.outcome(Seat::ALL[0]);
    let winner = wanted.winner().expect("all play for one winner");
    let mut game = Game::new(finished.rules(), *finished.deal(), *finished.roles());
    let mut lead = 0.0;
    for action in finished.moments().iter().filter_map(|moment| moment.action) {
        if let (Action::Play(card), true) = (action, game.legal().is_choice()) {
            let before = OpenHands::of(&game, winner).expect("it is not over");
            let after = before.after(card).expect("the card is legal");
            lead += after.value(departures) - before.value(departures);
        }
        game.apply(action).expect("the record was checked");
    }
    lead
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = env::args().skip(1).collect();
    let cases: Vec<f64> = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["gain", departures, hand_size, deals, seed] => {
            let departures: u8 = departures.parse()?;
            let rules = Rules {
                hand_size: HandSize::new(hand_size.parse()?)?,
                ..Rules::default()
            };
            // Each number of departures has deals of its own, so that the gains' errors are independent.
            let seed = Seed::new(seed.parse()?).child(departures.into());
            let of_deal = |deal: usize| {
                let game = rules.deal(seed.child(deal as u64));
                gain(&game, Seat::ALL[deal % Seat::COUNT], departures)
            };
            let deals = (0..deals.parse()?).into_par_iter().with_max_len(1);
            deals.map(of_deal).collect()
        }
        ["lead", departures, records] => {
            let departures = departures.parse()?;
            let mut games = Vec::new();
            for line in fs::read_to_string(records)?.lines() {
                games.push(line.parse::<Record>()?.replay()?);
            }
            games
                .par_iter()
                .map(|game| lead(game, departures))
                .collect()
        }
        _ => return Err("the commands are at the top of solved.rs".into()),
    };

    // Each four cases crown each seat once. In records they are also one deal.
    let mut tally = Tally::default();
    for four in cases.chunks(Seat::COUNT) {
        tally.add_group(four.iter().copied());
    }
    let mean = tally.mean();
    println!("[{}, {}]", mean.value, mean.ci95[1] - mean.value);
    Ok(())
}
