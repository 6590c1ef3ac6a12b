//! Can the bot's odds be trusted?

use zugzwang_agent::{Agent, Player};
use zugzwang_arena::{Match, Played, Tally};
use zugzwang_env::{Outcome, Population, Seat, Step, View};

use super::Figures;
use crate::{
    StudyError,
    figure::{Axes, Figure, Style, Unit},
    lab::Lab,
    tallies::{Cases, Measurement, Tallies},
};

/// The outcomes as the predicting player sees them. A cell's `outcome` is an index into these.
const OUTCOMES: [&str; Outcome::COUNT] = ["own win", "next seat", "opposite", "previous", "Duck"];
/// Tenths cannot be cut until every game is played. So predictions are tallied in this many narrow
/// bins, even in log odds, which are then joined.
const BINS: usize = 400;
const MAX_LOG_ODDS: f64 = 10.0;
const TENTHS: usize = 10;
/// Keeps the loss finite when something happens that was given no chance.
const LEAST_CHANCE: f64 = 1e-12;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    /// What happened less what was predicted, for the predictions in one bin.
    Error {
        outcome: usize,
        bin: usize,
    },
    /// How often an outcome came about in games that reached a turn.
    BaseRate {
        outcome: usize,
        turn: usize,
    },
    LogLoss,
}

pub(super) fn measure(lab: &Lab) -> Figures {
    let contest = lab.among_copies(lab.free(Population::default()), 5);
    let bot = &lab.study.player;
    let tallies = lab.tally(&contest, |played, cases| {
        note_predictions(played, bot, cases)
    })?;
    let base_loss = loss_of_base_rates(lab, &contest, &tallies)?;
    Ok(vec![errors(&tallies), log_loss(&tallies, base_loss)])
}

fn note_predictions(played: &Played, bot: &Player, cases: &mut Cases<Cell>) {
    // One view for each turn, stuck ones too.
    let views = played.game.moments().into_iter().map(|moment| moment.view);
    let views: Vec<View> = views
        .filter(|view| view.step() == Some(Step::Card))
        .collect();
    let all_odds = bot.odds(&views).unwrap_or_default();
    for (view, odds) in views.iter().zip(all_odds) {
        let turn = view.turn();
        for (outcome, ending) in Outcome::all_from(view.seat()).into_iter().enumerate() {
            let chance = f64::from(odds[ending.index()]);
            let happened = played.game.outcome() == Some(ending);
            let bin = bin_of(chance);
            cases.add(Cell::Error { outcome, bin }, f64::from(happened) - chance);
            cases.add(Cell::BaseRate { outcome, turn }, happened);
            if happened {
                cases.add(Cell::LogLoss, -chance.max(LEAST_CHANCE).ln());
            }
        }
    }
}

fn bin_of(chance: f64) -> usize {
    let log_odds = (chance / (1.0 - chance)).ln();
    let place_from_0_to_1 = (log_odds / MAX_LOG_ODDS + 1.0) / 2.0;
    // The cast turns anything below 0 into 0.
    let bin = (place_from_0_to_1 * BINS as f64) as usize;
    bin.min(BINS - 1)
}

/// The log loss of a predictor that knows only the turn. It takes a second pass over the games.
fn loss_of_base_rates(
    lab: &Lab,
    contest: &Match,
    first_pass: &Tallies<Cell>,
) -> Result<Measurement, StudyError> {
    let second_pass = lab.tally(contest, |played, cases| {
        let Some(ending) = played.game.outcome() else {
            return;
        };
        for turn in 0..played.game.turns().len() {
            let outcome = ending.index_from(Seat::ALL[turn % Seat::COUNT]);
            let base_rate = first_pass.tally(Cell::BaseRate { outcome, turn }).mean();
            cases.add(Cell::LogLoss, -base_rate.value.ln());
        }
    })?;
    Ok(second_pass.mean(Cell::LogLoss))
}

fn errors(tallies: &Tallies<Cell>) -> Figure {
    let mut figure = Figure {
        name: "calibration",
        title: "What happened, less what was predicted",
        method: "Every player's odds at each of its turns, in the default population. The tenths hold nearly equal \
                 numbers of predictions, and their intervals treat the narrow bins inside them as independent.",
        style: Style::Lines,
        axes: Axes {
            series: "Outcome",
            label: "Tenth of the predictions, the lowest first",
            value: "Error",
        },
        unit: Unit::Share,
        points: Vec::new(),
    };
    for (outcome, name) in OUTCOMES.into_iter().enumerate() {
        for (index, tenth) in tenths(tallies, outcome).into_iter().enumerate() {
            let measurement = Measurement {
                estimate: tenth.mean(),
                games: tallies.games,
            };
            figure.add(name, index + 1, measurement);
        }
    }
    figure
}

/// Joins the bins of one outcome. Each goes to the tenth that holds its middle prediction.
fn tenths(tallies: &Tallies<Cell>, outcome: usize) -> [Tally; TENTHS] {
    let bins = (0..BINS).map(|bin| Cell::Error { outcome, bin });
    let predictions: u64 = bins.clone().map(|bin| tallies.count(bin)).sum();
    let mut tenths = [Tally::default(); TENTHS];
    let mut predictions_below = 0;
    for bin in bins {
        let middle = predictions_below + tallies.count(bin) / 2;
        let tenth = (middle * TENTHS as u64 / predictions.max(1)) as usize;
        tenths[tenth.min(TENTHS - 1)] += tallies.tally(bin);
        predictions_below += tallies.count(bin);
    }
    tenths
}

fn log_loss(tallies: &Tallies<Cell>, base_loss: Measurement) -> Figure {
    let mut figure = Figure {
        name: "log_loss",
        title: "Log loss",
        method: "Lower is better. The base rates for each seat and turn are fitted to these same games.",
        style: Style::Bars,
        axes: Axes {
            series: "Measure",
            label: "Prediction",
            value: "Log loss, in nats",
        },
        unit: Unit::Plain,
        points: Vec::new(),
    };
    figure.add("log loss", "the bot's odds", tallies.mean(Cell::LogLoss));
    figure.add("log loss", "base rates", base_loss);
    figure
}
