use std::{
    path::PathBuf,
    sync::atomic::Ordering,
    time::{Duration, Instant},
};

use indicatif::{HumanDuration, ProgressBar};
use zugzwang_env::Vocabulary;
use zugzwang_files::{Error, input::count};
use zugzwang_train::{Progress, Training};

use crate::{output, signals::StopFlag};

/// The time between two lines of progress, where there is no terminal for a bar.
const NOTE_EVERY: Duration = Duration::from_secs(10);

/// Train a bot by self-play
#[derive(clap::Args)]
pub(crate) struct Train {
    /// A TOML file of settings, or the name of a built-in config, such as win or bot [default: default]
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
    /// The remarks that may be made, 1 or 2, in place of the config's game.vocabulary
    #[arg(long, value_name = "N")]
    vocabulary: Option<Vocabulary>,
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
    pub(crate) fn run(self) -> Result<(), Error> {
        let stop = StopFlag::new();
        let bar = output::progress_bar(1);
        let mut last_note = None;

        let on_progress = |progress: &Progress| {
            if !progress.warnings.is_empty() {
                return bar.suspend(|| output::warnings(&progress.warnings));
            }
            show(progress, &bar, &mut last_note);
            if self.json && progress.evaluated {
                let printed = bar.suspend(|| output::json(progress));
                // Nobody reads the results any more.
                if printed.is_err() {
                    stop.get().store(true, Ordering::Relaxed);
                }
            }
        };
        let summary = self.training().run(stop.get(), on_progress)?;
        bar.finish_and_clear();
        output::result(&summary, self.json)
    }

    fn training(&self) -> Training {
        let mut training = Training::default();
        training.config = self.config.clone();
        training.out = self.out.clone();
        training.resume = self.resume;
        training.threads = self.threads;
        // The flags come last, so they win over `--set`.
        training.settings = self.set.clone();
        let flags = [
            self.seed.map(|seed| format!("seed={seed}")),
            self.samples.map(|samples| format!("samples={samples}")),
            self.vocabulary.map(|n| format!("game.vocabulary={n}")),
        ];
        training.settings.extend(flags.into_iter().flatten());
        training
    }
}

/// Moves the bar on. Where there is no terminal for one, it writes a line now and then.
fn show(progress: &Progress, bar: &ProgressBar, last_note: &mut Option<Instant>) {
    let is_first = bar.position() == 0;
    bar.set_length(progress.total);
    bar.set_position(progress.samples);
    bar.set_message(status(progress));
    if is_first {
        // The samples from before a resume took none of this bar's time.
        bar.reset_eta();
    }

    let is_time = last_note.is_none_or(|noted| noted.elapsed() > NOTE_EVERY);
    if bar.is_hidden() && (is_time || progress.evaluated) {
        let done = (progress.samples as f64 / progress.total as f64).min(1.0);
        let seconds_left = progress.seconds * (1.0 - done) / done;
        let left = HumanDuration(Duration::try_from_secs_f64(seconds_left).unwrap_or_default());
        let percent = 100.0 * done;
        let status = status(progress);
        output::note(format_args!("{percent:3.0}%  {left:#} left  {status}"));
        *last_note = Some(Instant::now());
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
