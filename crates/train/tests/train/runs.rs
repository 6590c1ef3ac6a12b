//! Small runs for the other tests.

use std::{
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

use serde_json::{Map, Value};
use zugzwang_files::Error;
use zugzwang_net::Archive;
use zugzwang_train::{Summary, Training};

/// Every head, the pool and the trials, at a tiny size.
const TINY: [&str; 9] = [
    "samples=12000",
    "game.talk=true",
    "network={actor = [24], critic = [24]}",
    "ppo.rollout=1000",
    "ppo.minibatch=600",
    "pool={size = 2, every = 3000}",
    "evaluation={times = 3, games = 200}",
    r#"lineup.1.players=["self", "past", "past@temperament", "lowest"]"#,
    "ppo.odds_fit=0.01",
];

pub fn training(out: &Path, settings: &[&str]) -> Training {
    let mut training = Training::default();
    training.out = Some(out.into());
    training.settings = settings.iter().map(|&setting| setting.into()).collect();
    training
}

pub fn tiny(out: &Path, more: &[&str]) -> Training {
    training(out, &[&TINY, more].concat())
}

pub fn resumed(out: &Path, settings: &[&str]) -> Training {
    let mut training = training(out, settings);
    training.resume = true;
    training
}

/// Runs until the end, or until `samples` are done.
pub fn run_to(training: &Training, samples: u64) -> Result<Summary, Error> {
    let stop = Arc::new(AtomicBool::new(false));
    training.run(&stop, |progress| {
        stop.store(progress.samples >= samples, Ordering::Relaxed)
    })
}

pub fn run(training: &Training) -> Summary {
    run_to(training, u64::MAX).unwrap()
}

pub fn refusal(training: &Training) -> String {
    run_to(training, 0).unwrap_err().to_string()
}

/// The setting for one line-up, such as `self past lowest lowest`.
pub fn lineup(players: &str) -> String {
    let players: Vec<&str> = players.split(' ').collect();
    format!("lineup=[{{players = {players:?}}}]")
}

/// Whether one of the run's warnings has `words` in it.
pub fn warns(summary: &Summary, words: &str) -> bool {
    let mut warnings = summary.progress.warnings.iter();
    warnings.any(|warning| warning.contains(words))
}

/// Changes the notes of the run in `out`, to make it look as if release 1 had saved it.
pub fn edit_notes(out: &Path, edit: impl FnOnce(&mut Map<String, Value>)) {
    let path = out.join("latest.safetensors");
    let mut archive = Archive::read(&path).unwrap();
    let mut notes = archive.note("training").unwrap();
    edit(&mut notes);
    archive.put_note("training", notes);
    std::fs::write(path, archive.to_bytes()).unwrap();
}

pub fn checkpoints(out: &Path) -> [Vec<u8>; 2] {
    ["latest.safetensors", "best.safetensors"].map(|name| std::fs::read(out.join(name)).unwrap())
}

/// One figure of each line of the metrics that has it.
pub fn metric(out: &Path, tag: &str) -> Vec<f64> {
    let text = std::fs::read_to_string(out.join("metrics.jsonl")).unwrap();
    text.lines()
        .filter_map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()[tag].as_f64())
        .collect()
}
