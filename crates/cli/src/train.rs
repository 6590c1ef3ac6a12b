use std::{path::PathBuf, sync::atomic::Ordering};

use zugzwang_env::Vocabulary;
use zugzwang_files::{Error, input::count};
use zugzwang_train::{Progress, Training};

use crate::{meter::Meter, output, signals::StopFlag};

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
    /// Train on each of these seeds, such as 1,2,3, into DIR/seed-N
    #[arg(long, value_name = "N,N", value_parser = count, value_delimiter = ',', conflicts_with = "seed")]
    seeds: Vec<u64>,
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
    /// Go on with the run in --out, or with each of its seeds
    #[arg(long)]
    resume: bool,
    /// Print a JSON line for each evaluation, and one at the end
    #[arg(long)]
    json: bool,
}

impl Train {
    pub(crate) fn run(self) -> Result<(), Error> {
        let stop = StopFlag::new();
        let training = self.training();
        let seeds = training.all_seeds(&self.seeds);
        let mut meter = Meter::new(seeds.len());

        let on_progress = |progress: &Progress| {
            meter.show(progress);
            if self.json && progress.evaluated {
                let printed = meter.bar.suspend(|| output::json(progress));
                // Nobody reads the results any more.
                if printed.is_err() {
                    stop.get().store(true, Ordering::Relaxed);
                }
            }
        };
        if seeds.is_empty() {
            let summary = training.run(stop.get(), on_progress)?;
            drop(meter);
            output::result(&summary, self.json)
        } else {
            let summary = training.run_seeds(&seeds, stop.get(), on_progress)?;
            drop(meter);
            output::result(&summary, self.json)
        }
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
