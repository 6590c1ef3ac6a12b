//! The test of `crown.rs` for a searching player, which is too slow for the games that it needs.
//!
//! A search's gain over its own network is the sum, over its turns, of what its card is worth beyond
//! the network's. Each such difference is scored here with the real hands and objectives, and fresh
//! orders of the Duck, which did not choose the card. Added to the network's own rate, that gives
//! the search's with far less noise than its real wins have. Those are printed too.

use zugzwang_agent::{Listener, Player, Speaker};
use zugzwang_arena::{Estimate, Match, MatchError, Played, Tally};
use zugzwang_env::{Action, Hand, Seat, Seed, Step, World};

use crate::{
    crown::{self, CROWNED},
    trial::{Decision, Outcome, Trial},
};

/// The orders of the Duck that score one difference.
const WORLDS: u64 = 256;
/// The network alone plays so many games for each of the search's.
const NETWORK_GAMES: u64 = 100;

/// What one of the search's games showed.
struct Finding {
    won: bool,
    /// Whether the network alone wins the same deal.
    network_won: bool,
    advantage: f64,
}

pub fn measure(trial: Trial, agents: &[String], listener: Listener) -> Outcome<()> {
    let searching = crown::load(agents)?;
    let mut networks = searching.clone();
    for player in &mut networks {
        player.set_search(None)?;
    }
    let table = |players: &[Player]| trial.sized(crown::table(players, Speaker::Open, listener));
    let plain = table(&networks);

    let mut wins = Tally::default();
    let mut paired = Tally::default();
    let mut advantages = Tally::default();
    let examine = |ours: &[Played], theirs: &[Played]| -> Outcome<Vec<Finding>> {
        let finding = |(ours, theirs): (&Played, &Played)| {
            Ok(Finding {
                won: ours.won(CROWNED),
                network_won: theirs.won(CROWNED),
                advantage: advantage(ours, &plain)?,
            })
        };
        ours.iter().zip(theirs).map(finding).collect()
    };
    table(&searching).play_paired(&plain, examine, |findings| {
        let findings = findings.map_err(|source| MatchError::Agent {
            name: agents[0].clone(),
            source,
        })?;
        for deal in findings.chunks(Seat::COUNT) {
            wins.add_group(deal.iter().map(|game| game.won));
            paired.add_group(
                deal.iter()
                    .map(|game| f64::from(game.won) - f64::from(game.network_won)),
            );
            advantages.add_group(deal.iter().map(|game| game.advantage));
        }
        Ok::<_, MatchError>(())
    })?;

    let mut many = plain.clone();
    many.games *= NETWORK_GAMES;
    many.seed = trial.seed.named("network");
    let network = &many.report()?.players[CROWNED];
    let with_gain = |gain: Estimate| {
        let reach = |ci95: [f64; 2]| (ci95[1] - ci95[0]) / 2.0;
        let sum = network.win_rate + gain.value;
        let reach = reach(network.ci95).hypot(reach(gain.ci95));
        format!("{:.2}% ± {:.2}", 100.0 * sum, 100.0 * reach)
    };
    println!("{}, {listener}, {} games", agents.join(" "), trial.games);
    println!(
        "  the network alone wins {:.2}% of {}",
        100.0 * network.win_rate,
        many.games
    );
    println!(
        "  by fresh worlds the search gains {:#}, for {}",
        advantages.mean(),
        with_gain(advantages.mean())
    );
    println!(
        "  by paired games it gains {:#}, for {}",
        paired.mean(),
        with_gain(paired.mean())
    );
    println!("  it really won {:#}", wins.rate());
    Ok(())
}

/// The sum of what the cards of `played` were worth beyond those of the players of `plain`.
fn advantage(played: &Played, plain: &Match) -> Outcome<f64> {
    let mut total = 0.0;
    for moment in played.game.moments() {
        let is_card = moment.view.step() == Some(Step::Card);
        let Some(searched) = moment.action.filter(|_| is_card) else {
            continue;
        };
        let decision = Decision::at(played, &moment);
        let network = &plain.entrants[played.player_at(moment.view.seat())].agent;
        let usual = decision.put_to(&**network)?;
        if searched != usual {
            total += worth(searched, &decision, played, plain)?;
            total -= worth(usual, &decision, played, plain)?;
        }
    }
    Ok(total)
}

/// How often the crowned wins after `action`, if the players of `plain` play on.
fn worth(action: Action, decision: &Decision, played: &Played, plain: &Match) -> Outcome<f64> {
    let view = &decision.view;
    let real = &played.game;
    let others = view.seat().others();
    let hand_then = |seat: Seat| {
        let mut cards: Vec<_> = real.hand(seat).cards().collect();
        let later = real.turns()[view.turn()..].iter();
        cards.extend(
            later
                .filter(|turn| turn.seat == seat && !turn.by_duck)
                .map(|turn| turn.card),
        );
        Hand::from_cards(cards).expect("it was dealt these")
    };
    let dealt_to_duck = real.deal().duck();
    let face_down = &dealt_to_duck[dealt_to_duck.len() - view.table().duck_left()..];
    let mut world = World::new(others.map(hand_then), face_down.to_vec());
    let draw = |seed: Seed| {
        seed.shuffle(&mut world.duck);
        world.clone()
    };
    let games = decision.play_on(action, played, plain, WORLDS, draw)?;
    let wins = games.iter().filter(|game| game.won(CROWNED)).count();
    Ok(wins as f64 / WORLDS as f64)
}
