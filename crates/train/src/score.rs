//! The one number by which a run picks its best checkpoint.

use zugzwang_arena::Match;
use zugzwang_env::{HandSize, Payoff, Seat, Seed};

use crate::{
    Trial,
    config::GameSettings,
    stop::{Halt, Stop},
};

/// The games behind measured baselines. They put a rate of 1% within 0.03 points.
const GAMES: u64 = 400_000;
/// The least that a trial is divided by. With small hands `lowest` never loses to the Duck.
const FLOOR: f64 = 1e-4;

/// What `lowest` gets among its own kind. Dividing by it gives trials of any size an equal say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Baselines {
    /// How often one player wins.
    win: f64,
    /// How often the Duck does.
    duck: f64,
}

impl Baselines {
    const STANDARD: Self = Self {
        win: 0.0461,
        duck: 0.8156,
    };

    /// Whether the baselines of `game` have to be measured.
    ///
    /// Only the hand size matters: they are shares of games, and `lowest` plays alike for any payoff.
    /// A formula that is more than one prize needs none.
    pub(crate) fn are_measured_for(game: &GameSettings) -> bool {
        game.hand_size != HandSize::STANDARD && game.payoff.is_one_prize()
    }

    /// The baselines of `game`. They are the same for every run of it, whatever its seed.
    pub(crate) fn of(game: &GameSettings, stop: Stop) -> Result<Self, Halt> {
        if !Self::are_measured_for(game) {
            return Ok(Self::STANDARD);
        }
        let mut contest = Match::between(["lowest"; Seat::COUNT])?;
        contest.games = GAMES;
        contest.seed = Seed::new(0).named("baselines");
        contest.hand_size = game.hand_size;
        // Four equal players would only play each deal four times over.
        contest.fixed_seats = true;
        let duck = stop.play(&contest, Match::report)?.duck.win_rate;
        let win = (1.0 - duck) / Seat::COUNT as f64;
        Ok(Self {
            win: win.max(FLOOR),
            duck: duck.max(FLOOR),
        })
    }

    /// The mean of the trials, each over its baseline. `None` without trials.
    pub(crate) fn score(self, trials: &[Trial], payoff: Payoff) -> Option<f64> {
        let part = |trial: &Trial| Some(trial.value / self.of_trial(&trial.name, payoff)?);
        mean(&trials.iter().filter_map(part).collect::<Vec<_>>())
    }

    /// What the trial of this name is divided by in the score; `None` if it is no part of that.
    pub(crate) fn of_trial(self, name: &str, payoff: Payoff) -> Option<f64> {
        if !payoff.is_one_prize() {
            // Winning may be worth nothing there, and a baseline may be zero or negative. So the
            // score is the plain mean of the trials of payoff.
            return Trial::is_of_payoff(name).then_some(1.0);
        }
        match name {
            // It is the `rival` trial again, less a constant.
            "gain" => None,
            "duck" => Some(self.duck),
            _ => Some(self.win),
        }
    }
}

fn mean(values: &[f64]) -> Option<f64> {
    if values.is_empty() {
        return None;
    }
    Some(values.iter().sum::<f64>() / values.len() as f64)
}
