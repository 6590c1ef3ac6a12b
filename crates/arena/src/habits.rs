use std::{collections::BTreeMap, fmt, ops::AddAssign};

use serde::Serialize;
use zugzwang_env::{Action, Objective, Outcome, Seat, Temperament};

use crate::{Entrant, Estimate, Played, Tally};

/// Temperaments with no stake but winning, with loyalty and no spite, and with any spite.
const TEMPERAMENTS: [&str; 3] = ["selfish", "loyal", "spiteful"];

/// How one player switched and talked.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Habits {
    /// The share of games in which it switched at all.
    pub switched: Estimate,
    /// The share of games in which it switched on its first turn.
    pub switched_at_once: Estimate,
    /// The share of games in which it switched while the card counts still let it win.
    pub switched_with_a_chance: Estimate,
    /// The game's turn at its first switch, from 0.
    pub switch_turn: Estimate,
    /// Its own odds of winning at its first switch, if it has a network.
    pub switch_odds: Estimate,
    /// The share of games that it ended helping each player.
    pub helped: [f64; Seat::COUNT],
    /// The share of its turns on which it spoke.
    pub spoke: Estimate,
    /// The share of its claims that were false.
    pub lied: Estimate,
    /// Its payoff when `selfish` (no other stake), `loyal` (no spite) and `spiteful`.
    pub payoff_by_temperament: BTreeMap<&'static str, Estimate>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct HabitTally {
    switched: Tally,
    at_once: Tally,
    with_a_chance: Tally,
    turn: Tally,
    odds: Tally,
    spoke: Tally,
    lied: Tally,
    helped: [Tally; Seat::COUNT],
    payoffs: [Tally; TEMPERAMENTS.len()],
}

impl HabitTally {
    /// Each player's habits over the games of one deal.
    pub(crate) fn of_deal(
        deal: &[Played],
        entrants: &[Entrant; Seat::COUNT],
    ) -> [Self; Seat::COUNT] {
        let switches_in =
            |played: &Played| played.game.turns().iter().any(|turn| turn.switch.is_some());
        let moments: Vec<_> = deal
            .iter()
            .map(|played| {
                if switches_in(played) {
                    played.game.moments()
                } else {
                    Vec::new()
                }
            })
            .collect();
        std::array::from_fn(|player| {
            let first_switches = deal.iter().zip(&moments).map(|(played, moments)| {
                let mut own = moments.iter().filter(|moment| moment.view.seat() == played.seats[player]);
                let switch = own.find(
                    |moment| matches!(moment.action, Some(Action::Hold(to)) if to != moment.view.standing().objective),
                );
                switch.map(|moment| moment.view)
            });
            let first_switches: Vec<_> = first_switches.collect();
            let views: Vec<_> = first_switches.iter().flatten().copied().collect();
            let odds = if views.is_empty() {
                None
            } else {
                entrants[player].agent.odds(&views)
            };

            let mut tally = Self::default();
            let each = || first_switches.iter();
            tally.switched.add_group(each().map(Option::is_some));
            tally
                .at_once
                .add_group(each().map(|view| view.is_some_and(|view| view.turn() < Seat::COUNT)));
            tally.with_a_chance.add_group(
                each().map(|view| view.is_some_and(|view| view.table().can_win(view.seat()))),
            );
            tally
                .turn
                .add_group(views.iter().map(|view| view.turn() as f64));
            tally.odds.add_group(
                odds.iter()
                    .flatten()
                    .zip(&views)
                    .map(|(odds, view)| odds[Outcome::Seat(view.seat()).index()]),
            );
            tally.add_talk_and_payoffs(deal, player);
            tally
        })
    }

    fn add_talk_and_payoffs(&mut self, deal: &[Played], player: usize) {
        let turns = || {
            deal.iter().flat_map(|played| {
                played
                    .game
                    .turns()
                    .iter()
                    .filter(|turn| turn.seat == played.seats[player])
            })
        };
        self.spoke
            .add_group(turns().map(|turn| turn.remark.is_some()));
        self.lied.add_group(
            turns()
                .filter(|turn| turn.remark.is_some_and(|remark| remark.is_claim()))
                .map(|turn| turn.lie),
        );
        let standing = |played: &Played| *played.game.standing(played.seats[player]);
        for (target, helped) in self.helped.iter_mut().enumerate() {
            helped.add_group(
                deal.iter().map(|played| {
                    standing(played).objective == Objective::Help(played.seats[target])
                }),
            );
        }
        for (kind, payoffs) in self.payoffs.iter_mut().enumerate() {
            let games = deal
                .iter()
                .filter(|played| kind_of(standing(played).temperament) == kind);
            payoffs.add_group(games.map(|played| played.payoff(player)));
        }
    }

    pub(crate) fn habits(&self) -> Habits {
        let payoffs = TEMPERAMENTS
            .into_iter()
            .zip(self.payoffs.map(|tally| tally.mean()));
        Habits {
            switched: self.switched.rate(),
            switched_at_once: self.at_once.rate(),
            switched_with_a_chance: self.with_a_chance.rate(),
            switch_turn: self.turn.mean(),
            switch_odds: self.odds.mean(),
            helped: self.helped.map(|tally| tally.rate().value),
            spoke: self.spoke.rate(),
            lied: self.lied.rate(),
            payoff_by_temperament: payoffs.filter(|(_, payoff)| payoff.count > 0).collect(),
        }
    }
}

fn kind_of(temperament: Temperament) -> usize {
    if temperament.spite() > 0.0 {
        2
    } else {
        usize::from(temperament.loyalty() > 0.0)
    }
}

impl AddAssign for HabitTally {
    fn add_assign(&mut self, other: Self) {
        self.switched += other.switched;
        self.at_once += other.at_once;
        self.with_a_chance += other.with_a_chance;
        self.turn += other.turn;
        self.odds += other.odds;
        self.spoke += other.spoke;
        self.lied += other.lied;
        let theirs = other.helped.into_iter().chain(other.payoffs);
        self.helped
            .iter_mut()
            .chain(&mut self.payoffs)
            .zip(theirs)
            .for_each(|(ours, theirs)| *ours += theirs);
    }
}

impl fmt::Display for Habits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "   switches in      {:#} of games", self.switched)?;
        writeln!(f, "     at once        {:#}", self.switched_at_once)?;
        writeln!(f, "     with a chance  {:#}", self.switched_with_a_chance)?;
        writeln!(f, "     on turn        {:.1}", self.switch_turn)?;
        writeln!(f, "     at own odds    {:#}", self.switch_odds)?;
        let helped = self
            .helped
            .iter()
            .enumerate()
            .map(|(player, share)| format!("P{player} {:.1}%", 100.0 * share));
        writeln!(
            f,
            "   ends helping     {}",
            helped.collect::<Vec<_>>().join(", ")
        )?;
        writeln!(f, "   speaks on        {:#} of turns", self.spoke)?;
        write!(f, "   lies in          {:#} of claims", self.lied)?;
        self.payoff_by_temperament
            .iter()
            .try_for_each(|(kind, payoff)| write!(f, "\n   payoff, {kind:8} {payoff}"))
    }
}
