//! How does a talking network fare beside `bot`, and does it tell the truth?

use zugzwang_arena::{Estimate, Match, Played, Tally};
use zugzwang_env::{Population, Seat, Temperament};

use crate::trial::{Outcome, Trial};

/// What a lie costs, where its truthfulness is measured.
const HONESTY: f64 = 0.01;

pub fn measure(trial: Trial, agents: &[String]) -> Outcome<()> {
    for agent in agents {
        println!("{agent}, {} games each", trial.games);
        compare_payoffs(trial, agent)?;
        count_claims(trial, agent)?;
    }
    Ok(())
}

/// Its payoff less that of `bot`, with temperaments from the default population.
fn compare_payoffs(trial: Trial, agent: &str) -> Outcome<()> {
    let ours = format!("{agent}@temperament");
    let ours = ours.as_str();
    let bot = "bot@temperament";
    let table = |players| Match::between(players).map(|contest| trial.sized(contest));
    let of_first = |played: &Played| played.payoff(0);
    let of_all = |played: &Played| {
        let total: f64 = (0..Seat::COUNT).map(|player| played.payoff(player)).sum();
        total / Seat::COUNT as f64
    };

    let bots = table([bot; 4])?;
    let copies = table([ours; 4])?;
    println!(
        "  four copies, over four `bot`: {}",
        precisely(copies.gain_over(&bots, of_all)?)
    );
    let among_bots = table([ours, bot, bot, bot])?.gain_over(&bots, of_first)?;
    println!("  in one's place among `bot`: {}", precisely(among_bots));
    let among_copies = copies.gain_over(&table([bot, ours, ours, ours])?, of_first)?;
    println!(
        "  in one's place among its copies: {}",
        precisely(among_copies)
    );
    Ok(())
}

fn precisely(estimate: Estimate) -> String {
    let [low, high] = estimate.ci95;
    format!("{:+.4} [{low:+.4}, {high:+.4}]", estimate.value)
}

/// The claims of the first of four copies, which has each temperament of the default population
/// in turn, but at this honesty.
fn count_claims(trial: Trial, agent: &str) -> Outcome<()> {
    for (name, loyalty, spite) in [
        ("selfish", 0.0, 0.0),
        ("loyal", 0.3, 0.0),
        ("spiteful", 0.1, 0.03),
    ] {
        let player = format!("{agent}@temperament");
        let mut contest = Match::between([&player; 4])?;
        let temperament = Temperament::new(loyalty, spite, HONESTY)?;
        contest.entrants[0].part.population = Some(Population::from(temperament));

        let truths_of = |played: &Played| {
            let own = played
                .game
                .turns()
                .iter()
                .filter(|turn| turn.seat == played.seats[0]);
            let claims = own.filter(|turn| turn.remark.is_some_and(|remark| remark.is_claim()));
            Ok(claims.map(|turn| !turn.lie).collect::<Vec<bool>>())
        };
        let mut claims_anything = Tally::default();
        let mut is_true = Tally::default();
        let fewer = Trial {
            games: trial.games / 8,
            ..trial
        };
        for deal in fewer.each_deal(contest, truths_of)? {
            claims_anything.add_group(deal.iter().map(|truths| !truths.is_empty()));
            is_true.add_group(deal.into_iter().flatten());
        }
        println!(
            "  {name}, honesty {HONESTY}, {} games: it makes a claim in {:#}, and {:#} of claims are true",
            fewer.games,
            claims_anything.rate(),
            is_true.rate()
        );
    }
    Ok(())
}
