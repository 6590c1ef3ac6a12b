use zugzwang_env::{Objective, Population, Seat, Tribe};

use super::Figures;
use crate::{
    figure::{Figure, Kind},
    lab::{Lab, stakes},
};

const SPITES: [f64; 9] = [0.0, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3];

pub(super) fn measure(lab: &Lab) -> Figures {
    // The Duck's wins, and the players who end on its side and as helpers.
    let play = |population: Population| {
        lab.tally(
            &lab.among_copies(lab.free(population), 1),
            3,
            |played, cases| {
                cases.add(0, played.duck_won());
                for objective in Seat::ALL.map(|seat| played.game.standing(seat).objective) {
                    cases.add(1, objective == Objective::Duck);
                    cases.add(2, matches!(objective, Objective::Help(_)));
                }
            },
        )
    };
    let mut map = Figure {
        name: "duck_map",
        title: "The Duck's share of games",
        method: "The spiteful have spite 0.03, the rest none, and all share one loyalty. The bot is not told the \
                 population and is not trained afresh, so this shows how it behaves there, not an equilibrium.",
        kind: Kind::Map,
        axes: [
            "Loyalty",
            "Spiteful share of the population",
            "Games that the Duck wins",
        ],
        ..Figure::default()
    };
    for loyalty in [0.0, 0.1, 0.3, 1.0] {
        for share in [0.0, 0.1, 0.25, 0.5, 1.0] {
            let tribes = vec![
                Tribe::new(1.0 - share, stakes(loyalty, 0.0)),
                Tribe::new(share, stakes(loyalty, 0.03)),
            ];
            map.add_rate(loyalty, share, &play(Population::new(tribes)?)?, 0);
        }
    }

    let mut spite_curve = Figure {
        name: "shared_spite",
        title: "When everyone has the same spite",
        method: "Four bots with no loyalty. After 0 the steps are even on a log scale.",
        axes: ["Measure", "Spite", "Share"],
        ..Figure::default()
    };
    for spite in SPITES {
        let tallies = play(stakes(0.0, spite).into())?;
        spite_curve.add_rate("games that the Duck wins", spite, &tallies, 0);
        spite_curve.add_rate("players who end on its side", spite, &tallies, 1);
    }
    let mut loyalty_curve = Figure {
        name: "shared_loyalty",
        title: "When everyone has the same loyalty",
        method: "Four bots with no spite. The steps are even on a log scale.",
        axes: ["Measure", "Loyalty", "Share"],
        ..Figure::default()
    };
    for loyalty in [0.01, 0.03, 0.1, 0.3, 1.0] {
        let tallies = play(stakes(loyalty, 0.0).into())?;
        loyalty_curve.add_rate("games that the Duck wins", loyalty, &tallies, 0);
        loyalty_curve.add_rate("players who end as helpers", loyalty, &tallies, 2);
    }
    Ok(vec![map, spite_curve, loyalty_curve])
}
