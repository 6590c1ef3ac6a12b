use std::path::PathBuf;

use zugzwang_agent::Player;
use zugzwang_files::{
    Error,
    output::{Kind, write},
};

use crate::output;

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
    pub(crate) fn run(self) -> Result<(), Error> {
        let player = Player::load(&self.agent)?;
        let bytes = player.to_onnx()?;
        output::warnings(&player.export_warnings());
        write(&self.onnx, Kind::Onnx, &bytes)?;
        let path = self.onnx.display();
        if self.json {
            return output::json(
                &serde_json::json!({"onnx": path.to_string(), "bytes": bytes.len()}),
            );
        }
        output::line(format_args!("Wrote {path} ({} bytes)", bytes.len()))
    }
}
