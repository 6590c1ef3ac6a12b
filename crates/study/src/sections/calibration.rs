//! Can the bot's odds be trusted?

use zugzwang_agent::{Agent, Player};
use zugzwang_arena::Played;
use zugzwang_env::{Outcome, Population, Seed, Step, View};

use super::Figures;
use crate::{
    conclusion::Conclusion,
    figure::{Axes, Figure, Style, Unit},
    lab::Lab,
    tallies::{SHARES, Tallies},
};

/// The outcomes as the predicting player sees them. A cell's `outcome` is an index into these.
const OUTCOMES: [&str; Outcome::COUNT] = ["own win", "next seat", "opposite", "previous", "Duck"];
/// Tenths cannot be cut until every game is played. So a first pass counts the predictions in this
/// many narrow bins, even in log odds, and a second puts each prediction in its tenth.
const BINS: usize = 400;
const MAX_LOG_ODDS: f64 = 10.0;
const TENTHS: usize = 10;
/// Keeps the loss finite when something happens that was given no chance.
const LEAST_CHANCE: f64 = 1e-12;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cell {
    /// A case for each prediction in one bin.
    Predicted {
        outcome: usize,
        bin: usize,
    },
    /// What happened less what was predicted, for the predictions in one tenth.
    Error {
        outcome: usize,
        tenth: usize,
    },
    /// How often an outcome came about in games that reached a turn.
    BaseRate {
        outcome: usize,
        turn: usize,
    },
    LogLoss,
    /// That of a predictor that knows only the turn.
    LogLossOfBaseRates,
}

/// One player's chance for one outcome, at one turn.
struct Prediction {
    turn: usize,
    outcome: usize,
    chance: f64,
    happened: bool,
}

pub(super) fn measure(lab: &Lab) -> Figures {
    let contest = lab.among_copies(lab.free(Population::default()), 5);
    let bot = &lab.study.player;
    let first_pass = lab.tally(&contest, |played, cases| {
        for Prediction {
            turn,
            outcome,
            chance,
            happened,
        } in predictions(played, bot)
        {
            let bin = bin_of(chance);
            cases.add(Cell::Predicted { outcome, bin }, 1);
            cases.add(Cell::BaseRate { outcome, turn }, happened);
        }
    })?;

    let cuts: [Cuts; Outcome::COUNT] =
        std::array::from_fn(|outcome| Cuts::of(&first_pass, outcome));
    let tallies = lab.tally(&contest, |played, cases| {
        for Prediction {
            turn,
            outcome,
            chance,
            happened,
        } in predictions(played, bot)
        {
            let tie_break = played.seed.named("tenth").child(turn as u64);
            let tenth = cuts[outcome].tenth_of(chance, tie_break);
            cases.add(Cell::Error { outcome, tenth }, f64::from(happened) - chance);
            if happened {
                let base_rate = first_pass
                    .tally(Cell::BaseRate { outcome, turn })
                    .mean()
                    .value;
                cases.add(Cell::LogLoss, -chance.max(LEAST_CHANCE).ln());
                cases.add(Cell::LogLossOfBaseRates, -base_rate.max(LEAST_CHANCE).ln());
            }
        }
    })?;
    Ok(vec![errors(&tallies), log_loss(&tallies)])
}

fn predictions(played: &Played, bot: &Player) -> Vec<Prediction> {
    // One view for each turn, stuck ones too.
    let views = played.game.moments().into_iter().map(|moment| moment.view);
    let views: Vec<View> = views
        .filter(|view| view.step() == Some(Step::Card))
        .collect();
    let all_odds = bot.odds(&views).unwrap_or_default();
    let mut predictions = Vec::new();
    for (view, odds) in views.iter().zip(all_odds) {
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
            below.push(below[bin] + first_pass.count(Cell::Predicted { outcome, bin }));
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

pub(super) fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let [errors, losses] = figures else {
        return None;
    };
    let all = OUTCOMES
        .into_iter()
        .flat_map(|outcome| errors.quotes(outcome));
    let worst = all.max_by(|a, b| a.value.abs().total_cmp(&b.value.abs()))?;
    let own = losses.quote("log loss", "the bot's odds")?;
    let base = losses.quote("log loss", "base rates")?;
    let compared = if own.high < base.low {
        "clearly better than"
    } else if own.low > base.high {
        "clearly worse than"
    } else {
        "not clearly better than"
    };
    Some(Conclusion {
        answer: format!(
            "The bot's odds predict the end {compared} base rates do, and at worst they are off by {}.",
            worst.size()
        ),
        detail: format!(
            "That error is for `{}`, in tenth {} of its predictions. The log loss is {own}, beside {base}.",
            worst.series(),
            worst.label()
        ),
    })
}

fn errors(tallies: &Tallies<Cell>) -> Figure {
    let mut figure = Figure {
        name: "calibration",
        title: "What happened, less what was predicted",
        method: "Every player's odds at each of its turns, in the default population, for its own win, those of the \
                 other seats and the Duck's. Each outcome's predictions are sorted and cut into tenths of nearly equal \
                 size, with ties split at random. Above 0, the outcome came more often than the odds said.",
        style: Style::Lines,
        axes: Axes {
            series: "Outcome",
            label: "Tenth of the predictions, the lowest first",
            value: "Error, in points",
        },
        unit: Unit::Points,
        points: Vec::new(),
    };
    for (outcome, name) in OUTCOMES.into_iter().enumerate() {
        for tenth in 0..TENTHS {
            figure.add(
                name,
                tenth + 1,
                tallies.gap(Cell::Error { outcome, tenth }, SHARES),
            );
        }
    }
    figure
}

fn log_loss(tallies: &Tallies<Cell>) -> Figure {
    let mut figure = Figure {
        name: "log_loss",
        title: "Log loss",
        method: "Lower is better. The base rates know only the seat and the turn, and are fitted to these same games.",
        style: Style::Bars,
        axes: Axes {
            series: "Measure",
            label: "Prediction",
            value: "Log loss, in nats",
        },
        unit: Unit::Plain,
        points: Vec::new(),
    };
    let losses = [0.0, -LEAST_CHANCE.ln()];
    figure.add(
        "log loss",
        "the bot's odds",
        tallies.mean(Cell::LogLoss, losses),
    );
    figure.add(
        "log loss",
        "base rates",
        tallies.mean(Cell::LogLossOfBaseRates, losses),
    );
    figure
}
