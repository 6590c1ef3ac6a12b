//! A tournament's running means, against one opponent.

use std::ops::AddAssign;

use zugzwang_agent::SeatedGame;
use zugzwang_env::Seat;

use crate::{BySeed, Tally, estimate::add_each, seeds::variance};

/// The place of the measured agent among the players of each match.
pub(crate) const MEASURED: usize = 0;

/// Those of each agent, and of each pair.
pub(crate) struct Totals {
    /// Over all of the agents.
    pub games: u64,
    pub payoffs: Vec<Measure>,
    pub wins: Vec<Measure>,
    /// The first agent's payoff less the second's in the same game, at `first × agents + second`.
    pub differences: Vec<Tally>,
}

impl Totals {
    /// The totals of the same whole deals in each match. Each agent played so many of the `matches`.
    pub(crate) fn of_games(mut by_match: &[Vec<SeatedGame>], matches: &[usize]) -> Self {
        let mut totals = Self {
            games: by_match.iter().map(|games| games.len() as u64).sum(),
            payoffs: Vec::new(),
            wins: Vec::new(),
            differences: Vec::new(),
        };
        let mut paid = Vec::new();
        for &count in matches {
            let own = by_match.split_off(..count).expect("every match was played");
            let (payoff, by_game) = Measure::of(own, |played| played.payoff(MEASURED));
            let (wins, _) = Measure::of(own, |played| played.won(MEASURED).into());
            totals.payoffs.push(payoff);
            totals.wins.push(wins);
            paid.push(by_game);
        }
        for first in &paid {
            totals
                .differences
                .extend(paid.iter().map(|second| gaps(first, second)));
        }
        totals
    }
}

impl AddAssign for Totals {
    fn add_assign(&mut self, more: Self) {
        self.games += more.games;
        let measures = self.payoffs.iter_mut().chain(&mut self.wins);
        for (total, more) in measures.zip(more.payoffs.iter().chain(&more.wins)) {
            total.mean += more.mean;
            add_each(&mut total.leads, &more.leads);
        }
        add_each(&mut self.differences, &more.differences);
    }
}

/// One measure of one agent.
pub(crate) struct Measure {
    /// The mean over its seeds, game by game.
    pub mean: Tally,
    /// How far each seed is ahead of that mean.
    leads: Vec<Tally>,
}

impl Measure {
    /// `measure` of the same games in each seed's match, and its mean in each game.
    fn of(by_seed: &[Vec<SeatedGame>], measure: fn(&SeatedGame) -> f64) -> (Self, Vec<f64>) {
        let measured = |games: &Vec<SeatedGame>| games.iter().map(measure).collect();
        let seeds: Vec<Vec<f64>> = by_seed.iter().map(measured).collect();
        let mean_in = |game| seeds.iter().map(|seed| seed[game]).sum::<f64>() / seeds.len() as f64;
        let means: Vec<f64> = (0..seeds[0].len()).map(mean_in).collect();
        let measure = Self {
            mean: by_deal(&means),
            leads: seeds.iter().map(|seed| gaps(seed, &means)).collect(),
        };
        (measure, means)
    }

    /// How its seeds differ, if it has several.
    pub(crate) fn by_seed(&self) -> Option<BySeed> {
        let leads: Vec<_> = self.leads.iter().map(Tally::mean).collect();
        let luck = leads.iter().map(variance).sum::<f64>() / (leads.len() as f64 - 1.0);
        let mean = self.mean.mean().value;
        BySeed::new(leads.iter().map(|lead| mean + lead.value).collect(), luck)
    }
}

/// The `first` of each game less the `second`.
fn gaps(first: &[f64], second: &[f64]) -> Tally {
    let gaps: Vec<f64> = first.iter().zip(second).map(|(a, b)| a - b).collect();
    by_deal(&gaps)
}

fn by_deal(by_game: &[f64]) -> Tally {
    let mut tally = Tally::default();
    for deal in by_game.chunks(Seat::COUNT) {
        tally.add_group(deal.iter().copied());
    }
    tally
}
