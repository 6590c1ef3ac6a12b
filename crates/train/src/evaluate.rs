//! The trials that measure a bot during a run: one for each objective that it trains.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use zugzwang_agent::Player;
use zugzwang_arena::{Entrant, Match, Part, Report};
use zugzwang_env::{Objective, Seat, Seed};
use zugzwang_net::Model;

use crate::{TrainError, logs::Metrics, trainer::Trainer};

/// What `lowest` earns among its own kind when it plays to win, and for the Duck.
const WIN_PAR: f64 = 0.0461;
const DUCK_PAR: f64 = 0.8156;
/// A short run plays at most one trial game for this many samples, so that it stays short.
const SAMPLES_PER_GAME: u64 = 20;

/// One measure of a bot's strength, with greedy cards and rotated seats.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    /// `win`, `help`, `duck`, `temperament`, `rival` or `gain`.
    pub name: String,
    /// The bot's mean payoff, which for an assigned objective is how often it came true.
    pub value: f64,
    /// Its 95% interval.
    pub ci95: [f64; 2],
    /// The games played.
    pub games: u64,
}

impl Trial {
    /// What the trial measures, in words.
    pub fn description(&self) -> &'static str {
        match self.name.as_str() {
            "win" => "wins against three `lowest`",
            "help" => "wins with three copies helping",
            "duck" => "gets the Duck against three `lowest`",
            "temperament" => "payoff against three `lowest`, free to switch",
            "rival" => "wins against three rivals",
            _ => "gain over a fourth rival in its place",
        }
    }
}

/// The mean of the trials, each relative to what `lowest` would earn. `None` without trials.
pub(crate) fn score(trials: &[Trial]) -> Option<f64> {
    let scored = trials.iter().filter(|trial| trial.name != "gain");
    let ratios: Vec<f64> = scored
        .map(|trial| {
            trial.value
                / if trial.name == "duck" {
                    DUCK_PAR
                } else {
                    WIN_PAR
                }
        })
        .collect();
    (!ratios.is_empty()).then(|| ratios.iter().sum::<f64>() / ratios.len() as f64)
}

impl Trainer {
    /// Plays the trials, always on the same deals, and adds what they show to `metrics`.
    pub(crate) fn evaluate(
        &self,
        model: Model,
        metrics: &mut Metrics,
    ) -> Result<Vec<Trial>, TrainError> {
        let bot = Player::of_model("self".into(), Arc::new(model));
        let trials = match &self.lineups.rival {
            Some(rival) => self.against_rival(&bot, rival)?,
            None => self.by_objective(&bot, metrics)?,
        };
        metrics.extend(
            trials
                .iter()
                .map(|trial| (format!("trial/{}", trial.name), trial.value)),
        );
        metrics.extend(score(&trials).map(|score| ("trial/score".into(), score)));
        Ok(trials)
    }

    fn against_rival(&self, bot: &Player, rival: &Player) -> Result<Vec<Trial>, TrainError> {
        let rival = Entrant::of(rival.clone(), None);
        let contest = self.contest(Entrant::of(bot.clone(), None), rival.clone());
        let gain = contest.gain_over(&self.contest(rival.clone(), rival), |played| {
            f64::from(played.won(0))
        })?;
        Ok(vec![
            trial("rival", &contest)?,
            Trial {
                name: "gain".into(),
                value: gain.value,
                ci95: gain.ci95,
                games: gain.count,
            },
        ])
    }

    fn by_objective(&self, bot: &Player, metrics: &mut Metrics) -> Result<Vec<Trial>, TrainError> {
        let lowest = Entrant::of(Player::load("lowest")?, None);
        let holding = |objective| Entrant::of(bot.clone(), Some(Part::assigned(objective)));
        let mut trials = Vec::new();
        for objective in [
            Objective::Win,
            Objective::Help(Seat::ALL[0]),
            Objective::Duck,
        ] {
            if self
                .lineups
                .learner_parts()
                .any(|part| part.objective.kind() == objective.kind())
            {
                let contest = match objective {
                    Objective::Help(_) => self.contest(holding(Objective::Win), holding(objective)),
                    _ => self.contest(holding(objective), lowest.clone()),
                };
                trials.push(trial(Objective::KINDS[objective.kind()], &contest)?);
            }
        }
        if self.state.heads.metagame() {
            let mut part = Part::free(self.config.population.clone());
            (part.switches, part.talks) = (self.config.game.switching, self.config.game.talk);
            let free = Entrant::of(bot.clone(), Some(part));
            trials.push(trial("temperament", &self.contest(free.clone(), lowest))?);
            let mut among_copies = self.contest(free.clone(), free);
            among_copies.games = among_copies.games.div_ceil(5);
            add_habits(&among_copies.report()?, metrics);
        }
        Ok(trials)
    }

    fn contest(&self, first: Entrant, other: Entrant) -> Match {
        let mut contest = Match::new([first, other.clone(), other.clone(), other]);
        contest.games = self
            .config
            .evaluation
            .games
            .min((self.config.samples / SAMPLES_PER_GAME).max(1000));
        contest.seed = Seed::new(self.config.seed).named("trials");
        (contest.hand_size, contest.payoff) = (self.config.game.hand_size, self.config.game.payoff);
        contest.vocabulary = self.config.game.vocabulary;
        contest
    }
}

fn trial(name: &str, contest: &Match) -> Result<Trial, TrainError> {
    let Report {
        games,
        duck,
        players,
        ..
    } = contest.report()?;
    let (value, ci95) = match name {
        "duck" => (duck.win_rate, duck.ci95),
        "temperament" => (players[0].payoff, players[0].payoff_ci95),
        _ => (players[0].win_rate, players[0].ci95),
    };
    Ok(Trial {
        name: name.into(),
        value,
        ci95,
        games,
    })
}

/// How the first of four copies switched and talked.
fn add_habits(report: &Report, metrics: &mut Metrics) {
    let (player, ends) = (&report.players[0], report.players[0].final_objective);
    let Some(habits) = &player.habits else { return };
    let figures = [
        ("duck_wins", report.duck.win_rate),
        ("ends_on_win", ends.win),
        ("ends_on_help", ends.help),
        ("ends_on_duck", ends.duck),
        ("switched", habits.switched.value),
        ("switched_at_once", habits.switched_at_once.value),
        (
            "switched_with_a_chance",
            habits.switched_with_a_chance.value,
        ),
        ("switch_turn", habits.switch_turn.value),
        ("switch_odds", habits.switch_odds.value),
        ("helps_next", habits.helped[1]),
        ("helps_opposite", habits.helped[2]),
        ("helps_previous", habits.helped[3]),
        ("spoke", habits.spoke.value),
        ("lied", habits.lied.value),
    ];
    metrics.extend(figures.map(|(name, value)| (format!("metagame/{name}"), value)));
    metrics.extend(
        habits
            .payoff_by_temperament
            .iter()
            .map(|(kind, payoff)| (format!("metagame/payoff_{kind}"), payoff.value)),
    );
}
