//! The trials that measure a bot, and the one score by which a run picks its best checkpoint.

use std::{collections::BTreeMap, fmt, ops::Range};

use serde::{Deserialize, Serialize};
use zugzwang_agent::SeatedGame;
use zugzwang_arena::{Estimate, Match};
use zugzwang_env::{HandSize, Payoff, Rules, Seat, Seed};
use zugzwang_files::Error;

use crate::stop::Stop;

/// The bot's place among the players of a trial.
pub(crate) const BOT: usize = 0;
/// The places of the copies that help it.
const HELPERS: Range<usize> = 1..Seat::COUNT;
/// The games behind measured yardsticks. They put a rate of 1% within 0.03 points.
const YARDSTICK_GAMES: u64 = 400_000;
/// The least that a trial is divided by. With small hands `lowest` never loses to the Duck.
const LEAST_YARDSTICK: f64 = 1e-4;

/// One measure of a bot's strength, with greedy cards and rotated seats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    /// `win`, `help`, `told`, `duck`, `temperament`, `rival` or `gain`. Under a formula that is
    /// more than one prize, also `payoff`, `payoff_help`, `payoff_duck` or `payoff_rival`.
    pub name: String,
    /// The bot's mean payoff if the trial [is one of payoff](Self::is_payoff), and otherwise how
    /// often its objective came true.
    pub value: f64,
    /// Its 95% interval.
    pub ci95: [f64; 2],
    /// The games played.
    pub games: u64,
    /// At the end of a run, the value of each of the [`BASELINES`](Self::BASELINES) on the same deals.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub baselines: BTreeMap<String, f64>,
}

impl Trial {
    /// The agents that a finished run is compared with.
    pub const BASELINES: [&str; 2] = ["lowest", "bot"];

    /// `value` as this trial is written: a payoff as a plain number, and a share of games in per cent.
    pub(crate) fn show(&self, value: f64) -> String {
        match self.is_payoff() {
            true => format!("{value:.4}"),
            false => format!("{:.2}%", 100.0 * value),
        }
    }

    /// What the trial measures, in words.
    pub fn description(&self) -> &'static str {
        match self.name.as_str() {
            "win" => "wins against three `lowest`",
            "help" => "wins with three copies helping",
            "told" => "wins with three copies helping, all hands told",
            "duck" => "gets the Duck against three `lowest`",
            "temperament" => "payoff against three `lowest`, free to switch",
            "rival" => "wins against three rivals",
            "payoff" => "payoff against three `lowest`",
            "payoff_help" => "payoff as one of three copies helping",
            "payoff_duck" => "payoff for the Duck against three `lowest`",
            "payoff_rival" => "payoff against three rivals",
            _ => "gain over a fourth rival in its place",
        }
    }

    /// Whether the value is a payoff. The others are shares of games.
    pub fn is_payoff(&self) -> bool {
        is_payoff(&self.name)
    }

    pub(crate) fn new(name: &str, estimate: Estimate) -> Self {
        Self {
            name: name.into(),
            value: estimate.value,
            ci95: estimate.ci95,
            games: estimate.count,
            baselines: BTreeMap::new(),
        }
    }

    /// The value of the trial of this name in one game.
    pub(crate) fn of_game(name: &str, played: &SeatedGame) -> f64 {
        match name {
            "duck" => played.duck_won().into(),
            "payoff_help" => {
                HELPERS.map(|helper| played.payoff(helper)).sum::<f64>() / HELPERS.len() as f64
            }
            _ if is_payoff(name) => played.payoff(BOT),
            _ => played.won(BOT).into(),
        }
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.show(self.value))
    }
}

pub(crate) fn is_payoff(trial: &str) -> bool {
    trial == "temperament" || trial.starts_with("payoff")
}

/// What `lowest` gets among its own kind. Dividing by it gives trials of any size an equal say.
#[derive(Clone, Copy)]
pub(crate) struct Yardsticks {
    payoff: Payoff,
    /// How often one player wins.
    win: f64,
    /// How often the Duck does.
    duck: f64,
}

impl Yardsticks {
    /// Whether the yardsticks of `game` have to be measured. Those of the standard game are known.
    ///
    /// Only the hand size matters: they are shares of games, and `lowest` plays alike for any payoff.
    /// A formula that is more than one prize needs none.
    pub(crate) fn are_measured_for(game: Rules) -> bool {
        game.hand_size != HandSize::STANDARD && game.payoff.is_one_prize()
    }

    /// The yardsticks of `game`. They are the same for every run of it, whatever its seed.
    pub(crate) fn of(game: Rules, stop: &Stop) -> Result<Self, Error> {
        let mut yardsticks = Self {
            payoff: game.payoff,
            win: 0.0461,
            duck: 0.8156,
        };
        if Self::are_measured_for(game) {
            let mut contest = Match::between(["lowest"; Seat::COUNT])?;
            contest.games = YARDSTICK_GAMES;
            contest.seed = Seed::new(0).named("baselines");
            contest.rules.hand_size = game.hand_size;
            contest.stop = stop.0.clone();
            // Four equal players would only play each deal four times over.
            contest.fixed_seats = true;
            let duck = contest.report()?.duck.win_rate;
            yardsticks.win = ((1.0 - duck) / Seat::COUNT as f64).max(LEAST_YARDSTICK);
            yardsticks.duck = duck.max(LEAST_YARDSTICK);
        }
        Ok(yardsticks)
    }

    /// The score: the mean of the values of the trials, each over its yardstick. `None` without any.
    pub(crate) fn score<'a>(self, values: impl Iterator<Item = (&'a str, f64)>) -> Option<f64> {
        let parts = values.filter_map(|(trial, value)| Some(value / self.of_trial(trial)?));
        let (count, sum) = parts.fold((0.0, 0.0), |(count, sum), part| (count + 1.0, sum + part));
        (count > 0.0).then(|| sum / count)
    }

    /// What the trial of this name is divided by in the score; `None` if it is no part of that.
    fn of_trial(self, name: &str) -> Option<f64> {
        match name {
            // Winning may be worth nothing there, and a yardstick may be zero or negative. So the
            // score is the plain mean of the trials of payoff.
            _ if !self.payoff.is_one_prize() => is_payoff(name).then_some(1.0),
            // It is the `rival` trial again, less a constant.
            "gain" => None,
            "duck" => Some(self.duck),
            _ => Some(self.win),
        }
    }
}
