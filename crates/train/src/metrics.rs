//! The figures that a run logs, under their tags. `docs/training.md` explains each.

use zugzwang_arena::Report;
use zugzwang_env::Step;

use crate::{collect::Rollout, loss::LossSums, state::Metrics, trial::Trial};

/// The figures of one rollout, and of the actor's and the critic's update on it.
pub(crate) fn of_update(rollout: &Rollout, learning_rate: f32, losses: [LossSums; 2]) -> Metrics {
    let duck_wins = rollout.games().filter(|game| game.duck_won()).count();
    let [actor, critic] = losses;
    let entropy = |step: Step| actor.entropy[step as usize] / actor.decisions[step as usize];

    let mut metrics = Metrics::new();
    let mut add = |tag: &str, value: f32| metrics.insert(tag.into(), value.into());
    add("train/learning_rate", learning_rate);
    add(
        "train/duck_wins",
        duck_wins as f32 / rollout.games().count() as f32,
    );
    let kept = rollout.samples().count() as f32 / rollout.size().0 as f32;
    add("train/kept", kept);
    add("actor/card_entropy", entropy(Step::Card));
    add("actor/objective_entropy", entropy(Step::Objective));
    add("actor/remark_entropy", entropy(Step::Remark));
    add("actor/clipped", actor.clipped / actor.samples);
    add("actor/divergence", actor.kl_from_old_policy / actor.samples);
    add("actor/odds_loss", actor.odds_loss / actor.samples);
    add("actor/gradient_norm", actor.gradient_norm);
    add("actor/active_units", actor.active_units / actor.units);
    if actor.lessons > 0.0 {
        add("teacher/lessons", rollout.lessons().count() as f32);
        add("teacher/regret", actor.regret / actor.lessons);
    }
    add("critic/active_units", critic.active_units / critic.units);
    add("critic/odds_loss", critic.odds_loss / critic.samples);
    let prospects_loss = critic.prospects_loss / critic.samples;
    add("critic/prospects_loss", prospects_loss);
    add("critic/gradient_norm", critic.gradient_norm);
    measured(metrics)
}

pub(crate) fn of_trials(trials: &[Trial], score: Option<f64>) -> Metrics {
    let mut metrics = Metrics::new();
    for trial in trials {
        metrics.insert(format!("trial/{}", trial.name), trial.value);
    }
    if let Some(score) = score {
        metrics.insert("trial/score".into(), score);
    }
    measured(metrics)
}

/// How the first player of a match switched and talked.
pub(crate) fn of_habits(report: &Report) -> Metrics {
    let mut metrics = Metrics::new();
    let player = &report.players[0];
    let Some(habits) = &player.habits else {
        return metrics;
    };
    let [_itself, next, opposite, previous] = habits.helped;

    let mut add = |name: &str, value: f64| metrics.insert(format!("metagame/{name}"), value);
    add("duck_wins", report.duck.win_rate);
    add("ends_on_win", player.final_objective.win);
    add("ends_on_help", player.final_objective.help);
    add("ends_on_duck", player.final_objective.duck);
    add("switched", habits.switched.value);
    add("switched_at_once", habits.switched_at_once.value);
    let with_a_chance = habits.switched_with_a_chance.value;
    add("switched_with_a_chance", with_a_chance);
    add("switch_turn", habits.switch_turn.value);
    add("switch_odds", habits.switch_odds.value);
    add("helps_next", next);
    add("helps_opposite", opposite);
    add("helps_previous", previous);
    add("spoke", habits.spoke.value);
    add("lied", habits.lied.value);
    for (temperament, payoff) in &habits.payoff_by_temperament {
        add(&format!("payoff_{temperament}"), payoff.value);
    }
    measured(metrics)
}

/// Leaves out the figures that had no cases to be measured on.
fn measured(mut metrics: Metrics) -> Metrics {
    metrics.retain(|_, value| value.is_finite());
    metrics
}
