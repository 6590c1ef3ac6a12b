use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
    time::{Duration, Instant},
};

use indicatif::HumanDuration;
use zugzwang_files::input::count;
use zugzwang_train::{Progress, Training};

use crate::{failure::Failure, output};

/// The time between two lines of progress, where there is no terminal for a bar.
const NOTE_EVERY: Duration = Duration::from_secs(10);

static STOP: AtomicBool = AtomicBool::new(false);

/// Train a bot by self-play
#[derive(clap::Args)]
pub(crate) struct Train {
    /// A TOML file of settings [default: the built-in config]
    config: Option<PathBuf>,
    /// The run folder [default: a new one under runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The seed [default: the config's, or 0]
    #[arg(long, value_name = "N", value_parser = count)]
    seed: Option<u64>,
    /// The threads, which do not change the result [default: all cores]
    #[arg(long, value_name = "N")]
    threads: Option<usize>,
    /// The run's total samples; more than a finished run has extends it
    #[arg(long, value_name = "N", value_parser = count)]
    samples: Option<u64>,
    /// Set one key of the config, such as ppo.clip=0.1
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Go on with the run in --out
    #[arg(long)]
    resume: bool,
    /// Print a JSON line for each evaluation, and one at the end
    #[arg(long)]
    json: bool,
}

impl Train {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let mut training = Training::default();
        (training.config, training.out) = (self.config, self.out);
        (training.resume, training.threads, training.settings) =
            (self.resume, self.threads, self.set);
        training
            .settings
            .extend(self.seed.map(|seed| format!("seed={seed}")));
        training
            .settings
            .extend(self.samples.map(|samples| format!("samples={samples}")));

        STOP.store(false, Ordering::Relaxed);
        // This fails only if an earlier call in this process has set the same handler.
        let _ = ctrlc::set_handler(|| {
            STOP.store(true, Ordering::Relaxed);
            output::note("Stopping; the run will be saved.");
        });

        let (bar, mut noted, mut first) = (output::progress_bar(1), Instant::now(), true);
        let summary = training.run(&STOP, |progress| {
            bar.set_length(progress.total);
            bar.set_position(progress.samples);
            bar.set_message(status(progress));
            if first {
                bar.reset_eta();
            }
            if bar.is_hidden() && (first || progress.evaluated || noted.elapsed() > NOTE_EVERY) {
                let done = (progress.samples as f64 / progress.total as f64).min(1.0);
                let left = Duration::try_from_secs_f64(progress.seconds * (1.0 - done) / done)
                    .unwrap_or_default();
                output::note(format_args!(
                    "{:3.0}%  {:#} left  {}",
                    100.0 * done,
                    HumanDuration(left),
                    status(progress)
                ));
                noted = Instant::now();
            }
            first = false;
            if self.json && progress.evaluated && bar.suspend(|| output::json(progress)).is_err() {
                STOP.store(true, Ordering::Relaxed);
            }
        })?;
        bar.finish_and_clear();
        output::result(&summary, self.json)
    }
}

fn status(progress: &Progress) -> String {
    let trials = progress
        .trials
        .iter()
        .map(|trial| match trial.name.as_str() {
            "temperament" => format!("  payoff {:.4}", trial.value),
            name => format!("  {name} {:.2}%", 100.0 * trial.value),
        });
    format!(
        "{:.0}k samples/s{}",
        progress.samples_per_second / 1e3,
        trials.collect::<String>()
    )
}
