use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use zugzwang_env::{Action, Objective, Seat, View};
use zugzwang_files::{InputError, input};
use zugzwang_net::Odds;

use crate::{Agent, AgentError, Decision, policy::Policy};

/// How a player decides to keep or switch its objective.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Chooser {
    /// It never switches.
    #[default]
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

    /// The objectives of its schedule, if it has one. Any seat stands for the leader.
    pub(crate) fn scheduled(&self) -> impl Iterator<Item = Objective> {
        let schedule = match self {
            Self::Schedule(schedule) => schedule.as_slice(),
            _ => &[],
        };
        schedule.iter().map(|(_, aim)| match aim {
            Aim::Objective(objective) => *objective,
            Aim::HelpLeader => Objective::Help(Seat::ALL[0]),
        })
    }
}

/// The agent for the objective step of a chooser that is not learned.
pub(crate) struct Choosing {
    pub chooser: Chooser,
    /// Where its odds come from, if it has a network.
    pub policy: Option<Policy>,
}

impl Agent for Choosing {
    fn act(&self, decisions: &[Decision<'_>]) -> Result<Vec<Action>, AgentError> {
        let reads_odds = matches!(self.chooser, Chooser::Rule(_) | Chooser::RuledOut);
        let policy = self.policy.iter().filter(|_| reads_odds);
        let views = || decisions.iter().map(|decision| &decision.view);
        let mut odds = policy.flat_map(|policy| policy.odds(views()));
        let choose = |decision: &Decision| {
            let view = &decision.view;
            let held = view.standing().objective;
            let choice = match (&self.chooser, odds.next()) {
                (Chooser::Schedule(schedule), _) => scheduled(schedule, decision),
                (&Chooser::Rule(margin), Some(odds)) => by_odds(view, odds, margin),
                (Chooser::RuledOut, Some(odds)) if !is_possible(view, held) => {
                    by_odds(view, odds, 1.0)
                }
                _ => None,
            };
            let has_stake = |&objective: &Objective| view.legal().contains(Action::Hold(objective));
            Action::Hold(choice.filter(has_stake).unwrap_or(held))
        };
        Ok(decisions.iter().map(choose).collect())
    }
}

fn scheduled(schedule: &[(usize, Aim)], decision: &Decision) -> Option<Objective> {
    let view = &decision.view;
    let due = schedule.iter().filter(|(turn, _)| *turn <= view.turn());
    let (_, aim) = due.max_by_key(|(turn, _)| *turn)?;
    match *aim {
        Aim::Objective(objective @ Objective::Help(_)) => {
            Some(objective.reseated(decision.seats()).at(view.seat()))
        }
        Aim::Objective(objective) => Some(objective),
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
    let winner = objective.outcome(view.seat()).winner();
    winner.is_none_or(|winner| view.table().can_win(winner))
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
    let best = Objective::all_at(seat)
        .into_iter()
        .max_by(|&a, &b| worth(a).total_cmp(&worth(b)))?;
    (worth(best) > margin * worth(view.standing().objective)).then_some(best)
}

/// What a [`Chooser::Schedule`] switches to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
