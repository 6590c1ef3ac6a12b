use std::path::PathBuf;

use serde_json::Value;
use zugzwang_agent::Player;

use crate::{failure::Failure, output};

/// Describe an agent: its parts, its networks, and the run that made it
#[derive(clap::Args)]
pub(crate) struct Inspect {
    agent: PathBuf,
    /// Print one line of JSON, with the run's config
    #[arg(long)]
    json: bool,
}

impl Inspect {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let description = Player::load(&self.agent)?.describe();
        if self.json {
            return output::json(&description);
        }
        for (key, value) in description
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(key, _)| *key != "config")
        {
            match value {
                Value::Null => {}
                Value::String(text) => output::line(format_args!("{key:20} {text}"))?,
                other => output::line(format_args!("{key:20} {other}"))?,
            }
        }
        Ok(())
    }
}
