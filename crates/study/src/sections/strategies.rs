use std::f64::consts::TAU;

use zugzwang_agent::{Aim, Chooser};
use zugzwang_env::{Objective, Seat, Seed};

use super::Figures;
use crate::{
    StudyError, alpha_rank,
    alpha_rank::{joined, profiles},
    figure::{Figure, Kind, Point},
    lab::{Lab, Tallies, stakes},
};

const NAMES: [&str; 4] = ["always win", "kingmaker", "Duck-sider", "learned"];
/// A kingmaker picks the leader on its fourth turn: earlier there is none.
const CROWNING_TURN: usize = 3 * Seat::COUNT;
const ALPHAS: [f64; 7] = [0.1, 0.3, 1.0, 3.0, 10.0, 100.0, 1000.0];
const REDRAWS: usize = 200;

pub(super) fn measure(lab: &Lab) -> Figures {
    let choosers = [
        Chooser::Fixed,
        Chooser::Schedule(vec![(CROWNING_TURN, Aim::HelpLeader)]),
        Chooser::Schedule(vec![(0, Aim::Objective(Objective::Duck))]),
        lab.study.player.chooser.clone(),
    ];
    let mut entrants = choosers.map(|chooser| lab.choosing(chooser, stakes(0.3, 0.03)));
    entrants
        .iter_mut()
        .for_each(|entrant| entrant.part.talks = false);
    let profiles = profiles(NAMES.len(), Seat::COUNT);
    let play = |profile: &Vec<usize>| {
        let contest = lab.contest(
            std::array::from_fn(|player| entrants[profile[player]].clone()),
            1,
        );
        lab.tally(&contest, NAMES.len(), |played, cases| {
            profile
                .iter()
                .enumerate()
                .for_each(|(player, &strategy)| cases.add(strategy, played.payoff(player)));
        })
    };
    let results: Vec<Tallies> = profiles.iter().map(play).collect::<Result<_, _>>()?;
    let index = |own, others: &[usize]| {
        profiles
            .binary_search(&joined(own, others))
            .expect("every profile was played")
    };

    let mut table = Figure {
        name: "payoff_table",
        title: "The payoff table",
        method: "One player beside three of a kind, all silent, with loyalty 0.3 and spite 0.03. The kingmaker helps \
                 the leader from its fourth turn, and the Duck-sider defects at once.",
        kind: Kind::Map,
        axes: ["The player", "The other three", "Payoff"],
        payoffs: true,
        ..Figure::default()
    };
    for (own, other) in
        (0..NAMES.len()).flat_map(|own| (0..NAMES.len()).map(move |other| (own, other)))
    {
        table.add_mean(
            NAMES[own],
            NAMES[other],
            &results[index(own, &[other; 3])],
            own,
        );
    }

    let mut ranks = Figure {
        name: "alpha_rank",
        title: "Alpha-rank",
        method: "The long-run share of seats on each strategy, from all 35 mixes of four players, each in one order \
                 around the table. The interval comes from redrawing every payoff within its own.",
        axes: ["Strategy", "Alpha, the strength of selection", "Mass"],
        ..Figure::default()
    };
    for alpha in ALPHAS {
        let masses = |noise: Option<Seed>| {
            let payoff = |own, others: &[usize]| {
                let (profile, estimate) = (
                    index(own, others),
                    results[index(own, others)].cells[own].mean(),
                );
                let error = ((estimate.ci95[1] - estimate.value) / 1.96).max(0.0);
                estimate.value
                    + noise.map_or(0.0, |seed| {
                        error * normal(seed.child(profile as u64).child(own as u64))
                    })
            };
            alpha_rank(NAMES.len(), Seat::COUNT, payoff, alpha).map_err(StudyError::from)
        };
        let redrawn = (0..REDRAWS)
            .map(|draw| masses(Some(lab.study.seed.named("redraw").child(draw as u64))));
        let redrawn: Vec<_> = redrawn.collect::<Result<_, _>>()?;
        for (strategy, value) in masses(None)?.into_iter().enumerate() {
            let mut spread: Vec<f64> = redrawn.iter().map(|masses| masses[strategy]).collect();
            spread.sort_by(f64::total_cmp);
            let ci95 = [
                spread[REDRAWS / 40].min(value),
                spread[REDRAWS - 1 - REDRAWS / 40].max(value),
            ];
            let games = results.iter().map(|result| result.games).sum();
            ranks.points.push(Point {
                series: NAMES[strategy].into(),
                label: alpha.to_string(),
                value,
                ci95,
                cases: games,
                games,
            });
        }
    }
    Ok(vec![table, ranks])
}

/// A standard normal draw, by Box and Muller's method.
fn normal(seed: Seed) -> f64 {
    (-2.0 * (1.0 - seed.child(0).unit()).ln()).sqrt() * (TAU * seed.child(1).unit()).cos()
}
