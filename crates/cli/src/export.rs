use std::path::PathBuf;

use zugzwang_agent::Player;
use zugzwang_files::output::write_atomically;

use crate::{failure::Failure, output};

/// Write an agent's network as a file that other programs can run
#[derive(clap::Args)]
pub(crate) struct Export {
    agent: PathBuf,
    /// The ONNX file to write
    #[arg(long, value_name = "FILE")]
    onnx: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Export {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let (bytes, path) = (
            Player::load(&self.agent)?.onnx_for(&self.onnx)?,
            self.onnx.display(),
        );
        write_atomically(&self.onnx, &bytes)
            .map_err(|error| Failure::from(error).writing(&self.onnx))?;
        match self.json {
            true => {
                output::json(&serde_json::json!({"onnx": path.to_string(), "bytes": bytes.len()}))
            }
            false => output::line(format_args!("Wrote {path} ({} bytes)", bytes.len())),
        }
    }
}
