use std::{collections::BTreeMap, fmt, ops::AddAssign};

use serde::Serialize;
use zugzwang_agent::{Entrant, Player, SeatedGame};
use zugzwang_env::{Action, Moment, Objective, Remark, Seat, Temperament, View};

use crate::{Estimate, Talk, Tally, estimate::add_each, talk::TalkTally};

/// Temperaments with no stake but winning, with loyalty and no spite, and with any spite.
const TEMPERAMENTS: [&str; 3] = ["selfish", "loyal", "spiteful"];
/// The first turn and the last, in a game that uses the whole deck.
const TURNS: [f64; 2] = [0.0, 50.0];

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
    /// Its own odds of winning at its first switch, if it gives odds at this hand size.
    pub switch_odds: Estimate,
    /// The share of games that it ended helping each player.
    pub helped: [f64; Seat::COUNT],
    /// The share of its turns on which it spoke.
    pub spoke: Estimate,
    /// The share of its claims that were false.
    pub lied: Estimate,
    /// What it said, if it could talk.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub talk: Option<Talk>,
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
    talk: TalkTally,
    helped: [Tally; Seat::COUNT],
    payoffs: [Tally; TEMPERAMENTS.len()],
}

impl HabitTally {
    /// Each player's habits over the games of one deal.
    pub(crate) fn of_deal(
        deal: &[SeatedGame],
        entrants: &[Entrant; Seat::COUNT],
    ) -> [Self; Seat::COUNT] {
        let first_switches: Vec<_> = deal.iter().map(first_switches).collect();
        std::array::from_fn(|player| {
            let own: Vec<Option<View>> = first_switches
                .iter()
                .map(|by_player| by_player[player])
                .collect();
            let mut tally = Self::default();
            tally.add_switches(&own, entrants[player].player());
            tally.add_talk(deal, player);
            tally.add_endings(deal, player);
            if deal[0].game.roles()[deal[0].seats[player].index()].talks {
                tally.talk.add_deal(deal, player);
            }
            tally
        })
    }

    /// Adds one deal. For each of its games it gets the view at the first switch, if there was one.
    fn add_switches(&mut self, games: &[Option<View>], player: Option<&Player>) {
        let in_games = |is_so: fn(&View) -> bool| {
            games
                .iter()
                .map(move |view| view.as_ref().is_some_and(is_so))
        };
        self.switched.add_group(in_games(|_| true));
        self.at_once
            .add_group(in_games(|view| view.turn() < Seat::COUNT));
        self.with_a_chance
            .add_group(in_games(|view| view.table().can_win(view.seat())));

        let views: Vec<View> = games.iter().flatten().copied().collect();
        self.turn
            .add_group(views.iter().map(|view| view.turn() as f64));
        if !views.is_empty()
            && let Some(odds) = player.and_then(|player| player.odds(&views))
        {
            let of_winning = odds
                .iter()
                .zip(&views)
                .map(|(odds, view)| odds[view.seat().index()]);
            self.odds.add_group(of_winning);
        }
    }

    fn add_talk(&mut self, deal: &[SeatedGame], player: usize) {
        let turns = deal.iter().flat_map(|played| {
            let seat = played.seats[player];
            played
                .game
                .turns()
                .iter()
                .filter(move |turn| turn.seat == seat)
        });
        self.spoke
            .add_group(turns.clone().map(|turn| turn.remark.is_some()));
        let claims = turns.filter(|turn| turn.remark.is_some_and(Remark::is_claim));
        self.lied.add_group(claims.map(|turn| turn.lie));
    }

    fn add_endings(&mut self, deal: &[SeatedGame], player: usize) {
        let standing = |played: &SeatedGame| *played.game.standing(played.seats[player]);
        for (target, helped) in self.helped.iter_mut().enumerate() {
            let helps = |played: &SeatedGame| {
                standing(played).objective == Objective::Help(played.seats[target])
            };
            helped.add_group(deal.iter().map(helps));
        }
        for (kind, payoffs) in self.payoffs.iter_mut().enumerate() {
            let is_of_kind = |played: &&SeatedGame| kind_of(standing(played).temperament) == kind;
            payoffs.add_group(
                deal.iter()
                    .filter(is_of_kind)
                    .map(|played| played.payoff(player)),
            );
        }
    }

    /// `usual_payoffs` is the range of what the rule pays.
    pub(crate) fn habits(&self, usual_payoffs: [f64; 2]) -> Habits {
        let payoffs = TEMPERAMENTS
            .into_iter()
            .zip(self.payoffs.map(|tally| tally.mean_within(usual_payoffs)));
        Habits {
            switched: self.switched.rate(),
            switched_at_once: self.at_once.rate(),
            switched_with_a_chance: self.with_a_chance.rate(),
            switch_turn: self.turn.mean_within(TURNS),
            switch_odds: self.odds.mean_within(Tally::SHARES),
            helped: self.helped.map(|tally| tally.rate().value),
            spoke: self.spoke.rate(),
            lied: self.lied.rate(),
            talk: self.talk.talk(),
            payoff_by_temperament: payoffs.filter(|(_, payoff)| payoff.count > 0).collect(),
        }
    }
}

/// By player: what it knew when it first switched, if it did.
fn first_switches(played: &SeatedGame) -> [Option<View>; Seat::COUNT] {
    let mut first = [None; Seat::COUNT];
    // Most games have no switch, and need not be gone through again.
    if played.game.turns().iter().all(|turn| turn.switch.is_none()) {
        return first;
    }
    for Moment { view, action, .. } in played.game.moments() {
        if matches!(action, Some(Action::Hold(chosen)) if chosen != view.standing().objective) {
            first[played.player_at(view.seat())].get_or_insert(view);
        }
    }
    first
}

/// The index of the temperament's name.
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
        add_each(&mut self.talk.0, &other.talk.0);
        add_each(&mut self.helped, &other.helped);
        add_each(&mut self.payoffs, &other.payoffs);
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
        if let Some(talk) = &self.talk {
            write!(f, "\n{talk}")?;
        }
        self.payoff_by_temperament
            .iter()
            .try_for_each(|(kind, payoff)| write!(f, "\n   payoff, {kind:8} {payoff}"))
    }
}
