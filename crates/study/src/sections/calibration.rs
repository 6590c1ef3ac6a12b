use zugzwang_agent::Agent;
use zugzwang_arena::{Played, Tally};
use zugzwang_env::{Outcome, Population, Seat, Step, View};

use super::Figures;
use crate::{
    figure::{Figure, Kind},
    lab::Lab,
};

const OUTCOMES: [&str; Outcome::COUNT] = ["own win", "next seat", "opposite", "previous", "Duck"];
/// Predictions are tallied in this many bins, even in log odds, and the bins then joined into tenths.
const BINS: usize = 400;
const MAX_LOG_ODDS: f64 = 10.0;
/// More than any game has.
const TURNS: usize = 52;
const BY_TURN: usize = Outcome::COUNT * BINS;
const LOSS: usize = BY_TURN + TURNS * Outcome::COUNT;

pub(super) fn measure(lab: &Lab) -> Figures {
    let contest = lab.among_copies(lab.free(Population::default()), 5);
    let tallies = lab.tally(&contest, LOSS + 1, |played, cases| {
        let views = card_steps(played);
        for (view, odds) in views
            .iter()
            .zip(lab.study.player.odds(&views).into_iter().flatten())
        {
            for (index, outcome) in Outcome::all_from(view.seat()).into_iter().enumerate() {
                let (chance, happened) = (
                    f64::from(odds[outcome.index()]),
                    played.game.outcome() == Some(outcome),
                );
                let place = ((chance / (1.0 - chance)).ln() / MAX_LOG_ODDS + 1.0) / 2.0;
                cases.add(
                    index * BINS + ((place * BINS as f64) as usize).min(BINS - 1),
                    f64::from(happened) - chance,
                );
                cases.add(BY_TURN + view.turn() * Outcome::COUNT + index, happened);
                happened.then(|| cases.add(LOSS, -chance.max(1e-12).ln()));
            }
        }
    })?;

    let mut errors = Figure {
        name: "calibration",
        title: "What happened, less what was predicted",
        method: "Every player's odds at each of its turns, in the default population. The tenths hold nearly equal \
                 numbers of predictions, and their intervals treat the narrow bins inside them as independent.",
        axes: [
            "Outcome",
            "Tenth of the predictions, the lowest first",
            "Error",
        ],
        ..Figure::default()
    };
    for (name, bins) in OUTCOMES.iter().zip(tallies.cells.chunks(BINS)) {
        let (total, mut below) = (
            bins.iter().map(|bin| bin.mean().count).sum::<u64>().max(1),
            0,
        );
        let mut tenths = [Tally::default(); 10];
        for bin in bins {
            tenths[((below + bin.mean().count / 2) * 10 / total).min(9) as usize] += *bin;
            below += bin.mean().count;
        }
        tenths
            .iter()
            .zip(1..)
            .for_each(|(tenth, label)| errors.add(name, label, tenth.mean(), tallies.games));
    }

    let base_rates: Vec<f64> = tallies.cells[BY_TURN..LOSS]
        .iter()
        .map(|tally| tally.mean().value)
        .collect();
    let base = lab.tally(&contest, 1, |played, cases| {
        let Some(outcome) = played.game.outcome() else {
            return;
        };
        let cell =
            |turn: usize| turn * Outcome::COUNT + outcome.index_from(Seat::ALL[turn % Seat::COUNT]);
        (0..played.game.turns().len()).for_each(|turn| cases.add(0, -base_rates[cell(turn)].ln()));
    })?;
    let mut losses = Figure {
        name: "log_loss",
        title: "Log loss",
        method: "Lower is better. The base rates for each seat and turn are fitted to these same games.",
        kind: Kind::Bars,
        axes: ["Measure", "Prediction", "Log loss, in nats"],
        payoffs: true,
        ..Figure::default()
    };
    losses.add_mean("log loss", "the bot's odds", &tallies, LOSS);
    losses.add_mean("log loss", "base rates", &base, 0);
    Ok(vec![errors, losses])
}

/// One view for each turn, stuck ones too.
fn card_steps(played: &Played) -> Vec<View> {
    played
        .game
        .moments()
        .into_iter()
        .map(|moment| moment.view)
        .filter(|view| view.step() == Some(Step::Card))
        .collect()
}
