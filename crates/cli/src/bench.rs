use serde::Serialize;
use zugzwang_files::{Error, input::count};
use zugzwang_train::bench::{self, Parts, Speed};

use crate::output;

/// Measure the speed of the environment, single moves and training on this machine
#[derive(clap::Args)]
pub(crate) struct Bench {
    /// The samples of each training run [default: those of configs/bench.toml]
    #[arg(long, value_name = "N", value_parser = count)]
    samples: Option<u64>,
    /// Leave out training, which takes about half a minute
    #[arg(long)]
    no_training: bool,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Figures {
    #[serde(flatten)]
    parts: Parts,
    #[serde(flatten)]
    training: Option<Speed>,
}

impl Bench {
    pub(crate) fn run(self) -> Result<(), Error> {
        let parts = bench::parts()?;
        let training = (!self.no_training).then(|| bench::speed(self.samples));
        let training = training.transpose()?;
        output::result(&Figures { parts, training }, self.json)
    }
}

impl std::fmt::Display for Figures {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let parts = &self.parts;
        let steps = |rate: f64| format!("{:.1} million steps a second", rate / 1e6);
        let mut rows = vec![
            ("instructions", parts.instructions.to_owned()),
            ("environment, u8", steps(parts.steps_per_second_u8)),
            ("environment, f32", steps(parts.steps_per_second_f32)),
            (
                "one move",
                format!("{:.2} µs", 1e6 / parts.moves_per_second),
            ),
        ];
        let on_all;
        if let Some(speed) = &self.training {
            on_all = format!("  on all {}", speed.threads);
            let samples = |rate: f64| format!("{rate:.0} samples a second");
            rows.extend([
                ("training, 1 thread", samples(speed.samples_per_second)),
                (&on_all, samples(speed.samples_per_second_all_threads)),
            ]);
        }
        let lines = rows
            .iter()
            .map(|(name, figure)| format!("{name:19} {figure}"));
        f.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}
