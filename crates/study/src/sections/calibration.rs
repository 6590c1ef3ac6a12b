//! Can the bot's odds be trusted?

use zugzwang_agent::{Player, SeatedGame};
use zugzwang_arena::Tally;
use zugzwang_env::{Outcome, Seed, Step, View};
use zugzwang_files::Error;

use crate::{
    figure::{Figure, Style, Unit},
    lab::{Lab, odds},
    quote::{Quote, all_quotes, highest},
    section::{Conclusion, Section},
    tallies::Tallies,
};

pub(super) const SECTION: Section = Section {
    name: "calibration",
    title: "Can the odds be trusted?",
    figures: &["calibration", "log_loss"],
    needs: &[],
    measure,
    conclude,
};

/// The outcomes as the predicting player sees them. A cell's outcome is an index into these.
const OUTCOMES: [&str; Outcome::COUNT] = ["own win", "next seat", "opposite", "previous", "Duck"];
/// Tenths cannot be cut until every game is played. So a first pass counts the predictions in this
/// many narrow bins, even in log odds, and a second puts each prediction in its tenth.
const BINS: usize = 400;
const MAX_LOG_ODDS: f64 = 10.0;
const TENTHS: usize = 10;
/// Keeps the loss finite when something happens that was given no chance.
const LEAST_CHANCE: f64 = 1e-12;

const OWN_ODDS: &str = "the bot's odds";
/// A predictor that knows only the turn.
const BASE_RATES: &str = "base rates";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    /// A case for each prediction of an outcome in one bin.
    Predicted(usize, usize),
    /// What happened less what was predicted, for the predictions of an outcome in one tenth.
    Error(usize, usize),
    /// How often an outcome came about in games that reached a turn.
    BaseRate(usize, usize),
    LogLoss(&'static str),
}

/// One player's chance for one outcome, at one turn.
struct Prediction {
    turn: usize,
    outcome: usize,
    chance: f64,
    happened: bool,
}

fn measure(lab: &Lab) -> Result<Vec<Figure>, Error> {
    let contest = lab.among_copies(&lab.stranger(), 5);
    let bot = &lab.bot;
    let first_pass = lab.tally(&contest, |played, cases| {
        for each in predictions(played, bot) {
            cases.add(Cell::Predicted(each.outcome, bin_of(each.chance)), 1);
            cases.add(Cell::BaseRate(each.outcome, each.turn), each.happened);
        }
    })?;

    let cuts: [Cuts; Outcome::COUNT] =
        std::array::from_fn(|outcome| Cuts::of(&first_pass, outcome));
    let loss = |chance: f64| -chance.max(LEAST_CHANCE).ln();
    let tallies = lab.tally(&contest, |played, cases| {
        for each in predictions(played, bot) {
            let tie_break = played.seed.named("tenth").child(each.turn as u64);
            let tenth = cuts[each.outcome].tenth_of(each.chance, tie_break);
            let error = f64::from(each.happened) - each.chance;
            cases.add(Cell::Error(each.outcome, tenth), error);
            if each.happened {
                let base_rate = first_pass.estimate(Cell::BaseRate(each.outcome, each.turn));
                cases.add(Cell::LogLoss(OWN_ODDS), loss(each.chance));
                cases.add(Cell::LogLoss(BASE_RATES), loss(base_rate.value));
            }
        }
    })?;
    Ok(vec![errors(&tallies), log_loss(&tallies)])
}

fn predictions(played: &SeatedGame, bot: &Player) -> Vec<Prediction> {
    // One view for each turn, stuck ones too.
    let views = played.game.moments().into_iter().map(|moment| moment.view);
    let views: Vec<View> = views
        .filter(|view| view.step() == Some(Step::Card))
        .collect();
    let mut predictions = Vec::new();
    for (view, odds) in views.iter().zip(odds(bot, &views)) {
        for (outcome, ending) in Outcome::all_from(view.seat()).into_iter().enumerate() {
            predictions.push(Prediction {
                turn: view.turn(),
                outcome,
                chance: odds[ending.index()].into(),
                happened: played.game.outcome() == Some(ending),
            });
        }
    }
    predictions
}

fn bin_of(chance: f64) -> usize {
    let log_odds = (chance / (1.0 - chance)).ln();
    let place_from_0_to_1 = (log_odds / MAX_LOG_ODDS + 1.0) / 2.0;
    // The cast turns anything below 0 into 0.
    let bin = (place_from_0_to_1 * BINS as f64) as usize;
    bin.min(BINS - 1)
}

/// Where the tenths of one outcome's predictions are cut.
struct Cuts {
    /// The number of predictions below each bin, and last the number of them all.
    below: Vec<u64>,
}

impl Cuts {
    fn of(first_pass: &Tallies<Cell>, outcome: usize) -> Self {
        let mut below = vec![0];
        for bin in 0..BINS {
            below.push(below[bin] + first_pass.estimate(Cell::Predicted(outcome, bin)).count);
        }
        Self { below }
    }

    /// A bin may span several tenths, as a third of all predictions can be exactly 0. So a
    /// prediction takes a random place in its bin.
    fn tenth_of(&self, chance: f64, tie_break: Seed) -> usize {
        let bin = bin_of(chance);
        let in_bin = (self.below[bin + 1] - self.below[bin]) as f64;
        let place = self.below[bin] as f64 + tie_break.unit() * in_bin;
        let tenth = (place / self.below[BINS] as f64 * TENTHS as f64) as usize;
        tenth.min(TENTHS - 1)
    }
}

fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let worst = highest(all_quotes(&figures[0]).map(Quote::size))?;
    let own = figures[1].quote("log loss", OWN_ODDS)?;
    let base = figures[1].quote("log loss", BASE_RATES)?;
    let compared = if own.high < base.low {
        "clearly better than"
    } else if own.low > base.high {
        "clearly worse than"
    } else {
        "not clearly better than"
    };
    Some(Conclusion {
        answer: format!(
            "The bot's odds predict the end {compared} base rates do, and in these games their worst tenth was off by {worst}."
        ),
        detail: format!(
            "That error is for `{}`, in tenth {} of its predictions. The log loss is {own}, beside {base}.",
            worst.series, worst.label
        ),
    })
}

fn errors(tallies: &Tallies<Cell>) -> Figure {
    let mut figure = Figure {
        name: "calibration",
        title: "What happened, less what was predicted",
        method: "Every player's odds at each of its turns, in the population, for its own win, those of the \
                 other seats and the Duck's. Each outcome's predictions are sorted and cut into tenths of nearly equal \
                 size, with ties split at random. Above 0, the outcome came more often than the odds said.",
        series_axis: "Outcome",
        label_axis: "Tenth of the predictions, the lowest first",
        value_axis: "Error, in points",
        ..Figure::blank(Style::Lines, Unit::Points)
    };
    for (outcome, name) in OUTCOMES.into_iter().enumerate() {
        for tenth in 0..TENTHS {
            let error = tallies.gap(Cell::Error(outcome, tenth), Tally::SHARES);
            figure.add(name, tenth + 1, error);
        }
    }
    figure
}

fn log_loss(tallies: &Tallies<Cell>) -> Figure {
    let mut figure = Figure {
        name: "log_loss",
        title: "Log loss",
        method: "Lower is better. The base rates know only the seat and the turn, and are fitted to these same games.",
        series_axis: "Measure",
        label_axis: "Prediction",
        value_axis: "Log loss, in nats",
        ..Figure::blank(Style::Bars, Unit::Plain)
    };
    let losses = [0.0, -LEAST_CHANCE.ln()];
    for predictor in [OWN_ODDS, BASE_RATES] {
        let loss = tallies.mean(Cell::LogLoss(predictor), losses);
        figure.add("log loss", predictor, loss);
    }
    figure
}
