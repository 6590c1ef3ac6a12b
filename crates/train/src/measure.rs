//! What a trial reads off its match.

use std::ops::Range;

use zugzwang_arena::{Match, Played, PlayerReport, Report};
use zugzwang_env::Seat;

use crate::Trial;

/// The bot's place among the players of a trial.
pub(crate) const BOT: usize = 0;
/// The places of the copies that help it.
const HELPERS: Range<usize> = 1..Seat::COUNT;

/// One match of an evaluation, and the trials that it gives, by name.
#[derive(Clone)]
pub(crate) struct TrialMatch {
    pub contest: Match,
    pub measures: Vec<(&'static str, Measure)>,
}

#[derive(Clone, Copy)]
pub(crate) enum Measure {
    /// The bot's.
    Wins,
    DuckWins,
    /// The bot's.
    Payoff,
    /// The mean over the other three.
    HelpersPayoff,
}

impl Measure {
    pub(crate) fn of_game(self, played: &Played) -> f64 {
        match self {
            Self::Wins => played.won(BOT).into(),
            Self::DuckWins => played.duck_won().into(),
            Self::Payoff => played.payoff(BOT),
            Self::HelpersPayoff => {
                let paid = HELPERS.map(|helper| played.payoff(helper));
                paid.sum::<f64>() / HELPERS.len() as f64
            }
        }
    }

    /// Its mean over a whole match, as the trial of this name.
    pub(crate) fn trial(self, name: &str, report: &Report) -> Trial {
        let bot = &report.players[BOT];
        let of_helpers = |figure: fn(&PlayerReport) -> f64| {
            report.players[HELPERS].iter().map(figure).sum::<f64>() / HELPERS.len() as f64
        };
        let (value, ci95) = match self {
            Self::Wins => (bot.win_rate, bot.ci95),
            Self::DuckWins => (report.duck.win_rate, report.duck.ci95),
            Self::Payoff => (bot.payoff, bot.payoff_ci95),
            Self::HelpersPayoff => {
                // The mean of several intervals is never narrower than the interval of their mean.
                let low = of_helpers(|helper| helper.payoff_ci95[0]);
                let high = of_helpers(|helper| helper.payoff_ci95[1]);
                (of_helpers(|helper| helper.payoff), [low, high])
            }
        };
        Trial {
            name: name.into(),
            value,
            ci95,
            games: report.games,
        }
    }
}
