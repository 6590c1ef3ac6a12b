//! The one number by which a run picks its best checkpoint.

use zugzwang_arena::Match;
use zugzwang_env::{HandSize, Seat, Seed};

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
    /// A run that is scored by [`mean_payoff`] needs none.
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
    pub(crate) fn score(self, trials: &[Trial]) -> Option<f64> {
        let mut ratios = Vec::new();
        for trial in trials {
            match trial.name.as_str() {
                // It is the `rival` trial again, less a constant.
                "gain" => {}
                "duck" => ratios.push(trial.value / self.duck),
                _ => ratios.push(trial.value / self.win),
            }
        }
        mean(&ratios)
    }
}

/// The score under a formula that is more than one prize. Winning may be worth nothing there, and
/// a baseline may be zero or negative, so it is the plain mean of the trials of payoff.
pub(crate) fn mean_payoff(trials: &[Trial]) -> Option<f64> {
    let of_payoff = trials.iter().filter(|trial| trial.is_payoff());
    mean(&of_payoff.map(|trial| trial.value).collect::<Vec<_>>())
}

fn mean(values: &[f64]) -> Option<f64> {
    if values.is_empty() {
        return None;
    }
    Some(values.iter().sum::<f64>() / values.len() as f64)
}
