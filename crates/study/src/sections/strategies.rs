//! Which ways of choosing an objective survive selection?
//!
//! A *strategy* is an index into the list of [`strategies`], and a *profile* is the sorted
//! strategies of the four players of a table.

use std::{collections::BTreeMap, f64::consts::TAU};

use zugzwang_agent::{Aim, Chooser};
use zugzwang_arena::Entrant;
use zugzwang_env::{Objective, Seat, Seed};

use super::Figures;
use crate::{
    StudyError, alpha_rank,
    alpha_rank::{joined, profiles},
    conclusion::{Conclusion, highest},
    figure::{Axes, Figure, Interval, Point, Style, Unit},
    lab::{Lab, stakes},
    tallies::{Measurement, Tallies},
};

/// A kingmaker picks the leader on its fourth turn: earlier there is none.
const CROWNING_TURN: usize = 3 * Seat::COUNT;
const ALPHAS: [f64; 7] = [0.1, 0.3, 1.0, 3.0, 10.0, 100.0, 1000.0];
/// One of those, at which a gain of a few hundredths starts to tell.
const MILD_ALPHA: f64 = 3.0;
/// Alpha-rank's interval comes from this many tables, with every payoff drawn afresh.
const REDRAWS: usize = 200;
/// The redraws that fall outside each end of a 95% interval.
const TAIL: usize = REDRAWS / 40;
/// Standard errors in half of a 95% interval.
const Z: f64 = 1.96;

struct Strategy {
    name: &'static str,
    entrant: Entrant,
}

pub(super) fn measure(lab: &Lab) -> Figures {
    let strategies = strategies(lab);
    let payoffs = PayoffTable::play(lab, &strategies)?;
    Ok(vec![
        payoff_table(&strategies, &payoffs),
        alpha_ranks(lab, &strategies, &payoffs)?,
    ])
}

pub(super) fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let [_, masses] = figures else { return None };
    let at_alpha = |alpha: f64| {
        let quotes = masses
            .series()
            .into_iter()
            .map(|strategy| masses.quote(strategy, &alpha.to_string()));
        quotes.collect::<Option<Vec<_>>>()
    };
    let strongest = ALPHAS[ALPHAS.len() - 1];
    let all = at_alpha(strongest)?;
    let first = highest(all.iter().copied())?;
    let is_contested = all
        .iter()
        .any(|other| other.series() != first.series() && other.high >= first.low);
    let doubt = if is_contested {
        ", though its lead is within the interval"
    } else {
        ""
    };
    let milder = highest(at_alpha(MILD_ALPHA)?)?;
    Some(Conclusion {
        answer: format!(
            "Under the strongest selection, the strategy `{}` takes the most seats: {}{doubt}.",
            first.series(),
            masses.show(first.value)
        ),
        detail: format!(
            "That is at alpha {strongest}, and its interval is {} to {}. At alpha {MILD_ALPHA} the leader is `{}`, with {milder}.",
            masses.show(first.low),
            masses.show(first.high),
            milder.series()
        ),
    })
}

fn strategies(lab: &Lab) -> Vec<Strategy> {
    let silent = |name, chooser| {
        let mut entrant = lab.choosing(chooser, stakes(0.3, 0.03));
        entrant.part.talks = false;
        Strategy { name, entrant }
    };
    let from_turn = |turn, aim| Chooser::Schedule(vec![(turn, aim)]);
    let bot = &lab.study.player;
    let was_trained_to_switch = bot
        .checkpoint()
        .is_some_and(|checkpoint| checkpoint.model.heads.objective);
    let own_name =
        if bot.chooser == Chooser::Learned && was_trained_to_switch && !bot.runs_a_program() {
            "learned"
        } else {
            "its own"
        };
    vec![
        silent("always win", Chooser::Fixed),
        silent("kingmaker", from_turn(CROWNING_TURN, Aim::HelpLeader)),
        silent("Duck-sider", from_turn(0, Aim::Objective(Objective::Duck))),
        silent(own_name, bot.chooser.clone()),
    ]
}

/// What the players on one strategy were paid.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Paid {
    strategy: usize,
}

/// What each strategy earned in each profile.
struct PayoffTable(BTreeMap<Vec<usize>, ProfileResult>);

struct ProfileResult {
    /// The profile's place among them all, which seeds its redraws.
    number: u64,
    tallies: Tallies<Paid>,
    /// The range of what the rule usually pays.
    payoffs: [f64; 2],
}

impl PayoffTable {
    fn play(lab: &Lab, strategies: &[Strategy]) -> Result<Self, StudyError> {
        let mut results = BTreeMap::new();
        for (profile, number) in profiles(strategies.len(), Seat::COUNT).into_iter().zip(0..) {
            let entrants =
                std::array::from_fn(|player| strategies[profile[player]].entrant.clone());
            let tallies = lab.tally(&lab.contest(entrants, 1), |played, cases| {
                for (player, &strategy) in profile.iter().enumerate() {
                    cases.add(Paid { strategy }, played.payoff(player));
                }
            })?;
            let payoffs = lab.study.payoff.usual_range();
            results.insert(
                profile,
                ProfileResult {
                    number,
                    tallies,
                    payoffs,
                },
            );
        }
        Ok(Self(results))
    }

    fn measured(&self, strategy: usize, others: &[usize]) -> Measurement {
        let result = &self.0[&joined(strategy, others)];
        result.tallies.mean(Paid { strategy }, result.payoffs)
    }

    /// A payoff that the measurement might as well have given: one drawn from within its error.
    fn redrawn(&self, strategy: usize, others: &[usize], seed: Seed) -> f64 {
        let result = &self.0[&joined(strategy, others)];
        let estimate = self.measured(strategy, others).estimate;
        let [low, high] = estimate.ci95;
        let standard_error = (high - low) / (2.0 * Z);
        let seed = seed.child(result.number).child(strategy as u64);
        estimate.value + standard_error * standard_normal(seed)
    }

    /// Whether its payoffs have intervals, which takes at least two deals.
    fn has_intervals(&self) -> bool {
        let [low, _] = self.measured(0, &[0; 3]).estimate.ci95;
        low.is_finite()
    }

    fn games(&self) -> u64 {
        self.0.values().map(|result| result.tallies.games).sum()
    }
}

fn payoff_table(strategies: &[Strategy], payoffs: &PayoffTable) -> Figure {
    let mut figure = Figure {
        name: "payoff_table",
        title: "The payoff table",
        method: "One player beside three of a kind, all silent, with loyalty 0.3 and spite 0.03. The kingmaker helps \
                 the leader from its fourth turn, and the Duck-sider defects at once. The fourth strategy is the bot's \
                 own chooser.",
        style: Style::Map,
        axes: Axes {
            series: "The player",
            label: "The other three",
            value: "Payoff",
        },
        unit: Unit::Plain,
        points: Vec::new(),
    };
    for own in 0..strategies.len() {
        for other in 0..strategies.len() {
            let payoff = payoffs.measured(own, &[other; 3]);
            figure.add(strategies[own].name, strategies[other].name, payoff);
        }
    }
    figure
}

fn alpha_ranks(
    lab: &Lab,
    strategies: &[Strategy],
    payoffs: &PayoffTable,
) -> Result<Figure, StudyError> {
    let mut figure = Figure {
        name: "alpha_rank",
        title: "Alpha-rank",
        method: "This is the multi-population model of alpha-rank (Omidshafiei and others, 2019), not the \
                 single-population one: each seat has a population of 50 of its own, and one rare mutant at a time \
                 takes a seat over or dies out. The payoffs are from all 35 mixes of the four strategies, each in one \
                 order around the table. The interval comes from redrawing every payoff within its own.",
        style: Style::Lines,
        axes: Axes {
            series: "Strategy",
            label: "Alpha, the strength of selection",
            value: "Mass",
        },
        unit: Unit::Share,
        points: Vec::new(),
    };
    for alpha in ALPHAS {
        let measured = |own, others: &[usize]| payoffs.measured(own, others).estimate.value;
        let masses = alpha_rank(strategies.len(), Seat::COUNT, measured, alpha)?;

        let mut redrawn_masses = Vec::new();
        if payoffs.has_intervals() {
            for draw in 0..REDRAWS {
                lab.check_in()?;
                let seed = lab.study.seed.named("redraw").child(draw as u64);
                let redrawn = |own, others: &[usize]| payoffs.redrawn(own, others, seed);
                redrawn_masses.push(alpha_rank(strategies.len(), Seat::COUNT, redrawn, alpha)?);
            }
        }

        for (strategy, mass) in masses.into_iter().enumerate() {
            let redraws = redrawn_masses.iter().map(|masses| masses[strategy]);
            figure.points.push(Point {
                series: strategies[strategy].name.into(),
                label: alpha.to_string(),
                value: mass,
                interval: middle_95_percent(redraws.collect(), mass),
                cases: payoffs.games(),
                games: payoffs.games(),
            });
        }
    }
    Ok(figure)
}

/// The interval of the `redraws`, if there are any, stretched to hold the `measured` value.
fn middle_95_percent(mut redraws: Vec<f64>, measured: f64) -> Option<Interval> {
    redraws.sort_by(f64::total_cmp);
    let low = redraws.get(TAIL)?;
    let high = redraws.get(REDRAWS - 1 - TAIL)?;
    Some(Interval {
        low: low.min(measured),
        high: high.max(measured),
    })
}

/// One draw, by Box and Muller's method.
fn standard_normal(seed: Seed) -> f64 {
    let radius = (-2.0 * (1.0 - seed.child(0).unit()).ln()).sqrt();
    let angle = TAU * seed.child(1).unit();
    radius * angle.cos()
}
