//! How far training has come: a bar, or a line now and then where there is no terminal for one.

use std::{
    collections::{HashMap, HashSet},
    time::{Duration, Instant},
};

use indicatif::{HumanDuration, ProgressBar};
use zugzwang_train::Progress;

use crate::output;

/// The time between two lines.
const NOTE_EVERY: Duration = Duration::from_secs(10);

pub(crate) struct Meter {
    pub bar: ProgressBar,
    /// How many seeds are trained; 0 for a plain run.
    seeds: usize,
    /// The samples of each seed that has been heard of.
    samples: HashMap<u64, u64>,
    /// Those of them that were seen to be collected, and since when.
    collected: u64,
    start: Instant,
    last_note: Option<Instant>,
    /// Seeds of one config would each give the same.
    warnings: HashSet<String>,
}

impl Meter {
    pub(crate) fn new(seeds: usize) -> Self {
        Self {
            bar: output::progress_bar(1),
            seeds,
            samples: HashMap::new(),
            collected: 0,
            start: Instant::now(),
            last_note: None,
            warnings: HashSet::new(),
        }
    }

    pub(crate) fn show(&mut self, progress: &Progress) {
        if !progress.warnings.is_empty() {
            let mut new = progress.warnings.clone();
            new.retain(|warning| self.warnings.insert(warning.clone()));
            return self.bar.suspend(|| output::warnings(&new));
        }
        // The samples from before a resume took none of this time.
        let own = progress.samples.min(progress.total);
        let before = self.samples.insert(progress.seed, own);
        self.collected += own - before.unwrap_or(own);
        let done: u64 = self.samples.values().sum();
        let total = progress.total.saturating_mul(self.seeds.max(1) as u64);
        let mut status = status(progress);
        if self.seeds > 0 {
            status = format!("seed {}: {status}", progress.seed);
        }

        self.bar.set_length(total);
        self.bar.set_position(done);
        self.bar.set_message(status.clone());
        if before.is_none() {
            self.bar.reset_eta();
        }
        let is_time = self
            .last_note
            .is_none_or(|noted| noted.elapsed() > NOTE_EVERY);
        if self.bar.is_hidden() && (is_time || progress.evaluated) {
            let pace = match self.collected {
                0 => progress.seconds / own as f64,
                collected => self.start.elapsed().as_secs_f64() / collected as f64,
            };
            let seconds_left = pace * total.saturating_sub(done) as f64;
            let left = HumanDuration(Duration::try_from_secs_f64(seconds_left).unwrap_or_default());
            let percent = 100.0 * done as f64 / total as f64;
            output::note(format_args!("{percent:3.0}%  {left:#} left  {status}"));
            self.last_note = Some(Instant::now());
        }
    }
}

/// The speed, and the latest trials.
fn status(progress: &Progress) -> String {
    let mut status = format!("{:.0}k samples/s", progress.samples_per_second / 1e3);
    for trial in &progress.trials {
        let name = match trial.name.as_str() {
            "temperament" => "payoff",
            "payoff" => "payoff on win",
            name => name,
        };
        status += &format!("  {name} {trial}");
    }
    status
}
