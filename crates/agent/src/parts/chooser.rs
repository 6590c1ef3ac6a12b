use std::{fmt, str::FromStr};

use zugzwang_env::{Action, Objective, Outcome, Seat, Seed, View};
use zugzwang_files::{InputError, input};
use zugzwang_net::{Judgement, Odds};

/// How a player decides to keep or switch its objective.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Chooser {
    /// It never switches.
    Fixed,
    /// From each of these turns on (the game's, from 0) it holds that aim, if it has a stake in it.
    Schedule(Vec<(usize, Aim)>),
    /// It switches when another objective's stake × share × odds is this many times its own.
    Rule(f64),
    /// It switches only once the card counts rule its objective out, to the best of the others.
    RuledOut,
    /// It draws from the network's objective head. A network without one never switches.
    Learned,
}

impl Chooser {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Fixed => "fixed",
            Self::Schedule(_) => "schedule",
            Self::Rule(_) => "rule",
            Self::RuledOut => "ruled_out",
            Self::Learned => "learned",
        }
    }

    pub(crate) fn needs_network(&self) -> bool {
        !matches!(self, Self::Fixed | Self::Schedule(_))
    }

    /// Whether it names a player, and so must know who sits where.
    pub(crate) fn names_a_player(&self) -> bool {
        let Self::Schedule(schedule) = self else {
            return false;
        };
        schedule
            .iter()
            .any(|(_, aim)| matches!(aim, Aim::Objective(Objective::Help(_))))
    }

    /// The objective to hold, at a table where player N sits at `seats[N]`.
    pub(crate) fn choose(
        &self,
        view: &View,
        seats: [Seat; Seat::COUNT],
        judgement: Option<Judgement<'_>>,
        seed: Seed,
    ) -> Objective {
        let held = view.standing().objective;
        let choice = match (self, judgement) {
            (Self::Schedule(schedule), _) => scheduled(schedule, view, seats),
            (&Self::Rule(margin), Some(judgement)) => by_odds(view, judgement.odds(view), margin),
            (Self::RuledOut, Some(judgement)) if !is_possible(view, held) => {
                by_odds(view, judgement.odds(view), 1.0)
            }
            (Self::Learned, Some(judgement)) => match judgement.draw(view, seed) {
                Some(Action::Hold(objective)) => Some(objective),
                _ => None,
            },
            _ => None,
        };
        choice
            .filter(|&objective| view.legal().contains(Action::Hold(objective)))
            .unwrap_or(held)
    }
}

fn scheduled(
    schedule: &[(usize, Aim)],
    view: &View,
    seats: [Seat; Seat::COUNT],
) -> Option<Objective> {
    let due = schedule.iter().filter(|(turn, _)| *turn <= view.turn());
    let (_, aim) = due.max_by_key(|(turn, _)| *turn)?;
    match aim {
        Aim::Objective(objective) => {
            // A player that is to help itself plays to win.
            let wanted = objective.reseated(seats).outcome(view.seat());
            Some(Objective::wanting(wanted, view.seat()))
        }
        Aim::HelpLeader if matches!(view.standing().objective, Objective::Help(_)) => None,
        Aim::HelpLeader => {
            // Of seats with equally few cards, the first to play again is ahead.
            let others = view.seat().others().into_iter();
            others
                .min_by_key(|&seat| view.table().cards_left(seat))
                .map(Objective::Help)
        }
    }
}

fn is_possible(view: &View, objective: Objective) -> bool {
    match objective.outcome(view.seat()) {
        Outcome::Seat(seat) => view.table().can_win(seat),
        Outcome::Duck => true,
    }
}

/// The objective worth most, if it is worth over `margin` times the one held.
fn by_odds(view: &View, odds: Odds, margin: f64) -> Option<Objective> {
    let seat = view.seat();
    let worth = |objective: Objective| {
        let chance = if is_possible(view, objective) {
            odds[objective.outcome(seat).index()]
        } else {
            0.0
        };
        view.prize(objective) * f64::from(chance)
    };
    let objectives = Outcome::all_from(seat).map(|outcome| Objective::wanting(outcome, seat));
    let best = objectives
        .into_iter()
        .max_by(|&a, &b| worth(a).total_cmp(&worth(b)))?;
    (worth(best) > margin * worth(view.standing().objective)).then_some(best)
}

/// What a [`Chooser::Schedule`] switches to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// This objective. `help:N` names player N, wherever it sits.
    Objective(Objective),
    /// `help:leader`: helping whichever other seat is then ahead, and staying with it.
    HelpLeader,
}

impl FromStr for Aim {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if input::token(text) == "help:leader" {
            Ok(Self::HelpLeader)
        } else {
            text.parse().map(Self::Objective)
        }
    }
}

impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Objective(objective) => objective.fmt(f),
            Self::HelpLeader => f.write_str("help:leader"),
        }
    }
}

zugzwang_files::serde_as_text!(Aim, "an objective");
