use serde::Serialize;
use zugzwang_files::input::count;
use zugzwang_train::bench::{self, Parts, Speed};

use crate::{failure::Failure, output};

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
    pub(crate) fn run(self) -> Result<(), Failure> {
        let parts = bench::parts()?;
        let training = if self.no_training {
            None
        } else {
            Some(bench::speed(self.samples)?)
        };
        output::result(&Figures { parts, training }, self.json)
    }
}

impl std::fmt::Display for Figures {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Parts {
            instructions,
            steps_per_second_u8,
            steps_per_second_f32,
            moves_per_second,
            ..
        } = self.parts;
        writeln!(f, "instructions        {instructions}")?;
        writeln!(
            f,
            "environment, u8     {:.1} million steps a second",
            steps_per_second_u8 / 1e6
        )?;
        writeln!(
            f,
            "environment, f32    {:.1} million steps a second",
            steps_per_second_f32 / 1e6
        )?;
        write!(f, "one move            {:.2} µs", 1e6 / moves_per_second)?;
        let Some(speed) = &self.training else {
            return Ok(());
        };
        writeln!(
            f,
            "\ntraining, 1 thread  {:.0} samples a second",
            speed.samples_per_second
        )?;
        writeln!(
            f,
            "  on all {:<10} {:.0} samples a second",
            speed.threads, speed.samples_per_second_all_threads
        )?;
        writeln!(f, "  serial work       {:.1}%", 100.0 * speed.serial_share)?;
        writeln!(
            f,
            "arithmetic limit    {:.0} GFLOP/s a core",
            speed.peak_flops / 1e9
        )?;
        writeln!(f, "  used              {:.0}%", 100.0 * speed.share_of_peak)?;
        writeln!(
            f,
            "  if it were dense  {:.0}%",
            100.0 * speed.dense_share_of_peak
        )?;
        write!(
            f,
            "forward pass        {:.1} times as fast as gemm",
            speed.forward_speed_over_gemm
        )
    }
}
