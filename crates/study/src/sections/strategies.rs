//! Which ways of choosing an objective survive selection?
//!
//! A *strategy* is an index into the list of [`strategies`], and a *profile* is the sorted
//! strategies of the four players of a table.

use std::{collections::BTreeMap, f64::consts::TAU};

use zugzwang_agent::{Aim, Chooser, Entrant, interval::Z};
use zugzwang_env::{Objective, Seat, Seed};
use zugzwang_files::Error;

use crate::{
    alpha_rank::{alpha_rank, profiles},
    figure::{Figure, Point, Style, Unit},
    lab::{Lab, silent, stakes},
    quote::{all_quotes, clearly_highest, highest},
    section::{Conclusion, Need, Section},
};

pub(super) const SECTION: Section = Section {
    name: "strategies",
    title: "Strategies against each other",
    figures: &["payoff_table", "alpha_rank"],
    needs: &[Need::Switching],
    measure,
    conclude,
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

/// A strategy's name, and its player.
type Strategy = (&'static str, Entrant);
/// What a strategy earned beside each sorted three.
type Payoffs = BTreeMap<(usize, Vec<usize>), Point>;

fn measure(lab: &Lab) -> Result<Vec<Figure>, Error> {
    let strategies = strategies(lab);
    let mut payoffs = Payoffs::new();
    let mut games = 0;
    for profile in profiles(strategies.len(), Seat::COUNT) {
        let mut contest = lab.contest(&strategies[0].1, &strategies[0].1, 1);
        contest.entrants = std::array::from_fn(|player| strategies[profile[player]].1.clone());
        let paid = lab.tally(&contest, |played, cases| {
            for (player, &strategy) in profile.iter().enumerate() {
                cases.add(strategy, played.payoff(player));
            }
        })?;
        for player in 0..Seat::COUNT {
            let mut others = profile.clone();
            let own = others.remove(player);
            payoffs.insert(
                (own, others),
                paid.mean(own, lab.rules.payoff.usual_range()),
            );
        }
        games += paid.games;
    }
    Ok(vec![
        payoff_table(&strategies, &payoffs),
        alpha_ranks(lab, &strategies, &payoffs, games)?,
    ])
}

fn conclude(figures: &[Figure]) -> Option<Conclusion> {
    let masses = &figures[1];
    let at_alpha =
        |alpha: f64| all_quotes(masses).filter(move |mass| mass.label == alpha.to_string());
    let strongest = ALPHAS[ALPHAS.len() - 1];
    let first = highest(at_alpha(strongest))?;
    let answer = match clearly_highest(&at_alpha(strongest).collect::<Vec<_>>()) {
        Some(_) => format!(
            "the strategy `{}` takes the most seats: {first}",
            first.series
        ),
        None => format!(
            "no strategy clearly takes the most seats; `{}` takes {first}",
            first.series
        ),
    };
    let milder = highest(at_alpha(MILD_ALPHA))?;
    Some(Conclusion {
        answer: format!("Under the strongest selection, {answer}."),
        detail: format!(
            "That is at alpha {strongest}. At alpha {MILD_ALPHA}, `{}` takes {milder}.",
            milder.series
        ),
    })
}

fn strategies(lab: &Lab) -> Vec<Strategy> {
    let strategy = |name, chooser| (name, silent(lab.choosing(chooser), stakes(0.3, 0.03)));
    let from_turn = |turn, aim| Chooser::Schedule(vec![(turn, aim)]);
    let bot = &lab.bot;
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
        strategy("always win", Chooser::Fixed),
        strategy("kingmaker", from_turn(CROWNING_TURN, Aim::HelpLeader)),
        strategy("Duck-sider", from_turn(0, Aim::Objective(Objective::Duck))),
        strategy(own_name, bot.chooser.clone()),
    ]
}

fn payoff_table(strategies: &[Strategy], payoffs: &Payoffs) -> Figure {
    let mut figure = Figure {
        name: "payoff_table",
        title: "The payoff table",
        method: "One player beside three of a kind, all silent, with loyalty 0.3 and spite 0.03. The kingmaker helps \
                 the leader from its fourth turn, and the Duck-sider defects at once. The fourth strategy is the bot's \
                 own chooser.",
        series_axis: "The player",
        label_axis: "The other three",
        value_axis: "Payoff",
        ..Figure::blank(Style::Map, Unit::Plain)
    };
    for own in 0..strategies.len() {
        for other in 0..strategies.len() {
            let payoff = payoffs[&(own, vec![other; 3])].clone();
            figure.add(strategies[own].0, strategies[other].0, payoff);
        }
    }
    figure
}

fn alpha_ranks(
    lab: &Lab,
    strategies: &[Strategy],
    payoffs: &Payoffs,
    games: u64,
) -> Result<Figure, Error> {
    let mut figure = Figure {
        name: "alpha_rank",
        title: "Alpha-rank",
        method: "This is the multi-population model of alpha-rank (Omidshafiei and others, 2019), not the \
                 single-population one: each seat has a population of 50 of its own, and one rare mutant at a time \
                 takes a seat over or dies out. The payoffs are from all 35 mixes of the four strategies, each in one \
                 order around the table. The interval comes from redrawing every payoff within its own.",
        series_axis: "Strategy",
        label_axis: "Alpha, the strength of selection",
        value_axis: "Mass",
        ..Figure::blank(Style::Lines, Unit::Share)
    };
    let masses = |alpha, payoffs: &Payoffs| {
        let payoff = |own, others: &[usize]| payoffs[&(own, others.to_vec())].value;
        alpha_rank(strategies.len(), Seat::COUNT, payoff, alpha)
    };
    let seed = |draw| lab.seed.named("redraw").child(draw as u64);
    let redraws: Vec<Payoffs> = (0..REDRAWS)
        .filter_map(|draw| redrawn(payoffs, seed(draw)))
        .collect();
    for alpha in ALPHAS {
        let of_redraws = redraws.iter().map(|payoffs| masses(alpha, payoffs));
        let redrawn_masses = of_redraws.collect::<Result<Vec<_>, _>>()?;
        for (strategy, mass) in masses(alpha, payoffs)?.into_iter().enumerate() {
            let mut spread: Vec<f64> = redrawn_masses
                .iter()
                .map(|masses| masses[strategy])
                .collect();
            spread.sort_by(f64::total_cmp);
            // The middle 95%, stretched to hold the measured value.
            let ci95 = match spread.len() {
                REDRAWS => [spread[TAIL].min(mass), spread[REDRAWS - 1 - TAIL].max(mass)],
                _ => [f64::NAN; 2],
            };
            figure.add(
                strategies[strategy].0,
                alpha,
                Point::new(mass, ci95, games, games),
            );
        }
    }
    Ok(figure)
}

/// Payoffs that the games might as well have given, each drawn from within its error; `None` if
/// there were too few games to know that.
fn redrawn(payoffs: &Payoffs, seed: Seed) -> Option<Payoffs> {
    let mut redrawn = payoffs.clone();
    for (payoff, number) in redrawn.values_mut().zip(0..) {
        payoff.value += payoff.reach()? / Z * standard_normal(seed.child(number));
    }
    Some(redrawn)
}

/// One draw, by Box and Muller's method.
fn standard_normal(seed: Seed) -> f64 {
    let radius = (-2.0 * (1.0 - seed.child(0).unit()).ln()).sqrt();
    let angle = TAU * seed.child(1).unit();
    radius * angle.cos()
}
