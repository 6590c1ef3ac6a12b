//! A belief in a few numbers for each seat.

use serde::{Serialize, Serializer};
use zugzwang_env::{Rank, Ranks, Seat};

use super::{Belief, habits::Kind};

/// What one seat believes of another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SeatBelief {
    /// What it was playing for at its last turn.
    pub objective: ObjectiveOdds,
    /// The copies of each rank that it holds, on average; the 2s first.
    #[serde(serialize_with = "by_rank")]
    pub cards: [f64; Rank::COUNT],
    /// The chance that it is a player who tells the truth.
    pub trust: f64,
}

/// The chance of each kind of objective.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
#[cfg_attr(feature = "ts", derive(ts_rs::TS))]
pub struct ObjectiveOdds {
    /// Playing to win.
    pub win: f64,
    /// Helping another player.
    pub help: f64,
    /// Siding with the Duck.
    pub duck: f64,
}

impl ObjectiveOdds {
    fn add(&mut self, kind: Kind, chance: f64) {
        let total = match kind {
            Kind::Win => &mut self.win,
            Kind::Help => &mut self.help,
            Kind::Duck => &mut self.duck,
        };
        *total = (*total + chance).min(1.0);
    }
}

fn by_rank<S: Serializer>(cards: &[f64; Rank::COUNT], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(Ranks::ALL.zip(cards))
}

impl Belief {
    /// What it believes of each seat, seat 0 first. Of its own it is certain.
    pub fn of_seats(&self) -> [SeatBelief; Seat::COUNT] {
        let mut beliefs = [SeatBelief::default(); Seat::COUNT];
        let own = &mut beliefs[self.view.seat().index()];
        own.objective
            .add(Kind::of(self.view.standing().objective), 1.0);
        own.trust = 1.0;
        for card in self.view.hand().cards() {
            own.cards[card.index()] += 1.0;
        }

        let mut expected_copies = vec![None; self.counters.len()];
        for scenario in &self.scenarios {
            let counter = &self.counters[scenario.counter];
            let expected =
                expected_copies[scenario.counter].get_or_insert_with(|| counter.expected_copies());
            let readings = self.chosen(scenario.readings);
            for (other, seat) in self.view.seat().others().into_iter().enumerate() {
                let belief = &mut beliefs[seat.index()];
                belief.objective.add(readings[other].kind, scenario.chance);
                belief.trust = (belief.trust + scenario.chance * readings[other].trust).min(1.0);
                for (total, copies) in belief.cards.iter_mut().zip(expected[other]) {
                    *total += scenario.chance * copies;
                }
            }
        }
        beliefs
    }
}
