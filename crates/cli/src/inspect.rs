use std::path::PathBuf;

use serde_json::{Value, json};
use zugzwang_agent::Player;
use zugzwang_files::Error;
use zugzwang_train::MeanTrials;

use crate::output;

/// Describe an agent: its parts, its networks, and the run that made it
#[derive(clap::Args)]
pub(crate) struct Inspect {
    /// An agent, or a folder of seeds
    agent: PathBuf,
    /// Print one line of JSON, with the run's config
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub(crate) fn run(self) -> Result<(), Error> {
        let name = self.agent.to_string_lossy();
        let runs = Player::seeds_of(&name);
        let mut trials = None;
        let description = if runs.is_empty() {
            Player::load(&self.agent)?.describe()
        } else {
            let (folder, _) = Player::split_opponent(&name);
            let trials = trials.insert(MeanTrials::read(folder.as_ref())?);
            describe_seeds(&name, &runs, trials)?
        };
        if self.json {
            return output::json(&description);
        }
        for (key, value) in description.as_object().into_iter().flatten() {
            match (key.as_str(), value) {
                ("config" | "trials", _) | (_, Value::Null) => {}
                ("warnings", Value::Array(warnings)) => {
                    for warning in warnings.iter().filter_map(Value::as_str) {
                        output::line(format_args!("{:20} {warning}", "warning"))?;
                    }
                }
                (_, Value::String(text)) => output::line(format_args!("{key:20} {text}"))?,
                (_, other) => output::line(format_args!("{key:20} {other}"))?,
            }
        }
        trials.map_or(Ok(()), |trials| output::line(format_args!("\n{trials}")))
    }
}

/// What the `runs` have in common, with a list where they differ, and their trials.
fn describe_seeds(name: &str, runs: &[String], trials: &MeanTrials) -> Result<Value, Error> {
    let described = runs.iter().map(|run| Ok(Player::load(run)?.describe()));
    let each: Vec<Value> = described.collect::<Result<_, Error>>()?;
    let mut all = each[0].clone();
    for (key, value) in all.as_object_mut().into_iter().flatten() {
        let is_own = ["seed", "samples", "score", "config"].contains(&key.as_str());
        if is_own || each.iter().any(|run| run[key] != *value) {
            *value = each.iter().map(|run| run[key].clone()).collect();
        }
    }
    all["name"] = json!(name);
    all["trials"] = json!(trials);
    // Each run's own would say the same but for its name.
    all["warnings"] = each[0]["warnings"].clone();
    Ok(all)
}
